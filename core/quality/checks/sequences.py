"""A number that is mistyped in a run: V-1093, V-5094, V-1095."""

from collections.abc import Iterator
from statistics import mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA

from core.quality.cells import texts
from core.quality.hit import Hit
from core.quality.table_data import Floats, TableData, is_measure, remembered
from schemas.message import counted
from schemas.table import Column

PROBE_ROWS = 200


def broken_sequences(data: TableData, column: Column) -> Iterator[Hit]:
    if data.is_text(column.name) or (
        column.kind == "integer" and not is_measure(data, column.name)
    ):
        yield from sequence_hits(data, column.name)


@remembered
def sequence_hits(data: TableData, name: str) -> list[Hit]:
    if data.size < 20 or (np.diff(_numbers(data.cells(name)[:PROBE_ROWS])) == 1).mean() < 0.75:
        return []
    numbers = _numbers(data.cells(name))
    before, own, after = numbers[:-2], numbers[1:-1], numbers[2:]
    rows = np.flatnonzero((after - before == 2) & ((own < before) | (own > after))) + 1
    rows = rows[~np.isin(numbers[rows - 1] + 1, numbers)]  # otherwise it is only out of order
    found = {}
    sides = (texts(data.table, name, (rows + step).tolist()) for step in (-1, 0))
    for row, earlier, text in zip(rows.tolist(), *sides, strict=True):
        digits = str(int(numbers[row - 1]) + 1)
        stem = (earlier or "").rstrip("0123456789")
        meant = stem + digits.zfill(len(earlier or "") - len(stem))
        if OSA.distance(text or "", meant) == 1:
            found[row] = meant
    message = counted(
        "{count} cell in “{column}” breaks the run of numbers above and below it.",
        "{count} cells in “{column}” break the run of numbers above and below them.",
        len(found),
        column=name,
    )
    rows, suggested = np.array(list(found), np.int64), list[str | None](found.values())
    return [Hit("broken_pattern", name, "warning", message, rows, suggested, topic="run")]


def _numbers(cells: pa.ChunkedArray) -> Floats:
    """What follows the prefix that the first few have."""
    cells = cells.cast(pa.large_string())
    stems = [len(text.rstrip("0123456789")) for text in cells[:20].drop_null().to_pylist()]
    tails = pc.utf8_slice_codeunits(cells, mode(stems or [0]))
    digits = pc.if_else(pc.ascii_is_decimal(tails), tails, None)
    numbers = digits.cast(pa.float64()).to_numpy()
    return np.where(numbers < 2**53, numbers, np.nan)
