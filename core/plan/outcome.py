"""What a Plan gave, and the way to put its figures into a sentence so that each stays bound."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from secrets import token_hex

from core.meaning import Catalog
from core.plan.shape import Field
from core.present.numbers import format_value
from sandbox.cells import cell_rows
from schemas.answer import Place
from schemas.expression import Expression
from schemas.kinds import Cell
from schemas.meaning import Measure, Status
from schemas.message import Language
from schemas.plan import Plan
from schemas.program import Cells
from schemas.trees import identity

MOST_ROWS = 5000


@dataclass
class Checked:
    plan: Plan
    apart: list[Expression] = field(default_factory=list)  # keys that were added: each currency
    guesses: list[tuple[str, Measure]] = field(default_factory=list)  # that a correction rests on
    void: Status | None = None  # whose rows are kept, and counted in the extra "void"
    left_out: list[Status] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Part:
    """One table of an outcome: "result", "detail", or an extra."""

    name: str
    fields: tuple[Field, ...]
    cells: Cells

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """The first ones; `cells` has them all."""
        return cell_rows(self.cells, min(MOST_ROWS, max(60, 20_000 // max(1, len(self.fields)))))

    @property
    def headings(self) -> list[str]:
        return list(self.cells.table.column_names)

    @property
    def total_rows(self) -> int:
        return int(self.cells.table.num_rows)

    def column(self, expression: Expression) -> int | None:
        wanted = identity(expression)
        return next(
            (n for n, f in enumerate(self.fields) if identity(f.expression) == wanted), None
        )

    def value(self, row: int, column: int) -> Cell:
        if row < len(self.rows):
            return self.rows[row][column]
        return cell_rows(Cells(self.cells.table.slice(row, 1)))[0][column]


@dataclass(frozen=True)
class Citation:
    text: str
    part: Part
    place: Place | None  # None for the number of the part's rows


@dataclass(frozen=True, eq=False)
class Outcome:
    asked: Plan
    checked: Checked
    catalog: Catalog
    language: Language
    parts: dict[str, Part]
    used_rows: int  # of the Plan's own table
    _citations: list[Citation] = field(default_factory=list)
    _mark: str = field(default_factory=lambda: token_hex(4))  # no cell's text can pass for one

    @property
    def result(self) -> Part:
        return self.parts["result"]

    @property
    def shown(self) -> Part:
        return self.parts.get("detail", self.result)

    def cite(self, part: Part, row: int, column: int, text: str | None = None) -> str:
        """A mark that stands for the cell in a sentence. `text` words it, as "1.2 million"."""
        about = part.fields[column]
        if text is None:
            text = format_value(
                part.value(row, column),
                self.language,
                percent=about.percent,
                unit=about.unit,
                name=part.headings[column],
                written=about.decimals,
            )
        return self._marked(Citation(text, part, Place(part=part.name, row=row, column=column)))

    def cite_count(self, part: Part) -> str:
        return self._marked(Citation(f"{part.total_rows:,}", part, None))

    def resolve(self, sentence: str) -> tuple[str, list[tuple[int, Citation]]]:
        """The text, and where in it each citation starts."""
        text, found = "", []
        for number, piece in enumerate(re.split(f"\0{self._mark}:(\\d+)\0", sentence)):
            if number % 2:
                found.append((len(text), self._citations[int(piece)]))
            text += found[-1][1].text if number % 2 else piece
        return text, found

    def _marked(self, citation: Citation) -> str:
        self._citations.append(citation)
        return f"\0{self._mark}:{len(self._citations) - 1}\0"


Teller = Callable[[Outcome], str]  # the reply, with a citation for each figure
