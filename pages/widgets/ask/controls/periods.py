"""A period: one counted from today, one that the column has, or two dates."""

from datetime import date

import pandas as pd
import streamlit as st

from core.plan.cells import date_range
from core.plan.shape import Field
from core.plan.words.periods import period_name
from pages.widgets.ask.controls.fields import choose, words
from pages.widgets.common.text import tr
from schemas.expression import Period

OWN_DATES = Period()
YEARS_LISTED = 5  # the latest; earlier ones are reached by their dates
EARLIEST, LATEST = date(1900, 1, 1), date(2199, 12, 31)


def ask_period(start: Period | None, field: Field, key: str) -> Period | None:
    names: dict[Period | None, str] = {OWN_DATES: tr("Between two dates")}
    names |= {**_from_today(), **_in_column(field)}.items()
    dated = start is not None and start == Period(start=start.start, end=start.end)
    current = OWN_DATES if dated else start
    other = words(period_name(start)) if start and not dated else tr("Choose")
    chosen = choose(
        tr("Period"), list(names), current, lambda each: names.get(each, other), f"{key}_period"
    )
    return (
        _ask_dates(start if start and dated else OWN_DATES, key) if chosen == OWN_DATES else chosen
    )


def ask_day(label: str, given: date | None, key: str) -> date | None:
    first, last = min(EARLIEST, given or EARLIEST), max(LATEST, given or LATEST)
    return st.date_input(label, given, first, last, key=key, format="YYYY-MM-DD")


def _ask_dates(given: Period, key: str) -> Period | None:
    """Either end may be left open."""
    start = ask_day(tr("From"), given.start, f"{key}_start")
    end = ask_day(tr("To"), given.end, f"{key}_end")
    if start and end and start > end:
        st.caption(f":red[{tr('The first date is after the second.')}]")
        return None
    return Period(start=start, end=end) if start or end else None


def _from_today() -> dict[Period, str]:
    return {
        Period(unit="month"): tr("This month"),
        Period(unit="month", steps=(-1, -1)): tr("Last month"),
        Period(unit="quarter"): tr("This quarter"),
        Period(unit="quarter", steps=(-1, -1)): tr("Last quarter"),
        Period(unit="year"): tr("This year"),
        Period(unit="year", steps=(-1, -1)): tr("Last year"),
    }


def _in_column(field: Field) -> dict[Period, str]:
    """The years, quarters and months that the column spans, the latest year first."""
    if not (span := field.stored and date_range(field.stored)):
        return {}
    first = max(f"{span[0]:%Y-%m}", f"{span[1].year - YEARS_LISTED + 1}-01")
    months = pd.period_range(first, f"{span[1]:%Y-%m}", freq="M")
    names = {}
    for year in sorted({month.year for month in months}, reverse=True):
        own = [month for month in months if month.year == year]
        names[Period(year=year)] = tr("All of {year}", year=str(year))
        for quarter in sorted({month.quarter for month in own}):
            three = tuple(range(3 * quarter - 2, 3 * quarter + 1))
            name = tr("{year} Q{quarter}", year=str(year), quarter=quarter)
            names[Period(year=year, months=three)] = name
        names |= {Period(year=year, months=(month.month,)): str(month) for month in own}
    return names
