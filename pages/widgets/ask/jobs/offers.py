"""The jobs that the files suit, and going on from a job's result."""

import streamlit as st

from core.exports.outgoing import Outgoing
from core.jobs.registry import JOBS, PROMINENT, proposals
from pages.widgets.ask import asking
from pages.widgets.ask.jobs.form import show_job_form
from pages.widgets.ask.new_files import mark_seen
from pages.widgets.common.session import show_table, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError


def show_jobs(is_chatting: bool) -> None:
    """Once the chat has begun, one quiet button stands for them all."""
    catalog = workspace().catalog()
    suited = [] if is_chatting else [job for job in PROMINENT if job.propose(catalog)]
    with st.container(horizontal=True, key="jobs", vertical_alignment="center"):
        pressed = [
            job.name for job in suited if st.button(say(job.title), icon=":material/task_alt:")
        ]
        label = tr("More jobs") if suited else tr("Do a whole job")
        is_more = st.button(label, icon=":material/work:", type="tertiary")
    if pressed or is_more:
        st.dialog(tr("Do a whole job"), width="medium")(_choose)(next(iter(pressed), None))


def _choose(first: str | None) -> None:
    catalog = workspace().catalog()
    plans = {job.name: job.plan(parameters) for job, parameters in proposals(catalog)}
    place = [*plans].index(first) if first in plans else 0
    name = st.selectbox(tr("Job"), plans, place, lambda each: say(JOBS[each].title))
    if plan := show_job_form(plans[name], catalog, f"job_{name}"):
        asking.run_plan(plan)
        st.rerun()


def offer_as_table(leaving: Outgoing, key: str) -> None:
    """Under a job that made a file. It is read like any other, so answers cite its rows."""
    answer = leaving.original
    plan = answer.program and answer.program.plan
    if not (plan and plan.job and answer.downloads) or plan.sheets_by:
        return
    if st.button(tr("Ask about this result"), key=f"{key}-adopt", icon=":material/table:"):
        current, download = workspace(), answer.downloads[0]
        try:
            added = current.add_file(download.name, leaving.download_file(download))
        except SheetproofError as error:
            st.error(plain(say(error.message)))
            return
        current.keep_file(added.name, "apart")
        mark_seen([added])
        show_table(added.tables[0].name)
        st.session_state["just_added"] = True
        st.rerun()
