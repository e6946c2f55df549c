"""Under a sentence: buttons that copy it or its table. It also hears clicks on its figures."""

from pathlib import Path

import streamlit as st

from core.exports.outgoing import Outgoing
from core.present.clipboard import table_formats
from core.present.results import said_in_full
from pages.widgets.ask.tracing import trace_claim
from pages.widgets.common.session import language
from pages.widgets.common.text import tr
from schemas.answer import Answer

SCRIPT = Path(__file__).with_name("tools.js").read_text(encoding="utf-8")
STYLE = """
.tools { display: flex; gap: 1.25rem; flex-wrap: wrap }
button { all: unset; cursor: pointer; font-size: .875rem; color: var(--st-primary-color) }
button:hover, button:focus-visible { text-decoration: underline }
"""


def show_tools(answer: Answer, outgoing: Outgoing) -> None:
    """A copy leaves out what Excel hides, as a download does."""
    leaving = (
        _without_hidden(answer.id, outgoing.with_hidden, outgoing)
        if outgoing.has_hidden
        else answer
    )
    copies = [{"label": tr("Copy the sentence"), "formats": {"text/plain": leaving.text}}]
    if leaving.table and not said_in_full(leaving):
        formats = table_formats(leaving.table, language())
        copies += [{"label": tr("Copy the table"), "formats": formats}] if formats else []
    key, words = f"tools_{answer.id}", {"copied": tr("Copied"), "refused": tr("Could not copy")}
    placed = {fact.key for fact in answer.facts if fact.place}
    traceable = [number for number, claim in enumerate(answer.claims) if claim.fact in placed]
    # Declared on each run, since each server, and each test of a page, has a registry of its own.
    tools = st.components.v2.component(
        "tools", html='<div class="tools"></div>', css=STYLE, js=SCRIPT
    )
    tools(
        key=key,
        data={"answer": answer.id, "copies": copies, "traceable": traceable, **words},
        on_figure_change=lambda: trace_claim(answer, st.session_state[key].get("figure")),
    )


@st.cache_data(max_entries=64, show_spinner=False)
def _without_hidden(answer_id: str, with_hidden: bool, _outgoing: Outgoing) -> Answer:
    """It compares the whole result with the whole table, which is too much for every click."""
    return _outgoing.answer
