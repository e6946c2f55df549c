"""Getting data in: the drop zone, the samples and the welcome that holds them."""

from collections.abc import Iterable, Sequence
from math import ceil

import streamlit as st

from core.ingest import SUFFIXES
from core.samples import SAMPLES, Sample, job_samples
from core.workspace.limits import MEGABYTE
from pages.widgets.ask.new_files import mark_seen
from pages.widgets.common.session import language, service, show_table, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError
from schemas.table import FileInfo


def show_welcome() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=860):
        st.title(tr("Ask your spreadsheet. See the proof of every figure."), anchor=False)
        st.write(
            tr(
                "Drop in an Excel or CSV file and ask in English or Chinese. Every number is "
                "computed from your rows and checked before you see it."
            )
        )
        show_uploader(tr("Your files"))
        st.subheader(tr("Or try a sample"), anchor=False)
        _show_samples(SAMPLES)
        _show_samples(job_samples(language()))


def _show_samples(samples: Sequence[Sample]) -> None:
    for column, sample in zip(st.columns(len(samples), border=True), samples, strict=True):
        column.markdown(f"**{plain(say(sample.title))}**")
        column.caption(plain(say(sample.description)))
        column.space("stretch")
        if column.button(tr("Open sample"), key=f"sample_{sample.file}"):
            _add([(sample.file, sample.build())])


def show_uploader(label: str, place: str = "page") -> None:
    # A new key empties the drop zone, which frees the upload's memory too.
    batch = st.session_state.setdefault("upload_batch", 0)
    uploads = st.file_uploader(
        label,
        type=[suffix.lstrip(".") for suffix in SUFFIXES],
        accept_multiple_files=True,
        max_upload_size=ceil(service().settings.max_bytes / MEGABYTE),
        key=f"upload_{place}_{batch}",
    )
    if uploads:
        _add((upload.name, upload.getvalue()) for upload in uploads)


def show_upload_faults() -> None:
    for fault in st.session_state.pop("upload_faults", []):
        st.error(plain(say(fault)), icon=":material/error:")


def _add(files: Iterable[tuple[str, bytes]]) -> None:
    current = workspace()
    added, faults, chatting = [], [], current.is_chatting()
    for name, content in files:
        try:
            added.append(_read(name, content))
        except SheetproofError as error:
            faults.append(error.message)
    if added:
        current.take_together(added)
        if not chatting:
            mark_seen(added)
            show_table(current.table_of(added))
    st.session_state["just_added"] = bool(added)
    st.session_state["upload_faults"] = faults
    st.session_state["upload_batch"] += 1
    st.rerun()


def _read(name: str, content: bytes) -> FileInfo:
    label = plain(tr("Reading {name}", name=name))
    bar = st.progress(0.0, label)

    def advance(done: float) -> None:
        bar.progress(min(done, 1.0), label)

    return workspace().add_file(name, content, advance)
