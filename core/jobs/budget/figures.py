"""The figures of a comparison with a budget."""

from dataclasses import dataclass

from core.jobs.budget.parameters import Asked, View
from schemas.expression import Comparison, Expression, Named
from schemas.message import Message, msg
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

    @property
    def plan(self) -> Message:
        return msg("target") if self.is_target else msg("budget")

    def named(self, figure: Asked) -> Named:
        return {"variance": self.variance, "remaining": self.remaining}.get(figure, self.attainment)

    def columns(self, figure: Asked | None) -> tuple[Named, ...]:
        gap = self.remaining if figure == "remaining" else self.variance
        return self.actual, self.budget, gap, self.attainment

    def test(self, view: View) -> Expression | None:
        if view == "all":
            return None
        signs: dict[View, Comparison] = {"over": ">", "under": "<", "met": ">=", "within": "<="}
        line = (
            call("times", self.budget.of, self.percent / 100)
            if self.percent != 100
            else self.budget.of
        )
        return call(signs[view], self.actual.of, line)
