"""The period before another, or a year earlier; and like for like, where one is not complete."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.language.period import add_months
from core.plan.cells import StoredColumn
from core.plan.coverage import cut_short
from core.plan.periods import as_dates, counted_from
from schemas.expression import During, Expression, Period, Value
from schemas.trees import call, conjuncts, parts

DAY = timedelta(days=1)
MISSING = 20 * DAY  # a period is not complete if the file ends sooner before it does


def last_day(field: Field | None) -> date | None:
    last = field.ends[1] if field and field.ends and field.role == "date" else None
    return last.date() if isinstance(last, datetime) else last


def days_of(reader: Reader, test: Mention) -> tuple[date, date] | None:
    if not isinstance(test.of, During):
        return None
    now = (last_day(test.field) if test.of.period.from_latest else None) or reader.setting.today
    period = as_dates(counted_from(now, test.of.period))
    return (period.start, period.end) if period.start and period.end and not period.months else None


def between(test: Mention, start: date, end: date) -> Mention:
    assert isinstance(test.of, During)
    is_whole = start.day == 1 == (end + DAY).day and start.year == end.year
    months = tuple(range(start.month, end.month + 1))
    period = (
        Period(start.year, months * (len(months) < 12))
        if is_whole
        else Period(start=start, end=end)
    )
    return test.but(of=replace(test.of, period=period), period=None)


def shifted(reader: Reader, test: Mention, way: str) -> Mention:
    """`way` is "year_back", "step_back" or "step_on"."""
    sign = 1 if way == "step_on" else -1
    if days := days_of(reader, test):
        start, after = days[0], days[1] + DAY
        months = (after.year - start.year) * 12 + after.month - start.month
        if way == "year_back" or start.day == 1 == after.day:
            months = sign * (12 if way == "year_back" else months)
            return between(test, add_months(start, months), add_months(after, months) - DAY)
        return between(test, start + sign * (after - start), days[1] + sign * (after - start))
    field = test.field
    if field is None or not field.periods or conjuncts(test.of)[1:]:
        raise UnreadableError
    order = sorted(
        field.periods, key=lambda c: (field.periods[c].first.year or 0, field.periods[c].first[1:])
    )
    cells = [each.value for each in parts(test.of, Value)]
    a_year = {"month": 12, "quarter": 4, "year": 1}.get(field.periods[order[0]].grain, len(order))
    places = [order.index(c) + sign * (a_year if way == "year_back" else len(cells)) for c in cells]
    if min(places) < 0 or max(places) >= len(order):
        raise UnreadableError
    return test.but(of=call("in", field.expression, *(order[place] for place in places)))


def start_of(reader: Reader, test: Mention) -> tuple[int, int, int]:
    if days := days_of(reader, test):
        return days[0].year, days[0].month, days[0].day
    said = test.period
    if said is None and test.field and (cell := next(parts(test.of, Value), None)):
        said = test.field.periods.get(cell.value)
    return (said.first.year or 0, said.first.month, said.first.day) if said else (0, 0, 0)


def like_for_like(
    reader: Reader, later: Mention, earlier: Mention
) -> tuple[Expression, Expression]:
    """The earlier period is cut to as much as the file has of the later one."""
    is_asked = bool(reader.take_all("same_period"))
    new, old, last = days_of(reader, later), days_of(reader, earlier), last_day(later.field)
    if new and old and is_asked and (old[1] - old[0]) - (new[1] - new[0]) > 2 * DAY:
        years = old[0].year - new[0].year
        earlier = between(
            earlier, add_months(new[0], 12 * years), add_months(new[1] + DAY, 12 * years) - DAY
        )
    elif new and old and last and new[0] <= last and new[1] - last > MISSING:
        is_long = (new[1] - new[0]).days > 80
        is_growth = reader.has("share", "growth", "year_back")
        if is_asked or (is_long and reader.choose((True, False), sure=1 if is_growth else None)):
            months = (old[0].year - new[0].year) * 12 + old[0].month - new[0].month
            is_month_end = (last + 4 * DAY).month != last.month or _has_all_of(later, last)
            end = (
                add_months(last.replace(day=1), months + 1) - DAY
                if is_month_end
                else add_months(last, months)
            )
            earlier = between(earlier, old[0], min(end, old[1]))
    return later.expression, earlier.expression


def _has_all_of(test: Mention, last: date) -> bool:
    """Whether the file has the whole month of its last day, at the pace of its rows."""
    assert test.field
    column = StoredColumn(test.field.table, test.field.name)
    return test.field.is_own and not cut_short(Period(last.year, (last.month,)), column)
