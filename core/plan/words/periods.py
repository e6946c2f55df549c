"""Days and periods as people write them: "March 2025", "Q2 2025", 2025年3月."""

import re
from calendar import monthrange
from datetime import date

from core.plan.periods import as_dates
from core.plan.words.phrases import Phrase, clauses, listed
from schemas.expression import Grain, Period
from schemas.message import Message, msg

MONTHS = (
    *(msg("January"), msg("February"), msg("March"), msg("April"), msg("May"), msg("June")),
    *(msg("July"), msg("August"), msg("September"), msg("October"), msg("November")),
    msg("December"),
)
GRAINS = {
    "year": msg("year"),
    "quarter": msg("quarter"),
    "month": msg("month"),
    "week": msg("week"),
    "day": msg("day"),
}
NEAR = {
    "year": (msg("last year"), msg("this year"), msg("next year")),
    "quarter": (msg("last quarter"), msg("this quarter"), msg("next quarter")),
    "month": (msg("last month"), msg("this month"), msg("next month")),
    "week": (msg("last week"), msg("this week"), msg("next week")),
    "day": (msg("yesterday"), msg("today"), msg("tomorrow")),
}
PERIOD_CELL = re.compile(r"(\d{4})(?:-?Q([1-4])|-(\d\d)(?:-(\d\d)(?:[T ]00:00:00)?)?)?")


def day_name(day: date) -> Message:
    month = MONTHS[day.month - 1]
    return msg("{day} {month} {year}", day=day.day, month=month, year=str(day.year))


def period_name(period: Period) -> Phrase:
    """
    >>> str(period_name(Period(2025, (4, 5, 6)))), str(period_name(Period(end=date(2025, 3, 9))))
    ('Q2 2025', 'up to 9 March 2025')
    """
    if period.unit:
        return clauses([_from_now(period, period.unit), _months(period.months)])
    if period.year and not (period.start or period.end):
        return _in_year(period.year, period.months)
    period = as_dates(period)
    return clauses([_span(period.start, period.end), _months(period.months)])


def when(period: Period) -> Phrase:
    """With the word that leads to it: "in March 2025", "on 3 March 2025"."""
    name, days = period_name(period), as_dates(period)
    if period.unit or bool(days.start) != bool(days.end):
        return name
    if days.start and days.start == days.end:
        return msg("on {day}", day=name)
    is_span = isinstance(name, Message) and name.template == _to("", "").template
    return msg("from {span}", span=name) if is_span else msg("in {period}", period=name)


def period_of(cell: object, grain: Grain | None = None) -> Period | None:
    """The period that a result's cell stands for, in a calendar year."""
    if not (found := PERIOD_CELL.fullmatch(str(cell))):
        return None
    year, quarter, month, day = (int(part or 0) for part in found.groups())
    if day:
        start = date(year, month, day)
        return Period(start=start, end=date.fromordinal(start.toordinal() + 6 * (grain == "week")))
    months = range(3 * quarter - 2, 3 * quarter + 1) if quarter else [month] * bool(month)
    return Period(year, tuple(months))


def span_of(unit: str, count: int) -> Message:
    spans = {
        "year": msg("{n} years", n=count),
        "quarter": msg("{n} quarters", n=count),
        "month": msg("{n} months", n=count),
        "week": msg("{n} weeks", n=count),
    }
    return spans.get(unit, msg("{n} days", n=count))


def _span(start: date | None, end: date | None) -> Phrase:
    if not (start and end):
        if start:
            return msg("from {day} on", day=day_name(start))
        return msg("up to {day}", day=day_name(end)) if end else ""
    if start.day != 1 or end.day != monthrange(end.year, end.month)[1] or start > end:
        return day_name(start) if start == end else _to(day_name(start), day_name(end))
    if start.year == end.year:
        return _in_year(start.year, tuple(range(start.month, end.month + 1)))
    is_years = (start.month, end.month) == (1, 12)
    return _to(*(_in_year(day.year, () if is_years else (day.month,)) for day in (start, end)))


def _in_year(year: int, months: tuple[int, ...]) -> Message:
    if len(months) in (0, 12):
        return msg("{year}", year=str(year))
    return msg("{months} {year}", months=_months(months), year=str(year))


def _months(months: tuple[int, ...]) -> Phrase:
    names = [MONTHS[month - 1] for month in months]
    if len(months) < 3 or months != tuple(range(months[0], months[-1] + 1)):
        return listed(names)
    if len(months) == 3 and months[0] % 3 == 1:
        return msg("Q{quarter}", quarter=months[-1] // 3)
    if len(months) == 6 and months[0] % 6 == 1:
        return msg("H1") if months[0] == 1 else msg("H2")
    return msg("{first}–{last}", first=names[0], last=names[-1])


def _from_now(period: Period, unit: Grain) -> Phrase:
    first, last = period.steps
    span = span_of(unit, last - first + 1)
    name: Phrase = _to(_step(unit, first), _step(unit, last))
    if first == last:
        name = _step(unit, first)
    elif last == 0:
        name = msg("the latest {span}", span=span)
    elif last == -1:
        name = msg("the {span} before this", span=span)
    if period.from_latest:
        latest = msg("the file's last {unit}", unit=GRAINS[unit])
        counted_back = msg("{period}, counted from the file's last date", period=name)
        name = latest if period.steps == (0, 0) else counted_back
    return msg("{period} so far", period=name) if period.until_today else name


def _step(unit: Grain, step: int) -> Message:
    if abs(step) <= 1:
        return NEAR[unit][step + 1]
    span = span_of(unit, abs(step))
    return msg("{span} ago", span=span) if step < 0 else msg("{span} from now", span=span)


def _to(first: Phrase, last: Phrase) -> Message:
    return msg("{start} to {finish}", start=first, finish=last)
