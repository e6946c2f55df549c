"""A table as the checks see it: each column as plain arrays, worked out only when asked for."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.meaning import infer_meaning
from core.meaning.hints import says
from core.quality.cells import originals
from core.store.table import Table
from schemas.meaning import Meaning

Positions = npt.NDArray[np.int64]
Floats = npt.NDArray[np.float64]
Mask = npt.NDArray[np.bool_]
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class Groups:
    """A column's distinct values. `codes` has each row's, or -1 where the cell is empty."""

    codes: npt.NDArray[np.int32]
    values: pa.Array
    counts: Positions

    def rows_with(self, values: Mask) -> Mask:
        return np.asarray(np.append(values, False)[self.codes])


@lru_cache(maxsize=64)
def _memory(path: Path) -> dict[Hashable, Any]:
    """A table's files never change, so what is learnt about it holds for good."""
    return {}


def remembered(
    work: "Callable[Concatenate[TableData, Arguments], Value]",
) -> "Callable[Concatenate[TableData, Arguments], Value]":
    """Keeps a small result by the table's digest, across reviews."""

    @wraps(work)
    def recall(data: "TableData", /, *args: Arguments.args, **named: Arguments.kwargs) -> Value:
        given = (arg.path if isinstance(arg, TableData) else arg for arg in args)
        memory, key = _memory(data.path), (work, data.variant, *given, *named.items())
        if key not in memory:
            memory[key] = work(data, *args, **named)
        found: Value = memory[key]
        return found

    return recall


class TableData:
    def __init__(
        self, table: Table, visible_only: bool = False, meaning: Meaning | None = None
    ) -> None:
        """`visible_only` is for describing findings; the checks always see all of a table."""
        self._meaning = meaning
        # What the checks read of the Meaning, since a correction changes what they find.
        read = meaning and meaning.model_dump_json(include={"measures", "codes", "calendar"})
        self.variant = visible_only, read
        self.table, self.visible_only = table, visible_only
        self.path = table.path
        self.size = table.info.rows
        self.columns = {c.name: c for c in table.info.columns if not (visible_only and c.hidden)}
        self._numbers: dict[str, Floats] = {}
        self._groups: dict[str, Groups] = {}
        self._misfits: dict[str, tuple[Positions, list[str]]] = {}

    @cached_property
    def meaning(self) -> Meaning:
        return self._meaning or infer_meaning(self.table)

    @cached_property
    def measures(self) -> frozenset[str]:
        return frozenset(measure.column for measure in self.meaning.measures)

    @cached_property
    def shown_rows(self) -> Mask:
        return ~self.table.hidden_rows if self.visible_only else np.ones(self.size, bool)

    def cells(self, name: str) -> pa.ChunkedArray:
        return self.table.arrow[name]

    def numbers(self, name: str) -> Floats:
        """NaN where empty. Dates are days since 1970."""
        if name not in self._numbers:
            values = self.cells(name)
            if self.columns[name].is_date:
                values = values.cast(pa.timestamp("s"), safe=False).cast(pa.int64())
            floats = values.cast(pa.float64(), safe=False).to_numpy()
            self._numbers[name] = floats / 86400 if self.columns[name].is_date else floats
        return self._numbers[name]

    def groups(self, name: str) -> Groups:
        if name not in self._groups:
            encoded = pc.dictionary_encode(self.cells(name).combine_chunks())
            codes = encoded.indices.fill_null(-1).to_numpy()
            counts = np.bincount(codes + 1, minlength=len(encoded.dictionary) + 1)[1:]
            self._groups[name] = Groups(codes, encoded.dictionary, counts)
        return self._groups[name]

    def misfits(self, name: str) -> tuple[Positions, list[str]]:
        """The cells with no value but something written in them, be it only "N/A"."""
        if name not in self._misfits:
            written = originals(self.table.misfits, name)
            if not self.is_text(name) and self.cells(name).null_count > len(written):
                written = originals(self.table.untrimmed, name) | written
            at = np.array(sorted(p for p, text in written.items() if text.strip()), np.int64)
            at = at[self.cells(name).take(at).is_null(nan_is_null=True).to_numpy()]
            self._misfits[name] = at, [written[position] for position in at.tolist()]
        return self._misfits[name]

    def empty(self, name: str) -> Mask:
        mask: Mask = pc.is_null(self.cells(name), nan_is_null=True).to_numpy().copy()
        mask[self.misfits(name)[0]] = False
        return mask

    def sample(self) -> Positions:
        """The same scattered rows every time; all of a small table."""
        return _sample(self.size)

    def is_text(self, name: str) -> bool:
        return self.columns[name].kind in ("text", "id")


@lru_cache(maxsize=64)
def _sample(size: int) -> Positions:
    if size <= SAMPLE_ROWS:
        return np.arange(size)
    return np.sort(np.random.default_rng(0).choice(size, SAMPLE_ROWS, replace=False))


@remembered
def variety(data: TableData, name: str) -> tuple[int, int]:
    """How many distinct values the sample has, and in how many filled cells."""
    cells = data.cells(name).take(data.sample()).drop_null()
    return len(cells.unique()), len(cells)


@remembered
def categories(data: TableData) -> list[str]:
    """The columns that sort rows into a few groups, and so may explain an odd cell."""
    labels = [name for name, c in data.columns.items() if c.kind in ("text", "id", "boolean")]
    most = min(60, data.size // 3)
    return [name for name in labels if 1 <= variety(data, name)[0] <= most][:20]


def usual_for_their_group(data: TableData, odd: Mask, besides: str | None, least: int = 3) -> Mask:
    """The rows of every group, such as refunds or open tickets, in which nearly all are `odd`."""
    usual = np.zeros(data.size, bool)
    if odd.sum() >= least:
        for name in categories(data):
            if name != besides:
                groups = data.groups(name)
                within = np.bincount(groups.codes[odd] + 1, minlength=len(groups.counts) + 1)[1:]
                whole = (within >= least) & (within >= 0.9 * groups.counts)
                usual |= groups.rows_with(whole)
    return usual


@remembered
def decimals(data: TableData, name: str) -> int:
    """How many decimal places the column is written to, up to six."""
    values = data.numbers(name)[data.sample()]
    values = values[np.isfinite(values)]
    for places in range(6):
        if (np.abs(values - values.round(places)) > 1e-7).sum() <= 0.02 * len(values):
            return places
    return 6


@remembered
def is_running_number(data: TableData, name: str) -> bool:
    """1, 2, 3 down the side, which shifts whenever a row is added. "Line total" is not one."""
    if data.columns[name].kind not in ("integer", "id"):
        return False
    first = pd.to_numeric(data.cells(name)[:200].drop_null().to_pandas(), errors="coerce")
    counts_up = len(first) > 1 and (first.diff()[1:] == 1).mean() > 0.5
    return bool(counts_up and says(name, "running_number"))


def is_measure(data: TableData, name: str) -> bool:
    """A number that counts or measures something, as a year or a phone number does not."""
    return name in data.measures and data.columns[name].is_numeric
