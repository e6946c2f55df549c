"""What a condition compares with: values, a figure, some words or a period."""

import pyarrow.compute as pc
import streamlit as st

from core.analyst.plan import Filter
from core.language.values import value_index
from core.store.table import Table
from pages.widgets.ask.controls.fields import including
from pages.widgets.ask.controls.periods import ask_period
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.text import plain, tr
from schemas.kinds import Cell
from schemas.table import Column

MOST_LISTED = 1000  # past this a value is typed, since every option travels to the browser


def ask_operand(
    given: Filter, chosen: Filter, table: Table, column: Column, key: str
) -> Filter | None:
    """`chosen` with its values filled in, starting from those of `given`; None until they are."""
    if chosen.test in ("empty", "repeated"):
        return chosen.but(values=(), period=None)
    if chosen.test == "period":
        period = ask_period(given, table, column.name, key)
        return chosen.but(period=period) if period else None
    if column.is_numeric:
        values = _ask_figures(given, chosen, column, key)
    elif chosen.test == "is":
        values = _ask_values(given.values if given.test == "is" else (), table, column, key)
    else:
        start = str(given.values[0]) if len(given.values) == 1 else ""
        words = st.text_input(tr("Words"), start, key=f"{key}_words")
        values = (words,) if words.strip() else ()
    return chosen.but(values=values) if values else None


def _ask_values(
    given: tuple[Cell, ...], table: Table, column: Column, key: str
) -> tuple[Cell, ...]:
    if column.kind == "boolean":
        names: dict[Cell, str] = {True: tr("Yes"), False: tr("No")}
        return _pick(list(names), given, names, key)
    known = value_index(table).values(column.name)
    listed = sorted(known[:MOST_LISTED].to_pylist())
    picked = _pick(listed, given, {}, key, may_type=len(known) > MOST_LISTED)
    for typed in set(picked).difference(listed, given):
        if pc.index(known, typed).as_py() < 0:
            st.caption(f":red[{plain(tr('“{value}” is not in this column.', value=str(typed)))}]")
            return ()
    return picked


def _pick(
    options: list[Cell],
    given: tuple[Cell, ...],
    names: dict[Cell, str],
    key: str,
    may_type: bool = False,
) -> tuple[Cell, ...]:
    labels = distinct_labels({v: names.get(v, str(v)) for v in including(options, given)})
    picked = st.multiselect(
        tr("Any of"),
        list(labels),
        list(given),
        lambda value: labels.get(value, str(value)),
        key=f"{key}_values",
        placeholder=tr("Choose or type") if may_type else tr("Choose"),
        accept_new_options=may_type,
    )
    return tuple(picked)


def _ask_figures(given: Filter, chosen: Filter, column: Column, key: str) -> tuple[Cell, ...]:
    labels = [tr("From"), tr("To")] if chosen.test == "between" else [tr("This number")]
    if chosen.test == given.test == "is":
        labels *= max(len(given.values), 1)
    starts = [*given.values, None, None]
    figures = [
        _ask_figure(label, starts[place], column, f"{key}_figure_{place}")
        for place, label in enumerate(labels)
    ]
    typed = [figure for figure in figures if figure is not None]
    if len(typed) < len(figures):
        return ()
    return tuple(sorted(typed) if chosen.test == "between" else typed)


def _ask_figure(label: str, given: Cell, column: Column, key: str) -> float | None:
    """A column of fractions is shown as percentages, so it is typed that way too."""
    scale, unit = (100, "%") if column.percent else (1, column.unit)
    start = given if isinstance(given, int | float) else None
    shown = None if start is None else round(float(start) * scale, 10)
    label = f"{label} ({plain(unit)})" if unit else label
    typed = st.number_input(label, value=shown, step=1.0, format="%.15g", key=key)
    if typed is None or typed == shown:
        return None if typed is None else start
    figure = round(typed / scale, 12)
    return int(figure) if figure.is_integer() else figure
