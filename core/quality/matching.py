"""Which row of an earlier version each row of a table is."""

import numpy as np
import pandas as pd

from core.quality.cells import texts
from core.quality.checks.keys import key_column
from core.quality.marks import Marks, cell_marks, lasting_columns, mix
from core.quality.table_data import Mask, Positions, TableData


class Matching:
    """Equal rows pair first, then rows with the same ID, then rows that differ in one cell."""

    def __init__(self, old: TableData, new: TableData) -> None:
        self.columns = [name for name in lasting_columns(new) if name in old.columns]
        self.earlier: Positions = np.full(new.size, -1)  # -1 for a row that was added
        self.later: Positions = np.full(old.size, -1)  # -1 for a row that was removed
        self._marks = {name: _comparable(old, new, name) for name in self.columns}
        key = key_column(new)
        self.key = key if key in self.columns and key == key_column(old) else None
        if not self.columns:
            return
        self._pair(*self._rows_without(None))
        if self.key:
            before, after = self._marks[self.key]
            self._pair(before, after, before != 0, after != 0)
        for name in self.columns if len(self.columns) > 2 else ():
            if (self.earlier < 0).any() and (self.later < 0).any():
                before, after = self._rows_without(name)
                self._pair(before, after, _alone(before), _alone(after))

    def changed(self, name: str) -> Positions:
        """The rows of the new table in which this column is not what it was."""
        before, after = self._marks[name]
        paired = np.flatnonzero(self.earlier >= 0)
        changed: Positions = paired[after[paired] != before[self.earlier[paired]]]
        return changed

    def _rows_without(self, left_out: str | None) -> tuple[Marks, Marks]:
        before, after = np.zeros(len(self.later), np.uint64), np.zeros(len(self.earlier), np.uint64)
        for name, (old, new) in self._marks.items():
            if name != left_out:
                before, after = mix(before, old), mix(after, new)
        return before, after

    def _pair(
        self, before: Marks, after: Marks, old_ok: Mask | bool = True, new_ok: Mask | bool = True
    ) -> None:
        """The first of equal rows pairs with the first, the second with the second."""

        def free(marks: Marks, usable: Mask) -> pd.DataFrame:
            rows = pd.DataFrame({"mark": marks[usable], "at": np.flatnonzero(usable)})
            return rows.assign(copy=rows.groupby("mark").cumcount())

        old, new = free(before, (self.later < 0) & old_ok), free(after, (self.earlier < 0) & new_ok)
        pairs = old.merge(new, on=["mark", "copy"], suffixes=("_old", "_new"))
        self.earlier[pairs["at_new"]] = pairs["at_old"]
        self.later[pairs["at_old"]] = pairs["at_new"]


def _comparable(old: TableData, new: TableData, name: str) -> tuple[Marks, Marks]:
    """A column read as text in one version and as numbers in the other is compared as written."""

    def marks(data: TableData) -> Marks:
        if old.is_text(name) == new.is_text(name):
            return cell_marks(data, name, np.arange(data.size))
        written = [text or "" for text in texts(data.table, name, range(data.size))]
        return pd.util.hash_array(np.array(written, object))

    return marks(old), marks(new)


def _alone(marks: Marks) -> Mask:
    return ~pd.Index(marks).duplicated(keep=False)
