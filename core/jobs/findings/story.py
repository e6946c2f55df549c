"""One thing that stands out: the Plans for its figures and its table, and how to say it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from core.plan.outcome import Outcome, Part
from core.plan.words.citing import cite_rounded
from core.plan.words.phrases import Phrase, sentences
from schemas.expression import Expression
from schemas.kinds import ChartKind
from schemas.message import Message
from schemas.plan import Plan

Kind = Literal["trend", "falling", "rising", "gap", "outlier", "concentration", "fault"]


@dataclass(frozen=True)
class Figures:
    """The first row of a part, by the expressions that it was asked for."""

    outcome: Outcome
    part: Part

    def number(self, expression: Expression) -> float | None:
        cell = self.part.value(0, self._column(expression))
        return cell if isinstance(cell, int | float) else None

    def is_empty(self, expression: Expression) -> bool:
        return self.part.value(0, self._column(expression)) is None

    def cite(self, expression: Expression, signed: bool = True) -> str:
        return cite_rounded(self.outcome, self.part, 0, self._column(expression), signed)

    def _column(self, expression: Expression) -> int:
        column = self.part.column(expression)
        assert column is not None
        return column


@dataclass(frozen=True)
class Story:
    kind: Kind  # a table has at most one of each
    worth: float  # to rank by
    title: Phrase
    figures: Plan  # one row
    words: Callable[[Figures], list[Phrase]]  # sentences
    table: Plan  # a label and a figure in each row, where there is a chart
    chart: ChartKind | None
    where: Expression | None = None  # the rows that it is about
    sketch: Plan | None = None  # for the small chart, where the table will not do
    marked: range = range(1)  # the points of the small chart that the story is about
    fault: str | None = None  # the id that the review knows it by
    notes: tuple[Message, ...] = ()
    offers: list[tuple[Message, Plan]] = field(default_factory=list)

    def told(self, outcome: Outcome, part: str) -> str:
        return sentences(self.words(Figures(outcome, outcome.parts[part])), outcome.language)
