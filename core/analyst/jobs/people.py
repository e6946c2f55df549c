"""Headcount on a date, and joiners, leavers and attrition in a period."""

from itertools import pairwise

from core.analyst.jobs.taking import (
    last_asked,
    stored,
    take_day,
    take_every,
    take_labels,
    take_period,
    take_rank,
    take_where,
)
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader, UnreadableError
from core.jobs.people.job import HEADCOUNT
from core.jobs.people.parameters import REPORT, Base, Headcount, Measure
from core.jobs.people.roll import Roll
from schemas.expression import Period
from schemas.plan import Plan
from schemas.trees import all_of

MEASURES: dict[str, Measure] = {
    "staffing": "headcount",
    "opening_staff": "opening",
    "joiners": "joiners",
    "leavers": "leavers",
    "net_change": "change",
    "attrition": "attrition",
}
BASES: dict[str, Base] = {
    "average_staff": "average",
    "opening_staff": "opening",
    "staffing": "closing",
}
PEOPLE = ("person", "employee", "name", "headcount")
MERE_STATES = ("在职", "在岗", "在册", "employed")  # these ask for no figure by themselves


def recognise(reader: Reader) -> Plan | None:
    roll = Roll.of(reader.setting.catalog, reader.view.name)
    if not (roll and reader.has(*MEASURES, "staff", "staff_report", "current")):
        return None
    if reader.all("number")[2:]:
        return None  # a list of numbers is bands
    has_gaps = any(f.has_gaps and not f.holds("birth") for f in reader.view.having("date"))
    reader.doubt += 0.5 * (not roll.left and has_gaps)  # one of them may be the day of leaving
    asked = Headcount(table=reader.view.name, hired=roll.hired, left=roll.left)
    asked = asked.but(base=_take_definition(reader))
    is_of_years = any(not stored(each) for each in reader.all("figure"))
    asked = _averages(reader, asked) if is_of_years else _movement(reader, asked, roll)
    return HEADCOUNT.plan(asked.but(where=all_of(asked.where, take_where(reader))))


def _movement(reader: Reader, asked: Headcount, roll: Roll) -> Headcount:
    words, is_report = reader.all(*MEASURES), bool(reader.take("staff_report"))
    if not _are_listed(reader, words):
        raise UnreadableError  # "current staff who joined in 2024" are one figure, and not two
    figures = REPORT if is_report else tuple(dict.fromkeys(MEASURES[each.kind] for each in words))
    people = [m for m in reader.all("label", "rows") if m.name in PEOPLE] + reader.all("staff")
    is_counted, before = reader.has("count", "howmuch"), last_asked(reader, HEADCOUNT)
    asks_who = reader.has("who", "list", "export")
    asks_who |= any(reader.is_beside(each, -1, "which") for each in people)
    is_named = any(each.text.lower() not in MERE_STATES for each in words)
    is_of_a_day = figures in ((), ("headcount",))
    reader.drop(*words, *people, *reader.all("count", "versus", "who", *["current"] * is_of_a_day))
    is_at_ends = reader.has("as_of", "closing", "month_end", "year_end")
    asked = _take_time(reader, asked.but(figures=figures or ("headcount",)), before)
    if not (figures or (is_counted and (asked.as_of or (asked.every and is_at_ends)))):
        raise UnreadableError
    if not (asked.as_of or asked.period or asked.every or is_report):
        if {*figures} <= {"joiners", "leavers"} or (is_of_a_day and not is_named):
            raise UnreadableError  # of all time, it is an everyday question
        reader.doubt += 0.5 * (not is_of_a_day)
    if asked.every and not (asked.period or is_of_a_day or "attrition" in figures) and roll.days:
        asked = asked.but(period=Period(start=roll.days[0]))
    top, lowest = take_rank(reader)
    by = take_labels(reader) or (before.by if before else ())
    is_grouped = bool(by or asked.every)
    reader.take_all(*("rate", "share") * ("attrition" in figures))
    reader.take_all(*("split", "by") * bool(is_grouped or figures[1:]))
    is_listing = asks_who and not (
        is_counted or is_grouped or figures[1:] or "attrition" in figures
    )
    if (top and not is_grouped) or (is_of_a_day and not (is_counted or is_named or is_listing)):
        raise UnreadableError
    where = before.where if before and not reader.has("test") else None
    return asked.but(by=by, top=top, lowest=lowest, listing=is_listing, where=where)


def _are_listed(reader: Reader, words: list[Mention]) -> bool:
    return (reader.is_chinese and reader.has("split")) or all(
        a.kind == b.kind or reader.between(a, b) & {"and", "stop", "versus"}
        for a, b in pairwise(words)
    )


def _take_time(reader: Reader, asked: Headcount, before: Headcount | None) -> Headcount:
    is_of_a_day, every = asked.figures == ("headcount",), take_every(reader)
    if end := reader.take("month_end", "year_end"):
        years = [m for m in reader.all("period") if m.period and m.period.grain == "year"]
        every = every or ("month" if end.kind == "month_end" else None if years else "year")
    day = take_day(reader) if not every and (is_of_a_day or reader.all("period")[1:]) else None
    period = None if day and is_of_a_day else take_period(reader)
    reader.take_all(*("as_of", "closing") * bool(every or period))
    if before and not (day or period):
        day, period, every = before.as_of, before.period, every or before.every
        reader.doubt += 0.5 * (not period and not is_of_a_day)
    return asked.but(as_of=day, period=period, every=every)


def _averages(reader: Reader, asked: Headcount) -> Headcount:
    """Average age or service on a stated day. With no day, it is an everyday question."""
    fields = {each.field for each in reader.take_all("figure")}
    figures = [
        m for m in ("age", "tenure") if any(f and f.holds(m) and not f.stored for f in fields)
    ]
    day = take_day(reader)
    if not (day and reader.take_all("mean") and len(figures) == len(fields)):
        raise UnreadableError
    reader.drop(*(m for m in reader.all("label", "rows") if m.name in PEOPLE))
    reader.drop(*(m for m in reader.all("unit", "grain") if m.name == "year"))
    reader.take_all("current", "staff", "staffing", "count", "completed_years")
    top, lowest = take_rank(reader)
    asked = asked.but(as_of=day, figures=figures, top=top, lowest=lowest, by=take_labels(reader))
    reader.take_all("by")
    return asked.but(born=reader.view.meaning.date("birth"))


def _take_definition(reader: Reader) -> Base:
    """ "Attrition (leavers divided by average headcount)" asks for one figure."""
    below = reader.first(*BASES)
    is_defined = reader.has("leavers") and below and reader.has("over", "share", "among")
    if not (below and (is_defined or (reader.has("attrition") and below.kind == "average_staff"))):
        return "average"
    leavers = reader.first("leavers")
    if leavers and not reader.has("attrition"):
        reader.put(leavers, leavers.but(kind="attrition"))
    reader.drop(below, *reader.all("leavers", "over", "share", "among", "equal", "same_year"))
    return BASES[below.kind]
