"""A period: one counted from today, one that the column has, or two dates."""

from datetime import date

import pandas as pd
import pyarrow.compute as pc
import streamlit as st

from core.analyst.plan import Filter, Period
from core.analyst.words import condition_words
from core.store.table import Table
from pages.widgets.ask.controls.fields import choose
from pages.widgets.common.session import language
from pages.widgets.common.text import tr

OWN_DATES = Period()
YEARS_LISTED = 5  # the latest; earlier ones are reached by their dates
EARLIEST, LATEST = date(1900, 1, 1), date(2199, 12, 31)


def ask_period(given: Filter, table: Table, column: str, key: str) -> Period | None:
    names: dict[Period | None, str] = {OWN_DATES: tr("Between two dates")}
    names |= {**_from_today(), **_in_column(table, column)}.items()
    start = given.period
    dated = start is not None and start == Period(start=start.start, end=start.end)
    current = OWN_DATES if dated else start
    other = condition_words(given.but(negated=False), language()) if start else tr("Choose")
    chosen = choose(
        tr("Period"), list(names), current, lambda each: names.get(each, other), f"{key}_period"
    )
    return (
        _ask_dates(start if start and dated else OWN_DATES, key) if chosen == OWN_DATES else chosen
    )


def _ask_dates(given: Period, key: str) -> Period | None:
    """Either end may be left open."""
    start, end = (
        st.date_input(label, day, EARLIEST, LATEST, key=f"{key}_{side}", format="YYYY-MM-DD")
        for side, label, day in (("start", tr("From"), given.start), ("end", tr("To"), given.end))
    )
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


def _in_column(table: Table, column: str) -> dict[Period, str]:
    """The years, quarters and months that the column spans, the latest year first."""
    span = pc.min_max(table.arrow[column]).as_py()
    if span["min"] is None:
        return {}
    first = max(span["min"].strftime("%Y-%m"), f"{span['max'].year - YEARS_LISTED + 1}-01")
    months = pd.period_range(first, span["max"].strftime("%Y-%m"), freq="M")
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
