"""Marks: numbers that stand for a row's or a cell's content, wherever it moves in the file."""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa

from core.quality.table_data import Positions, TableData, is_running_number

Marks = npt.NDArray[np.uint64]


def cell_marks(data: TableData, name: str, positions: Positions) -> Marks:
    if data.is_text(name):
        cells = data.cells(name).take(positions).cast(pa.large_string()).fill_null("")
        marks = pd.util.hash_array(cells.to_numpy())
    else:
        # Without its last bits, so that 0.1 + 0.2 from a formula is a typed 0.3.
        fraction, exponent = np.frexp(data.numbers(name)[positions])
        marks = pd.util.hash_array(np.ldexp(np.rint(fraction * 2.0**50), exponent - 50) + 0.0)
    marks[data.empty(name)[positions]] = 0
    at, written = data.misfits(name)
    if written:
        unfit = np.isin(positions, at)
        hashed = pd.util.hash_array(np.array(written, object))
        marks[unfit] = hashed[np.searchsorted(at, positions[unfit])]
    return marks


def mix(first: Marks, second: Marks) -> Marks:
    return first * np.uint64(0x9E3779B97F4A7C15) + second


def row_marks(data: TableData, columns: Iterable[str], positions: Positions) -> Marks:
    """The same in whatever order the file has these columns."""
    marks = np.zeros(len(positions), np.uint64)
    for name in sorted(columns):
        marks = mix(marks, cell_marks(data, name, positions))
    return marks


def lasting_columns(data: TableData) -> list[str]:
    return [name for name in data.columns if not is_running_number(data, name)]
