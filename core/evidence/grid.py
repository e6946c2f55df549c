"""A result's first rows as plain values, and the table and direct answer made from them."""

from dataclasses import dataclass
from functools import cached_property

from sandbox.cells import cell_rows
from schemas.kinds import Cell
from schemas.program import Cells

MAX_ROWS = 1000
MAX_CELLS = 10_000
MIN_ROWS = 60


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Cells
    room: int = MAX_CELLS

    @cached_property
    def columns(self) -> list[str]:
        return list(self.cells.table.column_names)

    @cached_property
    def rows(self) -> list[list[Cell]]:
        limit = min(MAX_ROWS, max(MIN_ROWS, self.room // max(1, len(self.columns))))
        return cell_rows(self.cells, limit)

    @property
    def labels(self) -> int:
        return self.cells.labels

    @property
    def total_rows(self) -> int:
        return int(self.cells.table.num_rows)

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.total_rows

    @property
    def is_scalar(self) -> bool:
        return self.total_rows == 1 and len(self.columns) == 1
