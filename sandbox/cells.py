"""`Cells` as plain JSON values."""

import datetime as dt
import math

import pyarrow as pa

from schemas.kinds import Cell
from schemas.program import Cells


def cell_rows(cells: Cells, limit: int | None = None) -> list[list[Cell]]:
    """The first `limit` rows. Dates are in ISO form, with a time if any in the column has one."""
    table = cells.table if limit is None else cells.table.slice(0, limit)
    columns = [
        cells.mixed[name][:limit] if name in cells.mixed else _column_cells(column)
        for name, column in zip(table.column_names, table.columns, strict=True)
    ]
    return [list(row) for row in zip(*columns, strict=True)]


def _column_cells(column: pa.ChunkedArray) -> list[Cell]:
    values = column.to_pylist()
    if pa.types.is_timestamp(column.type) and not all(v is None or _midnight(v) for v in values):
        return [None if value is None else value.isoformat() for value in values]
    return [to_cell(value) for value in values]


def to_cell(value: object) -> Cell:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, dt.datetime) and _midnight(value):
        return value.date().isoformat()
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    return duration_text(value) if isinstance(value, dt.timedelta) else str(value)


def duration_text(span: dt.timedelta) -> str:
    """In hours, as Excel's [h]:mm:ss shows it."""
    sign = "-" if span < dt.timedelta(0) else ""
    seconds = round(abs(span.total_seconds()), 3)
    minutes, seconds = divmod(seconds, 60)
    clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return sign + clock.rstrip("0").removesuffix(".")


def _midnight(moment: dt.datetime) -> bool:
    return moment.time() == dt.time()
