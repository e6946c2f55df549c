"""The days over which a budget and the actual figures can be compared."""

from dataclasses import dataclass
from datetime import date

from core.jobs.budget.parameters import Budget
from core.jobs.periods import Days, around, days_of, each_period, in_words
from core.jobs.timeline import Timeline, labelled, stretch_in, stretch_of, timeline
from core.meaning import Catalog
from core.meaning.hints import says
from core.plan.code.script import unused
from core.plan.errors import PlanError
from schemas.expression import Column, Day, Expression
from schemas.message import msg
from schemas.plan import Step, Unpivot
from schemas.trees import call


@dataclass(frozen=True)
class Timing:
    actual: Timeline | None
    budget: Timeline | None
    days: Days | None
    amount: Expression  # of the budget, after its `steps`
    steps: tuple[Step, ...] = ()


def timing(asked: Budget, catalog: Catalog, today: date) -> Timing:
    table, meaning = catalog.tables[asked.table], catalog.meaning(asked.table)
    stated = [stretch_in(asked.budget[0]), stretch_of(catalog.tables[asked.budget_table])]
    year = next((each.year for each in (*stated, stretch_of(table)) if each and each.year), None)
    asked_year = asked.period and (
        asked.period.year or (asked.period.start and asked.period.start.year)
    )
    actual = timeline(table, meaning, year or asked_year or today.year, asked.date)
    if actual is None:
        whole = next((each.days(today.year) for each in stated if each and each.year), None)
        if asked.every or (
            asked.period and not (whole and days_of(asked.period, whole, today) == whole)
        ):
            raise PlanError(msg("{table} has no dates to go by.", table=asked.table))
        return Timing(
            None,
            None,
            None,
            call("plus", *map(Column, asked.budget))
            if asked.budget[1:]
            else Column(asked.budget[0]),
        )
    wanted = days_of(asked.period, actual.days, today)
    first_month = meaning.fiscal_year.first_month
    latest = around(min(wanted[1], actual.days[1]), 12, first_month)[1].year
    budget, amount, steps = _budget(asked, catalog, year or latest, actual, wanted)
    start = max(
        budget.days[0],
        wanted[0] if asked.period else around(wanted[0], budget.months or 1, first_month)[0],
    )
    end = wanted[1] if asked.period else around(wanted[1], budget.months or 1, first_month)[1]
    if not asked.period and budget.months == 12:
        start = max(start, around(min(end, budget.days[1]), 12, first_month)[0])
    days = start, min(end, budget.days[1])
    if days[0] > days[1] or days[0] > actual.days[1] or days[1] < actual.days[0]:
        raise PlanError(
            msg(
                "The budget is for {budget} and the actual figures for {actual}, "
                "so there is nothing to compare for {period}.",
                budget=in_words(budget.days),
                actual=in_words(actual.days),
                period=in_words(wanted),
            )
        )
    is_undivided = not (budget.months or budget.columns)
    whole = budget.days if is_undivided else around(start, budget.months or 1, first_month)
    if (budget.months or is_undivided) and whole[0] != start:
        raise PlanError(
            msg(
                "The budget is for all of {period}, and is not divided further.",
                period=in_words(whole),
            )
        )
    return Timing(actual, budget, days, amount, steps)


def _budget(
    asked: Budget, catalog: Catalog, year: int, actual: Timeline, wanted: Days
) -> tuple[Timeline, Expression, tuple[Step, ...]]:
    table, meaning = catalog.tables[asked.budget_table], catalog.meaning(asked.budget_table)
    first_month = catalog.meaning(asked.table).fiscal_year.first_month
    column, stretches = asked.budget[0], [*map(stretch_in, asked.budget)]
    is_same = asked.table == asked.budget_table
    own = actual if is_same else timeline(table, meaning, year, None)
    if own and not asked.budget[1:]:
        return own, Column(column), ()
    whole = stretches[0] or stretch_of(table)
    names, periods = asked.budget, [each.days(year, first_month) for each in stretches if each]
    if not periods and says(column, "monthly") and not (whole and whole.months == 1):
        days = wanted if asked.period else around(actual.days[1], 1)
        periods = [
            *each_period((max(days[0], actual.days[0]), min(days[1], actual.days[1])), "month")
        ]
        names = (column,) * len(periods)
    elif not periods and not asked.budget[1:]:
        days = whole.days(year, first_month) if whole else around(date(year, 1, 1), 12, first_month)
        is_short = not whole and (actual.days[1] - actual.days[0]).days < 366
        if is_short:  # with no period of its own, it is for what the file covers
            return Timeline(Day(actual.days[0]), actual.days, 0), Column(column), ()
        periods = [days]
    if len(periods) != len(names) or not periods:
        raise PlanError(msg("Choose one budget column, or one for each period."))
    taken = [each.name for each in table.info.columns]
    heading, cell = Column(unused("Period", taken)), Column(unused("Budget", taken))
    labels = tuple(str(start) for start, _ in periods)
    line = labelled(
        {call("=", heading, text): days for text, days in zip(labels, periods, strict=True)}
    )
    return line, cell, (Unpivot(names, heading.name, cell.name, labels),)
