"""What a figure can be about: a cell value or a part of the calendar, in one comparable form."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from core.evidence.words import says, words
from core.language.periods import PeriodMention, find_periods
from core.language.spans import Span, fold, overlap
from core.language.value_keys import key_of
from core.language.values import value_index
from core.store.table import Table

# For each dimension, such as a column or the month, the keys that are meant.
Tags = Mapping[str, frozenset[str]]

YEAR, HALF, QUARTER, MONTH, DAY = CALENDAR = ("@year", "@half", "@quarter", "@month", "@day")
TOTAL = "@total"  # the key of a margin row
MOST_REMEMBERED = 5000
PLURAL = re.compile(r"\b([A-Za-z][A-Za-z-]+[A-Za-rt-z])s\b")
GENERIC = ("figure.amount", "figure.records", "figure.quantity", "figure.people")
ISO_DATE = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d)(?:[T ][\d:.+-]+)?)?")


@dataclass(frozen=True, eq=False)
class Mention:
    span: Span
    tags: Tags
    everyday: bool = False  # it may be an ordinary word that a cell happens to hold
    period: PeriodMention | None = None


def tag(dimension: str, key: object) -> Tags:
    return {dimension: frozenset([str(key)])}


def united(many: Iterable[Tags]) -> Tags:
    tags: dict[str, frozenset[str]] = {}
    for each in many:
        for dimension, keys in each.items():
            tags[dimension] = tags.get(dimension, frozenset()) | keys
    return tags


def shares(one: Tags, other: Tags) -> bool:
    return any(keys & other.get(dimension, frozenset()) for dimension, keys in one.items())


def agrees(one: Tags, other: Tags) -> bool:
    """They have a dimension in common, and differ in none."""
    common = one.keys() & other.keys()
    return bool(common) and all(one[dimension] & other[dimension] for dimension in common)


def calendar_tags(year: int | None, month: int | None = None, day: int | None = None) -> Tags:
    parts = {YEAR: year, MONTH: month, DAY: day}
    return united(tag(dimension, key) for dimension, key in parts.items() if key)


def period_tags(period: PeriodMention) -> Tags:
    """Nothing for a range or an open side, which no single label stands for."""
    year, month, day = period.first
    if period.side != "in":
        return {}
    return {
        "year": calendar_tags(year),
        "half": {**calendar_tags(year), **tag(HALF, (month + 5) // 6)},
        "quarter": {**calendar_tags(year), **tag(QUARTER, (month + 2) // 3)},
        "month": calendar_tags(year, month),
        "day": calendar_tags(year, month, day),
    }.get(period.grain, {})


def in_time(tags: Tags) -> tuple[int, ...]:
    """A key that puts periods in order; empty for anything else."""
    keys = (min(tags[dimension]) for dimension in CALENDAR if dimension in tags)
    return tuple(int(key) for key in keys if key.isdigit())


def lies_in(part: Tags, whole: Tags) -> bool:
    """Whether a month or a quarter is in the quarter or the half-year."""
    months = {int(key) for key in part.get(MONTH, ()) if key.isdigit()}
    months |= {int(key) * 3 for key in part.get(QUARTER, ()) if key.isdigit()}
    wider = united(
        {**tag(QUARTER, (month + 2) // 3), **tag(HALF, (month + 5) // 6)} for month in months
    )
    return bool(whole.keys() & wider.keys()) and agrees({**wider, **part}, whole)


class Lexicon:
    """Finds the values of some tables, and periods, in a text."""

    def __init__(self, tables: Sequence[Table], today: date) -> None:
        self.tables, self.today = tables, today
        self.columns = {c.name: c for table in reversed(tables) for c in table.info.columns}
        self._known = _labels_read(tuple(table.info.digest for table in tables))
        self._found: dict[str, list[Mention]] = {}

    def values_in(self, text: str) -> list[Mention]:
        if text not in self._found:
            self._found[text] = self._find(text)
        return list(self._found[text])

    def _find(self, text: str) -> list[Mention]:
        found: dict[Span, list[Tags]] = {}
        exact: set[Span] = set()
        for table in self.tables:
            for value in value_index(table).find(text):
                found.setdefault(value.span, []).append(tag(value.column, key_of(value.value)))
                if text[slice(*value.span)] == value.value:
                    exact.add(value.span)
        for span, tags in self._plurals(text):
            if not any(overlap(span, other) for other in found if other != span):
                found.setdefault(span, []).append(tags)
        return [
            Mention(span, united(tags), span not in exact or is_everyday(text[slice(*span)]))
            for span, tags in sorted(found.items())
        ]

    def _plurals(self, text: str) -> Iterator[tuple[Span, Tags]]:
        """As "Vans" for Van; but "sales" and "orders" speak of the whole table."""
        singular = PLURAL.sub(
            lambda word: word[0] if says(fold(word[0]), *GENERIC) else f"{word[1]} ", text
        )
        for table in self.tables if singular != text else ():
            for value in value_index(table).find(singular):
                start, end = value.span
                if singular[end : end + 1] != text[end : end + 1] and not is_everyday(value.value):
                    yield (start, end + 1), tag(value.column, key_of(value.value))

    def tags_of(self, label: str) -> Tags:
        """What a label, a key or a constant of the code stands for, whole or in part."""
        if iso := ISO_DATE.fullmatch(label):
            return calendar_tags(*(int(part) if part else None for part in iso.groups()))
        tags = self._known.get(label)
        if tags is None:
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            tags = self._known[label] = self._read(label)
        return tags

    def _read(self, label: str) -> Tags:
        spaced = label.replace("_", " ")
        values = [] if label in self.columns else self.values_in(spaced)
        values = [v for v in values if v.span == (0, len(label)) or not _is_short(label, v.span)]
        periods = [
            period
            for period in find_periods(spaced, self.today)
            if not period.relative and not any(_within(period.span, v.span) for v in values)
        ]
        dated = [period_tags(period) for period in periods if len(periods) == 1]
        return united([*(value.tags for value in values), *dated])

    def distinct(self, column: str) -> int:
        holder = next(t for t in self.tables if column in t.arrow.column_names)
        return len(value_index(holder).values(column))

    def is_text(self, column: str) -> bool:
        return column in self.columns and self.columns[column].kind in ("text", "id")


@lru_cache(maxsize=16)
def _labels_read(digests: tuple[str, ...]) -> dict[str, Tags]:
    """Kept from one question to the next, since the same labels keep coming back."""
    return {}


def is_everyday(said: str) -> bool:
    plain = fold(said)
    shortest = 3 if plain.isascii() and plain.isalpha() else 2  # "P4" is no word
    short = len(plain) < shortest or not any(c.isalpha() for c in plain)
    return short or words("label.everyday").fullmatch(plain) is not None


def is_total(label: str) -> bool:
    return words("label.totals").fullmatch(fold(label)) is not None


def _is_short(label: str, span: Span) -> bool:
    return is_everyday(label[slice(*span)])


def _within(inner: Span, outer: Span) -> bool:
    return inner != outer and overlap(inner, outer) and outer[1] - outer[0] > inner[1] - inner[0]
