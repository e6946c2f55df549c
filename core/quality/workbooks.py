"""The cleaned data as a workbook, with its change log."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from core.exports.wording import notes_sheet
from core.present.columns import names_unit
from core.present.sheet_content import Mark
from core.present.sheets import Book, table_rows
from core.present.translations import translate
from core.quality.cells import originals
from core.quality.changelog import HEADINGS, change_lines
from core.quality.handout import Handout
from core.quality.proposals import decisions_in
from core.quality.review import Review
from core.quality.table_data import TableData
from core.store.table import Table
from schemas.message import Language, msg


def cleaned_workbook(review: Review, language: Language, with_hidden: bool = False) -> bytes:
    handout, book = Handout(review, with_hidden), Book()
    data, kept = handout.data, review.fixes.kept[handout.positions]
    names, marks = list(data.columns), {}
    for change in handout.log:
        position = int(np.searchsorted(kept, change.position))
        if change.step.column and position < len(kept) and kept[position] == change.position:
            marks[position, names.index(change.step.column)] = Mark("good")
    name = translate(msg("Cleaned data"), language)
    book.add_rows(name, names, written_rows(data), marks=marks, **looks(data.table, language))
    add_log(book, handout, language)
    book.add_notes(notes_sheet(handout.size_notes, language))
    return book.content()


def written_rows(data: TableData, padded: bool = False) -> Iterator[Sequence[object]]:
    """With the words that stand in place of a value, so that nothing is lost in the copy."""
    written: dict[int, dict[int, str]] = {}
    for index, name in enumerate(data.columns):
        positions, words = data.misfits(name)
        cells = dict(zip(positions.tolist(), words, strict=True))
        if padded and data.is_text(name):
            cells |= originals(data.table.untrimmed, name)
        for position, text in cells.items():
            written.setdefault(position, {})[index] = text
    for position, row in enumerate(table_rows(data.table.arrow.select(list(data.columns)))):
        if data.shown_rows[position]:
            own = written.get(position)
            yield [own.get(index, cell) for index, cell in enumerate(row)] if own else row


def add_log(book: Book, handout: Handout, language: Language) -> None:
    headings, *lines = logged(handout, language)
    book.add_rows(translate(msg("Change log"), language), headings, lines, wrap=True)


def logged(handout: Handout, language: Language) -> list[list[Any]]:
    """The change log's lines, led by the names of its columns."""
    by_step = {id_: list(some) for id_, some in groupby(handout.log, lambda c: c.step.id)}
    lines = []
    numbered = enumerate(decisions_in(handout.steps), 1)
    for number, step in ((n, step) for n, together in numbered for step in together):
        changes = change_lines(handout.review.original, by_step.get(step.id, []), language)
        about = [number, step.made_at.replace(microsecond=0), translate(step.summary, language)]
        lines += [[*about, *line] for line in changes or [["", step.column or "", "", ""]]]
    headings = [msg("Step"), msg("Made at"), msg("Fix"), *HEADINGS]
    return [[translate(heading, language) for heading in headings], *lines]


def looks(table: Table, language: Language) -> dict[str, Any]:
    """A unit stays where it stood, above the table or in the cells, so that names are unchanged."""
    info, above = table.info, table.info.unit
    return {
        "heading": [translate(msg("Unit: {unit}", unit=above), language)] if above else [],
        "percents": [column.name for column in info.columns if column.percent],
        "units": {
            column.name: column.unit
            for column in info.columns
            if column.unit and column.unit != above and not names_unit(column.name, column.unit)
        },
    }
