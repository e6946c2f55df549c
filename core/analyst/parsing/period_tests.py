"""A period as a test of the rows: by dates, by labels such as "May", or by a fiscal year."""

from calendar import monthrange
from dataclasses import replace
from datetime import date, timedelta
from typing import cast

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.periods import grain_of, months_in, time_field
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import ANY_DAY, Field
from core.language.period import Day, add_months
from core.language.periods import PeriodMention, find_periods
from schemas.expression import During, Expression, Grain, Period, Value
from schemas.message import msg
from schemas.trees import all_of, call, parts

EVERY_YEAR = 0
LEAP_YEAR = 2000
GRAINS = ("year", "quarter", "month", "week", "day")


def period_test(reader: Reader, said: PeriodMention, field: Field | None) -> Expression | None:
    """None where the table's title is that period. Raises `UnreadableError`."""
    if said.swapped and (said.swapped.first, said.swapped.last) != (said.first, said.last):
        said = reader.choose((said, said.swapped))
    if field and field.role == "date":
        return During(field.expression, _period(reader, said, field))
    tests: list[Expression | None] = []
    if said.grain == "day" and said.side == "in" and (days := _day_numbers(reader)):
        month = replace(
            said, grain="month", first=said.first._replace(day=1), last=_month_end(said)
        )
        return all_of(period_test(reader, month, field), call("=", days.expression, said.first.day))
    years = [f for f in reader.view.timelines if grain_of(f) == "year"]
    if field and field.periods and grain_of(field) != "year" and said.grain != "year":
        tests.append(_cells_in(reader, said, field))
    elif (
        said.grain != "year" and said.months != tuple(range(1, 13)) and not _is_titled(reader, said)
    ):
        raise _absent(reader, said)
    if field and any(period.year for period in field.periods.values()):
        return tests[0] if tests else _cells_in(reader, said, field)
    if years and (said.year or said.grain == "year" or len(years[0].periods) > 1):
        year = said.year or _year(reader, sorted(p.year or 0 for p in years[0].periods.values()))
        whole = replace(said, first=Day(year, 1, 1), last=Day(year, 12, 31), side="in")
        tests.append(
            _cells_in(reader, said if said.grain == "year" else whole, years[0]) if year else None
        )
    elif not said.yearless and (titled := {p.year for p in _title_periods(reader) if p.year}) != {
        said.year
    }:
        if titled or not tests:
            raise _absent(reader, said)
        reader.doubt += 0.5 * said.relative
    return all_of(*tests)


def _day_numbers(reader: Reader) -> Field | None:
    """Where the month and the day have a column each."""
    days = (f for f in reader.view.holding("day") if f.kind == "integer" and f.ends)
    return next((field for field in days if field.ends and field.ends[1] <= 31), None)


def _month_end(said: PeriodMention) -> Day:
    return said.first._replace(day=monthrange(said.first.year or LEAP_YEAR, said.first.month)[1])


def _title_periods(reader: Reader) -> list[PeriodMention]:
    return find_periods(reader.view.title.replace("_", " "), ANY_DAY)


def _is_titled(reader: Reader, said: PeriodMention) -> bool:
    return bool(said.months) and any(
        period.months == said.months for period in _title_periods(reader)
    )


def _absent(reader: Reader, said: PeriodMention) -> UnreadableError:
    reader.lacking = msg("This table has nothing for “{period}”.", period=said.text)
    return UnreadableError()


def _cells_in(reader: Reader, said: PeriodMention, field: Field) -> Expression:
    """The cells that lie within what was said. None may lie partly in it."""
    years = sorted({period.first.year or 0 for period in field.periods.values()})
    if years != [0] and said.yearless:
        touched = {
            p.first.year or 0 for p in field.periods.values() if _touches(said, p.first.month)
        }
        years = [year] if (year := _year(reader, sorted(touched) or years)) else years
    inside = []
    for cell, period in field.periods.items():
        base = period.first.year or said.first.year or LEAP_YEAR
        first, last = period.first.on(base), period.last.on(base)
        start, end = said.dates(base if base in years else years[-1] or base)
        if (start or date.min) <= first and last <= (end or date.max):
            inside.append(cell)
        elif (start or date.min) <= last and first <= (end or date.max):
            raise _absent(reader, said)
    if not inside:
        raise _absent(reader, said)
    return call("in", field.expression, *inside)


