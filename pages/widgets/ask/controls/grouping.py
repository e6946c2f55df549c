"""The card of the step that works figures out, for all the rows or for each group of them."""

from dataclasses import replace
from typing import Literal

import streamlit as st

from pages.widgets.ask.controls.conditions import edit_conditions
from pages.widgets.ask.controls.editing import Edit, followed
from pages.widgets.ask.controls.fields import (
    Fields,
    choose_column,
    is_removed,
    line,
    offer_removal,
)
from pages.widgets.ask.controls.figures import edit_comparison, edit_figure
from pages.widgets.common.text import tr
from schemas.expression import Expression, Figure
from schemas.plan import Aggregate
from schemas.trees import all_of, conjuncts, figures_in, unnamed

Changes = dict[Expression, Expression]


def edit_grouping(step: Aggregate, fields: Fields, key: str) -> Edit | None:
    """None while a condition is unfinished."""
    alike: dict[Figure, list[Figure]] = {}  # the two sides of a comparison change together
    for figure in dict.fromkeys(f for each in step.figures for f in figures_in(each)):
        if isinstance(figure, Figure):
            alike.setdefault(replace(figure, where=None), []).append(figure)
    changes: Changes = {}
    gone, is_finished = set[Expression](), True
    for number, (common, figures) in enumerate(alike.items()):
        if is_removed(own := f"{key}_{number}"):
            gone.update(figures)
            continue
        with line():
            chosen = edit_figure(common, fields, own, may_list=number == 0)
            if number:
                offer_removal(own)
        if chosen is None:
            return Edit(())
        for side, figure in enumerate(figures):
            where = _edit_side(figure, fields, f"{own}_{side}", side + 1 if figures[1:] else 0)
            is_finished &= where is not False
            changes[figure] = replace(chosen, where=where or None)
    kept = [each for each in step.figures if gone.isdisjoint(figures_in(each))]
    for number, each in enumerate(kept):
        if not isinstance(unnamed(each), Figure):
            changes[each] = followed(edit_comparison(each, fields, f"{key}_{number}"), changes)
    keys = _edit_keys(step, fields, key)
    figures_now = tuple(followed(each, changes) for each in kept)
    changes |= {old: new for old, new in zip(step.by, keys, strict=False) if new}
    by = tuple(dict.fromkeys(filter(None, keys)))
    new = replace(step, figures=figures_now, by=by, as_listed=step.as_listed and by == step.by)
    if not is_finished:
        return None
    return Edit((new,) if new.figures or (by and not step.figures) else (), changes)


def _edit_side(
    figure: Figure, fields: Fields, key: str, side: int
) -> Expression | Literal[False] | None:
    """False while it is unfinished."""
    label = tr("Figure {number}: rows where", number=side) if side else tr("Counting rows where")
    given = conjuncts(figure.where)
    tests = edit_conditions(given, fields, key, label)
    if tests is None:
        return False
    return figure.where if [*tests] == given else all_of(*tests)


def _edit_keys(step: Aggregate, fields: Fields, key: str) -> list[Expression | None]:
    given: list[Expression | None] = [*step.by, *[None] * (len(step.by) < 2)]
    options, none = [None, *fields.groupings()], tr("No grouping")
    first = tr("For each") if step.figures else tr("Each different")
    with st.container(horizontal=True):
        return [
            choose_column(
                tr("And for each") if n else first, options, each, fields, f"{key}_by_{n}", none
            )
            for n, each in enumerate(given)
        ]
