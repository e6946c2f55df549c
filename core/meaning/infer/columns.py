"""Each column as a figure, a date or a label, with what its header says."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.meaning.headers import Header, Role, header
from core.meaning.hints import ends_with, is_code, is_time, says
from core.meaning.infer.cells import Cells
from core.meaning.vocabulary import is_a
from core.store.table import Table
from schemas.table import Column

MOST_LABELS = 8  # that are tried as keys, from the left
NEIGHBOURS = 8  # figures that are tried as the parts of another
_PERIOD = re.compile(
    r"(fy ?)?(19|20)\d\d\D{0,2}([qhw]?\d{1,2}\D{0,2})?|fy ?\d\d|[qh]\d\W*(\d{2,4})?|\d{1,2}月份?"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(r?uary|ch|il|e|y|ust|[eo]m?ber)?"
    r"\W*(\d{2,4})?|第?.{1,2}(季度|周)",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Field:
    column: Column
    name: str
    position: int
    role: Role
    header: Header
    concepts: tuple[str, ...]

    def says(self, topic: str) -> bool:
        return says(self.name, topic)

    def holds(self, *concepts: str) -> bool:
        return any(concept in self.concepts for concept in concepts)

    def is_a(self, *kinds: str) -> bool:
        return any(is_a(concept, *kinds) for concept in self.concepts)

    @property
    def is_identifier(self) -> bool:
        return self.column.kind == "id" or "id" in self.header.last or self.says("identifier")


class Columns:
    """Those that hold anything."""

    def __init__(self, table: Table) -> None:
        self.table, self.cells = table, Cells(table.arrow)
        fields = [self._field(n, column) for n, column in enumerate(table.info.columns)]
        self.all = {field.name: field for field in fields}
        filled = [f for f in fields if table.arrow[f.name].null_count < self.cells.rows]
        self.figures = [field for field in filled if field.role == "figure"]
        self.dates = [field for field in filled if field.role == "date"]
        self.labels = [field for field in filled if field.role == "label"]

    @cached_property
    def periods(self) -> list[Field]:
        """Labels that are steps in time: a year, "Jan", "2024-Q1"."""
        return [field for field in self.labels if self._is_period(field)]

    @cached_property
    def names(self) -> list[Field]:
        """Labels that say who or what a row is about."""
        naming = [
            field
            for field in self.labels
            if field not in self.periods
            and field.column.kind != "boolean"
            and not (
                field.says("free_text")
                or field.says("running_number")
                or field.concepts == ("rank",)
            )
        ]
        return naming[:MOST_LABELS]

    @property
    def has_currency(self) -> bool:
        return any(label.says("currency") for label in self.labels)

    def beside(self, field: Field, among: list[Field]) -> list[Field]:
        """The nearest first, so that a very wide table costs no more for each column."""
        others = (other for other in among if other is not field)
        return sorted(others, key=lambda other: abs(other.position - field.position))[:NEIGHBOURS]

    def _field(self, position: int, column: Column) -> Field:
        role: Role = "label"
        if column.is_date:
            role = "date"
        elif column.kind == "duration" or (column.is_numeric and not self._names_things(column)):
            role = "figure"
        said = header(column.name)
        return Field(column, column.name, position, role, said, said.concepts(role))

    def _names_things(self, column: Column) -> bool:
        if column.kind != "integer" or column.unit or column.percent:
            return False
        name, numbers = column.name, self.cells.sample.numbers(column.name)
        numbers = numbers[~np.isnan(numbers)]
        if not len(numbers):
            return False
        ends, said = [numbers.min(), numbers.max()], header(name)
        is_figure = any(is_a(concept, "amounts", "levels") for concept in said.last - {"rank"})
        if is_code(name, ends):
            return not (ends_with(name, "steps") and any(is_a(c, "money") for c in said.mentioned))
        if "rank" in said.last and not said.words[1:]:
            return bool(ends[0] == 1)
        if is_figure:
            return False
        counts_rows = len(numbers) > 3 and bool((np.diff(numbers) == 1).all())
        is_even = ends[0] >= 100 and len(str(int(ends[0]))) == len(str(int(ends[1])))
        is_named = any(tag.end == len(said.words) for tag in said.tags) and not name.endswith("s")
        is_thing = is_named and any(is_a(c, "entities", "records", "attributes") for c in said.last)
        is_line = name.casefold() in ("#", "line") or says(name, "line_numbers")
        return counts_rows or (is_thing and is_even) or is_line

    def _is_period(self, field: Field) -> bool:
        if field.column.kind == "integer":
            return is_time(
                field.name, [np.nanmax(self.cells.sample.numbers(field.name), initial=0)]
            )
        if field.column.kind != "text" or field.is_identifier:
            return False
        firsts = self.cells.arrow[field.name][:5].drop_null().to_pylist()
        is_named = ends_with(field.name, "steps") or ends_with(field.name, "years")
        return is_named or (bool(firsts) and all(map(names_a_period, firsts)))


def names_a_period(text: str) -> bool:
    return _PERIOD.fullmatch(text) is not None
