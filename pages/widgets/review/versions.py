"""This table beside an earlier version of it."""

from dataclasses import astuple

import streamlit as st

from core.quality import Review
from core.quality.cells import row_names
from core.quality.excerpt import shown_cells
from core.quality.versions import MOST_CELLS, Comparison, compare, other_versions
from core.store.table import Table
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, tr
from pages.widgets.review.findings import headline
from pages.widgets.review.preview import show_lines

SHOWN_ROWS = 200


def show_versions(review: Review) -> None:
    others = other_versions(review.table, list(workspace().tables().values()))
    if not others:
        st.caption(tr("Add another version of this file to the workspace to see what changed."))
        return
    name = st.selectbox(tr("Earlier version"), [other.name for other in others], width=480)
    earlier = workspace().review(name)
    with st.spinner(tr("Checking every row")):
        found = compare(earlier, review)
    _show_counts(found)
    _show_findings(found)
    if found.cells:
        st.subheader(tr("Rows changed"), anchor=False)
        headings = [tr("Row"), found.key or "", tr("Column"), tr("Before"), tr("After")]
        show_lines(headings, [astuple(cell) for cell in found.cells], "changed_cells")
        if len(found.cells) == MOST_CELLS:
            st.caption(tr("Only the first {count} are shown.", count=MOST_CELLS))
    _show_rows(tr("Rows added"), review.original, found.added, "added_rows")
    _show_rows(tr("Rows removed"), earlier.original, found.removed, "removed_rows")


def _show_counts(found: Comparison) -> None:
    counts = {
        tr("Rows added"): len(found.added),
        tr("Rows removed"): len(found.removed),
        tr("Rows changed"): len(found.changed),
        tr("Findings gone"): len(found.fixed_findings),
        tr("New findings"): len(found.new_findings),
    }
    with st.grid(5, min_column_width=100, gap="small", key="version_counts"):
        for label, count in counts.items():
            st.metric(label, f"{count:,}")
    st.caption(tr("The files are compared as they were saved, without your fixes."))
    if found.key:
        st.caption(plain(tr("Rows are recognised by “{column}”.", column=found.key)))
    else:
        st.caption(
            tr("With no ID, a row that changed in several cells counts as removed and added.")
        )
    if found.added_columns:
        st.markdown(plain(tr("Columns added: {names}", names=", ".join(found.added_columns))))
    if found.removed_columns:
        st.markdown(plain(tr("Columns removed: {names}", names=", ".join(found.removed_columns))))


def _show_findings(found: Comparison) -> None:
    gone = [finding.model_copy(update={"status": "fixed"}) for finding in found.fixed_findings]
    for title, findings in ((tr("New findings"), found.new_findings), (tr("Findings gone"), gone)):
        if findings:
            st.subheader(title, anchor=False)
            st.markdown("  \n".join(map(headline, findings)))


def _show_rows(title: str, table: Table, positions: list[int], key: str) -> None:
    if not positions:
        return
    first = positions[:SHOWN_ROWS]
    cells = shown_cells(table, table.arrow.column_names, first)
    st.subheader(title, anchor=False)
    lines = list(zip(row_names(table, first), *cells.values(), strict=True))
    show_lines([tr("Row"), *cells], lines, key)
    if len(positions) > SHOWN_ROWS:
        st.caption(tr("Only the first {count} are shown.", count=SHOWN_ROWS))
