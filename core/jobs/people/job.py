"""Headcount and its movement, on a date or over periods."""

from datetime import date
from functools import partial

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.people.movement import Movement, sentences
from core.jobs.people.parameters import LABELS, OF_A_DAY, Headcount, propose
from core.jobs.people.roll import Roll
from core.jobs.periods import Days, around, as_of, days_of, each_period, in_words, label
from core.jobs.pieces import (
    TOTALS,
    UNITS,
    columns,
    first_few,
    only,
)
from core.jobs.roles import named_by
from core.jobs.telling import restated, teller
from core.meaning import Catalog
from core.plan.code.script import unused
from core.plan.errors import PlanError
from core.plan.words.phrases import Phrase, listed
from schemas.expression import Column, Expression, Figure, Named
from schemas.message import Language, msg
from schemas.plan import Aggregate, Derive, Extra, Plan, Select, Show, Step, Unpivot
from schemas.trees import call

MOST_PERIODS = 240


def make(asked: Headcount, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    _require_columns(asked)
    roll = Roll(catalog.tables[asked.table], asked.hired, asked.left)
    days = _days(asked, roll, catalog, runner.today)
    whole = Movement(asked, roll, days[0], days[1], Column(asked.hired))
    undated = [Figure("count", where=test) for test in [roll.said_to_have_left] if test]
    totals = Aggregate((*whole.shown(), *undated))
    steps = _listed(asked, whole, catalog) if asked.listing else _counted(asked, whole, days)
    extra = Extra(TOTALS, Plan(asked.table, (*only(asked.where), totals)))
    plan = Plan(asked.table, (*only(asked.where), *steps), (extra,))
    is_day = {*asked.figures} <= OF_A_DAY
    when = as_of(days[1]) if is_day and not asked.every else in_words(days)
    by: list[Phrase] = [*asked.by, *([UNITS[asked.every]] if asked.every else [])]
    understood = restated(
        listed(LABELS[f] for f in asked.figures), asked.table, catalog, by, asked.where, when
    )
    main = "headcount" if "headcount" in asked.figures else asked.figures[0]
    drawn = next(
        (
            f
            for step in steps
            if isinstance(step, Aggregate)
            for f in step.figures
            if isinstance(f, Named) and f.label == LABELS[main]
        ),
        None,
    )
    chart = charted("line" if asked.every else "bar", drawn) if drawn else charted(None)
    return Prepared(
        plan,
        teller(partial(sentences, asked, whole, days, undated), counts=True),
        understood,
        chart,
    )


def _require_columns(asked: Headcount) -> None:
    lacking = [
        msg("Show") if not asked.figures else None,
        msg("Date of birth") if "age" in asked.figures and not asked.born else None,
    ]
    if setting := next(filter(None, lacking), None):
        raise PlanError(msg("Fill in “{setting}” first.", setting=setting))
    if not asked.left and {"leavers", "attrition", "change"} & {*asked.figures}:
        raise PlanError(msg("{table} does not say when people left.", table=asked.table))


def _days(asked: Headcount, roll: Roll, catalog: Catalog, today: date) -> Days:
    """With no period, the year so far; by year, all the years."""
    first, last = roll.days or (today, today)
    end = asked.as_of or min(last, today)
    if asked.period:
        start, stop = days_of(asked.period, (min(first, end), end), today)
        return start, min(stop, asked.as_of or stop, max(today, start))
    first_month = catalog.meaning(asked.table).fiscal_year.first_month
    return around(min(first, end) if asked.every == "year" else end, 12, first_month)[0], end


def _counted(asked: Headcount, whole: Movement, days: Days) -> tuple[Step, ...]:
    by, movement = columns(asked.by), whole
    steps: tuple[Step, ...] = ()
    if asked.every:
        steps, heading, movement = _for_each_period(asked, whole.roll, days)
        by = (heading, *by)
    figures = movement.shown()
    if not by:
        return (Aggregate(figures),)
    few = first_few(asked.top, figures[-1], asked.lowest)
    across = by[1] if asked.every and by[1:] and not figures[1:] and not few else None
    return *steps, Aggregate(figures, by), *few, Show(across, totals=not asked.every)


def _for_each_period(
    asked: Headcount, roll: Roll, days: Days
) -> tuple[tuple[Step, ...], Expression, Movement]:
    """Each person has a row in every period, so that one in which nothing happened is shown."""
    assert asked.every
    periods = {label(each) or "": each for each in each_period(days, asked.every)}
    if len(periods) > MOST_PERIODS:
        raise PlanError(msg("That is too many periods to show. Choose a shorter time."))
    taken = [each.name for each in roll.table.info.columns]
    heading, hired = Column(unused("Period", taken)), Column(unused("Hired", taken))
    start, end = (
        call(
            "if",
            *(
                part
                for name, each in periods.items()
                for part in (call("=", heading, name), edge(each[n], days[n]))
            ),
            None,
        )
        for n, edge in enumerate((max, min))
    )
    rows = Unpivot((asked.hired,) * len(periods), heading.name, hired.name, tuple(periods))
    return (
        (rows, Derive((start, end))),
        Named(UNITS[asked.every], heading),
        Movement(asked, roll, start, end, hired),
    )


def _listed(asked: Headcount, whole: Movement, catalog: Catalog) -> tuple[Step, ...]:
    tests = {"joiners": whole.joined, "leavers": whole.departed}
    name = named_by(catalog.meaning(asked.table), "name", "employee", "person")
    rows = only(tests.get(asked.figures[0], whole.employed))
    return (*rows, Show(), Select((Column(name),))) if name else rows


HEADCOUNT = Job("headcount", msg("Headcount, joiners and leavers"), Headcount, make, propose)
