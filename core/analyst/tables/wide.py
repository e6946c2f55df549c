"""Sheets that keep in their headings or inside their cells what others keep in rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose

import pyarrow.compute as pc

from core.analyst.tables.fields import Field, period_in
from core.meaning.headers import header
from core.meaning.stems import is_han
from core.plan.code.script import unused
from core.present.translations import translate
from schemas.expression import Column
from schemas.meaning import Measure
from schemas.message import Language, Message, msg

MOST_COLUMNS = 500  # a wider table is not searched for a series
FEWEST_DAYS = 7
MOST_CHOICES = 30
SEPARATORS = (";", "；", "、", "|", "┋", ",", "，")
_DAY = re.compile(
    r"(?:\d{1,2}[/月-])?\d{1,2}[日号]?(?:\W.*)?|\d{4}-\d\d-\d\d.*"
    r"|[a-z]{3,9}\.? ?\d{1,2}|\d{1,2}[ -][a-z]{3,9}",
    re.IGNORECASE,
)
_GRAINS = {"year": msg("Year"), "quarter": msg("Quarter"), "month": msg("Month"), "day": msg("Day")}


class Series:
    """Columns that differ only in their period. `cell` stands for them all, `heading` for which."""

    def __init__(
        self, name: str, columns: dict[str, Field], grain: str, taken: Sequence[str]
    ) -> None:
        first = next(iter(columns.values()))
        if not first.is_text:
            first = replace(
                first, role="figure", measure=first.measure or Measure(column=first.name)
            )
        language: Language = "zh" if any(map(is_han, "".join(taken))) else "en"

        def called(words: Message | str) -> str:
            return unused(words if isinstance(words, str) else translate(words, language), taken)

        self.columns = {label: field.name for label, field in columns.items()}
        self.is_unnamed = not name
        cell = called(name or (msg("Value") if first.role == "figure" else msg("Mark")))
        self.cell = replace(
            first,
            name=cell,
            expression=Column(cell),
            stored=tuple(self.columns.values()),
            concepts=header(name).concepts(first.role),
        )
        heading = called(_GRAINS.get(grain, msg("Period")))
        self.heading = Field(
            heading, Column(heading), "label", first.table, concepts=(grain,), listed=tuple(columns)
        )

    def is_totalled_by(self, field: Field) -> bool:
        if field.role != "figure" or self.cell.role != "figure" or field.kind == "duration":
            return False
        own, *parts = (
            pc.sum(field.table.arrow[name].cast("float64", safe=False), min_count=0).as_py()
            for name in (field.name, *self.cell.stored)
        )
        return bool(own) and isclose(own, sum(parts), rel_tol=1e-6)


def series_in(fields: Sequence[Field]) -> Iterator[Series]:
    """A figure for each month, quarter or year; or a mark for each day, as in attendance."""
    if len(fields) > MOST_COLUMNS:
        return
    days = {
        field.name: field
        for field in fields
        if _DAY.fullmatch(field.name) and field.is_text and field.distinct <= MOST_CHOICES
    }
    alike: dict[tuple[str, str], dict[str, Field]] = {}
    for field in fields:
        if field.kind in ("integer", "number") and (period := period_in(field.name)):
            rest = field.name[: period.span[0]] + field.name[period.span[1] :]
            key = (rest.strip(" /_-·:："), period.grain)
            alike.setdefault(key, {})[period.text] = field
    if len(days) >= FEWEST_DAYS:
        alike["", "day"] = days
    for (name, grain), columns in alike.items():
        if len(columns) > 1:
            yield Series(name, columns, grain, [field.name for field in fields])


def choices_in(field: Field) -> tuple[str, tuple[str, ...]] | None:
    """The separator and the choices of a column where each cell lists several of a few."""
    cells = field.values if field.kind == "text" and not field.holds("address", "name") else []
    for separator in SEPARATORS:
        lists = [[piece.strip() for piece in cell.split(separator)] for cell in cells]
        pieces = tuple(dict.fromkeys(piece for each in lists for piece in each if piece))
        several = sum(len(each) > 1 for each in lists)
        is_mixed = len({len(each) for each in lists}) > 1
        if is_mixed and several >= 3 and len(pieces) <= min(MOST_CHOICES, len(cells)):
            return separator, pieces
    return None
