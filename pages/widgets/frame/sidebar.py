"""The sidebar: workspaces, files, language and who is signed in."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.store.directory import WorkspaceEntry
from core.workspace import Workspace
from pages.widgets.common import session
from pages.widgets.common.choosers import choose_stored, distinct_labels
from pages.widgets.common.session import owner, service, workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.common.uploads import show_uploader
from schemas.message import SheetproofError, counted

LANGUAGES = {"en": "English", "zh": "中文"}


def show_sidebar() -> None:
    if fault := st.session_state.pop("erasing_fault", None):
        st.error(plain(say(fault)), icon=":material/error:")
    with st.sidebar:
        st.header(":primary[:material/fact_check:] Sheetproof", anchor=False)
        _show_workspaces()
        if workspace().files():
            _show_files()
        st.space("small")
        _show_person()


def _show_workspaces() -> None:
    current = workspace()
    st.session_state["drawn_workspace"] = current.id
    entries = sorted(service().directory.owned_by(owner()), key=lambda entry: entry.number)
    names = distinct_labels({entry.id: entry.name or tr("New workspace") for entry in entries})
    choose_stored(
        tr("Workspace"),
        dict(reversed(names.items())),
        current.id,
        lambda chosen: session.open_workspace(service().open(owner(), chosen)),
        "workspace",
    )
    with st.container(horizontal=True, gap="small"):
        st.button(tr("New"), icon=":material/add:", type="tertiary", on_click=_create)
        if st.button(
            tr("Rename"), icon=":material/edit:", type="tertiary", key=f"rename_{current.id}"
        ):
            st.dialog(tr("Rename this workspace"))(_rename)(current.entry)
        if st.button(
            tr("Delete"), icon=":material/delete:", type="tertiary", key=f"delete_{current.id}"
        ):
            st.dialog(tr("Delete this workspace?"))(_delete)(current.entry, names[current.id])


def _create() -> None:
    if workspace().files() or workspace().entry.name:
        session.open_workspace(service().create(owner()))


def _rename(entry: WorkspaceEntry) -> None:
    with st.form("rename_workspace", border=False):
        name = st.text_input(tr("Name"), entry.name, max_chars=80)
        if st.form_submit_button(tr("Save"), type="primary"):
            service().rename(owner(), entry.id, name)
            st.rerun()


def _delete(entry: WorkspaceEntry, name: str) -> None:
    warning = tr("{name} and its files, answers and reports will be erased.", name=name)
    st.write(plain(warning))
    if st.button(tr("Delete for good"), type="primary"):
        _erase(partial(service().delete, owner(), entry.id))


def _erase(work: Callable[[], None]) -> None:
    """A fault is told on the page: what the dialog was about may be gone by then."""
    try:
        work()
    except SheetproofError as error:
        st.session_state["erasing_fault"] = error.message
    st.rerun()


def _show_files() -> None:
    st.subheader(tr("Files"), anchor=False)
    current = workspace()
    for file in current.files():
        line = st.container(horizontal=True, vertical_alignment="center", wrap=False)
        size = counted("{count} row", "{count} rows", sum(table.rows for table in file.tables))
        line.markdown(f"{plain(file.name)}  \n:gray[:small[{say(size)}]]", width="stretch")
        if line.button(
            "",
            icon=":material/close:",
            type="tertiary",
            help=tr("Remove this file"),
            key=f"remove_{current.id}_{file.name}",
        ):
            st.dialog(tr("Remove this file?"))(_remove)(current, file.name)
    show_uploader(tr("Add more files"), "sidebar")


def _remove(current: Workspace, name: str) -> None:
    warning = tr(
        "{name} will be erased, with its answers' downloads and source rows. What the chat and the "
        "report show stays until you clear or unpin it.",
        name=name,
    )
    st.write(plain(warning))
    if st.button(tr("Remove for good"), type="primary"):
        _erase(partial(current.remove_file, name))


def _show_person() -> None:
    st.segmented_control(
        tr("Language"),
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        default=session.language(),
        required=True,
        key="language_switch",
        on_change=lambda: session.set_language(st.session_state["language_switch"]),
        label_visibility="collapsed",
    )
    settings = service().settings
    if settings.access == "oidc":
        st.caption(plain(st.user.get("email") or st.user.get("name") or ""))
        st.button(tr("Sign out"), icon=":material/logout:", type="tertiary", on_click=st.logout)
    if settings.access == "demo":
        kept = tr(
            "Private to this browser, and erased after {hours} hours unused.",
            hours=settings.demo_hours,
        )
        st.caption(kept)
    elif settings.keep_days:
        st.caption(tr("A workspace is erased after {days} days unused.", days=settings.keep_days))
