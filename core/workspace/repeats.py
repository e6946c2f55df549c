"""How many rows one file repeats of another, beyond those that two months share by chance."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from core.ingest.vocabulary import squeeze
from core.language.periods import find_periods
from core.quality.checks.keys import key_column
from core.quality.marks import Marks, cell_marks, lasting_columns, mix
from core.quality.table_data import TableData, is_measure, remembered
from core.store.table import Table

TIMES_CHANCE = 4
COMMON_ROWS = 0.2  # with more duplicates than this inside a file, one equal row says nothing...
RUN = 8  # ...so runs of this many rows are compared


@dataclass(frozen=True)
class Repeats:
    rows: int
    dated: bool  # so that rows which are not repeated are surely other records


def repeats(
    earlier: Sequence[Table], later: Sequence[Table], same_name: bool, ignored: Collection[str]
) -> Repeats:
    """Each side is a file's tables of one kind. `ignored` columns are read in different ways."""
    old, new = [TableData(table) for table in earlier], [TableData(table) for table in later]
    names = _comparable([*old, *new]) - {squeeze(name) for name in ignored}
    columns = [column for column in later[0].info.columns if squeeze(column.name) in names]
    dated = any(column.is_date for column in columns)
    if not names or (not dated and _name_other_periods(earlier[0], later[0])):
        return Repeats(0, dated=bool(names))
    keyed = dated and squeeze(key_column(new[0]) or "") in names
    shared, by_chance, fewest = _shared(old, new, names)
    if 2 * shared >= fewest or shared > TIMES_CHANCE * by_chance or (keyed and shared):
        return Repeats(shared, dated)
    labels = {squeeze(column.name) for column in columns if not is_measure(new[0], column.name)}
    if keyed or (dated and same_name):  # the same records, with every figure corrected
        shared, _, fewest = _shared(old, new, labels)
        return Repeats(shared if 2 * shared >= fewest else 0, dated)
    return Repeats(0, dated)


def _comparable(tables: Sequence[TableData]) -> set[str]:
    """The columns that all have, and as text in all or in none."""
    typed = [{(squeeze(n), data.is_text(n)) for n in lasting_columns(data)} for data in tables]
    return {name for name, _ in set.intersection(*typed)}


def _name_other_periods(one: Table, other: Table) -> bool:
    """Two months' payrolls may be equal row for row, and differ only by their titles or names."""

    def periods(text: str | None) -> set[object]:
        found = find_periods((text or "").replace("_", " "), date.today())
        return {(p.first, p.last) for p in found if p.grain in ("month", "quarter", "half", "year")}

    for field in ("title", "sheet", "file"):
        ours, theirs = (periods(getattr(table.info, field)) for table in (one, other))
        if ours and theirs and not ours & theirs:
            return True
    return False


def _shared(
    old: Sequence[TableData], new: Sequence[TableData], names: set[str]
) -> tuple[int, float, int]:
    """The rows that both have, how many chance would give, and the size of the smaller."""
    key = tuple(sorted(names))
    sides = [np.concatenate([_marks(data, key) for data in side]) for side in (old, new)]
    counted = [np.unique(marks, return_counts=True) for marks in sides]
    rows = sum(map(len, sides))
    common = sum(len(marks) for marks, _ in counted) < (1 - COMMON_ROWS) * rows
    if common and min(map(len, sides)) >= 4 * RUN:
        sides = [_runs(marks) for marks in sides]
        counted = [np.unique(marks, return_counts=True) for marks in sides]
    (ours, our_counts), (theirs, their_counts) = counted
    _, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
    shared = int(np.minimum(our_counts[here], their_counts[there]).sum())
    # Two rows of different files are as likely to be equal as two rows of one.
    equal_pairs = sum(float((counts * (counts - 1)).sum()) / 2 for _, counts in counted)
    pairs = sum(len(marks) * (len(marks) - 1) / 2 for marks in sides)
    by_chance = (equal_pairs + 1) / (pairs + 1) * len(sides[0]) * len(sides[1])
    return shared, by_chance, min(map(len, sides))


def _runs(marks: Marks) -> Marks:
    runs = np.zeros(len(marks) - RUN + 1, np.uint64)
    for offset in range(RUN):
        runs = mix(runs, marks[offset : offset + len(runs)])
    return runs


@remembered
def _marks(data: TableData, names: tuple[str, ...]) -> Marks:
    own, everywhere = {squeeze(name): name for name in data.columns}, np.arange(data.size)
    marks = np.zeros(data.size, np.uint64)
    for name in names:
        marks = mix(marks, cell_marks(data, own[name], everywhere))
    return marks
