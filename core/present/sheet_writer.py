"""One sheet, written a row at a time with its widths and formats."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import chain, islice
from typing import Any

from core.present.durations import clock
from core.present.numbers import Style, finite_numbers, is_number
from core.present.sheet_cells import (
    cut,
    format_with_unit,
    saved_value,
    storable,
    text_format,
    time_format,
)
from core.present.sheet_content import Formula, Mark, SheetContent, Tone, check_size
from core.present.wrapping import display_width, wrap_text

SAMPLE_ROWS = 500  # that decide a column's width and decimals
WIDEST = 60
PAGE_ROWS = 60  # a shorter sheet repeats no header: LibreOffice is slow to open many that do

FILLS = {"error": "#f8cbc7", "warning": "#ffe8a3", "note": "#d9e8f7", "good": "#cfeadf"}
HEADER = {"bold": True, "font_color": "#ffffff", "bg_color": "#0f6e63", "valign": "vcenter"}
LEFT, RIGHT = {"align": "left", "indent": 1}, {"align": "right", "indent": 2}


class SheetWriter:
    def __init__(self, workbook: Any, sheet: SheetContent) -> None:
        self.workbook, self.sheet = workbook, sheet
        self.page = workbook.add_worksheet(sheet.name)
        self.format = cache(self._new_format)
        rows = iter(sheet.rows)
        sample = list(islice(rows, SAMPLE_ROWS))
        self.rows = chain(sample, rows)
        self.samples = [[_value(row[n]) for row in sample] for n in range(len(sheet.columns))]
        self.styles = sheet.styles or [
            Style.of(name, values, percent=name in sheet.percents)
            for name, values in zip(sheet.columns, self.samples, strict=True)
        ]
        self.widths = [self._width(column) for column in range(len(sheet.columns))]

    def write(self) -> None:
        widths = self.widths
        top = last = self._write_heading(widths)
        hidden_rows, hidden_columns = self.sheet.hidden
        for column, name in enumerate(self.sheet.columns):
            self.page.set_column(
                column, column, widths[column], None, {"hidden": column in hidden_columns}
            )
            # Over figures, the name stands clear of the filter's button.
            side = RIGHT if finite_numbers(self.samples[column]) else LEFT
            self.page.write_string(top, column, cut(name), self.workbook.add_format(HEADER | side))
        marks = self.sheet.marks
        for position, row in enumerate(self.rows):
            last = top + 1 + position
            check_size(last, len(row))
            if self.sheet.wrap:
                self.page.set_row(last, _height(row, widths))
            if position in hidden_rows:
                self.page.set_row(last, options={"hidden": True})
            for column, value in enumerate(row):
                self._write_cell(last, column, value, marks.get((position, column)))
        if widths:
            self.page.autofilter(top, 0, last, len(widths) - 1)
        if last > PAGE_ROWS:
            self.page.repeat_rows(top)
        if not self.sheet.heading:
            self.page.freeze_panes(1, 0)
        self.page.fit_to_pages(1, 0)
        if sum(widths) > 90:
            self.page.set_landscape()

    def _write_heading(self, widths: list[int]) -> int:
        """Returns the row for the header. Lines are folded here, as a cell would cut them off."""
        row = 0
        for number, text in enumerate(self.sheet.heading):
            look = self.workbook.add_format({} if number else {"bold": True, "font_size": 13})
            for line in wrap_text(text, max(sum(widths), 90) * (10 if number else 8) // 10):
                self.page.write_string(row, 0, line, look)
                row += 1
        return row + 1 if row else 0

    def _write_cell(self, row: int, column: int, value: object, mark: Mark | None) -> None:
        tone = mark.tone if mark else None
        if mark and mark.comment:
            size = {"width": 300, "height": min(400, 50 + display_width(mark.comment) // 2)}
            self.page.write_comment(row, column, cut(mark.comment), size)
        if isinstance(value, Formula):
            self._write_formula(row, column, value)
            return
        value = storable(value)
        if isinstance(value, str):
            self.page.write_string(row, column, value, self.format(text_format(value), tone))
        elif value is None:
            if tone:
                self.page.write_blank(row, column, None, self.format("General", tone))
        elif isinstance(value, bool):
            self.page.write_boolean(row, column, value, self.format("General", tone))
        elif isinstance(value, int | float):
            unit = self.sheet.units.get(self.sheet.columns[column])
            look = self.format(format_with_unit(self._number_format(column, value), unit), tone)
            self.page.write_number(row, column, value, look)
        elif isinstance(value, timedelta):
            look = self.format(time_format(value), tone)
            self.page.write_number(row, column, value / timedelta(days=1), look)
        else:
            self.page.write_datetime(row, column, value, self.format(time_format(value), tone))

    def _write_formula(self, row: int, column: int, formula: Formula) -> None:
        value = formula.value
        like = next((each for each in (value, *self.samples[column]) if each is not None), None)
        look = self.format("General", None, isinstance(like, str))
        if isinstance(like, date | timedelta):
            look = self.format(time_format(like), None)
        elif is_number(like):
            look = self.format(self._number_format(column, like), None)
        self.page.write_formula(row, column, formula.code, look, saved_value(value))

    def _number_format(self, column: int, number: float) -> str:
        style = self.styles[column]
        if self.sheet.styles or style.percent:
            return style.excel_format(number)
        # Data is shown with every digit it has.
        return style.excel_format() if round(number, style.decimals) == number else "General"

    def _new_format(self, number_format: str, tone: Tone | None, is_text: bool = False) -> Any:
        look: dict[str, object] = {"num_format": number_format}
        if is_text or number_format == "@":
            look |= LEFT  # else text runs into the figure before it
        if tone:
            look["bg_color"] = FILLS[tone]
        if self.sheet.wrap:
            look |= {"text_wrap": True, "valign": "top"}
        return self.workbook.add_format(look)

    def _width(self, column: int) -> int:
        cells = [_as_seen(v, self.styles[column]) for v in self.samples[column] if v is not None]
        widest = max(map(display_width, [self.sheet.columns[column] + "    ", *cells]))
        return min(WIDEST, max(10, widest + 3))


def _value(cell: object) -> object:
    return cell.value if isinstance(cell, Formula) else cell


def _as_seen(value: object, style: Style) -> str:
    if isinstance(value, timedelta):
        return clock(value)
    return style.show(value, "en") if is_number(value) else str(value).removesuffix(" 00:00:00")


def _height(row: Sequence[object], widths: list[int]) -> int:
    """In points. LibreOffice does not grow a row to fit its folded text."""
    lines = (
        sum(len(wrap_text(line, width - 3)) for line in str(_value(value)).splitlines())
        for value, width in zip(row, widths, strict=True)
    )
    return min(409, 4 + 15 * max(1, *lines))
