"""Finds a false result: one that the code did not compute from the rows that were asked about."""

from collections.abc import Sequence

from core.evidence.audit.constants import typed_in
from core.evidence.audit.filters import left_out
from core.evidence.audit.thresholds import dropped_thresholds
from core.evidence.inquiry import Inquiry
from core.evidence.run import Run
from core.evidence.words import says
from core.language.spans import fold


def audit(run: Run, earlier: Sequence[Run], inquiry: Inquiry) -> list[str]:
    """The reasons to refuse the result. They quote only the code and the question."""
    question = fold(inquiry.question)
    reasons = list(typed_in(run, inquiry))
    if _is_an_excerpt(run, question) and not says(question, "question.positional"):
        reasons.append("It is computed on a few rows taken by position, not on all the rows.")
    if run.program.subject == "data" and not _is_one_cell_by_position(run):
        runs = [*earlier, run]
        reasons += [
            f"The question names “{inquiry.question[slice(*span)]}”, but the code never uses it."
            for span in (*left_out(runs, inquiry), *dropped_thresholds(runs, inquiry))
        ]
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
