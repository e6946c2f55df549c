"""Finds a false result: one that the code did not compute from the rows that were asked about."""

from collections.abc import Sequence

from core.evidence.audit.constants import typed_in
from core.evidence.audit.filters import left_out
from core.evidence.audit.sums import misuses
from core.evidence.audit.thresholds import dropped_thresholds
from core.evidence.question import Question
from core.evidence.run import Run
from core.evidence.words import says
from core.language.spans import fold
from core.meaning import Catalog


def audit(run: Run, earlier: Sequence[Run], asked: Question, catalog: Catalog) -> list[str]:
    """The reasons to refuse the result. They quote only the code, the question and headers."""
    question = fold(asked.text)
    reasons = list(typed_in(run, asked))
    if _is_an_excerpt(run, question) and not says(question, "question.positional"):
        reasons.append("It is computed on a few rows taken by position, not on all the rows.")
    if run.program.subject == "data" and not _is_one_cell_by_position(run):
        runs = [*earlier, run]
        reasons += [
            f"The question names “{asked.text[slice(*span)]}”, but the code never uses it."
            for span in (*left_out(runs, asked), *dropped_thresholds(runs, asked))
        ]
    reasons += [each.reason for each in misuses(run, catalog) if each.is_sure]
    return list(dict.fromkeys(reasons))


def _is_an_excerpt(run: Run, question: str) -> bool:
    flow = run.outputs["result"].flow
    adds_up_the_top = flow.cut and flow.statistic in ("sum", "mean") and run.direct.is_scalar
    ranks = says(question, "rank.high", "rank.low", "rank.either", "rank.ordered")
    return run.flow.sampled or (adds_up_the_top and not flow.picked and not ranks)


def _is_one_cell_by_position(run: Run) -> bool:
    """How a cell of a form is looked up: there is no filter to leave out."""
    flow = run.outputs["result"].flow
    by_position = flow.raw and flow.calls & {"iloc", "iat"}
    return bool(by_position) and run.direct.is_scalar and not run.constants
