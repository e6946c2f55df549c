"""Periods that the file covers only in part, whose totals look lower than they are."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import numpy as np
import pyarrow as pa

from core.plan.cells import StoredColumn, date_range
from core.plan.periods import as_dates
from schemas.expression import Period

LEEWAY = 1.15  # February is shorter than March
FEWEST_DAYS = 2  # a weekend at the end of a month is no gap


@dataclass(frozen=True)
class Cut:
    day: date  # the last that there is data for, or else the first
    is_end: bool


def cut_short(period: Period, column: StoredColumn, within: Period | None = None) -> Cut | None:
    """Rows dated the 1st of each month leave no month incomplete: the data's own pace counts.

    `within` is the period that the rows were narrowed to.
    """
    days, kept, ends = as_dates(period), as_dates(within or Period()), date_range(column)
    if not (days.start and days.end and ends):
        return None
    first, last = ends
    if days.start <= last and (days.end - last).days > _usual_gap(column):
        return Cut(min(last, kept.end or last), is_end=True)
    if kept.end and days.start <= kept.end < days.end:
        return Cut(kept.end, is_end=True)
    if first <= days.end and (first - days.start).days > _usual_gap(column):
        return Cut(max(first, kept.start or first), is_end=False)
    if kept.start and days.start < kept.start <= days.end:
        return Cut(kept.start, is_end=False)
    return None


@lru_cache(maxsize=256)
def _usual_gap(column: StoredColumn) -> float:
    """The days between one date and the next, at their longest but for strays."""
    different = column.cells.drop_null().unique().cast(pa.timestamp("us"), safe=False)
    days = np.unique(different.to_numpy().astype("datetime64[D]"))
    gaps = np.diff(days).astype(int)
    if not len(gaps):
        return float("inf")
    return max(FEWEST_DAYS, LEEWAY * float(np.quantile(gaps, 0.98, method="higher")))
