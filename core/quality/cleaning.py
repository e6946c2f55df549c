"""Applies fixes to a table as read. The result is a table of its own; the original stays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time

import numpy as np
import pyarrow as pa

from core.quality.cells import Typed, UnreadableValueError, as_text, originals, parse
from core.quality.origins import Placed
from core.store.table import MISFITS, Table, save_table
from schemas.quality import Step
from schemas.table import Column


@dataclass(frozen=True)
class Change:
    """One line of the change log. For a removed row, `before` is all that it held."""

    step: Step
    position: int  # in the table as read
    before: str | None
    after: str | None


class Draft:
    """A table part-way through its fixes. Removed rows stay in place, so positions are as read."""

    def __init__(self, original: Table, steps: Sequence[Placed] = ()) -> None:
        self.original = original
        self.kept = np.ones(original.info.rows, bool)
        self.columns = {column.name: column for column in original.info.columns}
        self.cells = {name: original.arrow[name] for name in self.columns}
        self._misfits = {name: originals(original.misfits, name) for name in self.columns}
        self._untrimmed = {name: originals(original.untrimmed, name) for name in self.columns}
        for placed in steps:
            self.apply(placed)

    def apply(self, placed: Placed) -> None:
        name = placed.step.column
        if name is None:
            self.kept[placed.positions] = False
        elif placed.step.action == "convert":
            self._convert(name)
        elif len(placed.positions):
            self._set(name, placed.positions.tolist(), placed.values)

    def changes(self, placed: Placed, most: int | None = None) -> Iterator[Change]:
        """What applying the step now would do."""
        step, positions = placed.step, placed.positions[:most].tolist()
        if step.column is None:
            rows = zip(*(self._texts(name, positions) for name in self.columns), strict=True)
            for position, row in zip(positions, rows, strict=True):
                yield Change(step, position, " | ".join(text or "" for text in row), None)
            return
        before = self._texts(step.column, positions)
        for position, old, new in zip(positions, before, placed.values[:most], strict=True):
            yield Change(step, position, old, new)

    def total(self, name: str) -> float:
        if not self.columns[name].is_numeric:
            return 0.0
        values = self.cells[name].cast(pa.float64(), safe=False).to_numpy()
        return float(np.nansum(values[self.kept]))

    def save(self, digest: str, fixes: int) -> Table:
        misfits, untrimmed = self._listed(self._misfits), self._listed(self._untrimmed)
        names = misfits["column"].to_pylist()
        columns = [
            column.model_copy(update={"misfits": names.count(name)})
            for name, column in self.columns.items()
        ]
        data = pa.table(self.cells) if self.kept.all() else pa.table(self.cells).filter(self.kept)
        changed = {"digest": digest, "rows": len(data), "fixes": fixes, "columns": columns}
        info = self.original.info.model_copy(update=changed)
        rows = self.original.row_numbers[self.kept]
        hidden = self.original.hidden_rows[self.kept]
        return save_table(self.original.folder, info, data, rows, misfits, untrimmed, hidden)

    def _texts(self, name: str, positions: list[int]) -> list[str | None]:
        values = self.cells[name].take(np.array(positions, np.int64)).to_pylist()
        written = self._untrimmed[name] | self._misfits[name]
        return [written.get(at) or as_text(v) for at, v in zip(positions, values, strict=True)]

    def _listed(self, written: dict[str, dict[int, str]]) -> pa.Table:
        renumbered = np.cumsum(self.kept) - 1
        records = [
            {"position": int(renumbered[position]), "column": name, "text": text}
            for name, cells in written.items()
            for position, text in cells.items()
            if self.kept[position]
        ]
        return pa.Table.from_pylist(records, MISFITS)

    def _set(self, name: str, positions: list[int], written: Sequence[str | None]) -> None:
        values: list[Typed] = []
        for position, text in zip(positions, written, strict=True):
            self._misfits[name].pop(position, None)
            self._untrimmed[name].pop(position, None)
            try:
                values.append(parse(text, self.columns[name]))
            except UnreadableValueError:  # the column's type has changed since it was typed
                values.append(None)
                self._misfits[name][position] = text or ""
        self._make_room(name, values)
        old = self.cells[name]
        order = np.arange(len(old))
        order[positions] = len(old) + np.arange(len(values))
        new = pa.array(values).cast(old.type, safe=False)
        self.cells[name] = pa.chunked_array([*old.chunks, new]).take(order)

    def _make_room(self, name: str, values: list[Typed]) -> None:
        """Widens the column's kind if a new value needs it: 2.5 among whole numbers."""
        column = self.columns[name]
        if column.kind == "integer" and any(isinstance(v, float) and v % 1 for v in values):
            self._retype(column, "number", self.cells[name].cast(pa.float64(), safe=False))
        if column.kind == "date" and any(
            isinstance(v, datetime) and v.time() != time() for v in values
        ):
            self._retype(column, "datetime", self.cells[name].cast(pa.timestamp("us")))

    def _convert(self, name: str) -> None:
        if self.columns[name].kind == "text":
            written = self.cells[name].to_pylist()
            positions = [position for position, text in enumerate(written) if text is not None]
            nothing = pa.chunked_array([pa.nulls(len(written), pa.float64())])
            self._retype(self.columns[name], "number", nothing)
            self._set(name, positions, [written[position] for position in positions])

    def _retype(self, column: Column, kind: str, cells: pa.ChunkedArray) -> None:
        self.columns[column.name] = column.model_copy(update={"kind": kind})
        self.cells[column.name] = cells
