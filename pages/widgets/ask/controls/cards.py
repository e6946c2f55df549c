"""One small card for each step. A step with no controls of its own is told in words."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from core.plan.words import step_words
from pages.widgets.ask.controls.conditions import edit_conditions
from pages.widgets.ask.controls.editing import Edit
from pages.widgets.ask.controls.fields import (
    Fields,
    choose,
    choose_column,
    including,
    is_removed,
    line,
    offer_removal,
    words,
)
from pages.widgets.ask.controls.figures import edit_comparison
from pages.widgets.ask.controls.fitting import filter_of
from pages.widgets.ask.controls.grouping import edit_grouping
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.text import plain, tr
from schemas.expression import Call, Expression, Window
from schemas.plan import Aggregate, Derive, Filter, Select, Show, Sort, Step, Take
from schemas.trees import conjuncts, figures_in, identity


def edit_step(step: Step, fields: Fields, key: str) -> Edit | None:
    """None while a condition is unfinished."""
    if is_removed(key):
        return Edit(())
    is_grouped = fields.shape.keys is not None
    match step:
        case Filter():
            return _edit_filter(step, fields, key)
        case Aggregate() if not is_grouped:
            return edit_grouping(step, fields, key)
        case Derive():
            return _edit_derived(step, fields, key)
        case Select():
            return _edit_selected(step, fields, key)
        case Show():
            return Edit((step,))  # its switches are with the chart
    with line(border=True):
        if isinstance(step, Sort | Take):
            step = _edit_order(step, fields, key)
        else:
            st.text(words(step_words(step, fields.naming, is_grouped)), width="stretch")
        offer_removal(key)
    return Edit((step,))


def choose_shown(given: Sequence[Expression], fields: Fields, key: str) -> tuple[Expression, ...]:
    own = {identity(column): column for column in given}
    offered = including((own.get(identity(each), each) for each in fields.columns()), given)
    labels = distinct_labels(dict(enumerate(map(fields.name, offered))))
    places = st.multiselect(
        tr("Columns to show"),
        list(labels),
        [*map(offered.index, dict.fromkeys(given))],
        labels.__getitem__,
        key=f"{key}_shown",
        placeholder=tr("Every column"),
    )
    return tuple(offered[place] for place in places)


def sortable(fields: Fields) -> list[Expression]:
    """Figures first."""
    return including(fields.amounts(), fields.columns())


def _edit_filter(step: Filter, fields: Fields, key: str) -> Edit | None:
    given = conjuncts(step.test)
    tests = edit_conditions(given, fields, key)
    if tests is None:
        return None
    return Edit((step,) if [*tests] == given else tuple(filter(None, [filter_of(tests)])))


def _edit_derived(step: Derive, fields: Fields, key: str) -> Edit:
    changes = {}
    for number, column in enumerate(step.columns):
        if not is_removed(own := f"{key}_{number}"):
            with line(border=True):
                changes[column] = edit_comparison(column, fields, own)
                offer_removal(own)
    columns = tuple(changes[column] for column in step.columns if column in changes)
    return Edit((Derive(columns),) if columns else (), changes)


def _edit_selected(step: Select, fields: Fields, key: str) -> Edit:
    first = step.columns[0]
    is_outcome = isinstance(first, Call) and figures_in(first) and not step.columns[1:]
    if is_outcome and not fields.shape.find(first):  # else an earlier card works it out
        with line(border=True):
            chosen = edit_comparison(first, fields, key)
            offer_removal(key)
        return Edit((Select((chosen,)),), {first: chosen})
    columns = choose_shown(step.columns, fields, key)
    if columns == tuple(dict.fromkeys(step.columns)):
        return Edit((step,))
    return Edit((Select(columns),) if columns else ())


def _edit_order(step: Sort | Take, fields: Fields, key: str) -> Sort | Take:
    take = step if isinstance(step, Take) else None
    label, none = tr("Sort by"), tr("Place in the file")
    by = choose_column(label, sortable(fields), step.by, fields, f"{key}_by", none)
    names = {True: tr("Largest first"), False: tr("Smallest first")}
    if by is None:
        names = {True: tr("From the end"), False: tr("From the start")}
    before = step.largest if isinstance(step, Take) else step.descending
    largest = choose(tr("Order"), list(names), before, names.__getitem__, f"{key}_{bool(by)}")
    label = tr("Only place number") if take and take.nth else tr("Keep the first")
    if take and take.within:
        within = plain(words(fields.naming.names(take.within)))
        label = tr("{places}, in each {group}", places=label, group=within)
    count = st.number_input(
        label, 1, value=take.count if take else None, placeholder=tr("All"), key=f"{key}_count"
    )
    if count is None:
        return Sort(by or Window("position"), largest)
    return replace(take or Take(1), count=count, by=by, largest=largest)
