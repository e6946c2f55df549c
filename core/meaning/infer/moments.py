"""A number that rises with time, for a table whose periods are labels."""

import re

import pyarrow.compute as pc

from core.language.period_labels import in_time_order
from core.meaning.infer.columns import Columns, Field
from schemas.expression import Column, Expression
from schemas.trees import call

_SORTS_AS_TEXT = re.compile(r"\D*\d{4}\D*\d*\D*")


def sorts(time: list[Field], columns: Columns) -> bool:
    """Dates and years do, and so does 2024-03."""
    if time[1:] or time[0].column.kind != "text":
        return not time[1:]
    labels = _labels(time[0], columns)
    shapes = {re.sub(r"\d", "0", label) for label in labels}
    return len(shapes) == 1 and _SORTS_AS_TEXT.fullmatch(labels[0]) is not None


def moment_of(time: list[Field], columns: Columns) -> Expression | None:
    """From one label, or from a year and a part of it."""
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
    if not (labels := in_time_order(_labels(field, columns), within_a_year)):
        return None
    tests = [(call("=", Column(field.name), label), n) for n, label in enumerate(labels, 1)]
    return call("if", *(each for pair in tests for each in pair), 0)


def _labels(field: Field, columns: Columns) -> list[str]:
    return list(pc.unique(columns.cells.arrow[field.name]).drop_null().to_pylist())
