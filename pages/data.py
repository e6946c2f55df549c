"""A table in full: its profile, its rows, how it was read and the words taught for it."""

import streamlit as st

from pages.widgets.common.frames import show_frame
from pages.widgets.common.table_picker import pick_table
from pages.widgets.common.text import tr
from pages.widgets.common.uploads import show_upload_faults
from pages.widgets.data.glossary import teach_words
from pages.widgets.data.profile import show_profile, show_table_heading
from pages.widgets.data.reading import show_reading
from pages.widgets.data.reading_doubts import ask_open_doubts


def render() -> None:
    show_upload_faults()
    table = pick_table()
    if table is None:
        return
    show_table_heading(table)
    ask_open_doubts(table)
    names = [tr("Profile"), tr("All rows"), tr("How this file was read"), tr("Your words")]
    profile, rows, reading, words = st.tabs(names, key="data_tab", on_change="rerun")
    if profile.open:
        with profile:
            show_profile(table)
    if rows.open:
        with rows:
            show_frame(table.arrow, f"rows_{table.info.digest}")
    if reading.open:
        with reading:
            show_reading(table.name)
    if words.open:
        with words:
            teach_words(table.name)
