"""A comparison with a budget as a Plan."""

from functools import partial

from core.evidence.runner import Runner
from core.jobs.budget.figures import Compared
from core.jobs.budget.pairing import paired
from core.jobs.budget.parameters import Budget, propose
from core.jobs.budget.telling import finding, sentences
from core.jobs.budget.timing import timing
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.periods import in_words
from core.jobs.pieces import ROWS, TOTALS, UNITS, first_few, only
from core.jobs.roles import called
from core.jobs.telling import restated, teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.words.phrases import Phrase
from schemas.expression import Expression, Figure, Paired
from schemas.message import Language, msg
from schemas.plan import Aggregate, Extra, Plan, Select, Show, Step
from schemas.trees import all_of, call


def make(asked: Budget, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    if not asked.budget:
        raise PlanError(msg("Choose one budget column, or one for each period."))
    when = timing(asked, catalog, runner.today)
    steps, by, actual, budget = paired(asked, catalog, when)
    said = {*catalog.meaning(asked.budget_table).concepts.get(asked.budget[0], ())}
    is_target = "budget" not in said and "target" in said | called(
        catalog.tables[asked.budget_table]
    )
    figures = Compared(actual, budget, is_target, asked.percent)
    grouped = (*steps, Aggregate(figures.columns(asked.figure), by))
    counts = (Figure("count", where=call("=", Paired(), 0)),)
    totals = Plan(
        asked.table, (*steps, Aggregate((*figures.columns("remaining"), figures.variance, *counts)))
    )
    plan = Plan(asked.table, (*grouped, *_view(asked, figures, by)), (Extra(TOTALS, totals),))
    understood = msg(
        "{actual} against {budget}",
        actual=asked.actual,
        budget=asked.budget_table if asked.budget[1:] else asked.budget[0],
    )
    by_names: list[Phrase] = [
        *asked.by,
        *asked.budget_by,
        *([UNITS[asked.every]] if asked.every else []),
    ]
    where, period = (
        all_of(asked.where, asked.budget_where),
        in_words(when.days) if when.days else None,
    )
    understood = restated(understood, asked.table, catalog, by_names, where, period)
    against = msg("actual against {plan}", plan=figures.plan)
    drawn = restated(against, asked.table, catalog, by_names, where, period)
    told = teller(partial(sentences, asked, figures, when, counts[0]), counts=True)
    return Prepared(
        plan,
        told,
        understood,
        charted(
            "target",
            figures.actual,
            figures.budget,
            finding=partial(finding, asked, figures),
            subtitle=drawn,
        ),
    )


def _view(asked: Budget, figures: Compared, by: tuple[Expression, ...]) -> tuple[Step, ...]:
    direct = figures.named(asked.figure) if asked.figure else None
    if asked.give == "whether" and not by and (test := figures.test(asked.show)):
        return Show(), Select((test,))
    if not by:
        return (Show(), Select((direct,))) if direct else ()
    ranked = direct or (figures.attainment if figures.is_target else figures.variance)
    few = first_few(asked.top, ranked, asked.lowest)
    if asked.show == "all" and not few:
        return (
            (Show(totals=True), *[Select((*by, direct))] * bool(direct))
            if direct
            else (Show(totals=True),)
        )
    answer = (
        Aggregate((ROWS,))
        if asked.give == "count"
        else Select((*by, ranked) if few or direct else by)
    )
    return *only(figures.test(asked.show)), *few, Show(), answer


BUDGET = Job("budget", msg("Budget or target against actual"), Budget, make, propose)
