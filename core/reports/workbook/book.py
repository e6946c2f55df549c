"""An answer, or a whole report, as a workbook with its workings, source rows and evidence."""

from collections.abc import Iterator, Sequence

from core.exports.outgoing import Outgoing
from core.present import columns
from core.present.chart_data import chart_data
from core.present.sheets import Book
from core.present.translations import translate
from core.reports.contents import Asked, Contents, Section, sections_of
from core.reports.evidence import (
    computed_on,
    describe,
    evidence_columns,
    evidence_lines,
    source_notes,
)
from core.reports.workbook import limits
from core.reports.workbook.answer_sheet import Line
from core.reports.workbook.charts import ChartsSheet
from core.reports.workbook.live import Live, live_figures
from core.reports.workbook.sheets import WorkingSheets
from core.reports.workbook.table_sheet import TableSheet
from core.workspace import Workspace
from schemas.answer import Answer
from schemas.message import Language, Message, SheetproofError, msg

# Of an answer that has no formulas.
ANSWER_SOURCE_ROWS = 50_000  # about five seconds of writing; the page offers the rest as CSV
REPORT_SOURCE_ROWS = 5_000  # for each answer


def answer_workbook(
    workspace: Workspace, answer: Answer, language: Language, with_hidden: bool = False
) -> bytes:
    book = _ReportBook(workspace, language)
    [section] = sections_of(Asked(workspace, "", [answer]), with_hidden)
    book.add_answer(section, book.say(msg("Answer")), "", ANSWER_SOURCE_ROWS)
    book.add_evidence([section], is_numbered=False)
    return book.finished()


def report_workbook(report: Contents, language: Language, with_hidden: bool = False) -> bytes:
    book, sections = _ReportBook(report.workspace, language), sections_of(report, with_hidden)
    book.add_summary(report, sections)
    for each in (section for section in sections if section.leaving):
        book.add_answer(
            each, f"{each.number} {each.question}", f"{each.number} ", REPORT_SOURCE_ROWS
        )
    book.add_evidence(sections, is_numbered=True)
    return book.finished()


class _ReportBook(Book):
    def __init__(self, workspace: Workspace, language: Language) -> None:
        super().__init__()
        self.workspace, self.language = workspace, language
        self.workings, self.lives = WorkingSheets(self, language), dict[int, Live]()
        self.charts = ChartsSheet(self, self.say(msg("Chart data")))
        self.leading: list[str] = []  # the sheets that a reader wants, before those that prove them

    def say(self, message: Message) -> str:
        return translate(message, self.language)

    def finished(self) -> bytes:
        self.workings.settle()
        self.put_first(self.leading)
        return self.content()

    def add_summary(self, report: Contents, sections: Sequence[Section]) -> None:
        rows = [
            (
                each.number,
                each.question,
                each.text or None,
                "\n".join(source.table for source in each.answer.sources) if each.answer else "",
                "\n".join(filter(None, [each.comment, *map(self.say, each.warnings + each.notes)])),
            )
            for each in sections
        ]
        names = [msg("Question"), msg("Answer"), msg("Source"), msg("Notes")]
        byline = computed_on(each.answer for each in sections) + report.changes()
        title = report.title or self.say(msg("Report"))
        heading = [title, *map(self.say, byline), *report.comment.splitlines()]
        name, headings = self.say(msg("Report")), ["#", *map(self.say, names)]
        self.leading.append(self.add_rows(name, headings, rows, heading=heading, wrap=True))

    def add_answer(self, section: Section, name: str, prefix: str, source_rows: int) -> None:
        lines: list[Line] = [("title", section.question), ("sentence", section.text)]
        lines += [("comment", section.comment)] if section.comment else []
        lines += [("warning", self.say(warning)) for warning in section.warnings]
        if (leaving := section.leaving) is None:
            self.leading.append(self.add_sheet(name, TableSheet(self.workings, lines, []).write))
            return
        method = self._prove(section, leaving, prefix, source_rows)
        live = self.lives.get(section.number)
        sheets = [(name, TableSheet(self.workings, lines, section.notes + method, leaving, live))]
        for more in leaving.more:
            title = (more.answer.table and more.answer.table.title) or name
            sheet = TableSheet(self.workings, [("title", title)], more.notes + method, more, live)
            sheets.append((prefix + title, sheet))
        if (spec := leaving.answer.chart) and (
            chart := chart_data(leaving.answer, leaving.artifacts)
        ):
            sheets[0 if spec.table is None else spec.table + 1][1].add_chart(
                chart, spec, self.charts
            )
        self.leading += [self.add_sheet(name, sheet.write) for name, sheet in sheets]

    def add_evidence(self, sections: Sequence[Section], is_numbered: bool) -> None:
        def rows() -> Iterator[Sequence[object]]:
            for each in sections:
                for row in self._evidence(each.answer, self.lives.get(each.number)):
                    yield (each.number, *row) if is_numbered else row

        names = ["#"] * is_numbered + evidence_columns(self.language)
        self.leading.append(self.add_rows(self.say(msg("Evidence")), names, rows(), wrap=True))

    def _prove(self, section: Section, leaving: Outgoing, prefix: str, most: int) -> list[Message]:
        """Adds the sheets that the figures rest on, and tells the reader what those are."""
        try:
            live = live_figures(self.workspace, leaving)
            if sum(each.size for each in (live, *self.lives.values())) > limits.MOST_CELLS:
                raise SheetproofError(limits.TOO_LARGE)
        except SheetproofError as error:
            self._add_sources(prefix + self.say(msg("Source rows")), leaving, most)
            return [msg("These figures are values, not formulas. {reason}", reason=error.message)]
        self.lives[section.number] = live
        told = msg(
            "These figures are formulas over the sheet “{sheet}”, and follow an edit there. The "
            "sentence, the chart's title, and the choice and order of rows stay as exported.",
            sheet="”, “".join(self.workings.add(live, leaving, prefix)),
        )
        return [told, *(block.caveat for block in live.blocks if block.caveat)]

    def _add_sources(self, name: str, leaving: Outgoing, most: int) -> None:
        for found in leaving.source_rows(most):
            heading = list(map(self.say, [describe(found.source), *source_notes(found)]))
            names = {n: columns.with_unit(n, found.units.get(n)) for n in found.rows.column_names}
            percents = [names[n] for n in found.percents if n in names]
            rows = found.rows.rename_columns(list(names.values()))
            self.add_table(name, rows, heading=heading, percents=percents)

    def _evidence(self, answer: Answer | None, live: Live | None) -> Iterator[Sequence[object]]:
        for line in evidence_lines(answer, self.language) if answer else ():
            place = line.place if isinstance(line.value, int | float) else None
            yield line.item, line.detail, self.workings.cell(live, place, line.value), line.fact
        if answer and answer.program:
            yield self.say(msg("Code")), answer.program.code, None, None
