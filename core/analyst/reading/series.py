"""Columns whose headers are periods, as on a sheet with a column for each month."""

from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from math import isclose

from core.analyst.plan import Term
from core.analyst.reading.fields import Field, fields_of
from core.language.periods import PeriodMention, find_periods
from core.store.table import Table

ANY_DAY = date(2000, 1, 1)  # headers and cells are never counted from today


@dataclass(frozen=True, eq=False)
class Series:
    field: Field  # named for what its headers share, which may be nothing
    periods: dict[str, PeriodMention]

    @property
    def grain(self) -> str:
        return next(iter(self.periods.values())).grain

    @property
    def heading(self) -> Term:
        return self.field.term.but(op="heading")


def period_in(text: str) -> PeriodMention | None:
    found = find_periods(text, ANY_DAY)
    return found[0] if len(found) == 1 and not found[0].relative else None


@lru_cache(maxsize=32)
def series_of(table: Table) -> tuple[Series, ...]:
    alike: dict[tuple[str, str], dict[str, PeriodMention]] = {}
    for field in fields_of(table):
        if field.column.is_numeric and (period := period_in(field.name)):
            start, end = period.span
            rest = (field.name[:start] + field.name[end:]).strip(" /_-·:：")
            alike.setdefault((rest, period.grain), {})[field.name] = period
    return tuple(
        Series(_shared(table, rest, tuple(periods)), periods)
        for (rest, _), periods in alike.items()
        if len(periods) > 1
    )


def _shared(table: Table, name: str, columns: tuple[str, ...]) -> Field:
    column = table.info.column(columns[0]).model_copy(update={"name": name, "kind": "number"})
    return Field(table, column, Term(columns=columns, op="plus"))


@lru_cache(maxsize=256)
def total_as_series(field: Field, found: tuple[Series, ...]) -> Field:
    """A column that adds up the months is another name for them."""
    for series in found if field.column.is_numeric and field.role == "figure" else ():
        if field.total and isclose(field.total, series.field.total, rel_tol=1e-6):
            return replace(field, term=series.field.term)
    return field
