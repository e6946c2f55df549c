"""The days that a job is about. What was left unsaid follows from the file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from core.jobs.pieces import MONTHS_IN, Unit
from core.language.period import add_months
from core.plan.cells import StoredColumn, date_range
from core.plan.errors import PlanError
from core.plan.periods import as_dates, counted_from
from core.plan.words.periods import day_name, period_name
from core.store.table import Table
from schemas.expression import Column, During, Expression, Period
from schemas.message import Message, msg

DAY = timedelta(days=1)
Days = tuple[date, date]


def covered(table: Table, columns: Iterable[str | None]) -> Days | None:
    """From the first date in these columns to the last."""
    for column in (named := [*filter(None, columns)]):
        if not table.info.column(column).is_date:
            raise PlanError(msg("“{column}” does not hold dates.", column=column))
    ends = [day for column in named for day in date_range(StoredColumn(table, column)) or ()]
    return (min(ends), max(ends)) if ends else None


def last_day(table: Table, columns: Iterable[str | None], today: date) -> date:
    """The day that the file speaks of: its last date, unless that is still to come."""
    days = covered(table, columns)
    return min(days[1], today) if days else today


def days_of(period: Period | None, held: Days, today: date) -> Days:
    """An open end is the file's own, and months with no year are the latest that it has."""
    if period is None:
        return held
    period = counted_from(held[1] if period.from_latest else today, period)
    if period.months and period.year is None:
        period = replace(period, year=held[1].year - (min(period.months) > held[1].month))
    period = as_dates(period)
    if period.months or (period.start and period.end and period.start > period.end):
        raise PlanError(msg("Choose a period that runs from one date to a later one."))
    return period.start or held[0], period.end or held[1]


def require_overlap(days: Days, held: Days) -> None:
    if days[1] < held[0] or days[0] > held[1]:
        raise PlanError(
            msg(
                "The file has nothing for {start} to {end}. It runs from {first} to {last}.",
                start=str(days[0]),
                end=str(days[1]),
                first=str(held[0]),
                last=str(held[1]),
            )
        )


def during(day: Expression, days: Days) -> During:
    return During(day, Period(start=days[0], end=days[1]))


def around(day: date, months: int, first_month: int = 1) -> Days:
    """The month, quarter or year that a day is in.

    >>> [str(day) for day in around(date(2025, 2, 10), 12, first_month=4)]
    ['2024-04-01', '2025-03-31']
    """
    start = add_months(day.replace(day=1), -((day.month - first_month) % months))
    return start, add_months(start, months) - DAY


def each_period(days: Days, unit: Unit) -> Iterator[Days]:
    period = around(days[0], MONTHS_IN[unit])
    while period[0] <= days[1]:
        yield period
        period = around(period[1] + DAY, MONTHS_IN[unit])


def label(days: Days) -> str | None:
    """
    >>> label((date(2025, 4, 1), date(2025, 6, 30)))
    '2025-Q2'
    """
    start = days[0]
    names = {1: f"{start:%Y-%m}", 3: f"{start.year}-Q{(start.month + 2) // 3}", 12: f"{start.year}"}
    return next((name for months, name in names.items() if around(start, months) == days), None)


def in_words(days: Days) -> Message | str:
    return period_name(Period(start=days[0], end=days[1]))


def as_of(day: date) -> Message:
    return msg("as of {day}", day=day_name(day))


def dated(
    table: Table, column: str | None, period: Period | None, today: date
) -> tuple[Expression | None, Message | str | None]:
    """The test for a period, if one was asked for, and its name."""
    if period is None:
        return None, None
    if not (column and (held := covered(table, [column]))):
        raise PlanError(msg("{table} has no dates to go by.", table=table.name))
    days = days_of(period, held, today)
    require_overlap(days, held)
    return during(Column(column), days), in_words(days)
