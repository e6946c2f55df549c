"""One table of an answer, with what is said above it and its chart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from core.exports.outgoing import Outgoing
from core.plan.formulas.terms import joined, literal
from core.present import columns
from core.present.chart_data import ChartData
from core.present.results import typed_rows
from core.present.sheet_content import MOST_ROWS, SheetContent
from core.present.translations import translate
from core.reports.evidence import first_rows
from core.reports.workbook.answer_sheet import AnswerSheet, Line
from core.reports.workbook.charts import ChartsSheet, SheetChart
from core.reports.workbook.live import Live
from core.reports.workbook.sheets import WorkingSheets
from schemas.answer import ResultTable
from schemas.message import Message, msg
from schemas.program import Cells, ChartSpec

RESULT_ROWS = MOST_ROWS - 10_000  # leaves room for the sentence above the table
SHADE = "#6cc0b3"  # black text can be read on it


@dataclass
class TableSheet:
    workings: WorkingSheets
    lines: list[Line]
    notes: list[Message]
    leaving: Outgoing | None = None
    live: Live | None = None
    chart: SheetChart | None = None
    shaded: Sequence[str] = ()  # Excel's heat map is the table's own cells

    def add_chart(self, chart: ChartData, spec: ChartSpec, charts: ChartsSheet) -> None:
        assert self.leaving
        assert self.leaving.answer.table
        if chart.kind == "heatmap":
            self.shaded = spec.y
            return
        self.chart = charts.add(chart, self.leaving.answer.table, self.live is not None)
        if self.live and not self.chart.follows:
            self.notes = [*self.notes, msg("The chart shows the figures as they were exported.")]

    def write(self, workbook: Any, name: str) -> None:
        content, notes = SheetContent(name, [], []), list(self.notes)
        table, cells = (
            (self.leaving.answer.table, self.leaving.cells) if self.leaving else (None, None)
        )
        if table and cells:
            if (written := min(RESULT_ROWS, cells.table.num_rows)) < table.total_rows:
                notes.append(first_rows(written, table.total_rows))
            content = SheetContent(
                name,
                [columns.heading(table, column) for column in table.columns],
                islice(self._rows(table, cells), written),
                styles=[columns.style(table, column) for column in table.columns],
            )
        lines = [*self.lines, *(("note", self._say(note)) for note in notes)]
        sheet = AnswerSheet(workbook, content, lines, self._check())
        sheet.write()
        if self.chart:
            self.chart.draw(sheet)
        if table and (places := [n for n, name in enumerate(table.columns) if name in self.shaded]):
            last = sheet.top + columns.without_totals(table).total_rows
            scale = {"type": "2_color_scale", "min_color": "#ffffff", "max_color": SHADE}
            sheet.page.conditional_format(sheet.top + 1, places[0], last, places[-1], scale)

    def _rows(self, table: ResultTable, cells: Cells) -> Iterator[Sequence[object]]:
        for number, row in enumerate(typed_rows(cells)):
            if self.live:
                places = (table.place(number, column) for column in range(len(row)))
                row = [
                    self.workings.cell(self.live, *each) for each in zip(places, row, strict=True)
                ]
            yield row

    def _check(self) -> str | None:
        """A cell that stays empty until an edit makes the table's rows the wrong ones."""
        if not (self.live and self.live.checks):
            return None
        holds = joined(
            "AND", [self.workings.rendered(self.live, each) for each in self.live.checks]
        )
        warning = msg("An edit has changed which rows or groups belong here. Ask again.")
        return f'=IF(IFERROR({holds},FALSE),"",{literal(self._say(warning))})'

    def _say(self, message: Message) -> str:
        return translate(message, self.workings.language)
