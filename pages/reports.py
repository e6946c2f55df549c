"""The saved report: pinned answers, computed again on next month's file."""

from functools import partial
from math import ceil

import streamlit as st

from core.ingest import SUFFIXES
from core.present.exports import file_stem
from core.reports import Entry, Report
from core.workspace.limits import MEGABYTE
from pages.widgets.ask.answer import show_answer
from pages.widgets.common.choosers import choose_stored
from pages.widgets.common.copies import show_offers
from pages.widgets.common.session import service, workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.report.exports import show_exports
from pages.widgets.report.summary import edit_comment, show_headlines
from schemas.message import Message, SheetproofError
from schemas.table import FileInfo

AS_PINNED = ""


def render() -> None:
    report = Report(workspace())
    if not report.pins():
        _show_introduction()
        return
    _show_title(report)
    show_offers()
    with st.container(border=True):
        chooser, dropper = st.columns(2, gap="medium")
        with dropper:
            _take_new_file(report)
        with chooser:
            _choose_table(report)
    if changes := report.changes():
        st.warning(
            _listed(changes), title=tr("Columns that changed since these questions were pinned")
        )
    with st.spinner(tr("Computing each question again")):
        entries = report.entries()
    show_headlines(report, entries)
    edit_comment(report, "", report.comment, tr("Your comment on the whole report"))
    for position, entry in enumerate(entries):
        _show_entry(report, entry, position, len(entries))


def _show_introduction() -> None:
    st.title(tr("Saved report"), anchor=False)
    st.info(
        tr(
            "Nothing is pinned yet. Ask a question and choose “Pin to the report” under its "
            "answer. Next month, drop the new file here and every pinned question is computed "
            "again, with no model."
        ),
        icon=":material/keep:",
    )


def _show_title(report: Report) -> None:
    title, key = report.title or tr("Saved report"), f"report_title_{report.workspace.id}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(plain(title), anchor=False, width="content")
        with st.popover(tr("Rename"), icon=":material/edit:", type="tertiary"):
            st.text_input(
                tr("Report title"),
                title,
                max_chars=100,
                key=key,
                on_change=lambda: report.rename(st.session_state[key]),
            )
        st.space("stretch")
        show_exports(report, file_stem(title))


def _take_new_file(report: Report) -> None:
    batch = st.session_state.setdefault("report_batch", 0)  # a new key empties the drop zone
    uploads = st.file_uploader(
        tr("Drop in next month's file"),
        type=[suffix.lstrip(".") for suffix in SUFFIXES],
        accept_multiple_files=True,
        max_upload_size=ceil(service().settings.max_bytes / MEGABYTE),
        key=f"report_upload_{batch}",
    )
    if uploads:
        st.session_state["report_batch"] += 1
        try:
            files = [_read(upload.name, upload.getvalue()) for upload in uploads]
            workspace().take_together(files)
            report.use_files(*files)
        except SheetproofError as error:
            st.session_state["report_fault"] = error.message
        st.rerun()
    if fault := st.session_state.pop("report_fault", None):
        st.error(plain(say(fault)), icon=":material/error:")


def _read(name: str, content: bytes) -> FileInfo:
    with st.spinner(plain(tr("Reading {name}", name=name))):
        return workspace().add_file(name, content)


def _choose_table(report: Report) -> None:
    labels = {AS_PINNED: tr("The data each question was pinned on")}
    choose_stored(
        tr("Computed on"),
        labels | {name: name for name in report.workspace.tables()},
        report.table or AS_PINNED,
        lambda name: report.use_table(name or None),
        f"report_table_{report.workspace.id}",
    )
    st.caption(tr("A month named in a question stays that month; “last month” moves with today."))


def _show_entry(report: Report, entry: Entry, position: int, count: int) -> None:
    st.space("small")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(f"{position + 1}. {entry.question}"), anchor=False, width="stretch")
        button = partial(st.button, type="tertiary")
        for label, icon, by in (
            (tr("Move up"), ":material/arrow_upward:", -1),
            (tr("Move down"), ":material/arrow_downward:", 1),
        ):
            if 0 <= position + by < count:
                key = f"move_{entry.id}_{by}"
                button(label, key, icon=icon, on_click=report.move, args=(entry.id, by))
        button(
            tr("Unpin"),
            f"unpin_{entry.id}",
            icon=":material/keep_off:",
            on_click=report.unpin,
            args=(entry.id,),
        )
    if entry.warnings:
        st.warning("  \n".join(plain(say(warning)) for warning in entry.warnings))
    if entry.answer is None:
        return
    show_answer(entry.answer, in_chat=False)
    edit_comment(report, entry.id, entry.comment, tr("Your comment on this answer"))
    if entry.answer.status == "failed":
        st.button(
            tr("Compute again"), f"again_{entry.id}", on_click=report.forget, args=(entry.id,)
        )


def _listed(messages: list[Message]) -> str:
    return "\n".join(f"- {plain(say(message))}" for message in messages)
