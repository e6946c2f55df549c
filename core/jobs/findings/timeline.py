"""The whole periods that a table covers. A part period, or one with no rows, is not among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from core.jobs.findings.subject import Subject
from core.plan.periods import FREQUENCIES
from schemas.expression import During, Expression, Figure, Grain, Period
from schemas.plan import Aggregate
from schemas.trees import call

CYCLES = {"quarter": 4, "month": 12, "week": 52, "day": 7}  # after which a pattern comes round
MOST_PERIODS = {"week": 108, "day": 63}
THIN = 0.2  # of the usual rows: at the start of a file, these are stragglers


@dataclass(frozen=True, eq=False)
class Timeline:
    day: Expression
    grain: Grain
    periods: pd.PeriodIndex
    ends: tuple[date, date]  # of the rows, whole periods or not

    @property
    def key(self) -> Expression:
        return call(self.grain, self.day)

    @property
    def cycle(self) -> int | None:
        return CYCLES.get(self.grain)

    @cached_property
    def ordinals(self) -> list[int]:
        return [period.ordinal for period in self.periods]

    def span(self, places: Sequence[int]) -> Period:
        first, last = self.periods[min(places)], self.periods[max(places)]
        return Period(start=first.start_time.date(), end=last.end_time.date())

    def test(self, places: Sequence[int]) -> Expression:
        runs = np.split(np.array(places), np.flatnonzero(np.diff(places) > 1) + 1)
        tests = [During(self.day, self.span(run.tolist())) for run in runs]
        return call("or", *tests) if tests[1:] else tests[0]

    def places(self, cells: pd.Series) -> np.ndarray:
        """Of a probe's periods, with -1 for those that are not whole."""
        codes, different = pd.factorize(cells)
        known = {period: place for place, period in enumerate(self.periods)}
        frequency = FREQUENCIES[self.grain]
        found = [known.get(pd.Period(str(cell), frequency), -1) for cell in different]
        return np.asarray(np.array([*found, -1])[codes])


def timeline_of(subject: Subject, grain: Grain | None = None) -> Timeline | None:
    if subject.day is None:
        return None
    daily = subject.probe(Aggregate((Figure("count"),), (call("day", subject.day),)))
    daily = daily.dropna()
    if len(daily) < 2:
        return None
    days = pd.DatetimeIndex(daily[0])
    grain = grain or _grain(days, daily[1].to_numpy())
    rows = daily[1].groupby(days.to_period(FREQUENCIES[grain])).sum()
    periods = _without_stragglers(rows)
    if subject.kind != "level":
        periods = _whole(periods, days, FREQUENCIES[grain])
    periods = periods[-MOST_PERIODS.get(grain, 36) :]
    return (
        Timeline(subject.day, grain, periods, (days[0].date(), days[-1].date()))
        if len(periods) > 1
        else None
    )


def _grain(days: pd.DatetimeIndex, rows: np.ndarray) -> Grain:
    numbers = days.to_numpy("datetime64[D]").astype(int)
    gaps = np.diff(numbers)
    gap = float(np.median(gaps))
    if gap >= 25:
        return "year" if gap >= 300 else "quarter" if gap >= 80 else "month"
    if gap in (7, 14) and (gaps == gap).mean() > 0.7:  # a month would have four of them, or five
        return "week"
    first, last = np.quantile(numbers, [0.02, 0.98], weights=rows, method="inverted_cdf")
    return "month" if last - first >= 165 else "week" if last - first >= 50 else "day"


def _without_stragglers(rows: pd.Series) -> pd.PeriodIndex:
    """A few rows long before the rest, or dated ahead, are no period of trading."""
    usual = np.quantile(rows, 0.25, weights=rows, method="inverted_cdf")
    first = np.flatnonzero(rows >= THIN * usual)[0]
    last = np.flatnonzero(rows >= THIN * usual * 0.75)[-1]
    return pd.PeriodIndex(rows.index[first : last + 1])


def _whole(periods: pd.PeriodIndex, days: pd.DatetimeIndex, frequency: str) -> pd.PeriodIndex:
    """The first must start, and the last end, about as near its edge as the others do."""
    ends = days.to_series().groupby(days.to_period(frequency)).agg(["min", "max"]).loc[periods]
    late = (ends["min"] - periods.start_time).dt.days
    early = (periods.end_time - ends["max"]).dt.days
    slack = 0.1 * ((periods[0].end_time - periods[0].start_time).days + 1)
    if len(periods) < 2:
        return periods
    starts_late = late.iloc[0] > late.iloc[1:].median() + slack
    ends_early = early.iloc[-1] > early.iloc[:-1].median() + slack
    return periods[int(starts_late) : len(periods) - int(ends_early)]
