"""New, repeat and lapsed customers."""

from core.analyst.jobs.taking import (
    GROUPING,
    is_a_cell,
    last_date,
    period_of,
    stored,
    take_day,
    take_every,
    take_labels,
    take_period,
    take_where,
)
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader, UnreadableError
from core.jobs.customers.loyalty import LOYALTY
from core.jobs.customers.parameters import Kind, Loyalty, filled_in
from core.jobs.periods import DAY, covered, days_of
from core.jobs.roles import named_by
from core.language.period import add_months
from schemas.expression import Period
from schemas.plan import Plan

KINDS: dict[str, Kind] = {
    "new_ones": "new",
    "repeat_ones": "repeat",
    "returning": "returning",
    "retained": "returning",
    "once_only": "once",
    "lapsed": "lapsed",
}
NEGATIONS = ("not", "never")
BUYERS = ("customer", "person", "company", "buyer", "supplier", "student")


def recognise(reader: Reader) -> Plan | None:
    if not reader.has(*KINDS, "buying") or is_a_cell(reader, reader.all(*KINDS)):
        return None
    is_said = reader.has("buying", "who") or any(
        m.field and m.field.holds(*BUYERS) for m in reader.all("label")
    )
    if not is_said and not reader.has("rate", "share"):
        return None  # "which numbers appear more than once" is not about customers
    asked = filled_in(
        reader.setting.catalog,
        reader.view.name,
        _take_who(reader, BUYERS, is_needed=not reader.has(*KINDS)),
    )
    if asked is None:
        return None
    asked = _take_kind(reader, asked.but(as_of=take_day(reader)))
    is_counted = reader.has("count") or (reader.is_chinese and reader.has("howmuch"))
    figure = next((each for each in reader.all("figure") if stored(each)), None)
    reader.take_all("buying", "same_year", "count", "who", "again", "also", "makes_up")
    every = take_every(reader) if asked.kind == "new" else None
    give = "count" if is_counted or every or reader.has(*GROUPING) else "list"
    if reader.take_all("share", "rate", "among"):
        give = "share"
    elif figure and not is_counted and not reader.has("which", "list"):
        give = "amount"
    if figure and (give == "amount" or (give == "list" and not reader.has("by", "and"))):
        reader.drop(figure)
        asked = asked.but(amount=stored(figure))
    by = take_labels(reader)
    who = reader.view.field(asked.who)
    fields = filter(None, map(reader.view.field, by))
    reader.doubt += (
        0.5
        * any(not (who and reader.view.follows(each, who)) for each in fields)
        * (asked.kind != "repeat")
    )
    return LOYALTY.plan(asked.but(give=give, by=by, every=every, where=take_where(reader)))


def _take_who(reader: Reader, concepts: tuple[str, ...], is_needed: bool) -> str | None:
    labels = [m for m in reader.all("label") if stored(m) and m.field and m.field.holds(*concepts)]
    reader.drop(*(each for each in labels if each.field is labels[0].field))
    if labels or (is_needed and not reader.has("who")):
        return stored(labels[0]) if labels else None
    return named_by(reader.view.meaning, *concepts[:2])


def _take_kind(reader: Reader, asked: Loyalty) -> Loyalty:
    words, denial = reader.all(*KINDS), reader.first(*NEGATIONS)
    periods = reader.all("period")
    if denial and not (reader.has("buying") and (periods or reader.has("number"))):
        raise UnreadableError
    if len(periods) == 2:
        return _between_periods(reader, asked, denial, periods)
    kinds: set[Kind] = {KINDS[each.kind] for each in words}
    if "repeat" in kinds:
        kinds.discard("returning")  # 两单及以上的回头客
    if denial:
        kinds.difference_update(("repeat", "returning"))  # "have not ordered again"
        kinds.add("lapsed")
    if not kinds:
        raise UnreadableError
    reader.drop(denial, *words, *reader.all("versus") * (len(kinds) > 1))
    kind: Kind = kinds.pop() if len(kinds) == 1 else "all"
    if kind == "lapsed" and (days := _take_quiet_days(reader, asked)):
        return asked.but(kind=kind, quiet_days=days)
    period = take_period(reader)
    held = covered(reader.view.table, [asked.date])
    if denial and period and held and days_of(period, held, reader.setting.today)[1] < held[1]:
        raise UnreadableError  # those who came later did not order then either
    if kind == "returning" and words and words[0].kind == "returning":
        kind = reader.choose(("returning", "repeat")) if period else "repeat"
    reader.doubt += 0.5 * (
        period is None and kind in ("new", "lapsed", "returning", "all") and not reader.has("grain")
    )
    if kind in ("lapsed", "returning") and period and not denial:
        start, end = days_of(period, (last_date(reader),) * 2, reader.setting.today)
        months = round((end - start).days / 30.4)
        before = Period(start=add_months(start, -months), end=start - DAY)
        asked = asked.but(earlier=reader.choose((None, before)) if months else None)
    return asked.but(kind=kind, period=period)


def _between_periods(
    reader: Reader, asked: Loyalty, denial: Mention | None, periods: list[Mention]
) -> Loyalty:
    """ "Bought in 2025 but not in 2026", or in both."""
    first, second = periods
    held = (last_date(reader),) * 2
    one, other = (period_of(reader, each) for each in periods)
    is_forward = days_of(one, held, reader.setting.today) < days_of(
        other, held, reader.setting.today
    )
    kind: Kind = "returning"
    if denial:
        is_first_denied = denial.span < first.span or (
            reader.is_chinese
            and denial.span < second.span
            and not reader.between(first, denial) & {"buying", "have", "stop"}
        )
        kind = "new" if is_first_denied == is_forward else "lapsed"
    elif reader.has("lapsed"):
        kind = "lapsed"
    elif not reader.has(
        "both", "returning", "retained", "repeat_ones", "also", "buying"
    ) or reader.has("versus", "or", "new_ones", "split"):
        raise UnreadableError
    elif not reader.has("both", "returning", "retained", "repeat_ones", "also"):
        reader.doubt += 0.5 * reader.has("count", "howmuch")
    reader.drop(
        denial, *periods, *reader.all("both", "returning", "retained", "repeat_ones", "lapsed")
    )
    earlier, later = (one, other) if is_forward else (other, one)
    return asked.but(kind=kind, earlier=earlier, period=later)


def _take_quiet_days(reader: Reader, asked: Loyalty) -> int | None:
    """ "In the last 90 days", "for over 6 months"."""
    day, count, unit = asked.as_of or last_date(reader), 0, ""
    period = reader.first("period")
    back = period.period.from_today if period and period.period else None
    if back and back.way == "rolling":
        count, unit = -back.offset, back.unit
        reader.drop(period)
    for number in [] if count else reader.all("number")[:1]:
        word = reader.beside(number, 1)
        if number.number and word and word.kind in ("unit", "grain") and number.number.value < 1000:
            count, unit = int(number.number.value), word.name
            reader.drop(number, word, *reader.all("more", "ormore", "atleast", "last", "latest"))
    months = {"month": 1, "quarter": 3, "year": 12}.get(unit, 0) * count
    if count and not months and unit not in ("day", "week"):
        raise UnreadableError
    return (day - add_months(day, -months)).days if months else count * (7 if unit == "week" else 1)
