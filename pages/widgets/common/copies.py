"""A file that may be a newer copy of another: replace that, or keep both."""

from functools import partial

import streamlit as st

from core.reports.replacing import replace_file
from core.workspace import Workspace
from core.workspace.stored import Overlap
from pages.widgets.ask.new_files import mark_seen, take_up
from pages.widgets.common.session import show_table, workspace
from pages.widgets.common.text import plain, say, tr


def show_offers() -> None:
    current = workspace()
    _show_what_was_replaced()
    if not (offers := current.offers()):
        return
    offer = offers[0]
    key = f"{current.id}_{offer.file}_{offer.earlier}"
    with st.container(border=True, key="offer"):
        asked = tr("Is {file} a newer copy of {earlier}?", file=offer.file, earlier=offer.earlier)
        st.markdown(f":orange[:material/difference:] **{plain(asked)}**")
        st.caption(plain(_reason(offer)))
        buttons = st.container(horizontal=True)
        label = plain(tr("Replace {earlier}", earlier=offer.earlier))
        if buttons.button(label, f"replace_{key}", type="primary"):
            _replace(current, offer)
        apart = partial(current.keep_file, offer.file, "apart")
        buttons.button(tr("Keep both, apart"), f"apart_{key}", on_click=apart)
        combine = partial(buttons.button, on_click=_combine)
        combine(tr("They are other records: combine them"), f"one_{key}", args=(current, [offer]))
        if len(offers) > 1:
            label = tr("Combine all {count} new files", count=len(offers))
            combine(label, f"all_{key}", args=(current, offers))


def _reason(offer: Overlap) -> str:
    found = tr("They have the same name.")
    if offer.rows:
        counts = {"shared": offer.rows, "total": offer.earlier_rows}
        found = tr("The new file repeats {shared} of the old one's {total} rows.", **counts)
    effect = tr("Replacing erases the old file, and keeps your pins, corrections and fixes.")
    return f"{found} {effect}"


def _combine(current: Workspace, offers: list[Overlap]) -> None:
    for offer in offers:
        current.combine(offer.file)
    files = [file for file in current.files() if file.name in {offer.file for offer in offers}]
    for name, table in current.tables().items():
        if files[-1].tables[0].name in table.info.stacked_from:
            take_up(name, files)


def _replace(current: Workspace, offer: Overlap) -> None:
    with st.spinner(tr("Reading the file again…")):
        done = replace_file(current, offer.earlier, offer.file)
    mark_seen([file for file in current.files() if file.name == done.file])
    if current.shown in done.tables:
        show_table(done.tables[current.shown])
    st.session_state["replaced"] = offer.earlier, done.not_kept
    st.rerun()


def _show_what_was_replaced() -> None:
    if "replaced" not in st.session_state:
        return
    name, not_kept = st.session_state["replaced"]
    if not not_kept:
        st.success(plain(tr("{name} was replaced.", name=name)), icon=":material/check:")
        del st.session_state["replaced"]
        return
    told = plain(tr("{name} was replaced. These were not kept:", name=name))
    st.warning("\n".join([told, *(f"- {plain(say(line))}" for line in not_kept)]))
    st.button(
        tr("Got it"), "forget_replaced", on_click=st.session_state.pop, args=("replaced", None)
    )
