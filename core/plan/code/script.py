"""Lines of code as they are written, and the frame that they have reached."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from core.meaning import Catalog
from core.plan.shape import Shape
from core.plan.words import heading
from schemas.expression import Expression
from schemas.message import Language, Message
from schemas.plan import Plan

# From code for some rows of a frame, by their index, to code for the rows of tables behind them.
Origin = Callable[[str], list[tuple[str, str]]]


@dataclass(frozen=True)
class Frame:
    variable: str
    shape: Shape
    names: Mapping[Expression, str]  # of its columns, by each field's expression
    rows: Origin
    origins: Mapping[Expression, Origin]  # of the columns that have another than their row's
    is_whole: bool = False  # no row of the table has been left out
    kept: frozenset[str] | None = None  # those of the table's columns that it has, if not all
    is_counted: bool = False  # the rows that the answer rests on are already noted

    def cells(self, name: str) -> str:
        return f"{self.variable}[{literal(name)}]"


@dataclass(frozen=True)
class Watch:
    """A variable that counts something which the reader must be told of, or which voids the run."""

    variable: str
    message: Callable[[int], Message]
    is_fatal: bool = False


@dataclass
class Script:
    catalog: Catalog
    focus: str  # the table that is `df`
    language: Language
    is_tracing: bool = False  # every step keeps its frame, for the way back from a figure
    lines: list[str] = field(default_factory=list)
    used: list[tuple[str, str | None]] = field(default_factory=list)  # a table and its variable
    watches: list[Watch] = field(default_factory=list)
    # The frames that were grouped, by the Plan up to there. A total starts from the same rows.
    grouped: dict[Plan, Frame] = field(default_factory=dict)
    noted: set[str] = field(default_factory=set)  # frames whose every row is among `used`
    _made: Counter[str] = field(default_factory=Counter)
    _helpers: set[str] = field(default_factory=set)

    def new(self, stem: str, code: str) -> str:
        """Assigns a variable that nothing else will."""
        self._made[stem] += 1
        variable = stem if self._made[stem] == 1 else f"{stem}_{self._made[stem]}"
        self.lines.append(f"{variable} = {code}")
        return variable

    def update(self, variable: str, code: str) -> str:
        if self.is_tracing:
            return self.new("step", code)
        self.lines.append(f"{variable} = {code}")
        return variable

    def helper(self, name: str) -> str:
        self._helpers.add(name)
        for other in _helpers().keys() - self._helpers:
            if f"{other}(" in _helpers()[name]:
                self.helper(other)
        return name

    def table(self, name: str) -> str:
        return "df" if name == self.focus else f"tables[{literal(name)}]"

    def heading(self, expression: Expression, taken: Iterable[str]) -> str:
        return unused(heading(expression, self.language), taken)

    @property
    def text(self) -> str:
        helpers = [code for name, code in _helpers().items() if name in self._helpers]
        return "\n\n".join([*helpers, "\n".join(self.lines)])


def literal(value: object) -> str:
    """Python source for a cell or a list of them. Text can never end its own quotes."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return repr(int(value) if is_whole else value)  # type: ignore[call-overload]


def mapping(codes: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{literal(name)}: {code}" for name, code in codes.items()) + "}"


def unused(name: str, taken: Iterable[str]) -> str:
    names, number, found = set(taken), 1, name
    while found in names:
        number += 1
        found = f"{name} {number}"
    return found


@cache
def _helpers() -> dict[str, str]:
    source = Path(__file__).with_name("helpers.txt").read_text(encoding="utf-8").strip()
    return {code[4 : code.index("(")]: code for code in re.split(r"\n\n\n", source)}
