"""The columns that there are between two steps, and what is known of each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from core.plan.cells import StoredColumn, periods_in
from schemas.expression import Expression, Grain
from schemas.table import ColumnKind
from schemas.trees import identity

Kind = ColumnKind | Literal["period", "ordered"]  # "ordered" is text with an order of its own


@dataclass(frozen=True)
class Field:
    expression: Expression
    kind: Kind
    unit: str | None = None
    percent: bool = False
    places: int | None = None  # the decimals that it can have; None for all
    grain: Grain | None = None
    stored: StoredColumn | None = None  # whose cells these are, unchanged
    may_be_empty: bool = True
    is_typed_in: bool = False  # text that people wrote, in whatever case and spacing
    is_shown: bool = True
    averaged: int = 0  # the decimals of the cells that it is an average of

    @property
    def decimals(self) -> int:
        """Worth showing: the average of 1.0845 and 1.0862 is not 1.09."""
        return self.places or self.averaged

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "number")

    @property
    def is_date(self) -> bool:
        return self.kind in ("date", "datetime")

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "id")

    @property
    def places_in_time(self) -> dict[str, int]:
        """Of labels such as "Jan" and "Feb"."""
        labels = periods_in(self.stored) if self.stored and self.kind == "text" else []
        return {label: place for place, label in enumerate(labels)}


@dataclass(frozen=True)
class Shape:
    fields: tuple[Field, ...]
    keys: tuple[Expression, ...] | None = None  # of the last Aggregate; None before the first

    @cached_property
    def _by_identity(self) -> dict[Expression, Field]:
        return {identity(field.expression): field for field in reversed(self.fields)}

    @property
    def shown(self) -> list[Field]:
        return [field for field in self.fields if field.is_shown]

    def find(self, expression: Expression) -> Field | None:
        return self._by_identity.get(identity(expression))

    def is_key(self, expression: Expression) -> bool:
        return identity(expression) in map(identity, self.keys or ())

    def adding(self, fields: Iterable[Field]) -> "Shape":
        """A column that is there already, under the same name, moves to the end."""
        added = {field.expression: field for field in fields}
        kept = (field for field in self.fields if field.expression not in added)
        return replace(self, fields=(*kept, *added.values()))

    def hidden(self) -> "Shape":
        return replace(self, fields=tuple(replace(f, is_shown=False) for f in self.fields))
