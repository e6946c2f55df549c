"""A result's rows beyond those stored with the answer, and its typed form for exports."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import pyarrow as pa

from core.present import columns
from core.present.decimals import each_figure, settled, written_decimals
from core.present.durations import from_clock
from core.present.sheets import table_rows
from core.store.artifacts import Artifacts
from sandbox.cells import cell_rows
from schemas.answer import Answer, ResultTable
from schemas.kinds import Cell
from schemas.program import Cells

ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?")


def as_result(
    table: pa.Table, percents: Collection[str] = (), units: Mapping[str, str] | None = None
) -> ResultTable:
    return ResultTable(
        columns=table.column_names,
        rows=cell_rows(Cells(table)),
        total_rows=table.num_rows,
        percents=list(percents),
        units=dict(units or {}),
        decimals=dict(zip(table.column_names, map(written_decimals, table.columns), strict=True)),
    )


def said_in_full(answer: Answer) -> bool:
    """A single figure that the sentence states needs no table."""
    table = answer.table
    return (
        not table
        or not table.rows
        or (table.total_rows * len(table.columns) == 1 and bool(answer.claims))
    )


def rows_between(table: ResultTable, artifacts: Artifacts, start: int, stop: int) -> ResultTable:
    rows = table.rows[start:stop]
    if table.file and stop > len(table.rows):
        first = max(start, len(table.rows))
        rows += cell_rows(Cells(artifacts.table(table.file).slice(first, stop - first)))
    return table.model_copy(update={"rows": rows})


def whole_result(table: ResultTable, artifacts: Artifacts) -> Cells:
    """Every row, with dates as dates and lengths of time as such."""
    if table.file:
        return Cells(artifacts.table(table.file), table.labels)
    arrays, mixed = [], {}
    for name in table.columns:
        cells = columns.cells(table, name)
        if (array := _array(cells)) is None:
            array = pa.array([None if cell is None else str(cell) for cell in cells])
            mixed[name] = cells
        arrays.append(array)
    return Cells(pa.table(arrays, table.columns), table.labels, mixed)


def without_noise(cells: Cells) -> Cells:
    """1.1 + 2.2 leaves as 3.3."""

    figures = [
        each_figure(column, settled) if pa.types.is_floating(column.type) else column
        for column in cells.table.columns
    ]
    table = pa.table(figures, cells.table.column_names)
    mixed = {
        name: [settled(cell) if isinstance(cell, float) else cell for cell in values]
        for name, values in cells.mixed.items()
    }
    return Cells(table, cells.labels, mixed)


def typed_rows(cells: Cells) -> Iterable[Sequence[object]]:
    """A column that mixes numbers and text keeps both."""
    names = cells.table.column_names
    mixed = {names.index(name): mixed_cells(values) for name, values in cells.mixed.items()}
    for position, row in enumerate(table_rows(cells.table)):
        yield [mixed[n][position] if n in mixed else c for n, c in enumerate(row)] if mixed else row


def mixed_cells(cells: Sequence[Cell]) -> list[Cell | timedelta]:
    spans = (from_clock(cell) if isinstance(cell, str) else None for cell in cells)
    return [cell if span is None else span for cell, span in zip(cells, spans, strict=True)]


def _array(cells: list[Cell]) -> pa.Array | None:
    """None if no one type holds them all."""
    values: Sequence[object] = mixed_cells(cells)
    if all(cell is None or ISO_MOMENT.fullmatch(str(cell)) for cell in cells):
        with suppress(ValueError):  # text shaped like a date, such as 2024-02-30
            values = [None if cell is None else datetime.fromisoformat(str(cell)) for cell in cells]
    kinds = {type(value) for value in values} - {type(None)}
    if len(kinds) > 1 and kinds != {int, float}:
        return None
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError):
        return None
