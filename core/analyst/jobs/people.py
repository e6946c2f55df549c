"""Headcount on a date, and joiners, leavers and attrition in a period."""

from itertools import pairwise

from core.analyst.jobs.taking import (
    stored,
    take_day,
    take_every,
    take_labels,
    take_period,
    take_rank,
    take_where,
)
from core.analyst.parsing.reader import Reader
from core.jobs.people.job import HEADCOUNT
from core.jobs.people.parameters import REPORT, Base, Headcount, Measure
from core.jobs.people.roll import Roll
from schemas.expression import Period
from schemas.plan import Plan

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


def recognise(reader: Reader) -> Plan | None:
    roll = Roll.of(reader.setting.catalog, reader.view.name)
    if not (roll and reader.has(*MEASURES, "staff", "staff_report")):
        return None
    has_gaps = any(
        field.has_gaps and not field.holds("birth") for field in reader.view.having("date")
    )
    reader.doubt += 0.5 * (not roll.left and has_gaps)  # one of them may be the day of leaving
    base = _take_definition(reader)
    if reader.all("number")[2:]:
        return None  # a list of numbers is bands
    if any(not stored(each) for each in reader.all("figure")):
        return _averages(reader, roll)
    words, is_report = reader.all(*MEASURES), bool(reader.take("staff_report"))
    figures = [*dict.fromkeys(MEASURES[each.kind] for each in words)]
    pairs = pairwise(words)
    if any(
        a.kind != b.kind and reader.between(a, b).isdisjoint({"and", "stop", "versus"})
        for a, b in pairs
    ) and not (reader.has("split") and reader.is_chinese):
        return None  # "current staff who joined in 2024" are one figure, and not two
    people = [m for m in reader.all("label", "rows") if m.name in PEOPLE] + reader.all("staff")
    is_counted = reader.has("count", "howmuch")
    asks_who = reader.has("who", "list", "export") or any(
        reader.is_beside(m, -1, "which") for m in people
    )
    is_named = any(each.text.lower() not in ("在职", "在岗", "在册", "employed") for each in words)
    reader.take_all("current") if figures == ["headcount"] else None
    reader.drop(*words, *people, *reader.all("count", "versus", "who"))
    every = take_every(reader)
    if end := reader.take("month_end", "year_end"):
        is_one = end.kind == "year_end" and any(
            m.period and m.period.grain == "year" for m in reader.all("period")
        )
        every = every or (None if is_one else "month" if end.kind == "month_end" else "year")
        reader.line.append(end.but(kind="closing"))
    is_of_a_day = not is_report and figures in ([], ["headcount"])
    day = take_day(reader) if not every and (is_of_a_day or reader.all("period")[1:]) else None
    period = None if day and is_of_a_day else take_period(reader)
    if (
        not figures
        and not is_report
        and not (is_counted and (day or (every and reader.has("as_of", "closing"))))
    ):
        return None
    reader.take_all("as_of", "closing", "whole_year") if every or period else None
    if is_of_a_day:
        reader.take_all("current")
    if not (day or period or every):
        is_general = {*figures} <= {"joiners", "leavers"} or (is_of_a_day and not is_named)
        if is_general and not is_report:
            return None
        reader.doubt += 0.5 * (not is_of_a_day and not is_report)
    if every and not period and "attrition" not in figures and not is_of_a_day and every != "year":
        period = roll.days and Period(start=roll.days[0])
    top, lowest = take_rank(reader)
    by = take_labels(reader)
    reader.take_all("rate", "share") if "attrition" in figures else None
    reader.take_all("split", "by") if by or every or figures[1:] else None
    is_listing = (
        asks_who
        and not is_counted
        and not (by or every or figures[1:])
        and figures[:1] != ["attrition"]
    )
    if (top and not (by or every)) or (is_of_a_day and not (is_counted or is_named or is_listing)):
        return None
    asked = Headcount(
        table=reader.view.name,
        hired=roll.hired,
        left=roll.left,
        figures=REPORT if is_report else tuple(figures) or ("headcount",),
        as_of=day,
        period=period,
        every=every,
        by=by,
        top=top,
        lowest=lowest,
        base=base,
        listing=is_listing,
        where=take_where(reader),
    )
    return HEADCOUNT.plan(asked)


def _averages(reader: Reader, roll: Roll) -> Plan | None:
    """Average age or service on a stated day. With no day, it is an everyday question."""
    fields = [each.field for each in reader.take_all("figure")]
    figures: list[Measure] = [
        m for m in ("age", "tenure") if any(f and f.holds(m) and not f.stored for f in fields)
    ]
    day = take_day(reader)
    if not (day and reader.take_all("mean") and len(figures) == len({*fields})):
        return None
    reader.drop(*(m for m in reader.all("label", "rows") if m.name in PEOPLE))
    reader.drop(*(m for m in reader.all("unit", "grain") if m.name == "year"))
    reader.take_all("current", "staff", "staffing", "count", "completed_years")
    top, lowest = take_rank(reader)
    asked = Headcount(table=reader.view.name, hired=roll.hired, left=roll.left, as_of=day)
    asked = asked.but(
        figures=figures, born=reader.view.meaning.date("birth"), top=top, lowest=lowest
    )
    by = take_labels(reader)
    reader.take_all("by")
    return HEADCOUNT.plan(asked.but(by=by, where=take_where(reader)))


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
