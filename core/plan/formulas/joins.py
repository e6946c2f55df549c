"""Steps that bring cells from other rows: each row holds the number of the one that it reads."""

from dataclasses import replace
from functools import partial

from core.plan.formulas.blocks import NoFormulaError, Saved, SheetColumn
from core.plan.formulas.frame import Frame, Later
from core.plan.formulas.keys import Keys
from core.plan.formulas.terms import EMPTY, Term
from core.plan.shape import Shape
from schemas.expression import Column, Expression, Other, Paired
from schemas.message import msg
from schemas.plan import LookUp, Match, Split, Unpivot


def looked_up(frame: Frame, step: LookUp, other: Frame, after: Shape) -> Frame:
    table = _joined_table(frame, step)
    own, theirs = Keys.alike(
        frame, [key.own for key in step.on], other, [key.other for key in step.on]
    )
    plan = frame.then(replace(step, source=other.plan))
    match = f"IFERROR(MATCH({own.term.code},{theirs.column().at('searched')},0),{EMPTY})"
    found = frame.workings.column(
        frame.block,
        frame.say(msg("Place in {table}", table=table)),
        formula=frame.if_kept(Term(match, own.gaps).otherwise()),
        saved=Saved(plan, (Other(table, other.block.mark),), row_in=other.block),
    )
    joined = replace(frame, plan=plan, shape=after)
    return replace(joined, held={**_brought(joined, other, found), **frame.held})


def matched(frame: Frame, step: Match, other: Frame, after: Shape) -> Frame:
    table = _joined_table(frame, step)
    title = msg("Paired with {table}", table=table)
    pairs = frame.anew(frame.then(replace(step, source=other.plan)), title, after)
    keys = [key for rule in step.rules for key in (*rule.on, *filter(None, [rule.near]))]
    if not all(frame.shape.is_key(key.own) and other.shape.is_key(key.other) for key in keys):
        pairs.block.caveat = msg("Which rows are paired is written as values, and follows no edit.")
    pairs.block.checks[:] = frame.same_rows + other.same_rows
    second = _pointer(pairs, other, Other(table, other.block.mark))
    held = _brought(pairs, other, second) | _carried(pairs, frame)
    return replace(pairs, held=held | {Paired(): partial(pairs.constant, Paired())})


def unpivoted(frame: Frame, step: Unpivot, after: Shape) -> Frame:
    rows = frame.anew(frame.then(step), msg("For each {keys}", keys=step.heading), after)
    rows.block.checks[:] = frame.same_rows
    label, cell = Column(step.heading), Column(step.cell)

    def cells() -> SheetColumn:
        labels, columns = step.labels or step.columns, [*map(Column, step.columns)]
        is_mixed = rows.field(cell).is_text and not all(frame.field(c).is_text for c in columns)
        if is_mixed or len({*labels}) < len(labels):
            raise NoFormulaError
        numbered = Saved(rows.plan, (label,), lambda cells: labels.index(str(cells[0])) + 1)
        called = rows.say(msg("Order of {column}", column=step.heading))
        which, parent = (
            rows.workings.column(rows.block, called, saved=numbered),
            _pointer(rows, frame),
        )
        ranges = ",".join(frame.column(column).at("indexed") for column in columns)
        return rows.helper(
            cell, Term.of_cell(f"INDEX(CHOOSE({which.cell},{ranges}),{parent.cell})")
        )

    own: dict[Expression, Later] = {label: partial(rows.constant, label), cell: cells}
    return replace(rows, held=_carried(rows, frame) | own)


def split(frame: Frame, step: Split, after: Shape) -> Frame:
    rows = frame.anew(frame.then(step), msg("For each {keys}", keys=step.piece), after)
    rows.block.caveat = msg(
        "The pieces of “{column}” are written as values, and follow no edit.", column=step.column
    )
    # It names the column, so that the sheet has the cells that the pieces came from.
    whole = frame.column(Column(step.column))
    rows.block.checks[:] = [*frame.same_rows, f"ROWS({whole.at('indexed')})>0"]
    piece = Column(step.piece)
    return replace(rows, held=_carried(rows, frame) | {piece: partial(rows.constant, piece)})


def _joined_table(frame: Frame, step: LookUp | Match) -> str:
    """A Plan cannot tell which of two joins with one table a row's number came from."""
    table = step.source.table
    if any(
        isinstance(f.expression, Other) and f.expression.table == table for f in frame.shape.fields
    ):
        raise NoFormulaError
    return table


def _pointer(rows: Frame, parent: Frame, mark: Expression | None = None) -> SheetColumn:
    source = parent.block.title or parent.plan.table
    return rows.workings.column(
        rows.block,
        rows.say(msg("Place in {table}", table=source)),
        saved=Saved(rows.plan, (mark or parent.block.mark,), row_in=parent.block),
    )


def _carried(rows: Frame, parent: Frame) -> dict[Expression, Later]:
    pointer = _pointer(rows, parent)
    return {each: partial(_read, rows, each, parent, each, pointer) for each in parent.held}


def _brought(rows: Frame, other: Frame, pointer: SheetColumn) -> dict[Expression, Later]:
    columns = [field.expression for field in rows.shape.fields]
    return {
        each: partial(_read, rows, each, other, each.of, pointer)
        for each in columns
        if isinstance(each, Other) and each.table == other.plan.table
    }


def _read(
    rows: Frame, called: Expression, source: Frame, wanted: Expression, pointer: SheetColumn
) -> SheetColumn:
    cell = f"INDEX({source.column(wanted).at('indexed')},{pointer.cell})"
    return rows.helper(called, Term(cell, (f"{pointer.cell}={EMPTY}", f"{cell}={EMPTY}")))
