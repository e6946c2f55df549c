"""Periods as tests and as keys, wherever a table keeps its time: in dates, labels or headings."""

from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import cast

import pyarrow.compute as pc

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader, UnreadableError
from core.analyst.tables.fields import ANY_DAY, Field
from core.language.period import Day, add_months
from core.language.periods import PeriodMention, find_periods
from core.meaning.vocabulary import senses_of
from schemas.expression import During, Expression, Function, Period, Value
from schemas.meaning import Calendar
from schemas.message import msg
from schemas.trees import all_of, call, parts

EVERY_YEAR = 0
LEAP_YEAR = 2000
ENDED = {"won", "lost", "closed", "resolved", "completed", "delivered", "settled", "returned", "resigned"}
GRAINS = ("year", "quarter", "month", "week", "day")


def time_field(reader: Reader, grain: str = "") -> Field | None:
    """What a period goes by where no date is named. A guessed default has its rivals."""
    view = reader.view
    figures = [each.of for each in reader.all("figure")]
    series = [s for s in view.series if s.cell.expression in figures] or view.series * (not figures or not view.having("date"))
    if series or any(view.series_of(each.field and each.field.expression) for each in reader.all("test")):
        return (series or view.series)[0].heading
    timelines = sorted(view.timelines, key=lambda f: (_grain(f) != grain, _grain(f) == "year"))
    default = view.field(view.meaning.calendar.default)
    is_aside = default and (default.holds("hired") or _role(reader, default) in ("paid", "other", "end", "due"))
    if timelines and (not default or (is_aside and _grain(timelines[0]) != "year")):
        return timelines[0]
    if default is None:
        theirs = [f for f in view.looked_up if f.role == "date" and f.name == reader.setting.catalog.meaning(f.table.name).calendar.default]
        dates = [*(f for f in theirs if not f.holds("hired")), *view.having("date")]
        return reader.choose(dates, sure=len(dates) - len(view.having("date"))) if dates else None
    reader.doubt += 0.5 * bool(default.holds("hired") and figures)  # no salary is "in March"
    others = [field for field in view.having("date") if field is not default and not field.holds("birth")]
    if view.meaning.calendar.basis != "guessed" or not others:
        return default
    rivals = [field for field in others if _is_rival(reader, field, default)]
    reader.assumed += 1
    chosen = reader.choose([default, *rivals, *(f for f in others if f not in rivals)], 1 + len(rivals))
    if not _has_ended(reader):
        reader.corrections.append(Calendar(default=chosen.name, basis="confirmed"))
    return chosen


def _role(reader: Reader, field: Field) -> str:
    return next((each.role for each in reader.view.meaning.dates if each.column == field.name), "other")


def _is_rival(reader: Reader, field: Field, default: Field) -> bool:
    role, usual = _role(reader, field), _role(reader, default)
    if (role == "end" and _has_ended(reader)) or _is_named_for(reader, field, default):
        return True
    if _is_named_for(reader, default, field):
        return False
    return role in ("booked", "paid") or (role in ("start", "other") and not field.has_gaps and usual == "booked") or usual in ("other", "end", "due", "paid")


def _is_named_for(reader: Reader, field: Field, other: Field) -> bool:
    """ "Invoices in March" go by the Invoice date."""
    said = (each.text.lower()[:4] for each in reader.all("rows", "figure"))
    return any(word in field.name.lower() and word not in other.name.lower() for word in said)


def _has_ended(reader: Reader) -> bool:
    cells = (cell.value for test in reader.all("test") for cell in parts(test.of, Value))
    return any(ENDED & senses_of(word) for cell in cells for word in (str(cell), *str(cell).split()))


def _grain(timeline: Field) -> str:
    return next((period.grain for period in timeline.periods.values()), "")


def time_key(reader: Reader, grain: str, field: Field | None = None) -> Expression:
    """A grain of "" is the one that suits the dates."""
    named = [f for f in reader.view.having("label") if f.holds(grain) and (f.periods or f.distinct < 60)]
    if not field and named and not (grain == "year" and reader.view.having("date") and len(named[0].header.words) > 2):
        return named[0].expression
    field = field or time_field(reader, grain)
    if field is None:
        reader.lacking = msg("This table has no dates to go by.")
        raise UnreadableError
    if field.role == "date":
        months = len(months_in(field))
        natural = "day" if months < 3 else "month" if months <= 60 else "year"
        return call(cast("Function", grain or natural), field.expression)
    if grain in ("", _grain(field)) or field.holds(grain):
        return field.expression
    size = {"quarter": 3, "year": 12}.get(grain)
    if size is None or _grain(field) not in ("month", "quarter"):
        raise UnreadableError
    cells: dict[str, list[object]] = {}
    for cell, period in field.periods.items():
        quarter = f"Q{(period.first.month + 2) // 3}" * (size == 3)
        cells.setdefault(f"{period.year or ''} {quarter}".strip(), []).append(cell)
    branches = [part for name, held in cells.items() for part in (call("in", field.expression, *held), name)]  # type: ignore[arg-type]
    return call("if", *branches, None)  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def months_in(field: Field) -> list[tuple[int, int]]:
    """Each year and month that a date column has rows in, in order."""
    days = pc.unique(field.cells).drop_null()
    codes = pc.unique(pc.add(pc.multiply(pc.year(days), 100), pc.month(days)))
    return [divmod(code, 100) for code in sorted(codes.to_pylist())]


