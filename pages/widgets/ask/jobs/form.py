"""A job's form, drawn from the marks on its parameters."""

from dataclasses import replace
from typing import Any

import streamlit as st
from pydantic_core import to_jsonable_python

from core.jobs.parameters import Parameters, TableName
from core.jobs.registry import read_call
from core.meaning import Catalog
from core.plan.errors import PlanError
from pages.widgets.ask.jobs.fields import edit_value
from pages.widgets.common.text import plain, say, tr
from schemas.plan import JobCall, Plan


def show_job_form(plan: Plan, catalog: Catalog, key: str) -> Plan | None:
    """The Plan to answer, once the button is pressed."""
    assert plan.job
    try:
        job, given = read_call(plan.job)
        given.require_names(catalog)
    except PlanError as error:
        st.caption(plain(say(error.message)))
        return None
    tables = _chosen_tables(given, catalog, key, is_rare=False)
    if any(getattr(given, name) != table for name, table in tables.items()):
        suited = (p for p in job.propose(catalog) if tables.items() <= dict(p).items())
        given = next(suited, given)
    key = f"{key}_{'_'.join(map(str, tables.values()))}"
    values: dict[str, Any] = dict(given) | tables
    marks = {n: m for n, m in given.settings().items() if not isinstance(m, TableName)}
    with st.form(key, border=False, enter_to_submit=False):
        usual, rare = st.columns(2), st.expander(tr("More choices"), type="compact")
        with rare:
            values |= _chosen_tables(given, catalog, key, is_rare=True)
        places = (usual[n % 2] for n in range(len(marks)))
        for name, mark in marks.items():
            kind, table = (
                type(given).model_fields[name].annotation,
                values[getattr(mark, "of", "table")],
            )
            with rare if mark.is_rare else next(places):
                values[name] = edit_value(mark, kind, values[name], catalog, table, f"{key}_{name}")
        if not st.form_submit_button(tr("Work it out"), type="primary"):
            return None
    try:
        job, asked = read_call(JobCall(job.name, to_jsonable_python(values)))
    except PlanError as error:
        st.error(plain(say(error.message)))
        return None
    return replace(job.plan(asked), export=plan.export)


def _chosen_tables(given: Parameters, catalog: Catalog, key: str, is_rare: bool) -> dict[str, Any]:
    """Most stand outside the form, so that a change offers that table's columns at once."""
    marks = {
        n: m
        for n, m in given.settings().items()
        if isinstance(m, TableName) and m.is_rare == is_rare
    }
    if len(catalog.tables) == 1 or not marks:
        return {}
    chosen = {}
    for place, (name, mark) in zip(st.columns(len(marks)), marks.items(), strict=True):
        options = [*[None] * is_rare, *catalog.tables]
        chosen[name] = place.selectbox(
            say(mark.label),
            options,
            options.index(getattr(given, name)),
            lambda each: each or "—",
            key=f"{key}_{name}",
        )
    return chosen
