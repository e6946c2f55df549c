"""One answer: its sentence, chart and table, with the evidence beside them."""

from itertools import filterfalse

import streamlit as st

from core.exports.wording import is_of_an_export
from pages.widgets.ask.evidence import sentence_html, show_evidence
from pages.widgets.ask.jobs.offers import offer_as_table
from pages.widgets.ask.next_steps import show_builder, show_model_offer, show_options, show_ways_on
from pages.widgets.ask.pin import pin_button
from pages.widgets.ask.result import offer_hidden, show_chart, show_downloads, show_tables
from pages.widgets.ask.tools import show_tools
from pages.widgets.ask.trace import show_trace
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.review.link import show_review_link
from schemas.answer import Answer


def show_answer(answer: Answer, in_chat: bool = True) -> None:
    """Outside the chat, nothing is offered that would ask a new question."""
    with st.container(key=f"answer_{answer.id}"):
        if answer.status == "answered":
            _show_proven(answer, in_chat)
        else:
            _show_unanswered(answer, in_chat)


def show_earlier_answer(answer: Answer) -> None:
    more = tr("Show the table and evidence") if answer.status == "answered" else tr("Show more")
    opened = st.session_state.get(f"open_{answer.id}")
    if not opened:
        st.text(answer.text)
        _show_staleness(answer)
    folded = st.expander(more, key=f"open_{answer.id}", type="compact", on_change="rerun")
    if opened:
        with folded:
            show_answer(answer)


def _show_proven(answer: Answer, in_chat: bool) -> None:
    reply, evidence = st.columns([3, 2], gap="medium")
    with reply:
        st.html(sentence_html(answer))
        tools = st.container()
        _show_staleness(answer)
        for note in filterfalse(is_of_an_export, answer.notes):
            st.caption(f":orange[:material/info:] {plain(say(note))}")
        show_review_link(answer)
        if in_chat:
            show_ways_on(answer)
        show_chart(answer, answer.id)
        show_tables(answer, answer.id)
        leaving = offer_hidden(answer, answer.id)
        with tools:
            show_tools(answer, leaving)
        with st.container(horizontal=True, vertical_alignment="center"):
            show_downloads(leaving, answer.id)
            if in_chat:
                pin_button(answer, answer.id)
                offer_as_table(leaving, answer.id)
                show_model_offer(answer)
    if answer.program and answer.program.subject == "findings":
        reply.caption(tr("Decide and fix findings on the Review page."))
    if in_chat and answer.program and answer.program.plan and answer.program.subject == "data":
        is_newest = workspace().chat().keys()[-1:] == [answer.id]
        with evidence:
            show_builder(answer.program.plan, answer.id, in_use=is_newest and not answer.is_typed)
    with evidence, st.container(border=True, key=f"evidence_{answer.id}"):
        show_evidence(answer)
        show_trace(answer)


def _show_unanswered(answer: Answer, in_chat: bool) -> None:
    if answer.status == "failed":
        st.error(plain(answer.text), icon=":material/error:")
    else:
        st.info(plain(answer.text), icon=":material/help:")
    if in_chat:
        with st.container(horizontal=True):
            show_options(answer)
            show_model_offer(answer)
        show_builder(None, answer.id)
    if answer.trace:
        show_trace(answer)


def _show_staleness(answer: Answer) -> None:
    if workspace().has_changed_since(answer):
        st.caption(f":orange[:material/update:] {tr('The data has changed since this answer.')}")
