"""An answer's figures as formulas, or the reason why they must be written as values."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from core.exports.outgoing import Outgoing
from core.plan.formulas import Block, Frame, NoFormulaError, SheetColumn, Workings, frame_of
from core.reports.workbook import limits
from core.reports.workbook.saved import SavedValues
from core.workspace import Workspace
from schemas.answer import Answer, Place, ResultTable
from schemas.kinds import Cell
from schemas.message import msg


@dataclass(frozen=True, eq=False)
class Live:
    workings: Workings
    columns: list[SheetColumn]  # all that the cells rest on
    values: SavedValues
    cells: dict[Place, tuple[SheetColumn, int]]  # each with its row in the block
    checks: list[str]

    @property
    def blocks(self) -> list[Block]:
        return list(dict.fromkeys(column.block for column in self.columns))

    @property
    def size(self) -> int:
        return sum(len(self.values.rows(column.block)) for column in self.columns)


def live_figures(workspace: Workspace, leaving: Outgoing) -> Live:
    """Raises `SheetproofError`, whose message says why there are no formulas."""
    answer = leaving.original
    plan = answer.program and answer.program.checked
    if answer.program and answer.program.subject != "data":
        raise NoFormulaError(msg("They describe the file, and are not worked out from its cells."))
    if not plan or not answer.table:
        raise NoFormulaError(msg("They come from code, not from steps that Excel can repeat."))
    limits.require_all_shown(leaving)
    workings = Workings(workspace.catalog_then(answer, plan.table), answer.language)
    frames: dict[str, Frame] = {}

    @cache
    def column_of(part: str, column: int) -> SheetColumn:
        if part not in frames:
            frames[part] = frame_of(workings, plan, part)
        return frames[part].column(frames[part].shape.shown[column].expression)

    shown = {place: value for table in _tables(answer) for place, value in _places(table)}
    wanted = {place: column_of(place.part, place.column) for place in shown}
    for place in filter(None, (fact.place for fact in answer.facts)):
        with suppress(NoFormulaError):  # the evidence then has its value
            wanted[place] = column_of(place.part, place.column)
    if not wanted:
        raise NoFormulaError(msg("The answer has no rows."))
    frames = {place.part: frames[place.part] for place in wanted}
    checks = [check for frame in frames.values() for check in frame.same_rows]
    columns = workings.behind([*(column.cell for column in {*wanted.values()}), *checks])
    values = SavedValues(workings, columns, frames.values(), workspace.runner())
    rows = {part: values.places(frame.plan, frame.block).tolist() for part, frame in frames.items()}
    if any(place.row >= len(rows[place.part]) for place in wanted):
        raise NoFormulaError(limits.DIFFERS)
    cells = {place: (column, rows[place.part][place.row]) for place, column in wanted.items()}
    checks += [check for block in {c.block: None for c in columns} for check in block.checks]
    live = Live(workings, columns, values, cells, list(dict.fromkeys(checks)))
    limits.require_nothing_hidden(live, leaving)
    limits.require_fit(live)
    for place, (column, row) in cells.items():
        if column.formula and not _is_same(shown.get(place), values.of(column)[row]):
            raise NoFormulaError(limits.DIFFERS)
    return live


def _tables(answer: Answer) -> list[ResultTable]:
    return [table for table in (answer.table, *answer.more_tables) if table]


def _places(table: ResultTable) -> Iterator[tuple[Place, Cell]]:
    """With the cell's value, where the answer stores it."""
    if table.total_rows * len(table.columns) > limits.MOST_SHOWN_CELLS:
        raise NoFormulaError(limits.TOO_LARGE)
    if not table.part and len(table.places) < table.total_rows:
        raise NoFormulaError(limits.TOO_LARGE if table.places else None)
    for row in range(table.total_rows):
        for column in range(len(table.columns)):
            if place := table.place(row, column):
                yield place, table.rows[row][column] if row < len(table.rows) else None


def _is_same(shown: Cell, saved: Cell) -> bool:
    """A figure must be the answer's own. Text and dates are written in other ways."""
    if not isinstance(shown, int | float):
        return True
    return isinstance(saved, int | float) and math.isclose(shown, saved, abs_tol=1e-9)
