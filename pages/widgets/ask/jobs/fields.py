"""One widget for each kind of parameter."""

import re
from datetime import date
from types import NoneType
from typing import Any, get_args, get_origin

import streamlit as st

from core.jobs.parameters import ColumnName, Formula, Setting
from core.meaning import Catalog
from core.plan.periods import as_dates
from core.plan.words import condition
from core.plan.words.periods import period_name
from core.plan.words.phrases import title
from pages.widgets.common.session import language
from pages.widgets.common.text import plain, say, tr
from schemas.expression import Period

EARLIEST, LATEST = date(1900, 1, 1), date(2199, 12, 31)


def edit_value(mark: Setting, kind: Any, value: Any, catalog: Catalog, table: str, key: str) -> Any:
    """`kind` is the parameter's type, and `table` the one that its columns are of."""
    label, is_many = say(mark.label), get_origin(kind) is tuple
    kinds = get_args(kind) or (kind,)
    if isinstance(mark, Formula):
        words = value and title(condition(value, catalog, table), language())
        is_kept = value and st.checkbox(plain(f"{label}: {words}"), True, key=key)
        return value if is_kept else None
    if isinstance(mark, ColumnName):
        names = [
            each.name
            for each in catalog.tables[table].info.columns
            if mark.suits(each) or each.name in (value if is_many else [value])
        ]
        return _chosen(
            label, {name: name for name in names}, value, is_many, NoneType in kinds, key
        )
    if mark.choices:
        words = {name: say(each) for name, each in mark.choices.items()}
        return _chosen(label, words, value, is_many, NoneType in kinds, key)
    if kind is bool:
        return st.checkbox(label, value, key=key)
    if bool in kinds:
        return _chosen(
            label,
            {True: tr("Yes"), False: tr("No")},
            value,
            False,
            True,
            key,
            tr("As the file suggests"),
        )
    if date in kinds:
        hint = tr("Left empty, it is the file's last date.")
        return st.date_input(
            label, value, EARLIEST, LATEST, key=key, help=hint, format="YYYY-MM-DD"
        )
    if Period in kinds:
        return _period(label, value, key)
    if is_many:
        written = ", ".join(
            f"{each:.15g}" if isinstance(each, float) else str(each) for each in value
        )
        typed = st.text_input(
            label, written, key=key, help=tr("Put a comma and a space between them.")
        )
        return tuple(filter(None, (each.strip() for each in _items(typed, str in kinds))))
    if str in kinds:
        return st.text_input(label, value, key=key) or None
    number = int if int in kinds else float
    least, most, given = (
        each if each is None else number(each) for each in (mark.least, mark.most, value)
    )
    return st.number_input(label, least, most, given, number(1), key=key)


def _items(typed: str, are_names: bool) -> list[str]:
    """
    >>> _items("1,000, 5,000", False), _items("30,60,90", False)
    (['1000', ' 5000'], ['30', '60', '90'])
    """
    if not are_names and ", " in typed:
        typed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed)
    return re.split("[,，、;；]", typed)


def _chosen(
    label: str,
    words: dict[Any, str],
    value: Any,
    is_many: bool,
    may_be_none: bool,
    key: str,
    none: str = "—",
) -> Any:
    if is_many:
        held = [each for each in value if each in words]
        return tuple(
            st.multiselect(label, words, held, words.__getitem__, key=key, placeholder=none)
        )
    options = {None: none, **words} if may_be_none or not words else words
    place = [*options].index(value) if value in options else 0
    return st.selectbox(label, options, place, options.__getitem__, key=key)


def _period(label: str, period: Period | None, key: str) -> Period | None:
    """One that counts from today, or has no year, stays as it was said until dates are given."""
    days = as_dates(period) if period else Period()
    if period and (period.unit or days.months):
        words = plain(f"{label}: {title(period_name(period), language())}")
        if st.checkbox(words, True, key=f"{key}_kept"):
            return period
    with st.container(horizontal=True):
        start, end = (
            st.date_input(words, day, EARLIEST, LATEST, key=f"{key}_{n}", format="YYYY-MM-DD")
            for n, (words, day) in enumerate(
                [
                    (tr("{period}, from", period=label), days.start),
                    (tr("{period}, to", period=label), days.end),
                ]
            )
        )
    return Period(start=start, end=end) if start or end else None
