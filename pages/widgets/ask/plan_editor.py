"""The controls that change how a question was understood, or build one from nothing."""

from typing import Any

import streamlit as st

from core.analyst.plan import Measure, Plan
from pages.widgets.ask.controls.conditions import edit_conditions
from pages.widgets.ask.controls.fields import Fields
from pages.widgets.ask.controls.layout import edit_chart, edit_extras, edit_groups, edit_order
from pages.widgets.ask.controls.measures import edit_measures
from pages.widgets.common.session import workspace
from pages.widgets.common.text import tr


def edit_plan(plan: dict[str, Any] | None, key: str) -> dict[str, Any] | None:
    """The plan to compute: as soon as a control changes or, from nothing, at a button's press."""
    given = Plan.model_validate(plan) if plan else None
    # A question about the files or the findings has no columns of the table to alter.
    is_new = given is None or given.subject != "data"
    if given is None or is_new:
        given = Plan(table=workspace().focus or "", measures=(Measure(),))
    tables = workspace().tables()
    names = [given.table, *([given.join.table] if given.join else [])]
    if not tables.keys() >= set(names):
        st.caption(tr("The file that this question was about has been removed."))
        return None
    used = [tables[name] for name in names]
    # The controls start afresh for another table, and once a change has been handed over.
    handed_over = st.session_state.get(f"plan_changes_{key}", 0)
    prefix = f"plan_{key}_{used[0].info.digest}_{handed_over}"
    edited = _show_controls(given, Fields(*used), prefix)
    if is_new:
        pressed = st.button(tr("Work it out"), key=prefix, type="primary", disabled=edited is None)
        return edited.model_dump(mode="json") if edited and pressed else None
    if edited is None or edited == given:
        return None
    st.session_state[f"plan_changes_{key}"] = handed_over + 1
    return edited.model_dump(mode="json")


def _show_controls(plan: Plan, fields: Fields, key: str) -> Plan | None:
    plan = edit_measures(plan, fields, f"{key}_measure")
    plan = edit_groups(plan, fields, f"{key}_group")
    filters = edit_conditions(plan.filters, fields, f"{key}_filter")
    if filters is None:
        st.caption(f":orange[{tr('Finish or remove the condition to go on.')}]")
    with st.container(horizontal=True):
        plan = edit_order(plan, fields, f"{key}_order")
        plan = edit_chart(plan, f"{key}_chart")
    with st.container(horizontal=True):
        plan = edit_extras(plan, f"{key}_extra")
    return None if filters is None else plan.but(filters=filters)
