"""The figures of a report on staff, and its sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from core.jobs.people.parameters import BASES, LABELS, Headcount
from core.jobs.people.roll import Roll, age, tenure
from core.jobs.periods import DAY, Days, as_of
from core.jobs.pieces import (
    TOTALS,
)
from core.jobs.telling import Figures, ranking
from core.plan.outcome import Outcome
from core.plan.words.periods import day_name, when
from core.plan.words.phrases import listed
from schemas.expression import Column, Expression, Figure, Named, Period
from schemas.message import Message, msg
from schemas.trees import call


@dataclass(frozen=True)
class Movement:
    asked: Headcount
    roll: Roll
    start: Expression | date
    end: Expression | date
    hired: Expression

    @property
    def employed(self) -> Expression:
        return self.roll.employed(self.end, self.hired)

    @property
    def joined(self) -> Expression:
        return call("between", self.hired, self.start, self.end)

    @property
    def departed(self) -> Expression:
        return call("between", Column(self.asked.left or ""), self.start, self.end)

    def shown(self) -> tuple[Named, ...]:
        return tuple(map(self.figure, dict.fromkeys(self.asked.figures)))

    def figure(self, name: str) -> Named:
        eve = self.start - DAY if isinstance(self.start, date) else call("add_days", self.start, -1)
        opening, closing, joiners, leavers = (
            Figure("count", where=test)
            for test in (
                self.roll.employed(eve, self.hired),
                self.employed,
                self.joined,
                self.departed,
            )
        )
        average = call("over", call("plus", opening, closing), 2)
        bases: dict[str, Expression] = {"opening": opening, "closing": closing}
        figures: dict[str, Expression] = {
            "opening": opening,
            "joiners": joiners,
            "leavers": leavers,
            "headcount": closing,
            "change": call("minus", joiners, leavers),
            "attrition": call("share", leavers, bases.get(self.asked.base, average)),
            "age": Figure("mean", age(Column(self.asked.born or ""), self.end), self.employed),
            "tenure": Figure("mean", tenure(self.hired, self.end), self.employed),
        }
        return Named(LABELS[name], figures[name])


def sentences(
    asked: Headcount, whole: Movement, days: Days, undated: list[Figure], outcome: Outcome
) -> Iterator[Message]:
    totals, shown = Figures.of(outcome, TOTALS), Figures.of(outcome)
    cited = {name: totals.cite(whole.figure(name)) for name in asked.figures}
    moves = {
        "joiners": msg("{number} joined", number=cited.get("joiners", "")),
        "leavers": msg("{number} left", number=cited.get("leavers", "")),
        "change": msg("the net change was {number}", number=cited.get("change", "")),
        "attrition": msg(
            "attrition was {number} of {base}",
            base=BASES[asked.base],
            number=cited.get("attrition", ""),
        ),
    }
    states = {
        "headcount": msg("headcount was {number}", number=cited.get("headcount", "")),
        "age": msg("the average age was {number}", number=cited.get("age", "")),
        "tenure": msg("the average service was {number} years", number=cited.get("tenure", "")),
    }
    if told := [words for name, words in states.items() if name in cited]:
        yield msg("{when}, {found}.", when=as_of(days[1]), found=listed(told))
    if "opening" in cited:
        yield msg(
            "Headcount on {day} was {number}.",
            day=day_name(days[0] - DAY),
            number=cited["opening"],
        )
    if told := [words for name, words in moves.items() if name in cited]:
        yield msg(
            "{when}, {found}.", when=when(Period(start=days[0], end=days[1])), found=listed(told)
        )
    if asked.listing and shown.rows:
        names = Figures(outcome, outcome.result)
        yield msg("{found}.", found=names.named(names.rows))
    elif shown.part.cells.labels and shown.rows and (asked.top or (asked.by and not asked.every)):
        name = "attrition" if "attrition" in cited else asked.figures[-1]
        figure = next(
            f.expression
            for f in shown.part.fields
            if getattr(f.expression, "label", None) == LABELS[name]
        )
        yield ranking(shown, figure, LABELS[name], asked.lowest)
    if undated and totals.count(undated[0]):
        yield msg(
            "Left out: {number} marked as having left, with no leaving date.",
            number=totals.cite(undated[0]),
        )
