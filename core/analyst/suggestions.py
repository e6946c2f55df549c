"""Questions to start with, made from a table's own columns."""

from datetime import date

from core.analyst.plan import Term
from core.analyst.reading.calendar import Calendar
from core.analyst.reading.sheet import Sheet, sheet_of
from core.analyst.reading.wide_tables import is_wide
from core.analyst.words import Wording
from core.store.table import Table
from schemas.message import Language, Message, msg

FEW_GROUPS = 10
MOST_GROUPS = 60  # past this a breakdown is a list, and says little at a glance


def suggest_questions(table: Table, language: Language) -> list[str]:
    if is_wide(table):
        return [Wording(language).say(msg("Describe this file"))]
    sheet = sheet_of(table)
    words = Wording(language, {column.name: column for column in table.info.columns})
    groups = [words.term(term) for term in _groupings(sheet)]
    is_dated = Calendar(sheet, date.today()).main_date is not None
    questions: list[Message] = []
    if figure := _figure(sheet):
        what = words.aggregate("sum" if sheet.adds_up(figure) else "mean", words.term(figure))
        if groups:
            other = groups[min(1, len(groups) - 1)]
            questions.append(msg("What is the {what} by {group}?", what=what, group=groups[0]))
            questions.append(msg("Which {group} has the highest {what}?", what=what, group=other))
        over_time = msg("What is the {what} by month?", what=what)
        questions.append(over_time if is_dated else msg("What is the {what}?", what=what))
    if groups:
        questions.append(msg("How many rows for each {group}?", group=groups[:3][-1]))
    return [words.say(question) for question in (*questions, msg("Describe this file"))]


def _figure(sheet: Sheet) -> Term | None:
    """A column that can be named as it stands: a calculation would need words of its own."""
    # A length of time may be a time of day, whose total means nothing.
    own = (field for field in sheet.own if field.column.kind != "duration")
    varied = sorted(own, key=lambda field: -field.distinct)
    columns = [field.term for field in varied if field.role == "figure" and not field.yes]
    main = sheet.main_figure.term if sheet.main_figure else None
    columns.sort(key=lambda term: (term != main, not sheet.adds_up(term)))
    return next((term for term in columns if term.op == "column"), None)


def _groupings(sheet: Sheet) -> list[Term]:
    """In the file's order, but those that fit on one small chart first."""
    rows = sheet.table.info.rows
    return [
        field.term
        for field in sorted(sheet.own, key=lambda field: field.distinct > FEW_GROUPS)
        if field.role == "label"
        and field.column.kind == "text"
        and 2 <= field.distinct <= min(MOST_GROUPS, rows - 1)
        and field.filled > rows / 2
    ]
