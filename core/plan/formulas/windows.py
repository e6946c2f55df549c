"""Formulas for what a row gets from other rows: a figure over them, or its place among them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from core.plan.formulas import periods
from core.plan.formulas.blocks import Saved, SheetColumn
from core.plan.formulas.conditions import require_numbers
from core.plan.formulas.keys import Keys
from core.plan.formulas.statistics import Formula, Rows, amounts, end_of, is_number, statistic
from core.plan.formulas.terms import EMPTY, Term
from core.plan.gaps import steps_by_period
from core.plan.words import name
from schemas.expression import Expression, Overall, Value, Window
from schemas.kinds import Cell
from schemas.message import msg
from schemas.plan import Derive
from schemas.trees import call

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame


def formula(frame: "Frame", window: Overall | Window) -> Formula:
    if isinstance(window, Overall):
        if not window.by:
            return Term.of_cell(frame.figure(window.figure).at("first")), False
        key = Keys(frame, window.by).column()
        return statistic(frame, window.figure, window.by, (key, key.cell))
    if window.function == "rank" and window.order:
        return rank(frame, window.order, window.by, window.descending), False
    if window.function in ("rank", "position"):
        descending = window.descending
        return position(frame, window.order, window.by, descending, descending), False
    return _of_earlier_rows(frame, window)


def rank(frame: "Frame", order: Expression, by: Sequence[Expression], descending: bool) -> Term:
    scores = scores_of(frame, order)
    if not by and frame.field(order).kind != "period":
        code = f"RANK({scores.cell},{scores.all},{int(not descending)})"
    else:
        code = f"(1+SUMPRODUCT({peers(frame, by).mask(_ahead(scores, descending))}))"
    return replace(Term.of_cell(scores.cell), code=code)


def position(
    frame: "Frame",
    order: Expression | None,
    by: Sequence[Expression],
    descending: bool,
    ties_reversed: bool = False,
) -> Term:
    """Rows with an empty `order` come last."""
    rows, numbers = peers(frame, by), frame.block.numbers
    if order is None and not frame.order and not ties_reversed:
        if rows.equal:
            [(key, _)] = rows.equal
            return Term(f"COUNTIF({key.at('so_far')},{key.cell})")
        if rows.flags:
            return Term(f'COUNTIF({rows.flags.at("so_far")},">0")')
        return Term(f"ROWS({numbers.at('first')}:{numbers.cell})")
    places, own = f"ROW({numbers.all})", f"ROW({numbers.cell})"
    if frame.order:
        places, own = frame.order().all, frame.order().cell
    before = f"({places}{'>=' if ties_reversed else '<='}{own})"
    if order is not None:
        scores = scores_of(frame, order)
        filled = f"({scores.all}<>{EMPTY})*({scores.cell}={EMPTY})"
        ahead = f"({scores.cell}<>{EMPTY})*{_ahead(scores, descending)}"
        before = f"({ahead}+{filled}+({scores.all}={scores.cell})*{before})"
    return Term(f"SUMPRODUCT(1*{rows.mask(before)})")


def peers(frame: "Frame", by: Sequence[Expression]) -> Rows:
    if not by:
        return Rows(flags=frame.kept)
    key = Keys(frame, tuple(by)).column()
    return Rows(((key, key.cell),))


def scores_of(frame: "Frame", order: Expression) -> SheetColumn:
    """What the rows that are left are compared by. It is "" in the others, and never blank."""
    field = frame.field(order)
    if frame.shape.is_key(order) and (field.is_text or field.kind == "ordered"):
        ranks = Saved(frame.block.numbered, (Window("rank", order=order, steps=0),))
        places = _constant(frame, order, ranks)
        steps = (*ranks.plan.steps, Derive(ranks.expressions))
        plan = replace(frame.plan, steps=steps + frame.plan.steps[len(steps) - 1 :])
        code = frame.if_kept(Term.of_cell(places.cell).otherwise())
        saved = replace(ranks, plan=plan)
        return frame.workings.column(frame.block, places.heading, formula=code, saved=saved)
    if field.kind != "period":
        require_numbers(field)
    order = call("times", order, 1) if field.kind == "boolean" else order
    return frame.helper(order, frame.exact(order, is_compared=True))


def _ahead(scores: SheetColumn, descending: bool) -> str:
    return f"({scores.all}<>{EMPTY})*({scores.all}{'>' if descending else '<'}{scores.cell})"


def _of_earlier_rows(frame: "Frame", window: Window) -> Formula:
    rows, of, steps = peers(frame, window.by), window.of or Value(1), window.steps
    gaps: tuple[str, ...] = ()
    if window.function != "running" and window.order and steps_by_period(window, frame.shape):
        field, sign = frame.field(window.order), -1 if window.descending else 1

        def numbered(cells: Sequence[Cell]) -> Cell:
            return None if cells[0] is None else sign * periods.ordinal(cells[0], field)

        places = _constant(
            frame, window.order, Saved(frame.block.numbered, (window.order,), numbered)
        )
        gaps = Keys(frame, (*window.by, window.order)).gaps
    else:
        places = frame.column(Window("position", None, window.order, window.by, window.descending))
    if window.function == "previous":
        wanted = ((places, f"{places.cell}{-steps:+}"),)
        found = end_of(frame, frame.column(of), replace(rows, equal=rows.equal + wanted))
        return replace(found, gaps=(*gaps, *found.gaps)), True
    values, so_far = amounts(frame, of), f'{places.all},"<="&{places.cell}'
    if window.function == "running":
        code, decimals = f"SUMIFS({values.all},{rows.criteria(so_far)})", frame.field(window).places
        return Term(f"ROUND({code},{decimals})" if decimals else code), False
    recent = rows.criteria(so_far, f'{places.all},">"&{places.cell}-{steps}')
    too_few = f"COUNTIFS({recent},{is_number(values)})<{steps}"
    return Term(f"SUMIFS({values.all},{recent})/{steps}", (*gaps, too_few)), False


def _constant(frame: "Frame", key: Expression, saved: Saved) -> SheetColumn:
    """A group's key never changes, so neither does its place."""
    heading = frame.say(msg("Order of {column}", column=name(key)))
    return frame.workings.column(frame.block, heading, saved=saved)
