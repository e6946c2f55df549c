"""Sheets with a column for each day."""

import re
from collections.abc import Iterator
from typing import Annotated

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Where
from core.jobs.pieces import ROWS, TOTALS, By, columns, only
from core.jobs.roles import focus_first, named_by
from core.jobs.telling import Figures, restated, teller
from core.meaning import Catalog
from core.plan.code.script import unused
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.store.table import Table
from schemas.expression import Column, Expression, Named
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Extra, Plan, Show, Sort, Unpivot
from schemas.trees import call, total

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:周|星期)?[一二三四五六日天])"
_DAY = re.compile(
    rf"(?:{_WEEKDAY}\W*)?(?:day ?|d|{_MONTH}\W*|(?:\d{{4}}[-/.年])?\d\d?[-/.月])?"
    r"\d\d?(?:[日号]|st|nd|rd|th)?"
    rf"(?:\W*{_MONTH})?(?:[-/ ]\d{{4}})?(?:\W*{_WEEKDAY}\W*)?|{_WEEKDAY}",
    re.IGNORECASE,
)
FEWEST_DAYS = 5


class Attendance(Parameters, frozen=True):
    """For a sheet with a column for each day: how often each mark occurs, or the numbers' total."""

    by: By = ()
    # With none, they are found by their headings, so that next month may have 31.
    days: Annotated[tuple[str, ...], ColumnName(msg("Day columns"), is_rare=True)] = ()
    where: Where = None


def day_columns(table: Table) -> tuple[str, ...]:
    found = tuple(each.name for each in table.info.columns if _DAY.fullmatch(each.name.strip()))
    return found if len(found) >= FEWEST_DAYS else ()


def propose(catalog: Catalog) -> list[Attendance]:
    return [
        Attendance(
            table=name,
            by=tuple(
                filter(
                    None, [named_by(catalog.meaning(name), "name", "employee", "student", "person")]
                )
            ),
        )
        for name in focus_first(catalog)
        if day_columns(catalog.tables[name])
    ]


def make(asked: Attendance, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table = catalog.tables[asked.table]
    if not (days := asked.days or day_columns(table)):
        raise PlanError(msg("Fill in “{setting}” first.", setting=msg("Day columns")))
    names = [each.name for each in table.info.columns]
    day, mark = unused("Day", names), Column(unused("Mark", names))
    rows = (
        *only(asked.where),
        Unpivot(days, day, mark.name),
        *only(call("not", call("empty", mark))),
    )
    filled = [name for name in days if table.arrow[name].null_count < table.info.rows]
    is_hours = all(table.info.column(name).is_numeric for name in filled)
    by, count = _told_apart(asked, catalog), Named(msg("Days"), ROWS)
    marks = () if is_hours else (Named(msg("Mark"), mark),)
    figures = (Named(msg("Total"), total(mark)), count) if is_hours else (count,)
    totals = Extra(TOTALS, Plan(asked.table, (*rows, Aggregate(figures, marks), Sort(count, True))))
    shown = Show(marks[0] if by and marks else None, totals=True)
    plan = Plan(asked.table, (*rows, Aggregate(figures, (*by, *marks)), shown), (totals,))

    def sentences(outcome: Outcome) -> Iterator[Message]:
        found = Figures.of(outcome, TOTALS)
        if is_hours:
            yield msg("The days add up to {amount}.", amount=found.cite(figures[0]))
        else:
            yield msg("Days in all: {marks}.", marks=found.named(found.rows, count))

    what = msg("the days from {first} to {last}", first=days[0], last=days[-1])
    return Prepared(
        plan,
        teller(sentences),
        restated(what, asked.table, catalog, asked.by, asked.where),
        charted(None),
    )


def _told_apart(asked: Attendance, catalog: Catalog) -> tuple[Expression, ...]:
    """Two people may have one name."""
    meaning = catalog.meaning(asked.table)
    is_by_name = any(name in meaning.about("name") for name in asked.by)
    return columns([*dict.fromkeys([*meaning.grain.key * is_by_name, *asked.by])])


ATTENDANCE = Job("attendance", msg("Count the days"), Attendance, make, propose)
