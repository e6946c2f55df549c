"""Each period finds its date column, and becomes a test."""

from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.periods import fiscal_test, period_test, time_field
from core.analyst.parsing.reader import SMALL, Reader, UnreadableError
from core.analyst.tables.derived import TODAY
from core.analyst.tables.fields import Field
from core.language.period import Day
from core.meaning.vocabulary import senses_of
from schemas.expression import Call, Column, During, Expression, Period
from schemas.message import msg
from schemas.trees import all_of, call, parts

CHANGES = ("growth", "rise", "fall", "difference", "versus")
PASSED = (*SMALL, "rows", "test", "not", "label", "count", "howmuch", "sum", "which", "between")


def read_dates(reader: Reader) -> None:
    reader.rewrite("whole_year after", lambda _, year, __: [year.but(kind="step_on")])
    reader.rewrite("period that_period", lambda _, period, __: [period])
    reader.rewrite("period as_of", lambda _, period, end: [end, period])
    reader.rewrite("week_of period", _week)
    reader.rewrite("period week_of", lambda r, period, week: _week(r, week, period))
    reader.rewrite("latest|last grain", _latest)
    reader.rewrite("before|after whole_year? period", lambda _, side, __, said: [said.but(period=replace(said.period, side=side.kind))])
    reader.rewrite("more period", lambda r, over, period: [period] if over.text == "over" else None)
    for by in reader.all("by") if reader.has("period", "grain", "trend") else ():
        day = reader.beside(by, 1)  # "by month, by invoice date" says which date
        if day and day.kind == "date" and (reader.has("grain", "trend") or (not reader.is_beside(day, 1, "period", "split") and day.name != "date")):
            reader.drop(by)
            reader.assumed += not reader.has("grain", "trend", "growth", "rise", "fall", "stop")
    for period in reader.all("period"):
        if period.period and period.period.ends and reader.has(*CHANGES) and not reader.all("period")[1:]:
            is_listed = any(r.kind == "grain" for r in reader.line) or reader.has("trend")
            if not is_listed:
                reader.put(period, *(period.but(period=end) for end in period.period.ends))
    _read_as_of(reader)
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
    reader.rewrite("more whole_year|all", lambda _, over, __: [] if over.text == "over" else None)
    reader.take_all("whole_year")


def _is_asked_for(reader: Reader, column: Mention) -> bool:
    return reader.has("grain") or reader.is_beside(column, -1, "by", "each", "which", "when", "and", "latest", "earliest") or reader.has("elapsed") or any(unit.name in ("day", "hour", "week") for unit in reader.all("unit"))


def _week(reader: Reader, _: Mention, day: Mention) -> list[Mention] | None:
    said = day.period
    if not said or said.grain != "day":
        return None
    first = said.first.on(2000)
    monday = first - timedelta(days=0 if said.yearless else first.weekday())
    ends = (Day.of(each)._replace(year=None if said.yearless else each.year) for each in (monday, monday + timedelta(days=6)))
    reader.doubt += 0.5 * said.yearless
    return [day.but(period=replace(said, grain="week", first=next(ends), last=next(ends)))]


def _latest(reader: Reader, word: Mention, grain: Mention) -> list[Mention] | None:
    """ "The latest month" is the file's own."""
    field = time_field(reader, grain.name)
    if field is None or grain.name == "weekday" or not reader.has("figure", "count", "howmuch"):
        return None
    if field.role == "date":
        test: Expression = During(field.expression, Period(unit=grain.name, from_latest=True))  # type: ignore[arg-type]
    elif field.periods:
        test = call("=", field.expression, max(field.periods, key=lambda c: (field.periods[c].year or 0, field.periods[c].first[1:])))
    else:
        return None
    return [word.but(kind="test", of=test, field=field, name="period")]


