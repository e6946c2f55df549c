"""When each row of a table is, whether a date says so, a label such as "Q1", or a heading."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from core.jobs.periods import DAY, Days, around, covered
from core.jobs.roles import different
from core.language.period import MONTHS_IN, add_months
from core.language.periods import find_periods
from core.store.table import Table
from schemas.expression import Column, Expression
from schemas.meaning import Meaning
from schemas.trees import all_of, call

MOST_LABELS = 120


class Stretch(NamedTuple):
    """Whole months, as a label names them."""

    year: int | None
    month: int
    months: int

    def days(self, year: int, first_month: int = 1) -> Days:
        """`year` is taken where the label has none. A fiscal year is named for its end."""
        month = (self.month + first_month - 2) % 12 + 1 if self.months > 1 else self.month
        is_fiscal = first_month > 1 and (self.months > 1 or self.year is None)
        start = date((self.year or year) - (is_fiscal and month >= first_month), month, 1)
        return start, add_months(start, self.months) - DAY


@dataclass(frozen=True)
class Timeline:
    day: Expression  # each row's date, or the first day of its period
    days: Days
    months: int  # that each row stands for; 0 for a single day
    columns: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def stretch_in(text: str) -> Stretch | None:
    """
    >>> stretch_in("2026年预算"), stretch_in("Q2 target").month, stretch_in("Jan-26").year
    (Stretch(year=2026, month=1, months=12), 4, 2026)
    """
    text = re.sub(r"^((?:19|20)\d\d)(0[1-9]|1[0-2])$", r"\1-\2", text.replace("_", " "))
    text = re.sub(r"^([A-Za-z]{3,9})[- ']+(\d\d)$", r"\1 20\2", text)
    text = re.sub(r"(?i)\bFY ?(?:20)?(\d\d)\b(?![-/]\d)", r"20\1", text)
    if re.fullmatch(r"(?i)may( \D+)?", text):  # alone, it is not the verb
        return Stretch(None, 5, 1)
    found = [each for each in find_periods(text, date.today()) if not each.relative]
    if len(found) != 1:
        return None
    first, grain = found[0].first, found[0].grain
    months = 1 if grain == "day" and first.day == 1 else MONTHS_IN.get(grain)
    return Stretch(first.year, first.month, months) if months else None


def stretch_of(table: Table) -> Stretch | None:
    """The period that the whole table is about, by its title or its name."""
    texts = (table.info.title, table.info.sheet, table.info.file.rpartition(".")[0])
    found = [stretch for text in texts if text and (stretch := stretch_in(text))]
    return next((each for each in found if each.year), next(iter(found), None))


def timeline(table: Table, meaning: Meaning, year: int, column: str | None) -> Timeline | None:
    """`year` is for labels that have none."""
    if column := column or meaning.calendar.default:
        return _of_dates(table, column, meaning.fiscal_year.first_month)
    labels = {
        c.name: found for c in table.info.columns if (found := _labels(table, meaning, c.name))
    }
    if not labels:
        return None
    finest = min(labels, key=lambda name: next(iter(labels[name].values())).months)
    years = [name for name in labels if next(iter(labels[name].values())).months == 12]
    named = (finest, *(name for name in years[:1] if name != finest))
    first_month, cases = meaning.fiscal_year.first_month, {}
    for row in table.arrow.select(named).drop_null().group_by(named).aggregate([]).to_pylist():
        own_year = labels[named[-1]][row[named[-1]]].year or year
        test = all_of(*(call("=", Column(name), row[name]) for name in named))
        assert test
        cases[test] = labels[finest][row[finest]].days(own_year, first_month)
    return labelled(cases, named) if cases else None


def labelled(cases: dict[Expression, Days], columns: tuple[str, ...] = ()) -> Timeline:
    ordered = sorted(cases.items(), key=lambda case: case[1])
    day = call("if", *(part for test, days in ordered for part in (test, days[0])), None)
    start, end = ordered[0][1]
    months = round(((end - start).days + 1) / 30.4)
    return Timeline(day, (start, ordered[-1][1][1]), months, columns)


def _of_dates(table: Table, column: str, first_month: int) -> Timeline | None:
    if (days := covered(table, [column])) is None:
        return None
    months = 0
    if different(table, column) <= MOST_LABELS:
        dates = sorted(
            pc.unique(table.arrow[column].cast(pa.date32(), False)).drop_null().to_pylist()
        )
        if all(day.day == 1 for day in dates) or all((day + DAY).day == 1 for day in dates):
            gap = gcd(*(12 * (b.year - a.year) + b.month - a.month for a, b in pairwise(dates)))
            months = gap if gap in (3, 12) else 1
            days = around(days[0], months, first_month)[0], around(days[1], months, first_month)[1]
    return Timeline(Column(column), days, months, (column,))


def _labels(table: Table, meaning: Meaning, column: str) -> dict[object, Stretch] | None:
    said, kind = meaning.concepts.get(column, ()), table.info.column(column).kind
    unit = next((each for each in ("month", "quarter", "year") if each in said), None)
    if meaning.measure(column) or not (unit or kind == "text"):
        return None
    if different(table, column) > MOST_LABELS:
        return None
    found: dict[object, Stretch] = {}
    for value in pc.unique(table.arrow[column]).drop_null().to_pylist():
        text, months = str(value), MONTHS_IN[unit or "year"]
        if text.isdecimal() and 0 < int(text) <= 12 // months and months < 12:
            found[value] = Stretch(None, (int(text) - 1) * months + 1, months)
        elif stretch := stretch_in(text):
            found[value] = stretch
        else:
            return None
    return found if len({each.months for each in found.values()}) == 1 else None
