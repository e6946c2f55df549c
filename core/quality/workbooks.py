"""The two workbooks to hand back: the faulty cells marked, and the cleaned data with its log."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import Any

import numpy as np

from core.exports.wording import notes_sheet
from core.present.columns import names_unit
from core.present.sheet_content import Mark
from core.present.sheets import Book, table_rows
from core.present.translations import translate
from core.quality.cells import NUMBER, originals, row_names, shown
from core.quality.changelog import HEADINGS, change_lines
from core.quality.handout import Handout
from core.quality.review import Review
from core.quality.summary import listed_rows
from core.quality.table_data import TableData
from core.quality.wording import KINDS, SEVERITIES, STATUSES
from core.store.table import Table
from schemas.message import Language, Message, msg
from schemas.quality import Finding

MOST_COMMENTS = 500  # for one finding: Excel grows slow with many thousands
LISTED_ROWS = 30
FINDINGS = [
    msg("Importance"),
    msg("Column"),
    msg("Rows"),
    msg("What is wrong"),
    msg("What would fix it"),
    msg("Owner"),
    msg("Note"),
]


def marked_workbook(handout: Handout, language: Language) -> bytes:
    table, findings, book = handout.review.table, handout.findings, Book()
    say = partial(translate, language=language)
    title, names = msg("Review of {table}", table=table.name), list(handout.data.columns)
    book.add_rows(
        say(msg("Findings")),
        [say(heading) for heading in FINDINGS],
        [_finding_line(table, finding, language) for finding in findings],
        heading=[say(line) for line in (title, handout.verdict, *handout.notes)],
        marks={
            (line, 0): Mark(finding.severity if finding.status == "open" else "good")
            for line, finding in enumerate(findings)
        },
        wrap=True,
    )
    unsettled = [finding for finding in findings if finding.status == "open"]
    totals = sorted({f.rows[0] for f in unsettled if f.kind == "total_mismatch"})
    numbers = table.row_numbers[handout.positions].tolist()
    numbered = zip(numbers, _rows(handout.data, padded=True), strict=True)
    book.add_rows(
        say(msg("Marked cells")),
        [say(msg("Row")), *names],
        chain(
            ([str(n), *row] for n, row in numbered), (_total_line(table, names, n) for n in totals)
        ),
        **_looks(table, language),
        marks=_fault_marks(handout, unsettled, totals, language),
    )
    if handout.steps:
        _add_log(book, handout, language)
    return book.content()


def cleaned_workbook(review: Review, language: Language, with_hidden: bool = False) -> bytes:
    handout, book = Handout(review, with_hidden), Book()
    data, kept = handout.data, review.fixes.kept[handout.positions]
    names, marks = list(data.columns), {}
    for change in handout.log:
        position = int(np.searchsorted(kept, change.position))
        if change.step.column and position < len(kept) and kept[position] == change.position:
            marks[position, names.index(change.step.column)] = Mark("good")
    name = translate(msg("Cleaned data"), language)
    book.add_rows(name, names, _rows(data), marks=marks, **_looks(data.table, language))
    _add_log(book, handout, language)
    book.add_notes(notes_sheet(handout.size_notes, language))
    return book.content()


def _rows(data: TableData, padded: bool = False) -> Iterator[Sequence[object]]:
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


def _total_line(table: Table, names: list[str], number: int) -> list[object]:
    total = next(row for row in table.info.set_aside if row.row == number)
    cells: list[object] = [total.figures.get(name) for name in names]
    label = " ".join(word for word in total.text.split() if not NUMBER.fullmatch(word))
    return [str(number), label if cells[0] is None else cells[0], *cells[1:]]


def _finding_line(table: Table, finding: Finding, language: Language) -> list[str | None]:
    label = SEVERITIES[finding.severity] if finding.status == "open" else STATUSES[finding.status]
    advice = finding.advice if finding.status == "open" else None
    rows = listed_rows(table, finding, LISTED_ROWS)
    wrong = finding.message
    if finding.reach:
        wrong = msg("{first} {second}", first=wrong, second=finding.reach)
    cells = [label, finding.column, rows, wrong, advice]
    said = [translate(cell, language) if isinstance(cell, Message) else cell for cell in cells]
    return [text or None for text in (*said, finding.owner, finding.note)]


def _fault_marks(
    handout: Handout, findings: list[Finding], totals: list[int], language: Language
) -> dict[tuple[int, int], Mark]:
    """Columns count from 1, after the row numbers. The weightier finding keeps a shared cell."""
    table, names = handout.review.table, list(handout.data.columns)
    marks = dict[tuple[int, int], Mark]()
    for finding in reversed(findings):
        columns = [
            1 + names.index(name) for name in ([finding.column] if finding.column else names)
        ]
        if finding.kind == "total_mismatch":
            cell = len(handout.positions) + totals.index(finding.rows[0]), columns[0]
            marks[cell] = Mark(finding.severity, translate(finding.message, language))
        for index, position in enumerate(
            handout.positions.searchsorted(finding.positions).tolist()
        ):
            marks |= {(position, column): Mark(finding.severity) for column in columns}
            if index < MOST_COMMENTS:
                lines = (translate(line, language) for line in _comment(table, finding, index))
                marks[position, columns[0]] = Mark(finding.severity, "\n".join(lines))
    return marks


def _comment(table: Table, finding: Finding, index: int) -> Iterator[Message]:
    yield finding.headline if finding.kind == "broken_rule" else KINDS[finding.kind]
    if finding.twins:
        yield msg("Same as row {row}.", row=row_names(table, [finding.twins[index]])[0])
    if finding.column and finding.suggested and (value := finding.suggested[index]):
        yield msg("Suggested: {value}", value=shown(value, table.info.column(finding.column)))
    yield finding.advice


def _add_log(book: Book, handout: Handout, language: Language) -> None:
    by_step = {id_: list(some) for id_, some in groupby(handout.log, lambda c: c.step.id)}
    lines = []
    for number, step in enumerate(handout.steps, 1):
        changes = change_lines(handout.review.original, by_step.get(step.id, []), language)
        about = [number, step.made_at.replace(microsecond=0), translate(step.summary, language)]
        lines += [[*about, *line] for line in changes or [["", step.column or "", "", ""]]]
    headings = [msg("Step"), msg("Made at"), msg("Fix"), *HEADINGS]
    name = translate(msg("Change log"), language)
    book.add_rows(name, [translate(heading, language) for heading in headings], lines, wrap=True)


def _looks(table: Table, language: Language) -> dict[str, Any]:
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
