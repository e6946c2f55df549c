"""Each answer's chart, drawn from cells that follow its table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from core.present.chart_data import ChartData, ChartSeries
from core.present.columns import without_totals
from core.present.native_axes import as_title, bar_count, lies_down
from core.present.native_chart import chart_columns, native_chart
from core.present.sheet_cells import cut
from core.present.sheets import Book
from core.present.wrapping import display_width
from core.reports.workbook.answer_sheet import AnswerSheet
from schemas.answer import ResultTable

WIDTH, HEIGHT = 780, 380  # in pixels
BESIDE = 45  # a table of no more characters across has its chart beside it
MOST_RANGES = 100  # in one formula
SHORT = 40  # rows, past which a chart under the table would not be seen


@dataclass
class SheetChart:
    chart: ChartData
    table: ResultTable
    top: int  # of its cells, in the sheet of all the charts' data
    data_sheet: str
    is_live: bool
    of_table: tuple[str, int] | None = None  # the table's sheet, and its first row

    @property
    def rows(self) -> int:
        return max(map(len, chart_columns(self.chart)))

    @property
    def follows(self) -> bool:
        """A waterfall, a histogram and a scatter are worked out from the table, and do not."""
        plain = [each for each in self.chart.series if not each.second_axis]
        return self.is_live and all(
            each.cells and all(len([*_ranges(cells, 0)]) <= MOST_RANGES for cells in each.cells)
            for each in plain
        )

    def draw(self, sheet: AnswerSheet) -> None:
        chart, widths, rows = self.chart, sheet.widths, self.table.total_rows
        self.of_table = sheet.page.name, sheet.top + 1
        native = native_chart(sheet.workbook, chart, self.data_sheet, self.top, 9)
        title = "\n".join(filter(None, [chart.title, " · ".join(chart.notes)]))
        size = 12 if display_width(chart.title) < 70 else 10
        native.set_title({"name": as_title(title), "name_font": {"size": size}})
        bars = bar_count(chart) if lies_down(chart) else 0
        native.set_size({"width": WIDTH, "height": max(HEIGHT, 110 + 20 * bars)})
        is_beside = sum(widths) <= BESIDE or rows > SHORT
        place = (sheet.top, len(widths)) if is_beside else (sheet.top + rows + 2, 0)
        options = {"x_offset": 24 * is_beside, "description": chart.title}
        sheet.page.insert_chart(*place, native, options)
        if is_beside:
            sheet.page.set_landscape()

    def write_data(self, page: Any, bold: Any) -> None:
        columns = chart_columns(self.chart)
        codes = [[], *map(self._formulas, self.chart.series)] if self.follows else []
        page.write_string(self.top - 1, 0, cut(self.chart.title), bold)
        for row in range(self.rows):
            for place, column in enumerate(columns):
                cell = column[row] if row < len(column) else None
                if isinstance(cell, str):
                    page.write_string(self.top + row, place, cut(cell))
                elif cell is not None and codes:
                    page.write_formula(self.top + row, place, codes[place][row - 1], None, cell)
                elif cell is not None:
                    page.write_number(self.top + row, place, cell)

    def _formulas(self, series: ChartSeries) -> list[str]:
        if not series.second_axis:
            return [f"={self._sum(cells)}" for cells in series.cells]
        (_, column), first = self.chart.series[0].cells[0][0], self.top + 2
        whole = self._sum([(row, column) for row in range(without_totals(self.table).total_rows)])
        return [f"=SUM(B{first}:B{first + n})/{whole}" for n in range(len(series.values))]

    def _sum(self, cells: Sequence[tuple[int, int]]) -> str:
        assert self.of_table
        sheet, top = self.of_table
        return f"SUM({','.join(f'{quote_sheetname(sheet)}!{r}' for r in _ranges(cells, top))})"


@dataclass
class ChartsSheet:
    """The cells of all a workbook's charts, one under another. It is added with the first."""

    book: Book
    name: str
    charts: list[SheetChart] = field(default_factory=list)

    def add(self, chart: ChartData, table: ResultTable, is_live: bool) -> SheetChart:
        if not self.charts:
            self.name = self.book.add_sheet(self.name, self._write)
        top = 1 + sum(each.rows + 2 for each in self.charts)
        self.charts.append(SheetChart(chart, table, top, self.name, is_live))
        return self.charts[-1]

    def _write(self, workbook: Any, name: str) -> None:
        page, bold = workbook.add_worksheet(name), workbook.add_format({"bold": True})
        page.set_column(0, 16, 20)
        page.fit_to_pages(1, 0)
        for chart in self.charts:
            chart.write_data(page, bold)


def _ranges(link: Sequence[tuple[int, int]], top: int) -> Iterator[str]:
    """
    >>> list(_ranges([(0, 1), (2, 1), (3, 1)], 4))
    ['B5', 'B7:B8']
    """
    cells = {*link}
    for row, column in (cell for cell in link if (cell[0] - 1, cell[1]) not in cells):
        last = row
        while (last + 1, column) in cells:
            last += 1
        yield ":".join(xl_rowcol_to_cell(top + n, column) for n in dict.fromkeys((row, last)))
