"""Figures that a sheet states in its title rows and footnotes, such as a budget or a rate."""

from typing import NamedTuple

from core.language.numbers import NumberMention, find_numbers
from core.store.table import Table

MOST_ROWS = 12
LONGEST_ROW = 400


class TitleFigure(NamedTuple):
    number: NumberMention
    text: str  # the whole row's
    row: int


def title_figures(table: Table) -> list[TitleFigure]:
    """A total row is not among them: totals are computed, and never copied."""
    rows = [row for row in table.info.set_aside if row.reason in ("title", "note")][:MOST_ROWS]
    return [
        TitleFigure(number, row.text, row.row)
        for row in rows
        for number in find_numbers(row.text[:LONGEST_ROW])
        if not number.weak and not number.ordinal
    ]
