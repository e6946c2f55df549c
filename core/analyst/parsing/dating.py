"""Each period finds its date column, and becomes a test."""

from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import cast

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.current import read_as_of
from core.analyst.parsing.period_tests import fiscal_test, period_test
from core.analyst.parsing.periods import time_field
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.tables.fields import Field
from core.language.period import Day
from schemas.expression import During, Expression, Grain, Period
from schemas.trees import call, parts

CONTRASTS = ("growth", "rise", "fall", "difference", "versus")
YEAR_TO_DATE = ("ytd", "year to date")
PASSED = (*SMALL, "rows", "test", "not", "label", "count", "howmuch", "sum", "which", "between")


def read_dates(reader: Reader) -> None:
    reader.rewrite("whole_year after", lambda _, year, __: [year.but(kind="step_on")])
    reader.rewrite("period that_period", lambda _, period, __: [period])
    reader.rewrite("period as_of", lambda _, period, end: [end, period])
    reader.rewrite("week_of period", _week)
    reader.rewrite("period week_of", lambda r, period, week: _week(r, week, period))
    reader.rewrite("latest|last grain", _latest)
    reader.rewrite(
        "before|after whole_year? period",
        lambda _, side, __, said: [said.but(period=replace(said.period, side=side.kind))],
    )
    reader.rewrite("more period", lambda r, over, period: [period] if over.text == "over" else None)
    for by in reader.all("by") if reader.has("period", "grain", "trend") else ():
        day = reader.beside(by, 1)  # "by month, by invoice date" says which date
        if (
            day
            and day.kind == "date"
            and (
                reader.has("grain", "trend")
                or (not reader.is_beside(day, 1, "period", "split") and day.name != "date")
            )
        ):
            reader.drop(by)
            reader.assumed += not reader.has("grain", "trend", "growth", "rise", "fall", "stop")
    for period in reader.all("period"):
        if (
            period.period
            and period.period.ends
            and reader.has(*CONTRASTS)
            and not reader.all("period")[1:]
        ):
            is_listed = any(r.kind == "grain" for r in reader.line) or reader.has(
                "trend", "step_back", "year_back"
            )
            if not is_listed:
                reader.put(period, *(period.but(period=end) for end in period.period.ends))
    _read_year_to_date(reader)
    read_as_of(reader)
    used: dict[Mention, Field | None] = {}
    periods = reader.all("period")
    for period in periods:
        used[period] = _date_for(reader, period, periods, used)
    named = [each for each in reader.all("date") if each.field in used.values()]
    for period in periods:
        _put_test(reader, period, used[period])
    reader.drop(*(each for each in named if not _is_asked_for(reader, each)))
    for day in reader.all("weekday"):
        _put_weekday(reader, day)
    reader.rewrite("more whole_year|all", _throughout)
    reader.take_all("whole_year")


def _read_year_to_date(reader: Reader) -> None:
    """For each month, it is a running total."""
    periods = reader.all("period")
    said = next((p for p in periods if p.text.lower().replace("-", " ") in YEAR_TO_DATE), None)
    is_monthly = any(
        reader.is_beside(each, -1, "each", "by", "per") for each in reader.all("grain")
    )
    if said and is_monthly and reader.choose((True, False), sure=1 if periods[1:] else None):
        reader.put(said, Mention("running"), *[said] * (not periods[1:]))
        reader.take_all("as_of")


def _is_asked_for(reader: Reader, column: Mention) -> bool:
    is_listed = reader.is_beside(column, -1, "and") and not reader.is_beside(column, 1, "test")
    return (
        is_listed
        or reader.has("grain")
        or reader.is_beside(column, -1, "by", "each", "which", "when", "latest", "earliest")
        or reader.has("elapsed")
        or any(unit.name in ("day", "hour", "week") for unit in reader.all("unit"))
    )


def _week(reader: Reader, _: Mention, day: Mention) -> list[Mention] | None:
    said = day.period
    if not said or said.grain != "day":
        return None
    first = said.first.on(2000)
    monday = first - timedelta(days=0 if said.yearless else first.weekday())
    ends = (
        Day.of(each)._replace(year=None if said.yearless else each.year)
        for each in (monday, monday + timedelta(days=6))
    )
    reader.doubt += 0.5 * said.yearless
    return [day.but(period=replace(said, grain="week", first=next(ends), last=next(ends)))]


def _latest(reader: Reader, word: Mention, grain: Mention) -> list[Mention] | None:
    """ "The latest month" is the file's own."""
    field = time_field(reader, grain.name)
    if field is None or grain.name == "weekday" or not reader.has("figure", "count", "howmuch"):
        return None
    if field.role == "date":
        test: Expression = During(
            field.expression, Period(unit=cast("Grain", grain.name), from_latest=True)
        )
    elif field.periods:
        test = call(
            "=",
            field.expression,
            max(
                field.periods,
                key=lambda c: (field.periods[c].year or 0, field.periods[c].first[1:]),
            ),
        )
    else:
        return None
    return [word.but(kind="test", of=test, field=field, name="period")]


def _date_for(
    reader: Reader, period: Mention, periods: list[Mention], used: dict[Mention, Field | None]
) -> Field | None:
    dates = reader.all("date")
    steps = (1, -1) if reader.is_chinese else (-1, 1)
    for skipping in (SMALL, PASSED):
        for found in (reader.beside(period, step, skipping) for step in steps):
            if found in dates and found and not _is_only_shown(reader, found):
                return found.field
    if used:
        return list(used.values())[-1]
    free = [each for each in dates if not _is_only_shown(reader, each)]
    if len({each.field for each in free}) == 1:
        return free[0].field
    earlier = next(parts(reader.setting.last_plan, During), None)
    if earlier and len(reader.line) < 5 and not reader.has("figure", "rows"):
        return reader.view.field(earlier.of)
    is_fiscal = period.name == "fiscal" or not period.period
    return (
        None
        if is_fiscal
        else time_field(reader, periods[0].period.grain if periods[0].period else "")
    )


def _is_only_shown(reader: Reader, column: Mention) -> bool:
    is_joined = reader.is_beside(column, 1, "date") or reader.is_beside(
        column, -1, "date", "not", "empty"
    )
    return is_joined or reader.is_beside(column, -1, "which", "when", "latest", "earliest", "last")


def _put_test(reader: Reader, period: Mention, field: Field | None) -> None:
    said = period.period
    assert said
    try:
        if period.name == "fiscal":
            test = fiscal_test(reader, said)
        else:
            test = Mention("test", period_test(reader, said, field), field, "period", period=said)
    except UnreadableError:
        if reader.lacking is None:
            raise
        reader.ignore(period, 2)
        return
    reader.put(period, *[test.but(text=period.text, span=period.span)] * bool(test.of))


@lru_cache(maxsize=64)
def _weekdays_of(dates: Field) -> Field:
    return Field("", call("weekday", dates.expression), "label", dates.table)


def _put_weekday(reader: Reader, day: Mention) -> None:
    named = reader.first("date")
    field = named.field if named else time_field(reader)
    if field and field.role == "date":
        weekday = call("weekday", field.expression)
        key = _weekdays_of(field)
        reader.put(
            day,
            day.but(
                kind="test", of=call("in", weekday, *day.name.split()), field=key, name="value"
            ),
        )
        reader.drop(named)


def _throughout(reader: Reader, word: Mention, _: Mention) -> list[Mention] | None:
    """ "Over the year" adds nothing to a total, but gives a chart its axis."""
    if word.text != "over":
        return None
    return [word.but(kind="trend")] if reader.has("chart") and not reader.has("by", "label") else []
