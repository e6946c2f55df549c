"""What the summary page adds to the answers: their headline figures, and a person's comments."""

import streamlit as st

from core.reports import Entry, Report
from core.reports.headline import headline_of
from pages.widgets.common.text import plain, tr

LONGEST_COMMENT = 1000
ARROWS = {"up": "▲ ", "down": "▼ ", "flat": ""}


def show_headlines(report: Report, entries: list[Entry]) -> None:
    artifacts = report.workspace.artifacts
    headlines = (headline_of(e.answer, artifacts, e.pinned) for e in entries if e.answer)
    with st.container(horizontal=True):
        for headline in filter(None, headlines):
            with st.container(border=True, width=240, height="stretch", gap=None):
                st.caption(plain(headline.question))
                st.subheader(plain(headline.text), anchor=False)
                for line in filter(
                    None, [headline.label, ARROWS[headline.trend] + headline.change]
                ):
                    st.caption(plain(line))


def edit_comment(report: Report, answer_id: str, text: str, label: str) -> None:
    key = f"comment_{report.workspace.id}_{report.data_key}_{answer_id}"
    st.text_area(
        label,
        text,
        height="content",
        max_chars=LONGEST_COMMENT,
        key=key,
        placeholder=tr("It goes into the page, the slides and the workbook."),
        on_change=lambda: report.set_comment(st.session_state[key], answer_id),
    )
