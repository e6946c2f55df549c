"""A table's cells as arrays, each made once. The first rows rule guesses out; all prove them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from core.profile.columns import surely_all_differ

Floats = npt.NDArray[np.float64]
Integers = npt.NDArray[np.integer[Any]]

SAMPLE = 500  # rows
FEW_VALUES = 40


@dataclass(frozen=True)
class Groups:
    """Rows that have the same key. Empty keys are a group too."""

    codes: Integers  # of each row, below `count`
    count: int

    @cached_property
    def leaders(self) -> Integers:
        """The first row of each group."""
        first = np.empty(self.count, np.int64)
        first[self.codes[::-1]] = np.arange(len(self.codes) - 1, -1, -1)
        return first

    def agreement(self, values: npt.NDArray[Any]) -> tuple[int, int]:
        """Of the filled rows that follow their group's first: how many equal it, of how many."""
        led = values[self.leaders][self.codes]
        compared = (values == values) & (led == led)
        compared[self.leaders] = False
        return int(np.count_nonzero(compared & (values == led))), int(np.count_nonzero(compared))

    def determines(self, other: "Groups") -> bool:
        same, compared = self.agreement(other.codes)
        return same == compared


class Cells:
    def __init__(self, arrow: pa.Table) -> None:
        self.arrow, self.rows = arrow, int(arrow.num_rows)
        self._numbers: dict[str, Floats] = {}
        self._groups: dict[tuple[str, ...], Groups] = {}
        self._values: dict[str, list[Any]] = {}
        self._unique: dict[tuple[str, ...], bool] = {}
        self._sample = Cells(arrow.slice(0, SAMPLE)) if self.rows > SAMPLE else None

    @property
    def sample(self) -> "Cells":
        return self._sample or self

    def numbers(self, name: str) -> Floats:
        """Empty cells are NaN, and dates are days."""
        if name not in self._numbers:
            cells = self.arrow[name].to_numpy()
            if cells.dtype.kind in "mM":
                cells = (cells - np.zeros((), cells.dtype)) / np.timedelta64(1, "D")
            self._numbers[name] = cells.astype(float, copy=False)
        return self._numbers[name]

    def groups(self, *names: str) -> Groups:
        if names not in self._groups:
            self._groups[names] = self._grouped(names)
        return self._groups[names]

    def values(self, name: str) -> list[Any]:
        """The different values of a column that has few, and otherwise none."""
        if name not in self._values:
            found = pc.unique(self.sample.arrow[name])
            if self._sample and len(found) <= FEW_VALUES:
                found = pc.unique(self.arrow[name])
            self._values[name] = found.drop_null().to_pylist() if len(found) <= FEW_VALUES else []
        return self._values[name]

    def is_unique(self, *names: str) -> bool:
        if names not in self._unique:
            self._unique[names] = self._is_unique(names)
        return self._unique[names]

    def _is_unique(self, names: tuple[str, ...]) -> bool:
        if self._sample and not self._sample.is_unique(*names):
            return False
        if len(names) == 1 and is_text(cells := self.arrow[names[0]]):
            return not cells.null_count and (
                surely_all_differ(cells) or len(pc.unique(cells)) == self.rows
            )
        return self.groups(*names).count == self.rows

    def _grouped(self, names: tuple[str, ...]) -> Groups:
        if not names:
            return Groups(np.zeros(self.rows, np.int32), min(1, self.rows))
        if names[1:]:
            outer, inner = self.groups(*names[:-1]), self.groups(names[-1])
            return _encoded(pa.array(outer.codes.astype(np.int64) * inner.count + inner.codes))[0]
        written, values = _encoded(self.arrow[names[0]].combine_chunks())
        if not is_text(values):
            return written
        same, _ = _encoded(folded(values))
        return (
            written
            if same.count == written.count
            else Groups(same.codes[written.codes], same.count)
        )


def is_text(cells: pa.Array | pa.ChunkedArray) -> bool:
    return bool(pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type))


def folded(texts: pa.Array) -> pa.Array:
    """Keys are equal whatever their case and spaces."""
    return pc.replace_substring(pc.utf8_lower(texts), " ", "")


def months_of(days: Floats) -> Integers:
    """Counted from January 1970."""
    return np.nan_to_num(days).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)


def last_place(numbers: Floats) -> float:
    """The size of the last decimal that any of them has.

    >>> last_place(np.array([1.5, 2.25, np.nan]))
    0.01
    """
    filled = numbers[np.isfinite(numbers)][:SAMPLE]
    fitting = (n for n in range(6) if (np.abs(filled.round(n) - filled) < 1e-9).all())
    return float(10.0 ** -next(fitting, 6))


def _encoded(cells: pa.Array) -> tuple[Groups, pa.Array]:
    encoded = pc.dictionary_encode(cells, null_encoding="encode")
    return Groups(encoded.indices.to_numpy(), len(encoded.dictionary)), encoded.dictionary
