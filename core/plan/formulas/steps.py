"""A Plan's steps, one after another."""

from dataclasses import replace

from core.plan.formulas import joins, windows
from core.plan.formulas.blocks import NoFormulaError, SheetColumn, Workings
from core.plan.formulas.frame import Frame
from core.plan.formulas.groups import aggregated
from core.plan.formulas.terms import Term
from core.plan.shape import Shape
from core.plan.steps import computed_first, shapes
from core.plan.words import name
from schemas.expression import Expression, Figure, Overall, Window
from schemas.message import msg
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    LookUp,
    Match,
    Plan,
    Select,
    Show,
    Sort,
    Split,
    Step,
    Take,
    Unpivot,
)
from schemas.trees import parts, unnamed


def frame_of(workings: Workings, plan: Plan, part: str = "result") -> Frame:
    """`part` is "result", "detail" or an extra's name. Raises `NoFormulaError`."""
    if part not in ("result", "detail"):
        return frame_of(workings, next(extra.plan for extra in plan.extras if extra.name == part))
    frame, is_noted = Frame.of_table(workings, plan.table), False
    for step, after in zip(plan.steps, shapes(plan, workings.catalog)[1:], strict=True):
        if isinstance(step, Show) and part == "detail":
            break
        if not is_noted and not _is_of_one_row(step):
            frame.block.needed += _rows_read(frame, step)
            is_noted = True
        frame = replace(_stepped(frame, step, after), shape=after)
    if not is_noted:
        frame.block.needed.append(frame.plan)
    return frame


def _is_of_one_row(step: Step) -> bool:
    is_plain = isinstance(step, Filter | Derive | Select | Sort | LookUp | Show)
    return is_plain and not _reads_other_rows(step)


def _reads_other_rows(node: object) -> bool:
    return any(parts(node, Window)) or any(parts(node, Overall))


def _rows_read(frame: Frame, step: Step) -> list[Plan]:
    """Rows that no figure reads stay out of the file: one team's total takes only its rows."""
    if not isinstance(step, Aggregate) or step.by or _reads_other_rows(step):
        return [frame.plan]
    figures = [bare for each in computed_first(step) if isinstance(bare := unnamed(each), Figure)]
    return [frame.then(Filter(each.where)) if each.where else frame.plan for each in figures]


def _stepped(frame: Frame, step: Step, after: Shape) -> Frame:
    match step:
        case LookUp():
            return joins.looked_up(frame, step, frame_of(frame.workings, step.source), after)
        case Match():
            return joins.matched(frame, step, frame_of(frame.workings, step.source), after)
        case Unpivot():
            return joins.unpivoted(frame, step, after)
        case Split():
            return joins.split(frame, step, after)
        case Derive() | Select():
            return replace(frame.with_columns(step.columns), plan=frame.then(step))
        case Filter():
            return frame.filtered(step.test)
        case Aggregate():
            return aggregated(frame, step)
        case Sort():
            return _in_order(frame, replace(frame, plan=frame.then(step)), step.by, step.descending)
        case Take():
            return _taken(frame, step)
    return frame


def _in_order(before: Frame, after: Frame, by: Expression, descending: bool) -> Frame:
    def places() -> SheetColumn:
        return after.helper(after.place, windows.position(before, by, (), descending))

    return replace(after, order=places)


def _taken(frame: Frame, step: Take) -> Frame:
    score, count = step.by or frame.place, step.count
    scores = windows.scores_of(frame, score)
    if step.ties:
        place = windows.rank(frame, score, step.within, step.largest).code
    else:
        place = windows.position(frame, score, step.within, step.largest).code
    test = f"{place}<={count}"
    if step.nth:
        equals = windows.peers(frame, step.within).mask(f"({scores.all}={scores.cell})")
        last = f"{place}+SUMPRODUCT(1*{equals})-1" if step.ties else place
        test = f"AND({test},{last}>={count})"
    test = replace(Term.of_cell(scores.cell), code=test).otherwise("FALSE")
    after = frame.narrowed(step, test, msg("Kept by its rank in {column}", column=name(score)))
    if step.within or not step.by:
        return replace(after, order=_no_order)
    return _in_order(replace(after, order=frame.order), after, score, step.largest)


def _no_order() -> SheetColumn:
    """Only a later step that goes by the order of these rows asks for it."""
    raise NoFormulaError
