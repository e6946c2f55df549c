"""The controls that change how a question was understood, or build one from nothing."""

import streamlit as st

from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.steps import shapes
from pages.widgets.ask.controls.additions import Additions
from pages.widgets.ask.controls.cards import edit_step
from pages.widgets.ask.controls.chart import edit_chart
from pages.widgets.ask.controls.editing import edited
from pages.widgets.ask.controls.fields import Fields
from pages.widgets.ask.jobs.form import show_job_form
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from schemas.expression import Figure
from schemas.plan import Aggregate, Plan


def edit_plan(given: Plan | None, key: str) -> Plan | None:
    """The Plan to compute: as soon as a control changes or, from nothing, at a button's press."""
    catalog = workspace().catalog() if workspace().focus else None
    if catalog is None or (given and given.table not in catalog.tables):
        st.caption(tr("The file that this question was about has been removed."))
        return None
    if given and given.job:
        return show_job_form(given, catalog, f"job_{key}")
    table = catalog.tables[given.table if given else catalog.focus]
    key = f"plan_{key}_{table.info.digest}"
    # The controls start afresh from each change, since it may alter the steps after it.
    changes, draft = st.session_state.get(f"{key}_draft", (0, None))
    plan = given or draft or Plan(table.name, (Aggregate((Figure("count"),)),))
    try:
        new = _show_cards(plan, catalog, f"{key}_{changes}")
    except PlanError as error:  # the file is now read differently
        st.caption(plain(say(error.message)))
        return None
    if new is None:
        st.caption(f":orange[{tr('Finish or remove the condition to go on.')}]")
    elif new != plan:
        st.session_state[f"{key}_draft"] = (changes + 1, new)
    if given:
        return None if new == given else new
    if st.button(tr("Work it out"), key=key, type="primary", disabled=new is None):
        return new
    if new and new != plan:
        st.rerun()
    return None


def _show_cards(plan: Plan, catalog: Catalog, key: str) -> Plan | None:
    """None while a condition is unfinished."""
    fields = [Fields(shape, catalog, plan.table) for shape in shapes(plan, catalog)]
    found = [edit_step(step, fields[n], f"{key}_{n}") for n, step in enumerate(plan.steps)]
    edits = {n: edit for n, edit in enumerate(found) if edit}
    additions = Additions(plan, fields, edits, f"{key}_new")
    is_finished = additions.offer() and all(found)
    charted = edit_chart(plan, f"{key}_chart")
    changed = {n: edit for n, edit in edits.items() if edit.steps != (plan.steps[n],)}
    return edited(charted, changed, additions.added, catalog) if is_finished else None
