"""What the controls may offer for a table, and what each choice is called."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import streamlit as st

from core.analyst.plan import Grain, Term
from core.store.table import Table
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.text import tr
from schemas.table import Column

T = TypeVar("T")

GRAINS: tuple[Grain, ...] = ("month", "quarter", "year", "week", "day", "weekday")
SIGNS = {"plus": " + ", "minus": " − ", "times": " × ", "over": " ÷ "}


class Fields:
    """The columns of a table, and after them those of a table joined to it."""

    def __init__(self, *tables: Table) -> None:
        self._homes: dict[str, Table] = {}
        self._columns: dict[str, Column] = {}
        for table in tables:
            for column in table.info.columns:
                self._columns.setdefault(column.name, column)
                self._homes.setdefault(column.name, table)

    def home(self, term: Term) -> Table:
        return self._homes[term.column]

    def column(self, term: Term | None) -> Column | None:
        """None unless the term is one plain column."""
        if term is None or term != Term.of(term.column) or term.column not in self._homes:
            return None
        return self._columns[term.column]

    def terms(self, wanted: Callable[[Column], bool] = lambda column: True) -> list[Term]:
        return [Term.of(name) for name, column in self._columns.items() if wanted(column)]

    def groupings(self) -> list[Term]:
        """Categories first, since those are what people mostly group by."""
        dates = self.terms(lambda column: column.is_date)
        return [
            *self.terms(lambda column: column.kind in ("text", "boolean")),
            *(Term(columns=date.columns, op=grain) for date in dates for grain in GRAINS),
            *self.terms(lambda column: column.kind in ("id", "integer")),
        ]


def term_label(term: Term) -> str:
    first, last = term.columns[0], term.columns[-1]
    if term.op == "column":
        return ", ".join(term.columns)
    if term.op in SIGNS:
        return SIGNS[term.op].join(term.columns)
    return {
        "heading": tr("The columns {first} to {last}", first=first, last=last),
        "days": tr("Days from {first} to {last}", first=first, last=last),
        "year": tr("{column}, by year", column=first),
        "quarter": tr("{column}, by quarter", column=first),
        "month": tr("{column}, by month", column=first),
        "week": tr("{column}, by week", column=first),
        "day": tr("{column}, by day", column=first),
        "weekday": tr("{column}, by day of the week", column=first),
    }[term.op]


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
