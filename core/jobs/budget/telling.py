"""The figures of a comparison with a budget, and its sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.jobs.budget.parameters import Asked, Budget, View
from core.jobs.budget.timing import Timing
from core.jobs.periods import around, in_words
from core.jobs.pieces import TOTALS
from core.jobs.telling import Figures, ranking
from core.plan.outcome import Outcome
from core.plan.words.periods import day_name
from schemas.expression import Expression, Named
from schemas.message import Message, counted, msg
from schemas.trees import call, total


@dataclass(frozen=True)
class Compared:
    own: Expression  # of one paired line
    planned: Expression
    is_target: bool
    percent: float  # of the budget, that a figure is above or below

    @property
    def actual(self) -> Named:
        return Named(msg("Actual"), call("first_filled", total(self.own), 0))

    @property
    def budget(self) -> Named:
        return Named(msg("Target") if self.is_target else msg("Budget"), total(self.planned))

    @property
    def variance(self) -> Named:
        return Named(msg("Variance"), call("minus", self.actual.of, self.budget.of))

    @property
    def remaining(self) -> Named:
        return Named(msg("Remaining"), call("minus", self.budget.of, self.actual.of))

    @property
    def attainment(self) -> Named:
        label = msg("Attainment") if self.is_target else msg("Budget used")
        return Named(label, call("share", self.actual.of, self.budget.of))

    def named(self, figure: Asked) -> Named:
        return {"variance": self.variance, "remaining": self.remaining}.get(figure, self.attainment)

    def columns(self, figure: Asked | None) -> tuple[Named, ...]:
        gap = self.remaining if figure == "remaining" else self.variance
        return self.actual, self.budget, gap, self.attainment

    def test(self, view: View) -> Expression | None:
        if view == "all":
            return None
        signs = {"over": ">", "under": "<", "met": ">=", "within": "<="}
        line = (
            call("times", self.budget.of, self.percent / 100)
            if self.percent != 100
            else self.budget.of
        )
        return call(signs[view], self.actual.of, line)  # type: ignore[arg-type]


def sentences(
    asked: Budget, figures: Compared, when: Timing, unplanned: Expression, outcome: Outcome
) -> Iterator[Message]:
    totals, shown = Figures.of(outcome, TOTALS), Figures.of(outcome)
    plan = msg("target") if figures.is_target else msg("budget")
    if shown.part.cells.labels:
        yield from _groups(asked, figures, shown, plan)
    if totals.value(figures.budget) is None:
        yield msg("There is no {plan} for these rows.", plan=plan)
        return
    cited = {
        "plan": plan,
        "actual": totals.cite(figures.actual),
        "budget": totals.cite(figures.budget),
        "share": totals.cite(figures.attainment),
    }
    if totals.number(figures.variance) > 0:
        found = msg(
            "{actual} against a {plan} of {budget}, which is {share} of it and {gap} above",
            gap=totals.cite(figures.variance),
            **cited,
        )
    else:
        found = msg(
            "{actual} against a {plan} of {budget}, which is {share} of it with {gap} to go",
            gap=totals.cite(figures.remaining),
            **cited,
        )
    if when.days:
        yield msg("The total for {period} is {found}.", period=in_words(when.days), found=found)
    else:
        yield msg("The total is {found}.", found=found)
    if totals.count(unplanned):
        yield msg("It includes actual figures that have no {plan}.", plan=plan)
    if when.days and when.actual and when.budget:
        end = min(when.days[1], when.actual.days[1])
        whole = around(when.days[1], when.budget.months or 1, when.budget.days[0].month)
        if (max(whole[1], when.days[1]) - end).days > 6 and when.budget.months:
            yield msg(
                "The actual figures end on {day}; the {plan} is not scaled down to that.",
                day=day_name(end),
                plan=plan,
            )


def _groups(asked: Budget, figures: Compared, shown: Figures, plan: Message) -> Iterator[Message]:
    if asked.top and shown.rows:
        ranked = figures.named(asked.figure or ("attainment" if figures.is_target else "variance"))
        yield ranking(shown, ranked, ranked.label, asked.lowest)
        return
    view = asked.show if asked.show != "all" else "under" if figures.is_target else "over"
    rows = [
        row
        for row in shown.rows[: len(shown.part.rows)]
        if shown.value(figures.budget, row) is not None
    ]
    rows.sort(
        key=lambda row: shown.number(figures.attainment, row), reverse=view in ("over", "met")
    )
    if asked.show == "all":
        way = 1 if view == "over" else -1
        rows = [
            r
            for r in rows
            if way * (shown.number(figures.actual, r) - shown.number(figures.budget, r)) > 0
        ]
    plan = (
        plan
        if asked.percent == 100
        else msg("{percent}% of {plan}", percent=asked.percent, plan=plan)
    )
    state = {
        "over": msg("above {plan}", plan=plan),
        "under": msg("below {plan}", plan=plan),
        "met": msg("at or above {plan}", plan=plan),
        "within": msg("within {plan}", plan=plan),
    }[view]
    if not rows:
        yield msg("None is {state}.", state=state)
        return
    names = shown.named(rows, figures.attainment)
    if asked.give == "count":
        yield counted(
            "{number} is {state}: {names}.",
            "{number} are {state}: {names}.",
            len(rows),
            number=shown.cite_rows(),
            state=state,
            names=names,
        )
    else:
        yield counted(
            "{names} is {state}.", "{names} are {state}.", len(rows), state=state, names=names
        )
