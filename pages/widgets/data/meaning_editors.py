"""The controls for each kind of item in a Meaning. They give None until the item is complete."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st

from core.meaning.infer.cells import Cells
from core.meaning.infer.links import cardinality_of
from core.store.table import Table
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, tr
from schemas.meaning import (
    Calendar,
    Code,
    Dated,
    FiscalYear,
    Grain,
    Item,
    Link,
    Measure,
    Scenario,
    Sign,
    Status,
)

Option = TypeVar("Option")


def edit(item: Item, table: Table, key: str) -> Item | None:
    form = _Form(table, key)
    match item:
        case Measure() | Code():
            return form.measure(item if isinstance(item, Measure) else None, item.column)
        case Grain():
            return form.grain(item)
        case Dated():
            return form.dated(item)
        case Calendar():
            return Calendar(default=form.column(tr("Months go by"), item.default, form.dates))
        case FiscalYear():
            months = {month: str(month) for month in range(1, 13)}
            first = form.one(tr("First month of the year"), months, item.first_month)
            return FiscalYear(first_month=first, column=item.column)
        case Status():
            void = form.several(tr("Values that void a row"), form.values(item.column), item.void)
            left_out = form.tick(tr("Leave those rows out of answers"), item.left_out)
            return Status(column=item.column, void=void, left_out=left_out and bool(void))
        case Scenario():
            return Scenario(
                column=form.column(tr("The column that names the version"), item.column)
            )
        case Link():
            return form.link(item)


class _Form:
    def __init__(self, table: Table, key: str) -> None:
        self.table, self.key, self.cells = table, key, Cells(table.arrow)
        self.names = [column.name for column in table.info.columns]
        self.dates = [column.name for column in table.info.columns if column.is_date]

    def measure(self, now: Measure | None, column: str) -> Item | None:
        ways = {
            "freely": tr("It adds up"),
            "once": tr("It repeats on several rows, and counts once"),
            "latest": tr("It holds at a point in time, like a balance or stock"),
            "never": tr("It does not add up, like a price or a rate"),
            "code": tr("It is a code, not a quantity"),
        }
        start = list(ways).index(now.adds if now else "code")
        adds = st.radio(plain(column), ways, start, ways.__getitem__, key=f"{self.key}_{column}")
        if adds == "code":
            return Code(column=column)
        now = now or Measure(column=column)
        others = [name for name in self.names if name != column]
        said: dict[str, Any] = {"adds": adds, "per": (), "date": None, "running": False}
        said |= {"moment": None, "opening": False, "ratio": None}
        if adds == "once":
            said["per"] = self.several(tr("Once for each"), others, now.per)
        elif adds == "latest":
            said |= self._time(now, others)
        elif adds == "never" and now.ratio and self.tick(tr("Work it out from totals"), True):
            said["ratio"] = now.ratio
        labels = [name for name in others if not self.table.info.column(name).is_date]
        said["unit_column"] = self.column(tr("Its currency or unit is in"), now.unit_column, labels)
        said["sign"] = self._sign(now.sign, labels) if adds == "freely" else None
        return now.model_copy(update=said) if adds != "once" or said["per"] else None

    def grain(self, now: Grain) -> Item | None:
        key = self.several(tr("There is one row for each"), self.names, now.key)
        parent = self.column(tr("A row is a line of one"), now.parent)
        if key and not self.cells.is_unique(*key):
            st.warning(tr("Some rows have the same values in these columns."))
            return None
        return now.model_copy(update={"key": key, "parent": parent})

    def dated(self, now: Dated) -> Item:
        roles = {
            "booked": tr("When it happened"),
            "due": tr("When it is due"),
            "paid": tr("When it was paid"),
            "start": tr("When it started"),
            "end": tr("When it ended"),
            "birth": tr("A date of birth"),
            "snapshot": tr("When it was counted"),
            "other": tr("Some other date"),
        }
        return now.model_copy(update={"role": self.one(tr("This date is"), roles, str(now.role))})

    def link(self, now: Link) -> Item:
        other = workspace().tables()[now.table]
        is_linked = self.tick(tr("The tables are linked"), True)
        if not is_linked:
            return now.model_copy(update={"cardinality": "none"})
        own = self.one(tr("In this table"), {name: name for name in self.names}, now.column)
        names = {name: name for name in other.arrow.column_names}
        theirs = self.one(tr("In {table}", table=plain(now.table)), names, now.other_column)
        cardinality = cardinality_of(self.table.arrow[own], other.arrow[theirs])
        return Link(column=own, table=now.table, other_column=theirs, cardinality=cardinality)

    def one(self, title: str, labels: Mapping[Option, str], now: Option) -> Option:
        shown, options = distinct_labels(labels), list(labels)
        start = options.index(now) if now in options else 0
        return st.selectbox(title, options, start, shown.__getitem__, key=f"{self.key}_{title}")

    def tick(self, title: str, now: bool) -> bool:
        return st.checkbox(title, now, key=f"{self.key}_{title}")

    def column(self, title: str, now: str | None, among: list[str] | None = None) -> str | None:
        names = self.names if among is None else among
        return self.one(title, {None: "—"} | {name: name for name in names}, now)

    def several(
        self, title: str, among: Iterable[Option], now: tuple[Option, ...]
    ) -> tuple[Option, ...]:
        shown = distinct_labels({option: str(option) for option in (*among, *now)})
        key = f"{self.key}_{title}_{hash(tuple(shown))}"
        return tuple(
            st.multiselect(title, list(shown), now, shown.__getitem__, key, placeholder="—")
        )

    def values(self, column: str) -> list[Any]:
        return [value for value in self.cells.values(column) if isinstance(value, str | int)]

    def _time(self, now: Measure, others: list[str]) -> dict[str, object]:
        was_held = now.adds == "latest"
        date = now.date if was_held else workspace().meaning(self.table.name).calendar.default
        times = list(dict.fromkeys([*self.dates, *filter(None, [date])]))
        date = self.column(tr("Its date is in"), date, times)
        per = self.several(tr("There is one for each"), others, now.per)
        is_running = self.tick(tr("Each row changes it, so the last row counts"), now.running)
        opening = self.tick(tr("It is the figure at the start of the period"), now.opening)
        moment = now.moment if date == now.date and not is_running else None
        return {
            "moment": moment,
            "date": date,
            "per": per,
            "running": is_running or not date,
            "opening": opening,
        }

    def _sign(self, now: Sign | None, labels: list[str]) -> Sign | None:
        column = self.column(
            tr("Whether it goes in or out is in"), now.column if now else None, labels
        )
        if column is None:
            return None
        was = now.negative if now and now.column == column else ()
        negative = self.several(tr("Values that mean out"), self.values(column), was)
        if now and negative == was != ():
            return now
        positive = tuple(value for value in self.values(column) if value not in negative)
        return Sign(column=column, negative=negative, positive=positive) if negative else None
