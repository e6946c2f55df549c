"""The sheets that formulas rest on: source rows with their helper columns, and the workings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_col_to_name

from core.exports.outgoing import Outgoing
from core.plan.formulas import Block, SheetColumn
from core.plan.formulas.blocks import REFERENCE
from core.present.sheet_columns import ROW, LongColumn, write_columns
from core.present.sheet_content import Formula
from core.present.sheet_writer import PAGE_ROWS
from core.present.sheets import Book
from core.present.translations import translate
from core.reports.workbook.live import Live
from core.reports.workbook.source_sheet import SourceSheet, number_format
from schemas.answer import Place
from schemas.message import Language, msg

SOURCE_TOP = 3  # under a title, a note and a blank row


@dataclass(frozen=True)
class Address:
    sheet: str
    letter: str
    first: int  # Excel's number for its first row
    rows: int

    @cached_property
    def prefix(self) -> str:
        return f"{quote_sheetname(self.sheet)}!"

    def named(self, cells: str, seen_from: str | None) -> str:
        return cells if seen_from == self.sheet else self.prefix + cells


@dataclass
class WorkingSheets:
    """Answers that rest on the same rows share a sheet of them, so that one edit moves all."""

    book: Book
    language: Language
    _sources: dict[tuple[object, ...], tuple[str, SourceSheet]] = field(default_factory=dict)
    _addresses: dict[SheetColumn, Address] = field(default_factory=dict)
    _lives: dict[SheetColumn, Live] = field(default_factory=dict)

    def add(self, live: Live, leaving: Outgoing, prefix: str) -> list[str]:
        """Returns the names of its sheets of source rows."""
        self._lives |= dict.fromkeys(live.columns, live)
        if blocks := [block for block in live.blocks if block.title]:
            wanted = prefix + translate(msg("Workings"), self.language)
            name, top = self.book.add_sheet(wanted, partial(self._write_workings, live, blocks)), 1
            for block in blocks:
                self._place(live, block, name, top, dict(enumerate(_columns(live, block))))
                top += len(live.values.rows(block)) + 4
        return [self._add_source(live, b, leaving, prefix) for b in live.blocks if not b.title]

    def cell(self, live: Live | None, place: Place | None, value: object) -> object:
        """A figure as its formula, where it has one. A group's own name stays a value."""
        if live is None or place is None or place not in live.cells:
            return value
        column, row = live.cells[place]
        address = self._addresses[column]
        cell = address.named(f"{address.letter}{address.first + row}", None)
        if column.is_source:
            return Formula(f'=IF({cell}="","",{cell})', value)
        return Formula(f"={cell}", value) if column.formula else value

    def rendered(self, live: Live, formula: str, sheet: str | None = None) -> str:
        def address(found: re.Match[str]) -> str:
            column, reach = live.workings.columns[int(found[1])], found[2]
            if reach == "checksum":
                return str(sum(n * n for n, flag in enumerate(live.values.of(column), 1) if flag))
            at = self._addresses[column]
            first, own = f"${at.letter}${at.first}", f"{at.letter}{ROW}"
            every = f"{first}:${at.letter}${at.first + max(at.rows, 1) - 1}"
            cells = {"cell": own, "first": first, "so_far": f"{first}:{own}"}.get(reach, every)
            return at.named(cells, sheet)

        return REFERENCE.sub(address, formula)

    def _add_source(self, live: Live, block: Block, leaving: Outgoing, prefix: str) -> str:
        sheet = SourceSheet.of(live, block, leaving)
        if sheet.key not in self._sources:
            wanted = prefix + translate(msg("Source rows"), self.language)
            name = self.book.add_sheet(wanted, partial(self._write_source, sheet))
            self._sources[sheet.key] = name, sheet
        name, shared = self._sources[sheet.key]
        shared.take_in(sheet)
        return name

    def settle(self) -> None:
        """Once every answer is added, since each may widen a sheet of source rows."""
        for name, sheet in self._sources.values():
            for column, place in sheet.places().items():
                self._place(self._lives[column], column.block, name, SOURCE_TOP, {place: column})

    def _place(
        self, live: Live, block: Block, sheet: str, top: int, columns: dict[int, SheetColumn]
    ) -> None:
        rows = len(live.values.rows(block))
        for place, column in columns.items():
            self._addresses[column] = Address(sheet, xl_col_to_name(place), top + 2, rows)

    def _long(self, column: SheetColumn, sheet: str) -> LongColumn:
        live = self._lives[column]
        formula = column.formula and self.rendered(live, column.formula, sheet)
        values = live.values.of(column)
        look = number_format(column.about, values)
        return LongColumn(column.heading, values, look, formula, column.is_array)

    def _write_source(self, sheet: SourceSheet, workbook: Any, name: str) -> None:
        page = workbook.add_worksheet(name)
        columns = [*sheet.own_columns(), *(self._long(each, name) for each in sheet.helpers)]
        _set_widths(page, [columns])
        title, note = (translate(line, self.language) for line in sheet.heading())
        page.write_string(0, 0, title, workbook.add_format({"bold": True, "font_size": 13}))
        page.write_string(1, 0, note)
        write_columns(workbook, page, SOURCE_TOP, columns)
        page.freeze_panes(SOURCE_TOP + 1, 0)
        if len(sheet.rows) > PAGE_ROWS:
            page.repeat_rows(SOURCE_TOP)

    def _write_workings(self, live: Live, blocks: list[Block], workbook: Any, name: str) -> None:
        page, bold = workbook.add_worksheet(name), workbook.add_format({"bold": True})
        tables = [[self._long(column, name) for column in _columns(live, b)] for b in blocks]
        _set_widths(page, tables)
        for block, columns in zip(blocks, tables, strict=True):
            assert block.title
            top = self._addresses[block.numbers].first - 2
            page.write_string(top - 1, 0, translate(block.title, self.language), bold)
            write_columns(workbook, page, top, columns)


def _columns(live: Live, block: Block) -> list[SheetColumn]:
    """Its values first, then its formulas."""
    own = [column for column in live.columns if column.block is block]
    return sorted(own, key=lambda column: column.formula is not None)


def _set_widths(page: Any, tables: Sequence[Sequence[LongColumn]]) -> None:
    for place in range(max(map(len, tables))):
        page.set_column(place, place, max(t[place].width for t in tables if place < len(t)))
    page.set_landscape()
    page.fit_to_pages(1, 0)
