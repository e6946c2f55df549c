"""One figure of a table that is looked into, and the rows that it is taken from."""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.meaning import Catalog
from core.plan.words import Naming
from core.plan.words.phrases import Phrase
from schemas.expression import Column, Expression, Figure, Value
from schemas.kinds import Cell
from schemas.meaning import Meaning
from schemas.message import Language, msg
from schemas.plan import Filter, Plan, Step, Unpivot
from schemas.trees import all_of, call, total

ONE = Value(1)


@dataclass(frozen=True, eq=False)
class Subject:
    catalog: Catalog
    runner: Runner
    table: str
    language: Language
    name: Phrase = ""
    asked: Expression = ONE  # the column or formula, which sets the next four
    amount: Expression = ONE  # of one row
    # A level holds at a point in time. A rate is the total of `amount` over that of `base`.
    kind: Literal["flow", "level", "rate"] = "flow"
    base: Expression = ONE
    is_percent: bool = False
    better: int = 0  # 1 where more is better, -1 where less is
    day: Expression | None = None  # of each row
    start: tuple[Step, ...] = ()  # what gives the rows their day, where no column does
    where: Expression | None = None  # what the person is told of: void rows, other currencies
    side: Expression | None = None  # what `name` says already: money in, or money out

    @property
    def meaning(self) -> Meaning:
        return self.catalog.meaning(self.table)

    @property
    def naming(self) -> Naming:
        return Naming(self.catalog, self.table, is_brief=True, language=self.language)

    @property
    def date(self) -> str | None:
        return self.day.name if isinstance(self.day, Column) else None

    @property
    def is_unpivoted(self) -> bool:
        return any(isinstance(step, Unpivot) for step in self.start)

    @property
    def is_average(self) -> bool:
        return self.kind == "rate" and self.base == ONE

    def narrowed(self, test: Expression | None) -> "Subject":
        return replace(self, where=all_of(self.where, test))

    def plan(self, *steps: Step) -> Plan:
        test = all_of(self.where, self.side)
        return Plan(self.table, (*self.start, *([Filter(test)] if test else []), *steps))

    def probe(self, *steps: Step) -> pd.DataFrame:
        """The result, with its columns numbered. It decides what to say; it is never quoted."""
        cells = run_plan(self.plan(*steps), self.catalog, self.runner).outcome.result.cells
        frame: pd.DataFrame = cells.table.to_pandas(date_as_object=False)
        return frame.set_axis(range(frame.shape[1]), axis=1)

    def figure(self, where: Expression | None = None) -> Expression:
        if self.is_average:
            return Figure("mean", self.amount, where)
        above = self.total(self.amount, where)
        if self.kind != "rate":
            return above
        return call("share" if self.is_percent else "over", above, self.total(self.base, where))

    def filled(self, where: Expression | None = None) -> Expression:
        """No rows make a total of 0, but no rate."""
        figure = self.figure(where)
        return figure if self.kind == "rate" else call("first_filled", figure, 0)

    def total(self, amount: Expression, where: Expression | None = None) -> Expression:
        """Prices have no total to show, but an average's parts are worked out from one."""
        rows = Figure("count", where=where)
        if amount == ONE:
            return rows
        if self.is_average:
            return call("times", Figure("mean", amount, where), rows)
        return total(amount, where)


def is_one_of(column: str, *members: Cell) -> Expression:
    return call("in", Column(column), *members)


def member_name(column: str, member: Cell) -> Phrase:
    """ "B", "12" and "Yes" say nothing without their column."""
    if isinstance(member, bool):
        return msg("{column} “{member}”", column=column, member=msg("Yes") if member else msg("No"))
    text = f"{member:.15g}" if isinstance(member, float) else str(member)
    is_bare = len(text) <= (3 if text.isascii() else 1) or not any(map(str.isalpha, text))
    return msg("{column} “{member}”", column=column, member=text) if is_bare else text
