"""Long columns of cells or formulas. Each is of one kind, so no cell is looked at twice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_col_to_name

from core.present.sheet_cells import EXACT_BELOW, MOST_CHARACTERS, cut, saved_value
from core.present.sheet_writer import HEADER
from core.present.wrapping import display_width, wrap_text
from schemas.kinds import Cell

ROW = "\0"  # in a formula, its own row's number
DAYS_TO_1970, FIRST_TRUE_DAY = 25_569, 61  # Excel's calendar is right only from March 1900
MICROSECONDS_A_DAY = 86_400e6
BATCH = 10_000
IS_PLAIN = re.compile("[^\x00-\x1f&<>_\ufffe\uffff]*").fullmatch
HELPER = HEADER | {"font_color": "#1c2826", "bg_color": "#cfeadf"}


@dataclass(frozen=True)
class LongColumn:
    heading: str
    values: Sequence[Cell]  # from `excel_values`
    number_format: str = "General"
    formula: str | None = None
    is_array: bool = False

    @property
    def width(self) -> int:
        seen = [
            v if isinstance(v, str) else f"{v:,.2f}" for v in self.values[:200] if v is not None
        ]
        least = 19 if "hh" in self.number_format else 10
        heading = min(24, display_width(self.heading))
        return min(40, 3 + max(least, heading, *map(display_width, seen)))


def excel_values(cells: pa.ChunkedArray) -> list[Cell]:
    """Dates and lengths of time become numbers of days, as formulas see them."""
    values: list[Cell] = _in_days(cells).to_pylist()
    return values


def fits_excel(cells: pa.ChunkedArray) -> bool:
    """Whether Excel can hold each of them as what it is."""
    kind = cells.type
    if pa.types.is_string(kind) or pa.types.is_large_string(kind):
        return (pc.max(pc.utf8_length(cells)).as_py() or 0) <= MOST_CHARACTERS // 2
    least, most = (end.as_py() for end in pc.min_max(_in_days(cells)).values())
    is_date = pa.types.is_timestamp(kind) or pa.types.is_date(kind)
    floor = FIRST_TRUE_DAY if is_date else 0 if pa.types.is_duration(kind) else 1 - EXACT_BELOW
    return least is None or floor <= least <= most < EXACT_BELOW


def write_columns(workbook: Any, page: Any, top: int, columns: Sequence[LongColumn]) -> None:
    """`top` is the header's row, from 0. Columns of formulas have a lighter header."""
    lines = max(len(wrap_text(column.heading, column.width - 3)) for column in columns)
    page.set_row(top, 4 + 15 * min(lines, 6))
    for place, column in enumerate(columns):
        look = (HELPER if column.formula else HEADER) | {"text_wrap": True, "align": "center"}
        page.write_string(top, place, cut(column.heading, 250), workbook.add_format(look))
    count = len(columns[0].values)
    # XlsxWriter takes ten times as long a cell, so these rows go straight into its stream.
    page._check_dimensions(top + count, len(columns) - 1)
    page._write_single_row(top + count)
    styles = [workbook.add_format(_look(column))._get_xf_index() for column in columns]
    for start in range(0, count, BATCH):
        rows = [str(top + 2 + n) for n in range(start, min(count, start + BATCH))]
        cells = [
            _cells(column, xl_col_to_name(place), styles[place], rows, start)
            for place, column in enumerate(columns)
        ]
        written = zip(rows, map("".join, zip(*cells, strict=True)), strict=True)
        page.fh.write("".join([f'<row r="{row}">{line}</row>' for row, line in written]))


def _look(column: LongColumn) -> dict[str, object]:
    if not isinstance(next((each for each in column.values if each is not None), None), str):
        return {"num_format": column.number_format}
    # The text format keeps 007 text when it is typed again; old Excel garbles long text in it.
    is_short = not column.formula and max(len(str(each)) for each in column.values) <= 255
    return {"num_format": "@" if is_short else "General", "align": "left", "indent": 1}


def _cells(column: LongColumn, letter: str, style: int, rows: list[str], start: int) -> list[str]:
    values = zip(rows, column.values[start : start + len(rows)], strict=True)
    if column.formula is None:
        return [f'<c r="{letter}{row}" s="{style}"{_value(value)}</c>' for row, value in values]
    opening = f'<f t="array" ref="{letter}{ROW}">' if column.is_array else "<f>"
    pieces = f"{opening}{escape(column.formula)}</f>".split(ROW)
    return [
        f'<c r="{letter}{row}" s="{style}"{kind}>{row.join(pieces)}<v>{result}</v></c>'
        for row, value in values
        for kind, result in [_result(value)]
    ]


def _value(value: Cell) -> str:
    if isinstance(value, str):
        return f' t="inlineStr"><is><t xml:space="preserve">{_text(value)}</t></is>'
    if value is None:
        return ">"
    kind, result = _result(value)
    return f"{kind}><v>{result}</v>"


def _result(value: Cell) -> tuple[str, object]:
    if isinstance(value, bool):
        return ' t="b"', int(value)
    if value is None or isinstance(value, str):
        return ' t="str"', _text(value or "")
    return "", value


def _text(text: str) -> str:
    return text if IS_PLAIN(text) else escape(str(saved_value(text)))


def _in_days(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pa.types.is_temporal(cells.type):
        return cells
    is_span = pa.types.is_duration(cells.type)
    ticks = cells.cast(pa.duration("us") if is_span else pa.timestamp("us"), safe=False)
    days = pc.divide(ticks.cast(pa.int64()).cast(pa.float64(), safe=False), MICROSECONDS_A_DAY)
    return days if is_span else pc.add(days, DAYS_TO_1970)
