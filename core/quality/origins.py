"""Which sheet each row came from, so that a fix holds in the sheet and in any stack of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.quality.table_data import Positions
from core.store.table import Table
from schemas.quality import Edit, Step


@dataclass(frozen=True, eq=False)
class Placed:
    """A step, with its rows found in one table as read."""

    step: Step
    positions: Positions
    values: list[str | None]


def origin_of(table: Table) -> str:
    return f"{table.info.file_digest}/{table.info.file}/{table.info.part}"


class Origins:
    def __init__(self, table: Table, others: Sequence[Table]) -> None:
        self._table = table
        named = {other.name: other for other in others}
        self._spans: dict[str, slice] = {}
        start = 0
        self.tables = [named[name] for name in table.info.stacked_from] or [table]
        for part in self.tables:
            self._spans[origin_of(part)] = slice(start, start + part.info.rows)
            start += part.info.rows

    def table_at(self, position: int) -> Table:
        return next(t for t in self.tables if position < self._spans[origin_of(t)].stop)

    def concern(self, step: Step) -> bool:
        """Not if its column is gone, as when the sheet is read again with another header."""
        has_column = step.column in (None, *(column.name for column in self._table.info.columns))
        return has_column and any(edit.origin in self._spans for edit in step.edits)

    def edits(self, positions: Positions, values: Sequence[str | None] = ()) -> list[Edit]:
        found = []
        for origin, span in self._spans.items():
            inside = np.flatnonzero((positions >= span.start) & (positions < span.stop))
            if len(inside) or not len(positions):
                rows = self._table.row_numbers[positions[inside]].tolist()
                written = [values[index] for index in inside.tolist()] if values else []
                found.append(Edit(origin=origin, rows=rows, values=written))
        return found

    def place(self, step: Step) -> Placed:
        positions, values = [np.empty(0, np.int64)], []
        for edit in step.edits:
            if span := self._spans.get(edit.origin):
                numbers, rows = self._table.row_numbers[span], np.array(edit.rows, np.int64)
                present = np.flatnonzero(np.isin(rows, numbers))
                positions.append(span.start + np.searchsorted(numbers, rows[present]))
                values += [edit.values[index] for index in present] if edit.values else []
        return Placed(step, np.concatenate(positions), values)
