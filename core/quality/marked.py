"""The marked workbook: the person's own file with its faults marked, or else a copy."""

from functools import partial
from itertools import chain

from core.ingest.vocabulary import squeeze
from core.present.sheet_content import Mark, Tone
from core.present.sheets import Book
from core.present.translations import translate
from core.quality.cell_comments import fault_marks, total_marks
from core.quality.cells import NUMBER
from core.quality.handout import Handout
from core.quality.own_file.comments import add_comments
from core.quality.own_file.highlights import Cell, Styles, highlight
from core.quality.own_file.lists import add_list
from core.quality.own_file.package import MALFORMED, Package
from core.quality.summary import listed_rows
from core.quality.wording import SEVERITIES, STATUSES
from core.quality.workbooks import add_log, logged, looks, written_rows
from core.store.table import Table
from schemas.message import Language, Message, msg
from schemas.quality import Finding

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
    package = handout.review.own_file()
    if package is None:
        return _copy(handout, language, [])
    if package.hides_anything() and not handout.with_hidden:
        why = msg(
            "This is a copy of the table, because your file has hidden rows, columns or sheets."
            " Export those too, and you get your own file with the marks."
        )
        return _copy(handout, language, [why])
    try:
        return _own(package, handout, language)
    except MALFORMED:
        return _copy(handout, language, [])


def _own(package: Package, handout: Handout, language: Language) -> bytes:
    styles, say = Styles(package), partial(translate, language=language)
    for sheet, marks in _placed(handout, language).items():
        part = package.sheets()[sheet]
        highlight(package.tree(part), marks, styles)
        add_comments(package, part, {cell: m.comment for cell, m in marks.items() if m.comment})
    name, heading, lines, tones = _findings(handout, language, [])
    add_list(package, styles, name, heading, lines, {at + 1: tone for at, tone in enumerate(tones)})
    if handout.steps:
        add_list(package, styles, say(msg("Change log")), [], logged(handout, language), {})
    return package.content()


def _placed(handout: Handout, language: Language) -> dict[str, dict[Cell, Mark]]:
    """By sheet. The file keeps its own values, so a cell that was fixed says what it became."""
    review, placed = handout.review, dict[str, dict[Cell, Mark]]()
    parts = review.fixes.origins
    places = {p.name: {squeeze(n): at for n, at in p.info.places.items()} for p in parts.tables}

    def put(part: Table, row: int, name: str, mark: Mark) -> None:
        if column := places[part.name].get(squeeze(name)):
            placed.setdefault(part.info.sheet or "", {})[row, column] = mark

    def put_at(position: int, name: str, mark: Mark) -> None:
        put(parts.table_at(position), int(review.original.row_numbers[position]), name, mark)

    for change in handout.log:
        said = msg("In the cleaned data: {value}", value=change.after or msg("(empty)"))
        name = change.step.column or next(iter(handout.data.columns))
        text = translate(said if change.step.column else msg("(row removed)"), language)
        put_at(change.position, name, Mark("good", text))
    for (position, name), mark in fault_marks(handout, language).items():
        put_at(int(review.fixes.kept[position]), name, mark)
    for (row, name), mark in total_marks(handout, language).items():
        put(review.original, row, name, mark)
    return placed


def _copy(handout: Handout, language: Language, notes: list[Message]) -> bytes:
    table, names, book = handout.review.table, list(handout.data.columns), Book()
    name, heading, lines, tones = _findings(handout, language, notes)
    toned = {(line, 0): Mark(tone) for line, tone in enumerate(tones)}
    book.add_rows(
        name, list(map(str, lines[0])), lines[1:], heading=heading, marks=toned, wrap=True
    )
    on_totals = total_marks(handout, language)
    totals = sorted({row for row, _ in on_totals})
    column = {name: at for at, name in enumerate(names, 1)}  # after the row numbers
    marks = {
        (int(handout.positions.searchsorted(position)), column[name]): mark
        for (position, name), mark in fault_marks(handout, language).items()
    }
    for (row, name), mark in on_totals.items():
        marks[len(handout.positions) + totals.index(row), column[name]] = mark
    numbers = table.row_numbers[handout.positions].tolist()
    numbered = zip(numbers, written_rows(handout.data, padded=True), strict=True)
    book.add_rows(
        translate(msg("Marked cells"), language),
        [translate(msg("Row"), language), *names],
        chain(
            ([str(n), *row] for n, row in numbered), (_total_line(table, names, n) for n in totals)
        ),
        **looks(table, language),
        marks=marks,
    )
    if handout.steps:
        add_log(book, handout, language)
    return book.content()


def _findings(
    handout: Handout, language: Language, notes: list[Message]
) -> tuple[str, list[str], list[list[str | None]], list[Tone]]:
    """The sheet's name, its heading, its lines under the columns' names, and their colours."""
    table, say = handout.review.table, partial(translate, language=language)
    heading = [msg("Review of {table}", table=table.name), handout.verdict, *handout.notes, *notes]
    lines = [_finding_line(table, finding, language) for finding in handout.findings]
    tones: list[Tone] = [f.severity if f.status == "open" else "good" for f in handout.findings]
    return say(msg("Findings")), [*map(say, heading)], [[*map(say, FINDINGS)], *lines], tones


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
