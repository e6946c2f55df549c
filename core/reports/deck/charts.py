"""A slide's chart is the workbook's. python-pptx cannot lay a line over bars; XlsxWriter can."""

import io
import zipfile
from typing import Any

import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Pt

from core.present.chart_data import ChartData
from core.present.native_axes import lies_down
from core.present.native_chart import chart_columns, native_chart
from core.present.wrapping import display_width
from core.reports.deck.defaults import spell_out
from core.reports.deck.theme import ACCENTS, Box

SHEET = "Sheet1"
OF_THE_THEME = {colour[1:].upper(): name for name, colour in ACCENTS.items()} | {"FFFFFF": "bg1"}


def add_chart(slide: Any, chart: ChartData, box: Box) -> None:
    size = _text_size(chart, box)
    blank = CategoryChartData()  # type: ignore[no-untyped-call]
    blank.categories = [""]
    blank.add_series("", [0])  # type: ignore[no-untyped-call]
    frame = slide.shapes.add_chart(XL_CHART_TYPE.LINE, *vars(box).values(), blank)
    frame.element.xpath(".//p:cNvPr")[0].set(
        "descr", " ".join(filter(str.isprintable, chart.title.split()))
    )
    with zipfile.ZipFile(io.BytesIO(_workbook(chart, size))) as book:
        drawn = parse_xml(book.read("xl/charts/chart1.xml"))
    space = frame.chart.element
    space.replace(space.chart, drawn.find(qn("c:chart")))
    space.get_or_add_txPr().xpath(".//a:defRPr")[0].set("sz", str(size * 100))
    space.insert(1, space.makeelement(qn("c:roundedCorners"), val="0"))
    spell_out(space)
    for colour in space.xpath(".//a:srgbClr"):
        if accent := OF_THE_THEME.get(colour.get("val")):
            colour.tag = qn("a:schemeClr")
            colour.set("val", accent)
    for numbers in space.xpath(".//c:cat//c:numRef | .//c:cat//c:numCache | .//c:tx//c:numCache"):
        numbers.tag = numbers.tag.replace("}num", "}str")  # a label such as 007 is no number
        numbers[:] = [each for each in numbers if each.tag != qn("c:formatCode")]
    frame.chart.part.chart_workbook.update_from_xlsx_blob(_workbook(chart))


def _text_size(chart: ChartData, box: Box) -> int:
    """Labels that do not fit are dropped, which leaves bars with no name."""
    if lies_down(chart):
        room = box.height / Pt(1) - 50 - 30 * (len(chart.series) > 1)
        return max(7, min(12, int(room / len(chart.categories) / 1.6)))
    letters = sum(display_width(label) + 1 for label in chart.categories)
    return 12 if letters * Pt(7) <= box.width * (2 if chart.in_time else 1.2) else 9


def _workbook(chart: ChartData, size: int | None = None) -> bytes:
    """The chart's own cells and nothing else. Given a size for its text, the chart as well."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(SHEET)
        for place, column in enumerate(chart_columns(chart)):
            for row, cell in enumerate(column):
                if cell is not None:
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(row, place, cell)
        if size:
            sheet.insert_chart(0, 0, native_chart(workbook, chart, SHEET, 0, size))
    return stream.getvalue()
