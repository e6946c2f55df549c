"""Blocks of cells, whose formulas refer to one another's columns before any has an address."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal

from core.meaning import Catalog
from core.plan.shape import Field
from schemas.expression import Expression, Window
from schemas.kinds import Cell
from schemas.message import Language, Message, SheetproofError, msg
from schemas.plan import Derive, Plan

Reach = Literal[
    "cell",  # in the formula's own row
    "first",
    "so_far",  # from the first row to the formula's own
    "all",
    "searched",  # all, by a function that stops at the first that it finds
    "indexed",  # all, by a function that reads one
    "checksum",  # a number that tells which rows were flagged when the file was written
]
REFERENCE = re.compile("\1(\\d+) (\\w+)\2")  # text in a formula never holds a control character
LONGEST_FORMULA, DEEPEST_FORMULA = 8192, 64  # past either, Excel calls the whole file damaged


class NoFormulaError(SheetproofError):
    def __init__(self, message: Message | None = None) -> None:
        super().__init__(message or msg("One of its steps has no formula in Excel 2016 and WPS."))


@dataclass(frozen=True)
class Saved:
    """A column's values: what `plan` gives for the expressions, in the rows that it keeps."""

    plan: Plan
    expressions: tuple[Expression, ...] = ()  # none: 1 for each row that is kept, and 0
    combine: Callable[[Sequence[Cell]], Cell] | None = None
    row_in: "Block | None" = None  # the value is a row of this block


@dataclass(eq=False)
class Block:
    plan: Plan  # that gives its rows
    title: Message | None = None  # None for a table's own rows
    needed: list[Plan] = field(default_factory=list)  # a table's sheet has only their rows
    checks: list[str] = field(default_factory=list)  # true while it has the rows that it should
    caveat: Message | None = None
    numbers: "SheetColumn" = field(init=False)

    @property
    def mark(self) -> Expression:
        """Numbers its rows. A position has no `steps`, so these tell it from a Plan's own."""
        return Window("position", steps=-len(self.plan.steps))

    @property
    def numbered(self) -> Plan:
        return replace(self.plan, steps=(*self.plan.steps, Derive((self.mark,))))


@dataclass(frozen=True, eq=False)
class SheetColumn:
    number: int
    block: Block
    heading: str
    about: Field | None = None
    formula: str | None = None
    saved: Saved | None = None  # None for a table's own cells, and for the rows' numbers
    is_array: bool = False

    def at(self, reach: Reach) -> str:
        return f"\1{self.number} {reach}\2"

    @property
    def cell(self) -> str:
        return self.at("cell")

    @property
    def all(self) -> str:
        return self.at("all")

    @property
    def is_source(self) -> bool:
        return self.saved is None and self.about is not None


@dataclass(eq=False)
class Workings:
    """All that one answer's formulas may use. What two parts of a Plan share is made once."""

    catalog: Catalog
    language: Language
    columns: list[SheetColumn] = field(default_factory=list)
    _blocks: dict[Plan, Block] = field(default_factory=dict)
    _made: dict[Hashable, SheetColumn] = field(default_factory=dict)

    def block(self, plan: Plan, title: Message | None = None) -> Block:
        if plan not in self._blocks:
            block = self._blocks[plan] = Block(plan, title)
            block.numbers = self.column(block, "#")
        return self._blocks[plan]

    def column(
        self,
        block: Block,
        heading: str,
        about: Field | None = None,
        formula: str | None = None,
        saved: Saved | None = None,
        is_array: bool = False,
    ) -> SheetColumn:
        if formula and not _is_within_limits(formula):
            raise NoFormulaError
        key = (block, formula or saved or (heading, about is None))
        if key not in self._made:
            made = SheetColumn(len(self.columns), block, heading, about, formula, saved, is_array)
            self._made[key] = made
            self.columns.append(made)
        return self._made[key]

    def references(self, formula: str) -> list[tuple[SheetColumn, str]]:
        return [(self.columns[int(n)], reach) for n, reach in REFERENCE.findall(formula)]

    def behind(self, formulas: Iterable[str]) -> list[SheetColumn]:
        """The columns that these rest on, with those that their blocks' checks need."""
        found: set[SheetColumn] = set()
        waiting = list(formulas)
        while waiting:
            for column, _ in self.references(waiting.pop()):
                if column not in found:
                    found.add(column)
                    block = column.block
                    waiting += [column.formula or "", block.numbers.cell, *block.checks]
        return sorted(found, key=lambda column: column.number)


def _is_within_limits(formula: str) -> bool:
    brackets = re.sub(r'"[^"]*"|[^()]', "", formula)
    depth = max(accumulate(1 if each == "(" else -1 for each in brackets), default=0)
    return depth <= DEEPEST_FORMULA and len(REFERENCE.sub("x" * 60, formula)) <= LONGEST_FORMULA
