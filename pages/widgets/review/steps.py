"""The fixes made so far, each with its undo, and a way to correct any cell."""

from functools import partial

import numpy as np
import streamlit as st

from core.quality import Review
from core.quality.cells import row_names
from core.quality.changelog import HEADINGS, change_lines
from core.quality.proposals import decisions_in, summary_of
from pages.widgets.common.session import language
from pages.widgets.common.text import plain, say, tr
from pages.widgets.review.preview import offer_fix, show_lines

LOGGED_CHANGES = 1000


def show_steps(review: Review) -> None:
    steps = review.fixes.steps
    if not steps:
        st.caption(tr("No fixes yet. Open a finding to make one."))
    for number, together in enumerate(decisions_in(steps), 1):
        step = together[0]
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"{number}. {say(summary_of(together))}"), width="stretch")
            st.caption(f"{step.made_at:%Y-%m-%d %H:%M}", width="content")
            undo = partial(review.fixes.undo, *together)
            st.button(tr("Undo"), f"undo_{step.id}", on_click=undo, icon=":material/undo:")
    log = review.fixes.log()
    if lines := change_lines(review.original, log[:LOGGED_CHANGES], language()):
        st.subheader(tr("Change log"), anchor=False)
        show_lines([say(heading) for heading in HEADINGS], lines, "change_log")
    if len(log) > LOGGED_CHANGES:
        st.caption(tr("Only the first changes are listed. The workbook has them all."))
    _correct_any_cell(review)


def _correct_any_cell(review: Review) -> None:
    table = review.table
    st.subheader(tr("Correct any cell"), anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input(tr("Row number in Excel"), 1, value=None, width=180)
        positions = np.flatnonzero(table.row_numbers == number).tolist()
        if len(positions) > 1:
            names = dict(zip(positions, row_names(table, positions), strict=True))
            positions = [st.selectbox(tr("Row"), positions, format_func=names.__getitem__)]
        column = st.selectbox(tr("Column"), table.arrow.column_names)
        value = st.text_input(tr("New value"))
        if positions:
            setting = partial(review.fixes.setting, column, {positions[0]: value})
            offer_fix(review, tr("Preview"), setting, "correct_any")
    if number and not positions:
        st.caption(tr("Row {row} is not one of this table's rows.", row=str(number)))
