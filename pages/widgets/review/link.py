"""The way from an answer to the open findings that it rests on."""

import streamlit as st

from core.quality.caveats import is_caveat
from pages.widgets.common.session import show_table, workspace
from pages.widgets.common.text import tr
from schemas.answer import Answer


def show_review_link(answer: Answer) -> None:
    if not any(map(is_caveat, answer.notes)):
        return
    label, icon = tr("Open the review"), ":material/rule:"
    if st.button(label, f"to_review_{answer.id}", type="tertiary", icon=icon):
        current = workspace()
        present = [source.table for source in answer.sources if source.table in current.tables()]
        if faulty := [name for name in present if current.review(name).open_faults()]:
            show_table(faulty[0])
        st.switch_page(st.Page(lambda: None, url_path="review"))  # known by its path alone
