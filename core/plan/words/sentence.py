"""The reply to a Plan, and how it was understood."""

from core.meaning import Catalog
from core.plan.outcome import Outcome
from schemas.message import Language
from schemas.plan import Plan


def tell(outcome: Outcome) -> str:
    result = outcome.result
    rows = range(min(result.total_rows, 5))
    cited = (" ".join(outcome.cite(result, r, c) for c in range(len(result.fields))) for r in rows)
    return f"{', '.join(result.headings)}: {', '.join(cited)}"


def restate(plan: Plan, catalog: Catalog, language: Language) -> str:
    """Of a Plan as it was asked, or as it was checked."""
    return ", ".join(step.kind for step in plan.steps)
