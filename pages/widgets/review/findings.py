"""The list of findings. Each opens to its cells, and to what can be decided about it."""

from math import ceil

import streamlit as st

from core.quality import Review
from core.quality.summary import listed_rows
from core.quality.wording import SEVERITIES, STATUSES
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.review.cells import choose_cells, show_fix_buttons
from schemas.quality import Finding

FINDINGS_A_PAGE = 25
LISTED_ROWS = 30
COLOURS = {"error": "red", "warning": "orange", "note": "blue"}


def show_findings(review: Review, findings: list[Finding]) -> None:
    if not findings:
        st.success(tr("The checks found nothing to report."), icon=":material/check_circle:")
    pages = ceil(len(findings) / FINDINGS_A_PAGE)
    listing = st.container(gap="xsmall")
    number = st.pagination(pages, key=f"findings_of_{pages}") if pages > 1 else 1
    for finding in findings[(number - 1) * FINDINGS_A_PAGE : number * FINDINGS_A_PAGE]:
        key = f"{workspace().id}_{review.original.info.digest}_{finding.id}_{finding.status}"
        # A new label, as when an owner is named, would otherwise close it.
        was_open = st.session_state.get(f"finding_{key}", False)
        panel = listing.expander(
            headline(finding), was_open, key=f"finding_{key}", on_change="rerun"
        )
        if panel.open:
            with panel:
                _show_finding(review, finding, key)


def headline(finding: Finding) -> str:
    badge = f":{COLOURS[finding.severity]}-badge[{say(SEVERITIES[finding.severity])}]"
    if finding.status != "open":
        badge = f":green-badge[{say(STATUSES[finding.status])}]"
    owner = f" :gray-badge[:material/person: {plain(finding.owner)}]" if finding.owner else ""
    return f"{badge} {plain(' '.join(say(finding.message).splitlines()))}{owner}"


def _show_finding(review: Review, finding: Finding, key: str) -> None:
    if finding.status == "open":
        st.markdown(plain(say(finding.advice)))
    if finding.reach:
        st.caption(plain(say(finding.reach)))
    if finding.status == "open":
        _show_open(review, finding, key)
    else:
        _show_settled(review, finding, key)
    _show_remark(review, finding, key)


def _show_open(review: Review, finding: Finding, key: str) -> None:
    # The rows shift with each fix or acceptance, so earlier ticks must not carry over.
    chosen = choose_cells(review, finding, f"{key}_{review.table.info.digest}_{len(finding.rows)}")
    with st.container(horizontal=True):
        show_fix_buttons(review, finding, chosen, key)
        if st.button(
            tr("This is fine"),
            key=f"accept_{key}",
            icon=":material/check:",
            help=tr("It is not raised again, here or in the next version of this file."),
            disabled=bool(finding.positions) and not chosen,
        ):
            review.decisions.accept(finding, list(chosen))
            st.rerun()


def _show_settled(review: Review, finding: Finding, key: str) -> None:
    if finding.rows:
        rows = listed_rows(review.table, finding, LISTED_ROWS)
        st.caption(plain(tr("In rows: {rows}", rows=rows)))
    if finding.status == "fixed":
        st.caption(tr("You can undo this under “Fixes made”."))
    elif st.button(tr("Reopen"), key=f"reopen_{key}", icon=":material/undo:"):
        review.decisions.reopen(finding)
        st.rerun()


def _show_remark(review: Review, finding: Finding, key: str) -> None:
    def keep() -> None:
        state = st.session_state
        review.decisions.remark(finding, state[f"note_{key}"], state[f"owner_{key}"])

    owner, note = st.columns([1, 3])
    owner.text_input(tr("Owner"), finding.owner, 80, f"owner_{key}", on_change=keep)
    note.text_input(tr("Note"), finding.note, 500, f"note_{key}", on_change=keep)
