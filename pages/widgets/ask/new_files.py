"""Files that arrived while a tab was asking about another table."""

import streamlit as st

from core.store.table import Table
from pages.widgets.common.session import show_table, workspace
from pages.widgets.common.text import plain, tr
from schemas.table import FileInfo


def new_files(asked_about: Table) -> list[FileInfo]:
    """Added here or in another tab, and not yet taken up or dismissed in this one."""
    current = workspace()
    files, tables = current.files(), current.tables()
    seen: set[str] = st.session_state.setdefault(f"seen_{current.id}", set(map(_mark, files)))
    seen |= {_mark(f) for f in files if any(table.name == asked_about.name for table in f.tables)}
    return [file for file in files if _mark(file) not in seen and file.tables[0].name in tables]


def show_news(files: list[FileInfo], asked_about: Table) -> None:
    if not files:
        return
    table, name = workspace().table_of(files), asked_about.name
    added = tr("Added: {files}", files=", ".join(file.name for file in files))
    about = tr("Questions are still about {table}.", table=name)
    if files[0].tables[0].name in asked_about.info.stacked_from:
        about = tr("Questions are about {table}, which now includes this.", table=name)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="news"):
        st.markdown(f"**{plain(added)}**  \n{plain(about)}", width="stretch")
        if table != name:
            label = plain(tr("Ask about {table}", table=table))
            st.button(label, on_click=take_up, args=(table, files))
        st.button(tr("Got it"), type="tertiary", on_click=mark_seen, args=(files,))


def mark_seen(files: list[FileInfo]) -> None:
    st.session_state.get(f"seen_{workspace().id}", set()).update(map(_mark, files))


def take_up(table: str, files: list[FileInfo]) -> None:
    mark_seen(files)
    show_table(table)


def _mark(file: FileInfo) -> str:
    return f"{file.name} {file.digest}"
