"""The reply to a Plan."""

from core.plan.outcome import Outcome
from core.plan.words.citing import cite_exact
from core.plan.words.phrases import commas, say


def tell(outcome: Outcome) -> str:
    result = outcome.result
    rows = range(min(result.total_rows, 5))
    columns = range(len(result.fields))
    cited = (" ".join(cite_exact(outcome, result, r, c) for c in columns) for r in rows)
    return f"{', '.join(result.headings)}: {say(commas(cited), outcome.language)}"
