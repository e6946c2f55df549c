"""A period as the days that it covers."""

from calendar import monthrange
from dataclasses import replace
from datetime import date

import pandas as pd

from schemas.expression import Period

FREQUENCIES = {"year": "Y", "quarter": "Q", "month": "M", "week": "W", "day": "D"}


def counted_from(now: date, period: Period) -> Period:
    """
    >>> counted_from(date(2025, 3, 9), Period(unit="month", steps=(-1, -1))).end
    datetime.date(2025, 2, 28)
    """
    if period.unit is None:
        return period
    first, last = (pd.Period(now, FREQUENCIES[period.unit]) + step for step in period.steps)
    start, end = first.start_time.date(), now if period.until_today else last.end_time.date()
    start, end = max(start, period.start or start), min(end, period.end or end)
    if period.months and (start, end) == (date(start.year, 1, 1), date(start.year, 12, 31)):
        return Period(year=start.year, months=period.months)
    return Period(period.year, period.months, start, end)


def as_dates(period: Period) -> Period:
    """A year, or an unbroken run of its months, as a first and a last day.

    >>> as_dates(Period(year=2024, months=(1, 2))).end
    datetime.date(2024, 2, 29)
    """
    if (year := period.year) is None:
        return period
    months = sorted(period.months) or list(range(1, 13))
    start, end = date(year, months[0], 1), date(year, months[-1], monthrange(year, months[-1])[1])
    is_unbroken = months == list(range(months[0], months[-1] + 1))
    return replace(
        period,
        year=None,
        months=() if is_unbroken else period.months,
        start=max(start, period.start or start),
        end=min(end, period.end or end),
    )
