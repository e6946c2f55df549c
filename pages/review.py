"""The data-quality review: find, decide, fix, compare and hand back."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.quality.gaps import gap_map
from core.quality.summary import tally, verdict
from pages.widgets.common.session import language, workspace
from pages.widgets.common.table_picker import pick_table
from pages.widgets.common.text import plain, say, tr
from pages.widgets.common.uploads import show_upload_faults
from pages.widgets.review.exports import show_exports
from pages.widgets.review.findings import show_findings
from pages.widgets.review.rules import show_rules
from pages.widgets.review.steps import show_steps
from pages.widgets.review.versions import show_versions


def render() -> None:
    show_upload_faults()
    table = pick_table()
    if table is None:
        return
    review = workspace().review(table.name)
    st.header(plain(tr("Review of {table}", table=table.name)), anchor=False)
    with st.spinner(tr("Checking every row")):
        findings = review.findings()
    st.caption(say(verdict(review.table, findings)))
    with st.grid(5, min_column_width=100, gap="small", key="review_tally"):
        for label, count in tally(findings):
            st.metric(say(label), f"{count:,}", border=True)
    views: dict[str, Callable[[], object]] = {
        tr("Findings"): partial(show_findings, review, findings),
        tr("Empty cells"): lambda: st.html(gap_map(review.data, language())),
        tr("Fixes made"): partial(show_steps, review),
        tr("Your rules"): partial(show_rules, review),
        tr("Compare versions"): partial(show_versions, review),
        tr("Hand back"): partial(show_exports, review),
    }
    tabs = st.tabs(list(views), key="review_tab", on_change="rerun")
    for tab, show in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                show()
