"""The periods that a pinned question names and a new table has nothing for."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.language.periods import find_periods
from core.plan.periods import as_dates, counted_from
from core.plan.words.periods import period_name
from core.reports.pins import Pin
from core.reports.plan_literals import PlanLiterals, column_of
from core.store.table import Table
from schemas.message import Message


def empty_periods(pin: Pin, tables: Sequence[Table], today: date) -> Iterator[Message | str]:
    """`tables` stand in for the pin's own, in their order."""
    days: dict[str, set[date]] = {}
    for old, table in zip(pin.tables, tables, strict=True):
        for name in (column.name for column in pin.columns_used(old) if column.is_date):
            different = table.frame[name].dropna().dt.normalize().drop_duplicates()
            days.setdefault(name, set()).update(different.dt.date)
    if isinstance(pin.literals, PlanLiterals):
        yield from _of_plan(pin.literals, days, today)
    elif days:
        yield from _of_question(pin.answer.question, set().union(*days.values()), today)


def _of_plan(
    literals: PlanLiterals, days: dict[str, set[date]], today: date
) -> Iterator[Message | str]:
    for during in literals.periods():
        held, period = days.get(column_of(during.of) or ""), during.period
        span = as_dates(counted_from(today, period))
        if held is None or period.from_latest or bool(span.start) != bool(span.end):
            continue
        inside = (day for day in held if (span.start or day) <= day <= (span.end or day))
        if not any(day.month in (span.months or [day.month]) for day in inside):
            yield period_name(period)


def _of_question(question: str, days: set[date], today: date) -> Iterator[str]:
    """A model's code may test for a period in any way, so the question's words stand for it."""
    years = {year for day in days for year in (day.year, max(1, day.year - 1))}
    for period in find_periods(question, today):
        if period.side == "in" and not (period.weak or period.relative):
            spans = {each.dates(y) for each in (period, period.swapped) if each for y in years}
            if not any(a and b and a <= day <= b for a, b in spans for day in days):
                yield period.text
