"""The rows and columns of a table that formulas need, and no others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from core.evidence.plan_run import Positions
from core.exports.outgoing import Outgoing
from core.plan.formulas import Block, SheetColumn
from core.plan.shape import Field
from core.plan.steps import table_shape
from core.present.columns import with_unit
from core.present.numbers import Style
from core.present.sheet_columns import LongColumn, excel_values, fits_excel
from core.reports.workbook.live import Live
from core.store.source_rows import numbered
from core.store.table import Table
from schemas.kinds import Cell
from schemas.message import Message, msg

TIME_FORMATS = {"date": "yyyy-mm-dd", "datetime": "yyyy-mm-dd hh:mm:ss", "duration": "[h]:mm:ss"}


@dataclass
class SourceSheet:
    table: Table
    fields: dict[str, Field]
    rows: Positions
    # Whether the answer names each row. The others are only what it was compared with, as in a
    # ranking, and show no more than the cells that were compared.
    is_used: np.typing.NDArray[np.bool_]
    shown: set[str]
    compared: set[str]
    columns: list[SheetColumn]

    @classmethod
    def of(cls, live: Live, block: Block, leaving: Outgoing) -> "SourceSheet":
        name, catalog, rows = block.plan.table, live.workings.catalog, live.values.rows(block)
        sources = [source.table for source in leaving.original.sources]
        columns = [column for column in live.columns if column.block is block]
        formulas = [*(column.formula or "" for column in live.columns), *live.checks]
        read = {each for formula in formulas for each, _ in live.workings.references(formula)}
        shown = {column.heading for column in columns if column.is_source}
        for listed in leaving.source_rows(0):
            shown |= {*listed.rows.column_names[1:]} if listed.source.table == name else set()
        return cls(
            catalog.tables[name],
            {f.stored.name: f for f in table_shape(name, catalog).fields if f.stored},
            rows,
            np.isin(rows, leaving.cited[sources.index(name)].used_positions),
            shown,
            {column.heading for column in columns if column.is_source and column in read},
            columns,
        )

    @property
    def key(self) -> tuple[object, ...]:
        return self.table.name, self.table.info.digest, self.rows.tobytes(), self.is_used.tobytes()

    @property
    def helpers(self) -> list[SheetColumn]:
        return [column for column in self.columns if column.formula]

    def take_in(self, other: "SourceSheet") -> None:
        self.shown |= other.shown
        self.compared |= other.compared
        self.columns = list(dict.fromkeys([*self.columns, *other.columns]))

    def places(self) -> dict[SheetColumn, int]:
        """Excel's row numbers come first."""
        names = self._names()
        own = {c: 1 + names.index(c.heading) if c.is_source else 0 for c in self.columns}
        return own | {column: n for n, column in enumerate(self.helpers, 1 + len(names))}

    def heading(self) -> tuple[Message, Message]:
        title = msg(
            "{table}: {used} of its {count} rows",
            table=self.table.name,
            used=len(self.rows),
            count=self.table.info.rows,
        )
        if self.is_used.all():
            return title, msg("Change a cell under a dark heading, and the figures follow.")
        return title, msg(
            "Change a cell under a dark heading, and the figures follow. Rows that were only "
            "compared with show just the cells that were compared."
        )

    def own_columns(self) -> list[LongColumn]:
        cells = numbered(self.table.arrow.select(self._names()), pa.array(self.table.row_numbers))
        (numbers, *names), every = cells.column_names, pa.array(self.rows)
        found = [LongColumn(numbers, excel_values(cells[numbers].take(every)), "0")]
        for name in names:
            rows = every if name in self.compared else pa.array(self.rows, mask=~self.is_used)
            own, about = cells[name].take(rows), self.fields[name]
            if not fits_excel(own):  # no formula reads it
                own = pa.chunked_array([[c if c is None else str(c) for c in own.to_pylist()]])
            values = excel_values(own)
            found.append(
                LongColumn(with_unit(name, about.unit), values, number_format(about, values))
            )
        return found

    def _names(self) -> list[str]:
        return [name for name in self.fields if name in self.shown]


def number_format(about: Field | None, values: Sequence[Cell]) -> str:
    if about is None or not (about.is_number or about.kind in TIME_FORMATS):
        return "General"
    if about.kind in TIME_FORMATS:
        return TIME_FORMATS[about.kind]
    name, sample = about.stored.name if about.stored else "", values[:500]
    style = Style.of(name, sample, percent=about.percent, unit=about.unit, written=about.decimals)
    return style.excel_format()
