"""The two stretches of time that a change lies between, cut to be like for like."""

from dataclasses import dataclass
from datetime import date, timedelta

import pandas as pd

from core.jobs.findings.subject import Subject
from core.jobs.findings.timeline import Timeline, timeline_of
from core.plan.errors import PlanError
from schemas.expression import Period
from schemas.message import msg
from schemas.plan import Aggregate

Days = tuple[date | None, date | None]
ONE_DAY = timedelta(1)
RECENT = 6  # periods
TOO_SHORT = msg("The file has too few dates to compare one period with another.")


@dataclass(frozen=True)
class Periods:
    earlier: Period
    later: Period
    is_cut: bool  # the file covers only a part of one of them
    has_year_before: bool
    is_sought: bool = False  # none was named, and the last did not go the way that was said


def monthly_timeline(subject: Subject) -> Timeline | None:
    """People compare months, where a file has two."""
    timeline = timeline_of(subject)
    is_finer = timeline and timeline.grain in ("week", "day")
    return (timeline_of(subject, "month") if is_finer else None) or timeline


def periods_of(subject: Subject, later: Days, earlier: Days, on_the_year: bool) -> Periods:
    """Left open, they are the last whole period and the one before it."""
    timeline = monthly_timeline(subject)
    if timeline is None:
        raise PlanError(TOO_SHORT)
    days = timeline.ends
    whole, latest = timeline.span([0, len(timeline.periods) - 1]), timeline.span([-1])
    assert whole.start and whole.end  # noqa: PT018
    first, last = min(days[0], whole.start), max(days[1], whole.end)
    start, end = _closed(later if any(later) else (latest.start, latest.end))
    if any(earlier):
        then_start, then_end = _closed(earlier)
    else:
        after = end + ONE_DAY
        is_months = start.day == after.day == 1
        length = _between(start, after) if is_months else pd.DateOffset(days=(after - start).days)
        back = pd.DateOffset(years=1) if on_the_year else length
        then_start, then_end = (start - back).date(), (after - back).date() - ONE_DAY
    for one, other in ((start, end), (then_start, then_end)):
        if other < first or one > last:
            reason = msg(
                "The file has nothing for {start} to {end}. It runs from {first} to {last}.",
                start=str(one),
                end=str(other),
                first=str(days[0]),
                last=str(days[1]),
            )
            raise PlanError(reason)
    asked, apart = (start, end), _between(then_start, start)
    if subject.kind != "level" and end > last:
        end, then_end = last, min(then_end, (last + ONE_DAY - apart).date() - ONE_DAY)
    if subject.kind != "level" and then_start < first:
        start, then_start = (first + apart).date(), first
    if start > end or then_start > then_end:
        raise PlanError(TOO_SHORT)
    return Periods(
        Period(start=then_start, end=then_end),
        Period(start=start, end=end),
        (start, end) != asked,
        (start - pd.DateOffset(years=1)).date() >= first and (start - then_start).days < 365,
    )


def latest_move(subject: Subject, timeline: Timeline | None, rose: bool) -> Period | None:
    """The latest sizeable move that way, if it was not in the last period but shortly before."""
    if timeline is None:
        return None
    frame = subject.probe(Aggregate((subject.figure(),), (timeline.key,)))
    figures = frame.iloc[:, -1].groupby(timeline.places(frame.iloc[:, -2])).sum()
    figures = figures.reindex(range(len(timeline.periods)), fill_value=0)
    is_next = pd.Series(timeline.ordinals).diff() == 1
    moves = (figures.diff() * (1 if rose else -1)).where(is_next).tail(RECENT)
    if moves.iloc[-1] > 0 or not moves.max() > 0:
        return None
    return timeline.span([int(moves[moves >= moves.max() / 2].index[-1])])


def _closed(days: Days) -> tuple[date, date]:
    """One day alone stands for its month."""
    month = pd.Period(days[0] or days[1], "M")
    start, end = days[0] or month.start_time.date(), days[1] or month.end_time.date()
    return min(start, end), max(start, end)


def _between(first: date, second: date) -> pd.DateOffset:
    if first.day != second.day:
        return pd.DateOffset(days=(second - first).days)
    return pd.DateOffset(months=12 * (second.year - first.year) + second.month - first.month)
