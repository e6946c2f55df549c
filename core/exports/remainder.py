"""The parts of an answer, once hidden rows and columns are taken out of it."""

import json
from collections.abc import Iterable, Iterator

from core.exports.cited import Positions
from core.present.charts import choose_chart
from sandbox.cells import cell_rows
from schemas.answer import Answer, ResultTable
from schemas.kinds import Cell
from schemas.message import Message
from schemas.program import Cells, ChartSpec, Program

INLINE_ROWS = 10_000  # as many as a chart draws
QUOTABLE_ROWS = 1000


def without_names(program: Program, hidden: Iterable[str]) -> Program:
    code = program.code
    for name in hidden:
        for quoted in (json.dumps(name, ensure_ascii=False), repr(name)):
            code = code.replace(quoted, '"…"')
    return program.model_copy(update={"code": code})


def chart_of_the_rest(answer: Answer) -> ChartSpec | None:
    """Its title may name a row that is left out, and its parts no longer make a whole."""
    chart = answer.chart
    if not (chart and answer.table) or chart.table is not None or chart.kind == "waterfall":
        return None
    return choose_chart(answer.table, chart.model_copy(update={"title": None, "adds_up": False}))


def first_cells(cells: Cells, positions: Positions) -> set[Cell]:
    first = positions[:QUOTABLE_ROWS]
    if not cells.table.num_columns:
        return set()
    mixed = {name: [values[n] for n in first] for name, values in cells.mixed.items()}
    rows = cell_rows(Cells(cells.table.take(first), mixed=mixed))
    return {cell for row in rows for cell in row if cell is not None}


def described(cells: Cells, table: ResultTable) -> ResultTable:
    lost = 0 if table.file else table.total_rows - len(table.rows)  # with a removed file
    changed = {"columns": cells.table.column_names, "labels": cells.labels, "file": None}
    changed |= {"rows": cell_rows(cells, INLINE_ROWS), "total_rows": cells.table.num_rows + lost}
    return table.model_copy(update=changed)


def values_in(message: Message) -> Iterator[object]:
    for value in message.values.values():
        yield from values_in(value) if isinstance(value, Message) else [value]
