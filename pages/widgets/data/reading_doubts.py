"""The reader's questions about a file, and the replies that were given."""

import streamlit as st

from core.store.table import Table
from core.workspace.doubts import open_doubts
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError
from schemas.table import Doubt, Replies, TableInfo


def ask_open_doubts(table: Table) -> None:
    for number, each in enumerate(open_doubts(table.name, workspace().tables())):
        with st.container(border=True, key=f"doubt_{number}"):
            _show_question(each.doubt)
            with st.container(horizontal=True):
                for reading, label in each.doubt.readings.items():
                    key = f"doubt_{table.info.digest}_{number}_{reading}"
                    if st.button(plain(say(label)), key=key):
                        _reply(each.replied(reading))


def show_replies(info: TableInfo) -> None:
    for doubt in (doubt for doubt in info.doubts if doubt.reply):
        labels = {reading: plain(say(label)) for reading, label in doubt.readings.items()}
        reading = st.radio(
            plain(say(doubt.question)),
            list(labels),
            index=list(labels).index(doubt.taken),
            format_func=labels.__getitem__,
            horizontal=True,
            key=f"reading_reply_{info.digest}_{doubt.key}",
        )
        if reading != doubt.taken:
            _reply({info.name: {doubt.key: reading}})


def _show_question(doubt: Doubt) -> None:
    st.markdown(f":orange[:material/help:] {plain(say(doubt.question))}")
    lines = [tr("Row {row}: {text}", row=str(row), text=text) for row, text in doubt.rows.items()]
    if lines:
        st.text("\n".join(lines))


def _reply(replies: Replies) -> None:
    try:
        with st.spinner(tr("Reading the file again…")):
            workspace().reply(replies)
    except SheetproofError as error:
        st.error(plain(say(error.message)))
    else:
        st.rerun()
