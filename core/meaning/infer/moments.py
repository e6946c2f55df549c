"""The order in time of periods that are written as labels: "Jan", "Q3 2024", 10月."""

import re
from datetime import date
from itertools import pairwise

import pyarrow.compute as pc

from core.language.periods import find_periods
from core.meaning.infer.columns import Columns, Field
from schemas.expression import Column, Expression
from schemas.trees import call

MOST_PERIODS = 120
_SORTS_AS_TEXT = re.compile(r"\D*\d{4}\D*\d*\D*")
_ANY_DAY = date(2000, 1, 1)  # no label counts from today


def sorts(time: list[Field], columns: Columns) -> bool:
    """Dates and years do, and so does 2024-03."""
    if time[1:] or time[0].column.kind != "text":
        return not time[1:]
    labels = _labels(time[0], columns)
    shapes = {re.sub(r"\d", "0", label) for label in labels}
    return len(shapes) == 1 and _SORTS_AS_TEXT.fullmatch(labels[0]) is not None


def moment_of(time: list[Field], columns: Columns) -> Expression | None:
    """A number that rises with time, from one label or from a year and a part of it."""
    year, *parts = sorted(time, key=lambda field: not field.says("years"))
    if not parts:
        return _place(year, columns, within_a_year=False)
    places = [_place(field, columns, within_a_year=field is not year) for field in (year, *parts)]
    if places[0] is None or places[1] is None or not year.says("years") or year.says("fiscal"):
        return None
    return call("plus", call("times", places[0], 1000), places[1])


def _place(field: Field, columns: Columns, within_a_year: bool) -> Expression | None:
    if field.column.kind != "text":
        return Column(field.name)
    labels = _labels(field, columns)
    starts = {label: _start(label) for label in labels[:MOST_PERIODS]}
    if labels[MOST_PERIODS:] or not all(starts.values()):
        return None
    if within_a_year or all(start[0] for start in starts.values()):
        labels.sort(key=starts.__getitem__)
    else:  # with no year, April may come before January, so the rows tell
        months = [start[1] for start in starts.values()]
        steps = [(later - earlier) % 12 for earlier, later in pairwise(months)]
        if sum(12 - step for step in steps) < 12:
            labels.reverse()
        elif sum(steps) >= 12:
            labels.sort(key=starts.__getitem__)
    tests = [(call("=", Column(field.name), label), n) for n, label in enumerate(labels, 1)]
    return call("if", *(each for pair in tests for each in pair), 0)


def _start(label: str) -> tuple[int, ...]:
    found = find_periods(f"in {label}", _ANY_DAY)
    return (found[0].first.year or 0, *found[0].first[1:]) if len(found) == 1 else ()


def _labels(field: Field, columns: Columns) -> list[str]:
    return list(pc.unique(columns.cells.arrow[field.name]).drop_null().to_pylist())
