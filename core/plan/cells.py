"""Plain facts about a column's cells, for the checker and the code. Nothing is guessed."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.language.period_labels import MOST_PERIODS, in_time_order
from core.present.decimals import MOST_WRITTEN, written_decimals
from core.store.table import Table

SPACES = "[\\s\u00a0\u3000]"


@dataclass(frozen=True)
class Precision:
    places: int | None  # None for computed cells, which use all their digits
    is_exact: bool  # no cell carries binary noise, as 3.3000000000000003 does


@dataclass(frozen=True)
class StoredColumn:
    table: Table
    name: str

    @property
    def cells(self) -> pa.ChunkedArray:
        return self.table.arrow[self.name]

    @property
    def has_empty(self) -> bool:
        return bool(self.cells.null_count)


@lru_cache(maxsize=1024)
def precision(column: StoredColumn) -> Precision:
    if not pa.types.is_floating(column.cells.type):
        return Precision(0, True)
    values = column.cells.drop_null().to_numpy()
    for places in range(written_decimals(column.cells), MOST_WRITTEN + 1):
        rounded = values.round(places)
        if np.array_equal(values, rounded):
            return Precision(places, True)
        if np.allclose(values, rounded, rtol=1e-14, atol=0):
            return Precision(places, False)
    return Precision(None, True)


def folded(texts: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_lower(texts), SPACES, "")


@lru_cache(maxsize=64)
def _spellings(column: StoredColumn) -> tuple[pa.Array, pa.Array]:
    different = column.cells.drop_null().unique().cast(pa.large_string())
    return different, folded(different)


@lru_cache(maxsize=1024)
def has_variants(*columns: StoredColumn) -> bool:
    """Whether two cells of these columns differ only in case or spaces."""
    written, plain = (pa.chunked_array(a) for a in zip(*map(_spellings, columns), strict=True))
    return len(plain.unique()) < len(written.unique() if columns[1:] else written)


def spellings(column: StoredColumn, text: str) -> list[str]:
    """The ways in which the column writes the text."""
    written, plain = _spellings(column)
    wanted = folded(pa.array([text], pa.large_string()))[0]
    return sorted(written.filter(pc.equal(plain, wanted)).to_pylist()) or [text]


@lru_cache(maxsize=1024)
def periods_in(column: StoredColumn) -> list[str]:
    """Its labels in order of time, if they are periods that the alphabet would put out of order."""
    labels = _spellings(column)[0][: MOST_PERIODS + 1].to_pylist()
    ordered = in_time_order(labels)
    return [] if ordered == sorted(labels) else ordered


@lru_cache(maxsize=1024)
def date_range(column: StoredColumn) -> tuple[date, date] | None:
    ends = [end.as_py() for end in pc.min_max(column.cells).values()]
    first, last = (end.date() if isinstance(end, datetime) else end for end in ends)
    return None if first is None else (first, last)


@lru_cache(maxsize=256)
def determines(table: Table, key: tuple[str, ...], column: str) -> bool:
    """Whether rows with the same key have the same cell in the column."""

    def different(names: tuple[str, ...]) -> int:
        return int(table.arrow.group_by(list(names)).aggregate([]).num_rows)

    return column in key or different(key) == different((*key, column))
