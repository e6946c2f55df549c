"""What the controls may offer at one step, and what each choice is called."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.meaning import Catalog
from core.plan.shape import Field, Shape
from core.plan.steps import table_shape
from core.plan.types import describe
from core.plan.words import Naming, title
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.session import language
from pages.widgets.common.text import tr
from schemas.expression import Call, Column, Expression, Figure, Function, Paired
from schemas.message import Message
from schemas.trees import call, identity

T = TypeVar("T")

GRAINS: tuple[Function, ...] = ("month", "quarter", "year", "week", "day", "weekday")


@dataclass(frozen=True)
class Fields:
    """The columns that there are before a step."""

    shape: Shape
    catalog: Catalog
    table: str

    @classmethod
    def of(cls, table: str, catalog: Catalog) -> "Fields":
        return cls(table_shape(table, catalog), catalog, table)

    @property
    def naming(self) -> Naming:
        return Naming(self.catalog, self.table)

    def field(self, expression: Expression) -> Field:
        return describe(expression, self.shape)

    def columns(self, wanted: Callable[[Field], bool] = lambda field: True) -> list[Expression]:
        """Each once, under its name if it has one."""
        fields = (f for f in self.shape.fields if wanted(f) and f.expression != Paired())
        offered = (f for f in fields if f.is_shown or not isinstance(f.expression, Figure))
        return list({identity(f.expression): f.expression for f in offered}.values())

    def amounts(self) -> list[Expression]:
        """Numbers that name things, such as an order's, come last."""
        codes = [Column(name) for name in self.catalog.meaning(self.table).codes]
        found = self.columns(lambda field: field.is_number or field.kind == "duration")
        return sorted(found, key=codes.__contains__)

    def groupings(self) -> list[Expression]:
        """Categories first, since those are what people mostly group by."""
        dates = self.columns(lambda field: field.is_date)
        return [
            *self.columns(lambda field: field.kind in ("text", "boolean", "ordered", "period")),
            *(call(grain, date) for date in dates for grain in GRAINS),
            *self.columns(lambda field: field.kind in ("id", "integer")),
        ]

    def name(self, expression: Expression) -> str:
        match expression:
            case Call(grain, (of,)) if grain in GRAINS:
                return _by_grain(self.name(of))[grain]
        return words(self.naming.name(expression))


def words(phrase: Message | str) -> str:
    return title(phrase, language())


def including(options: Iterable[T], current: Iterable[T]) -> list[T]:
    """The options, and whatever the question itself chose that is not among them."""
    return list(dict.fromkeys([*options, *current]))


def choose(label: str, options: Sequence[T], current: T, name: Callable[[T], str], key: str) -> T:
    """A drop-down that starts at `current`, which need not be one of the options."""
    offered = including(options, [current])
    names = distinct_labels(dict(enumerate(map(name, offered))))
    place = st.selectbox(
        label, range(len(offered)), offered.index(current), names.__getitem__, key=key
    )
    return offered[place]


def choose_column(
    label: str,
    options: Sequence[Expression | None],
    current: Expression | None,
    fields: Fields,
    key: str,
    none: str = "",
) -> Expression | None:
    """`none` is what choosing no column is called."""
    same = current and identity(current)
    offered = [current if each and identity(each) == same else each for each in options]
    return choose(label, offered, current, lambda each: fields.name(each) if each else none, key)


def is_removed(key: str) -> bool:
    return bool(st.session_state.get(f"{key}_removed"))


def offer_removal(key: str) -> None:
    """It is remembered, since nothing is computed while some condition is unfinished."""
    removed = {f"{key}_removed": True}
    st.button(
        tr("Remove"),
        key=f"{key}_remove",
        type="tertiary",
        on_click=st.session_state.update,
        args=(removed,),
    )


def line(border: bool = False) -> DeltaGenerator:
    return st.container(border=border, horizontal=True, vertical_alignment="bottom")


def _by_grain(column: str) -> dict[Function, str]:
    return {
        "year": tr("{column}, by year", column=column),
        "quarter": tr("{column}, by quarter", column=column),
        "month": tr("{column}, by month", column=column),
        "week": tr("{column}, by week", column=column),
        "day": tr("{column}, by day", column=column),
        "weekday": tr("{column}, by day of the week", column=column),
    }
