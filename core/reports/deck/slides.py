"""A slide for each answer, with its source and method in the notes."""

import io
from collections.abc import Sequence
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from core.exports.outgoing import Outgoing
from core.present.chart_data import chart_data
from core.present.results import said_in_full
from core.present.translations import translate
from core.reports.contents import Asked, Contents, Section, sections_of
from core.reports.deck import theme
from core.reports.deck.charts import add_chart
from core.reports.deck.tables import add_table, fitting
from core.reports.deck.text import add_text, fill, fitted, height_of
from core.reports.deck.theme import Box
from core.reports.evidence import computed_on, evidence_lines
from core.reports.grid import Grid, grid_of, heat_grid
from core.reports.headline import headline_of
from core.workspace import Workspace
from schemas.answer import Answer
from schemas.message import Language, Message, msg

MOST_ROWS = 30
FOOT_SIZE = 10


def answer_deck(
    workspace: Workspace, answer: Answer, language: Language, with_hidden: bool = False
) -> bytes:
    asked = Asked(workspace, answer.question, [answer])
    deck = _Deck(asked, language)
    deck.add_section(*sections_of(asked, with_hidden))
    return deck.content()


def report_deck(report: Contents, language: Language, with_hidden: bool = False) -> bytes:
    deck, sections = _Deck(report, language), sections_of(report, with_hidden)
    byline = computed_on(each.answer for each in sections) + report.changes()
    deck.add_cover([*report.comment.splitlines(), *map(deck.say, byline)])
    for section in sections:
        deck.add_section(section)
    return deck.content()


class _Deck:
    def __init__(self, report: Contents, language: Language) -> None:
        self.language, self.artifacts = language, report.workspace.artifacts
        self.title = report.title or self.say(msg("Report"))
        self.deck = theme.opened(report.template)
        self.layout = theme.plainest_layout(self.deck)
        self.body = theme.body_of(self.deck, self.layout)

    def say(self, message: Message) -> str:
        return translate(message, self.language)

    def content(self) -> bytes:
        about, stream = self.deck.core_properties, io.BytesIO()
        about.title = "".join(filter(str.isprintable, self.title))[:255]
        about.last_modified_by = "Sheetproof"
        self.deck.save(stream)
        return stream.getvalue()

    def add_cover(self, lines: Sequence[str]) -> None:
        first = self.deck.slide_layouts[0]
        layout = first if theme.title_of(first) is not None else self.layout
        slide = self._slide(layout, self.title, 40, lines)
        if not any(each.has_text_frame and each != slide.shapes.title for each in slide.shapes):
            add_text(slide, lines, self.body.below(self.body.height // 2), (16, 10), self.language)

    def add_section(self, section: Section) -> None:
        answer = section.answer
        chart = chart_data(answer, self.artifacts) if answer else None
        told = [*map(self.say, section.warnings), *section.text.splitlines()]
        slide, box = self._slide(self.layout, section.title, 28), self.body
        box = box.below(add_text(slide, told, box.first(box.height // 4), (16, 11), self.language))
        comment, room = section.comment.splitlines(), box.first(self.body.height // 5)
        box = box.below(add_text(slide, comment, room, (14, 10), self.language, italic=True))
        self._add_notes(slide, section)
        if answer is None or section.leaving is None:
            return
        foot = [*map(self.say, section.notes), self._source(answer)]
        if chart:
            foot = [chart.subtitle if chart.subtitle != section.title else "", *chart.notes, *foot]
        if chart and chart.kind != "heatmap":
            box = self._add_foot(slide, box, foot)
            add_chart(slide, chart, box.below(Pt(4)))
        elif chart:
            self._add_table(slide, heat_grid(chart), box, foot)
        elif answer.table and not said_in_full(answer):
            self._add_table(
                slide, grid_of(answer.table, self.artifacts, self.language, MOST_ROWS), box, foot
            )
        else:
            self._add_figure(slide, answer, self._add_foot(slide, box, foot))
        drawn = answer.chart.table if chart and answer.chart else None
        tables = [section.leaving, *section.leaving.more]
        del tables[0 if drawn is None else drawn + 1]
        for each in tables:
            self._add_further_table(section, each)

    def _add_further_table(self, section: Section, leaving: Outgoing) -> None:
        if (table := leaving.answer.table) and table.rows:
            slide = self._slide(self.layout, table.title or section.question, 28)
            grid = grid_of(table, self.artifacts, self.language, MOST_ROWS)
            notes = [*map(self.say, leaving.notes), self._source(leaving.answer)]
            self._add_table(slide, grid, self.body, notes)
            self._add_notes(slide, section)

    def _slide(self, layout: Any, title: str, size: int, below: Sequence[str] = ()) -> Any:
        """A placeholder that stays empty would show its prompt, so it goes."""
        slide = self.deck.slides.add_slide(layout)
        heading = theme.title_of(slide)
        others = [each for each in slide.placeholders if each != heading]
        texts = [each for each in others if each.has_text_frame][: bool(below)]
        for shape, lines, largest in [(heading, [title], size), *((t, below, 18) for t in texts)]:
            box = Box(0, 0, shape.width or self.body.width, shape.height or self.body.top)
            fill(shape.text_frame, *fitted(lines, box, largest, 12), self.language)
        for shape in (each for each in others if each not in texts):
            shape.element.getparent().remove(shape.element)
        return slide

    def _add_foot(self, slide: Any, box: Box, notes: Sequence[str]) -> Box:
        """Returns the room that is left above it."""
        lines = [" · ".join(note.rstrip(".。") for note in notes if note)]
        height = min(height_of(lines, box.width, FOOT_SIZE), self.body.height // 6)
        add_text(slide, lines, box.below(box.height - height), (FOOT_SIZE, 8), self.language)
        return box.first(box.height - height)

    def _add_table(self, slide: Any, whole: Grid, box: Box, notes: Sequence[str]) -> None:
        box = box.below(Pt(6))
        foot = height_of([" · ".join(notes), ""], box.width, FOOT_SIZE)
        grid, size = fitting(whole, box.first(box.height - min(foot, self.body.height // 6)))
        self._add_foot(slide, box, [*map(self.say, grid.notes), *notes])
        add_table(slide, grid, box, size, self.language)

    def _add_figure(self, slide: Any, answer: Answer, box: Box) -> None:
        if headline := headline_of(answer, self.artifacts):
            box, accent = box.below(box.height // 5), MSO_THEME_COLOR.ACCENT_1
            room, look = box.first(box.height // 2), {"bold": True, "theme_color": accent}
            box = box.below(add_text(slide, [headline.text], room, (72, 20), self.language, **look))
            add_text(slide, headline.label.splitlines(), box, (20, 12), self.language)

    def _source(self, answer: Answer) -> str:
        tables = ", ".join(source.table for source in answer.sources)
        return self.say(msg("Source: {tables}", tables=tables))

    def _add_notes(self, slide: Any, section: Section) -> None:
        lines = [section.question, section.text, section.comment]
        lines += map(self.say, section.warnings + section.notes)
        for line in evidence_lines(section.answer, self.language) if section.answer else ():
            lines.append(self.say(msg("{item}: {detail}", item=line.item, detail=line.in_full)))
        slide.notes_slide.notes_text_frame.text = "\n".join(filter(None, lines))
