"""What a condition compares with: values, a figure, some words or a period."""

from dataclasses import replace
from datetime import date

import pyarrow.compute as pc
import streamlit as st

from core.language.values import value_index
from core.plan.shape import Field
from pages.widgets.ask.controls.condition import Condition
from pages.widgets.ask.controls.fields import including
from pages.widgets.ask.controls.periods import ask_day, ask_period
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.text import plain, tr
from schemas.kinds import Cell

MOST_LISTED = 1000  # past this a value is typed, since every option travels to the browser
Values = tuple[Cell | date, ...]


def ask_operand(given: Condition, chosen: Condition, field: Field, key: str) -> Condition | None:
    """`chosen` with its values filled in, starting from those of `given`; None until they are."""
    values: Values
    if chosen.test in ("empty", "repeated"):
        return replace(chosen, values=(), period=None)
    if chosen.test == "period":
        period = ask_period(given.period, field, key)
        return None if period is None else replace(chosen, values=(), period=period)
    if field.is_date:
        start = next((each for each in given.values if isinstance(each, date)), None)
        values = tuple(filter(None, [ask_day(tr("Date"), start, f"{key}_day")]))
    elif field.is_number:
        values = _ask_figures(given, chosen, field, key)
    elif chosen.test == "in":
        values = _ask_values(given.values if given.test == "in" else (), field, key)
    else:
        before = str(given.values[0]) if len(given.values) == 1 else ""
        words = st.text_input(tr("Words"), before, key=f"{key}_words")
        values = (words,) if words.strip() or (words and words == before) else ()
    return replace(chosen, values=values, period=None) if values else None


def _ask_values(given: Values, field: Field, key: str) -> Values:
    if field.kind == "boolean":
        names: dict[Cell | date, str] = {True: tr("Yes"), False: tr("No")}
        return _pick(list(names), given, names, key)
    if field.stored is None:
        return _pick([], given, {}, key, may_type=True)
    known = value_index(field.stored.table).values(field.stored.name)
    listed = sorted(known[:MOST_LISTED].to_pylist())
    picked = _pick(listed, given, {}, key, may_type=len(known) > MOST_LISTED)
    for typed in set(picked).difference(listed, given):
        if pc.index(known, typed).as_py() < 0:
            st.caption(f":red[{plain(tr('“{value}” is not in this column.', value=str(typed)))}]")
            return ()
    return picked


def _pick(
    options: list[Cell | date],
    given: Values,
    names: dict[Cell | date, str],
    key: str,
    may_type: bool = False,
) -> Values:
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


def _ask_figures(given: Condition, chosen: Condition, field: Field, key: str) -> Values:
    labels = [tr("From"), tr("To")] if chosen.test == "between" else [tr("This number")]
    if chosen.test == given.test == "in":
        labels *= max(len(given.values), 1)
    starts = [*given.values, None, None]
    figures = [
        _ask_figure(label, starts[place], field, f"{key}_figure_{place}")
        for place, label in enumerate(labels)
    ]
    typed = [figure for figure in figures if figure is not None]
    if len(typed) < len(figures):
        return ()
    return tuple(sorted(typed) if chosen.test == "between" and (*typed,) != given.values else typed)


def _ask_figure(label: str, given: Cell | date, field: Field, key: str) -> float | None:
    """A column of fractions is shown as percentages, so it is typed that way too."""
    scale, unit = (100, "%") if field.percent else (1, field.unit)
    start = given if isinstance(given, int | float) else None
    shown = None if start is None else round(float(start) * scale, 10)
    label = f"{label} ({plain(unit)})" if unit else label
    typed = st.number_input(label, value=shown, step=1.0, format="%.15g", key=key)
    if typed is None or typed == shown:
        return None if typed is None else start
    figure = round(typed / scale, 12)
    return int(figure) if figure.is_integer() else figure
