"""The button that puts an answer on the saved report, or takes it off."""

import streamlit as st

from core.reports import Report
from pages.widgets.common.session import workspace
from pages.widgets.common.text import say, tr
from schemas.answer import Answer
from schemas.message import SheetproofError


def pin_button(answer: Answer, key: str) -> None:
    if answer.status == "answered" and answer.program is not None:
        _pin_or_unpin(answer, f"{key}-pin")


@st.fragment
def _pin_or_unpin(answer: Answer, key: str) -> None:
    pinned = Report(workspace()).has(answer.id)
    label = tr("Unpin from the report") if pinned else tr("Pin to the report")
    icon = ":material/keep_off:" if pinned else ":material/keep:"
    st.button(label, key, icon=icon, on_click=_change, args=(answer, pinned, key))
    if fault := st.session_state.pop(f"{key}-fault", None):
        st.error(say(fault))


def _change(answer: Answer, pinned: bool, key: str) -> None:
    report = Report(workspace())
    try:
        if pinned:
            report.unpin(answer.id)
        else:
            report.pin(answer)
    except SheetproofError as error:
        st.session_state[f"{key}-fault"] = error.message
