"""The axes and number formats of a chart in Excel or PowerPoint."""

import math
from typing import Any

from core.present.amounts import SCALED_UNIT
from core.present.chart_data import ChartData
from core.present.sheet_cells import format_with_unit
from core.present.wrapping import display_width

ACROSS = 90  # letters of categories that fit under upright bars
LEVEL_LETTERS = 125  # and that fit at all
RULE = {"color": "#d5dcda", "width": 0.75}
# From what size, and the formats of a label and of a tick. A comma divides by a thousand.
SCALES = {
    "en": (
        (1e9, '0.00,,,"B"', '0.0,,,"B"'),
        (1e6, '0.00,,"M"', '0.0,,"M"'),
        (1e5, '#,##0.0,"K"', '#,##0,"K"'),
    ),
    "zh": ((1e8, r'0\.00,,"亿"', r'0\.00,,"亿"'), (1e5, r'0\.0,"万"', r'0\.0,"万"')),
}


def lies_down(chart: ChartData) -> bool:
    room = (max(map(display_width, chart.categories), default=0) + 2) * len(chart.categories)
    return chart.horizontal and chart.kind != "waterfall" and room > ACROSS


def bar_count(chart: ChartData) -> int:
    is_abreast = chart.kind == "grouped_bar" or (chart.kind == "target" and lies_down(chart))
    return len(chart.categories) * (len(chart.series) if is_abreast else 1)


def label_format(chart: ChartData, is_tick: bool = False) -> str:
    """Short, as on the page, but never so short that a figure reads as nothing."""
    sizes = [abs(number) for number in chart.numbers() if number] or [0]
    code = "#,##0" if max(sizes) >= 1000 and min(sizes) >= 10 else chart.style.excel_format()
    if chart.style.percent:
        code = "0%" if is_tick and max(sizes) >= 0.1 else "0.0%" if min(sizes) >= 1e-3 else code
    elif chart.kind == "histogram" or (is_tick and max(sizes) >= 20):
        code = "#,##0"
    for least, label, tick in (
        () if SCALED_UNIT.search(chart.unit or "") else SCALES[chart.language]
    ):
        if max(sizes) >= least and (is_tick or min(sizes) >= least / 10):
            code = tick if is_tick else label
            break
    code = format_with_unit(code, None if chart.kind == "histogram" else chart.sign)
    return f"{'+' * (chart.kind == 'variance')}{code};-{code};0"


def category_axis(chart: ChartData, font: dict[str, Any]) -> dict[str, Any]:
    axis = {"num_font": font, "line": RULE, "major_tick_mark": "none", "label_position": "low"}
    axis |= _named(chart.x_title, font) | {"major_gridlines": {"visible": False}}
    if chart.kind == "scatter":
        return axis | {"num_format": chart.x_style.excel_format()}
    every = {"interval_unit": 1}
    if chart.in_time or chart.kind in ("line", "histogram"):  # a label can break at its spaces
        words = (max(map(display_width, label.split(" "))) * 1.15 + 1 for label in chart.categories)
        every["interval_unit"] = math.ceil(sum(words) / LEVEL_LETTERS)
    from_the_top = {"reverse": True, "crossing": "max"} if lies_down(chart) else {}
    return axis | every | from_the_top | {"text_axis": True}


def value_axis(chart: ChartData, font: dict[str, Any], is_bare: bool) -> dict[str, Any]:
    """Bars start at zero, which Excel does not see to by itself."""
    axis = _named(chart.value_title, font) | {"num_font": font, "line": {"none": True}}
    axis |= {"num_format": label_format(chart, is_tick=True), "major_tick_mark": "none"}
    axis |= {"major_gridlines": {"visible": not is_bare, "line": RULE}}
    numbers = chart.numbers() or [0]
    if chart.kind not in ("line", "scatter") and min(numbers) >= 0:
        axis["min"] = 0
    elif chart.kind not in ("line", "scatter", "waterfall") and max(numbers) <= 0:
        axis["max"] = 0
    return axis | ({"label_position": "none"} if is_bare else {})


def as_title(text: str) -> str:
    """XlsxWriter takes a title such as Sales!A1 for the address of one."""
    return text.replace("!", "!\u200b")


def _named(title: str, font: dict[str, Any]) -> dict[str, Any]:
    return {"name": as_title(title), "name_font": font | {"bold": False}} if title else {}
