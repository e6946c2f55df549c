"""Choosing the sheet or table that the page is about."""

import streamlit as st

from core.store.table import Table
from pages.widgets.ask.new_files import new_files, show_news
from pages.widgets.common.choosers import choose_stored
from pages.widgets.common.copies import show_offers
from pages.widgets.common.session import keep_showing, show_table, workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.common.uploads import show_welcome


def pick_table() -> Table | None:
    """The table in focus, and any news of files. With no file yet: the welcome, and None."""
    show_damage()
    if (table := show_picker()) is None:
        show_welcome()
        return None
    show_arrivals(table)
    return table


def show_arrivals(table: Table) -> None:
    """One thing at a time: first whether a file is a copy, then that it is there."""
    show_offers()
    if not workspace().offers():
        show_news(new_files(table), table)


def show_damage() -> None:
    for fault in workspace().faults():
        st.error(plain(say(fault)), icon=":material/broken_image:")


def show_picker() -> Table | None:
    current = workspace()
    tables, focus = current.tables(), current.focus
    keep_showing(focus)
    if focus is None:
        return None
    if len(tables) > 1:
        names = {name: name for name in tables}
        choose_stored(tr("Sheet or table"), names, focus, show_table, f"table_{current.id}", 480)
    return tables[focus]