def _touches(said: PeriodMention, month: int) -> bool:
    first, last = said.first.month, said.last.month
    return said.side != "in" or (first <= month <= last if first <= last else month >= first)


def _year(reader: Reader, years: list[int]) -> int:
    """Of a month that is named alone: the one last spoken of, or else each in turn."""
    if reader.year is None and len(years) > 1:
        spoken = [
            p.period.start.year if p.period.start else p.period.year
            for p in parts(reader.setting.last_plan, During)
        ]
        cells = [each.value for each in parts(reader.setting.last_plan, Value)]
        spoken += [
            f.periods[c].year for f in reader.view.timelines for c in cells if c in f.periods
        ]
        known = [year for year in spoken if year and year in years][:1]
        options = [*known, *(y for y in years[:-3:-1] if y not in known), EVERY_YEAR]
        reader.year = reader.choose(options, sure=1 if known else None)
    return years[0] if reader.year is None else reader.year


def _period(reader: Reader, said: PeriodMention, field: Field) -> Period:
    count = said.from_today
    if (
        count
        and said.side == "in"
        and count.unit in GRAINS
        and (count.way != "part" or said.months)
    ):
        if count.way == "rolling" and said.start and said.end:
            today = reader.setting.today
            period = Period(unit="day", steps=((said.start - today).days, (said.end - today).days))
        else:
            steps, months = (count.offset, count.offset), said.months * (count.way == "part")
            period = Period(
                None,
                months,
                unit=cast("Grain", count.unit),
                steps=steps,
                until_today=count.way == "so_far",
            )
        last = field.ends[1] if field.ends else date.max
        is_beyond = bool(said.start) and (said.start or date.min).isoformat() > str(last)[:10]
        if is_beyond and count.offset <= 0 and not reader.choose((True, False), sure=1):
            steps = (0, 0) if count.way == "whole" and count.offset == -1 else period.steps
            return replace(
                period,
                from_latest=True,
                until_today=False,
                steps=reader.choose(list(dict.fromkeys((steps, period.steps)))),
            )
        return period
    year = said.year
    if said.yearless:
        years = sorted(
            {y for y, m in months_in(field) if _touches(said, m)}
            or {y for y, _ in months_in(field)}
        )
        year = EVERY_YEAR if field.holds("birth") else _year(reader, years or [LEAP_YEAR])
    months = said.months
    if year == EVERY_YEAR and not months:
        raise UnreadableError
    if year == EVERY_YEAR or (
        said.side == "in" and months and year and months == tuple(sorted(months))
    ):
        return Period(year or None, () if len(months) == 12 else months)
    start, end = said.dates(year or LEAP_YEAR)
    return Period(start=start, end=end)


def fiscal_test(reader: Reader, said: PeriodMention) -> Mention:
    """`said` is the calendar year in which the fiscal one ends."""
    known, year = reader.view.meaning.fiscal_year, said.year or 0
    labels = reader.view.field(known.column)
    digits = "".join(filter(str.isdigit, said.text))
    cells = (
        [
            c
            for c in labels.values
            if "".join(filter(str.isdigit, str(c))) in (digits, digits[-2:], f"20{digits}")
        ]
        if labels
        else []
    )
    if labels and cells:
        return Mention("test", call("in", labels.expression, *cells), labels, "period", period=said)
    field = time_field(reader)
    months = (
        months_in(field)
        if field and field.role == "date"
        else sorted((p.year or 0, p.first.month) for p in (field.periods.values() if field else ()))
    )
    if field is None or not months or (field.role != "date" and grain_of(field) == "year"):
        return Mention("test", period_test(reader, said, field), field, "period", period=said)
    is_plain = (
        len(digits) <= 4 and said.text[-3] not in "-/" and (months[0][1], months[-1][1]) == (1, 12)
    )
    is_known = known.basis != "guessed" or known.first_month != 1 or is_plain
    usual = [known.first_month] * is_known + [
        month for month in (4, 7, 1, 10) if month != known.first_month or not is_known
    ]
    month = reader.choose(usual[:3], sure=1 if is_known else None)
    reader.corrections.append(known.model_copy(update={"first_month": month, "basis": "confirmed"}))
    start = date(year - (month > 1), month, 1)
    days = replace(
        said,
        grain="range",
        first=Day.of(start),
        last=Day.of(add_months(start, 12) - timedelta(days=1)),
    )
    return Mention("test", period_test(reader, days, field), field, "period", period=days)
