"""Lays out a sample as an office would: a title, a blank row, a header and the rows."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from schemas.message import Language

SURNAMES = "王李张刘陈杨黄赵周吴徐孙马朱胡郭何林罗高"
GIVEN_NAMES = "子涵 雨桐 浩然 思远 嘉怡 明轩 若溪 俊驰 晓岚 文博 静姝 承宇 芷晴 景行 书瑶 睿哲"
PEOPLE = [surname + given for surname in SURNAMES for given in GIVEN_NAMES.split()]


class Layout(NamedTuple):
    width: int
    number_format: str = "General"


class Sheet(NamedTuple):
    name: str
    title: str
    columns: Mapping[str, Layout]
    rows: Sequence[Sequence[Any]]


DAY, MONEY = Layout(12, "yyyy-mm-dd"), Layout(14, '"$"#,##0.00|#,##0.00"元"')


def in_language(language: Language, *sheets: Sheet) -> list[Sheet]:
    """Any text written as "English|中文" keeps one of its halves."""

    def said(cell: Any) -> Any:
        return cell.split("|")[-(language == "zh")] if isinstance(cell, str) else cell

    return [
        Sheet(
            said(sheet.name),
            said(sheet.title),
            {said(name): Layout(*map(said, layout)) for name, layout in sheet.columns.items()},
            [[*map(said, row)] for row in sheet.rows],
        )
        for sheet in sheets
    ]


def titled_workbook(*sheets: Sheet) -> bytes:
    # Imported here so that listing the samples does not slow the first page.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    book.properties.created = book.properties.modified = datetime(2026, 1, 5)
    book.remove(book.worksheets[0])
    for name, title, columns, rows in sheets:
        sheet = book.create_sheet(name)
        for row in ([title], [], list(columns), *rows):
            sheet.append(list(row))
        sheet.merge_cells(start_row=1, start_column=1, end_row=1, end_column=len(columns))
        sheet["A1"].font, sheet["A1"].alignment = Font(bold=True, size=14), Alignment("center")
        sheet.freeze_panes = "A4"
        written = sheet.iter_cols(min_row=3)
        for layout, (header, *cells) in zip(columns.values(), written, strict=True):
            header.font, header.fill = Font(bold=True), PatternFill("solid", fgColor="E8EEF4")
            sheet.column_dimensions[header.coordinate.rstrip("3")].width = layout.width
            for cell in cells:
                cell.number_format = layout.number_format
    saved = BytesIO()
    ExcelWriter(book, ZipFile(saved, "w")).save()
    return _without_times(saved)


def _without_times(saved: BytesIO) -> bytes:
    """A zip file notes when it was made, which would give each copy another digest."""
    timeless = BytesIO()
    with ZipFile(saved) as source, ZipFile(timeless, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return timeless.getvalue()