def period_test(reader: Reader, said: PeriodMention, field: Field | None) -> Expression | None:
    """None where the table's title is that period. Raises `UnreadableError`."""
    if said.swapped and (said.swapped.first, said.swapped.last) != (said.first, said.last):
        said = reader.choose((said, said.swapped))
    if field and field.role == "date":
        return During(field.expression, _period(reader, said, field))
    tests: list[Expression | None] = []
    years = [f for f in reader.view.timelines if _grain(f) == "year"]
    if field and field.periods and _grain(field) != "year" and said.grain != "year":
        tests.append(_cells_in(reader, said, field))
    elif said.grain != "year" and said.months != tuple(range(1, 13)) and not _is_titled(reader, said):
        raise _absent(reader, said)
    if field and any(period.year for period in field.periods.values()):
        return tests[0] if tests else _cells_in(reader, said, field)
    if years and (said.year or said.grain == "year" or len(years[0].periods) > 1):
        year = said.year or _year(reader, sorted(p.year or 0 for p in years[0].periods.values()))
        whole = replace(said, first=Day(year, 1, 1), last=Day(year, 12, 31), side="in")
        tests.append(_cells_in(reader, said if said.grain == "year" else whole, years[0]) if year else None)
    elif not said.yearless and (titled := {p.year for p in _title_periods(reader) if p.year}) != {said.year}:
        if titled or not tests:
            raise _absent(reader, said)
        reader.doubt += 0.5 * said.relative
    return all_of(*tests)


def _title_periods(reader: Reader) -> list[PeriodMention]:
    return find_periods(reader.view.title.replace("_", " "), ANY_DAY)


def _is_titled(reader: Reader, said: PeriodMention) -> bool:
    return bool(said.months) and any(period.months == said.months for period in _title_periods(reader))


def _absent(reader: Reader, said: PeriodMention) -> UnreadableError:
    reader.lacking = msg("This table has nothing for “{period}”.", period=said.text)
    return UnreadableError()


def _cells_in(reader: Reader, said: PeriodMention, field: Field) -> Expression:
    """The cells that lie within what was said. None may lie partly in it."""
    years = sorted({period.first.year or 0 for period in field.periods.values()})
    if years != [0] and said.yearless:
        touched = {p.first.year or 0 for p in field.periods.values() if _touches(said, p.first.month)}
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
        spoken = [p.period.year or (p.period.start and p.period.start.year) for p in parts(reader.setting.last_plan, During)]
        known = [year for year in spoken if year in years][:1]
        options = [*known, *(y for y in years[:-3:-1] if y not in known), EVERY_YEAR]
        reader.year = reader.choose(options, sure=1 if known else None)
    return years[0] if reader.year is None else reader.year


def _period(reader: Reader, said: PeriodMention, field: Field) -> Period:
    count = said.from_today
    if count and said.side == "in" and count.unit in GRAINS and (count.way != "part" or said.months):
        if count.way == "rolling" and said.start and said.end:
            today = reader.setting.today
            period = Period(unit="day", steps=((said.start - today).days, (said.end - today).days))
        else:
            steps, months = (count.offset, count.offset), said.months * (count.way == "part")
            period = Period(None, months, unit=count.unit, steps=steps, until_today=count.way == "so_far")  # type: ignore[arg-type]
        last = field.ends[1] if field.ends else date.max
        is_beyond = bool(said.start) and (said.start or date.min).isoformat() > str(last)[:10]
        if is_beyond and count.offset <= 0 and not reader.choose((True, False), sure=1):
            steps = (0, 0) if count.way == "whole" and count.offset == -1 else period.steps
            return replace(period, from_latest=True, until_today=False, steps=reader.choose(list(dict.fromkeys((steps, period.steps)))))
        return period
    year = said.year
    if said.yearless:
        years = sorted({y for y, m in months_in(field) if _touches(said, m)} or {y for y, _ in months_in(field)})
        year = EVERY_YEAR if field.holds("birth") else _year(reader, years or [LEAP_YEAR])
    months = said.months
    if year == EVERY_YEAR and not months:
        raise UnreadableError
    if year == EVERY_YEAR or (said.side == "in" and months and year and months == tuple(sorted(months))):
        return Period(year or None, () if len(months) == 12 else months)
    start, end = said.dates(year or LEAP_YEAR)
    return Period(start=start, end=end)


def fiscal_test(reader: Reader, said: PeriodMention) -> Mention:
    """`said` is the calendar year in which the fiscal one ends."""
    known, year = reader.view.meaning.fiscal_year, said.year or 0
    labels = reader.view.field(known.column)
    digits = "".join(filter(str.isdigit, said.text))
    cells = [c for c in labels.values if "".join(filter(str.isdigit, str(c))) in (digits, digits[-2:], f"20{digits}")] if labels else []
    if labels and cells:
        return Mention("test", call("in", labels.expression, *cells), labels, "period", period=said)
    field = time_field(reader)
    months = months_in(field) if field and field.role == "date" else sorted((p.year or 0, p.first.month) for p in (field.periods.values() if field else ()))
    if field is None or not months or (field.role != "date" and _grain(field) == "year"):
        return Mention("test", period_test(reader, said, field), field, "period", period=said)
    is_plain = len(digits) <= 4 and said.text[-3] not in "-/" and (months[0][1], months[-1][1]) == (1, 12)
    is_known = known.basis != "guessed" or known.first_month != 1 or is_plain
    usual = [known.first_month] * is_known + [month for month in (4, 7, 1, 10) if month != known.first_month or not is_known]
    month = reader.choose(usual[:3], sure=1 if is_known else None)
    reader.corrections.append(known.model_copy(update={"first_month": month, "basis": "confirmed"}))
    start = date(year - (month > 1), month, 1)
    days = replace(said, grain="range", first=Day.of(start), last=Day.of(add_months(start, 12) - timedelta(days=1)))
    return Mention("test", period_test(reader, days, field), field, "period", period=days)
