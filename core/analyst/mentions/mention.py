"""Some words of a question, with one of their meanings."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, cast

from core.analyst.tables.fields import Field
from core.language.numbers import NumberMention
from core.language.periods import PeriodMention
from core.language.spans import Span
from schemas.expression import Expression, Statistic
from schemas.kinds import Cell
from schemas.trees import call

COLUMNS = ("figure", "label", "date")


class UnreadableError(Exception):
    """A line of mentions, with the choices made so far, means nothing."""


class Fit(IntEnum):
    NAMED = 0  # an operator, a whole header, a whole cell, a taught word
    ALIKE = 1  # the same thing in other words
    ASSUMED = 2  # something had to be supplied: a part of a value, a wider concept
    LOOSE = 3  # a guess. It may be offered, but never answers alone


@dataclass(frozen=True, eq=False)
class Mention:
    """`kind` is an operator of the lexicon, or one of these:

    figure, label, date   a `field` of the table, whose expression is `of`
    test                  a condition `of` on the rows: a cell's value, or one that a rule made
    rows                  a noun for the rows; with a `field`, the column that numbers them
    linked                a noun for the rows of the linked table `name`
    table                 the title of the table `name`
    elsewhere             a `field` of another table; only the jobs see these
    period, number, ordinal, text
    grain, unit, chart    which one is in `name`
    skipped               a word that is passed over
    """

    kind: str
    of: Expression | None = None
    field: Field | None = None
    name: str = ""
    number: NumberMention | None = None
    period: PeriodMention | None = None
    text: str = ""
    span: Span = (0, 0)

    def but(self, **changes: Any) -> "Mention":
        return replace(self, **changes)

    @property
    def expression(self) -> Expression:
        if self.of is None:
            raise UnreadableError
        return self.of

    @property
    def statistic(self) -> Statistic:
        """Of an operator whose kind is one, such as "mean"."""
        return cast("Statistic", self.kind)


@dataclass(frozen=True)
class Sense:
    """One way to read a stretch: no mention, one, or several, as "cheapest" is "lowest price"."""

    mentions: tuple[Mention, ...]
    fit: Fit = Fit.NAMED
    doubt: float = 1  # of a loose one: how far down its button goes
    is_guess: bool = False  # of a word that is not known, so a button says how it was taken
    respelt: str = ""  # the word that a plain slip of the keys stands for

    def at_best(self, fit: Fit) -> "Sense":
        return replace(self, fit=max(self.fit, fit))

    @property
    def kind(self) -> str:
        return self.mentions[-1].kind if self.mentions else ""


def sense(kind: str, fit: Fit = Fit.NAMED, **more: Any) -> Sense:
    return Sense((Mention(kind, **more),), fit)


def column(field: Field, name: str = "") -> Mention:
    return Mention(field.role, field.expression, field, name)


def value(field: Field, *cells: Cell) -> Mention:
    test = call("in" if cells[1:] else "=", field.expression, *cells)
    return Mention("test", test, field, "value")