def _read_as_of(reader: Reader) -> None:
    """A day on which ages, staff and balances are taken. For anything else it is the last day."""
    for period in reader.all("period"):
        said, word = period.period, reader.beside(period, -1)
        is_led = word is not None and word.kind == "as_of"
        is_held = any(f.field and f.field.measure and f.field.measure.adds == "latest" for f in reader.all("figure"))
        is_a_day = said is not None and said.grain == "day" and reader.has("current") and not reader.has("date")
        if said is None or not (is_led or is_a_day or said.side == "until"):
            continue
        reader.drop(word if is_led else None)
        counts_from_today = reader.has("current") or any(TODAY in parts(each.of, Call) for each in reader.all("figure"))
        if counts_from_today and said.end and (reader.view.meaning.about("hired") or not reader.has("current")):
            reader.as_of = said.end
            reader.drop(period)
        elif is_led:
            is_running = any(f.field and f.field.measure and f.field.measure.running for f in reader.all("figure"))
            reader.doubt += 0.5 * (not is_held)
            reader.is_settled = True
            reader.put(period, period.but(period=replace(said, side="until") if is_running or not is_held else said))


def _date_for(reader: Reader, period: Mention, periods: list[Mention], used: dict[Mention, Field | None]) -> Field | None:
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
    return None if is_fiscal else time_field(reader, periods[0].period.grain if periods[0].period else "")


def _is_only_shown(reader: Reader, column: Mention) -> bool:
    is_joined = reader.is_beside(column, 1, "date") or reader.is_beside(column, -1, "date", "not", "empty")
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
        reader.put(day, day.but(kind="test", of=call("in", weekday, *day.name.split()), field=key, name="value"))
        reader.drop(named)


def read_current(reader: Reader) -> None:
    """ "Current staff" leaves out those who have left, and a "current balance" is the last one."""
    view = reader.view
    held = [f for f in reader.all("figure") if f.field and f.field.measure and f.field.measure.adds == "latest"]
    held += [f for f in reader.all("figure") if f.field and (f.field.holds("stock", "balance") or (f.name == "amount" and not f.field.stored and view.holding("stock")))]
    words = reader.all("current", "closing", "as_of", "latest", "last")
    if held and (closing := [w for w in words if w.kind != "latest" or reader.is_beside(w, 1, "figure")]):
        reader.is_settled = True
        reader.drop(*closing)
    for word in reader.all("current"):
        test = _staying(reader)
        says_a_status = any(each.field and each.field.holds("status") for each in reader.all("test"))
        if test and not says_a_status:
            reader.put(word, word.but(kind="test", of=test, name="current"))
        elif word.text not in ("now", "right now", "现在", "目前", "currently") and not says_a_status and _may_have_ended(reader, word):
            reader.lacking = msg("This table has nothing for “{period}”.", period=word.text)
            reader.ignore(word)
        elif word.text != "today" and word.text != "active":
            reader.drop(word)


def _may_have_ended(reader: Reader, word: Mention) -> bool:
    """Whether some rows may not be current, though which is not plain."""
    view = reader.view
    has_flags = any(field.yes for field in view.having("label")) and word.text in ("active", "在职", "在岗", "在册")
    return not reader.is_beside(word, 1, "figure") and (has_flags or bool(view.meaning.statuses) or any(f.has_gaps for f in view.having("date")))


def _staying(reader: Reader) -> Expression | None:
    view, day = reader.view, reader.as_of
    hired = next((f for f in view.having("date") if f.holds("hired")), None)
    left = next((f for f in view.having("date") if f.holds("departed")), None)
    left = left or (view.field(view.meaning.date("end")) if hired else None)
    if hired and left:
        if day is None and (not left.ends or str(left.ends[1])[:10] <= reader.setting.today.isoformat()):
            return call("empty", left.expression)
        when: date | Call = day or TODAY
        return all_of(call("<=", hired.expression, when), call("not", call("<=", left.expression, when)))
    for field in view.having("label") if day is None else ():
        if field.distinct < 12 and (gone := [v for v in field.values if "resigned" in senses_of(str(v))]):
            return call("not", call("in", Column(field.name), *gone))
    return call("<=", hired.expression, day) if hired and day and not view.meaning.statuses and not view.having("date")[2:] else None
