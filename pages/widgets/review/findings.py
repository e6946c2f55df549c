"""The list of findings. Each opens to its cells, and to what can be decided about it."""

from functools import partial
from math import ceil

import streamlit as st

from core.quality import Review
from core.quality.proposals import by_cause, proposed, setting_all
from core.quality.summary import listed_rows
from core.quality.wording import KINDS, SEVERITIES, STATUSES
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.review.cells import choose_cells, show_fix_buttons
from pages.widgets.review.preview import offer_fix
from schemas.message import counted
from schemas.quality import Finding

GROUPS_A_PAGE = 20
LISTED_ROWS = 30
COLOURS = {"error": "red", "warning": "orange", "note": "blue"}


def show_findings(review: Review, findings: list[Finding]) -> None:
    if not findings:
        st.success(tr("The checks found nothing to report."), icon=":material/check_circle:")
    groups = by_cause(findings)
    pages = ceil(len(groups) / GROUPS_A_PAGE)
    listing = st.container(gap="xsmall")
    number = st.pagination(pages, key=f"findings_of_{pages}") if pages > 1 else 1
    for group in groups[(number - 1) * GROUPS_A_PAGE : number * GROUPS_A_PAGE]:
        with listing.container(border=len(group) > 1, gap="xsmall"):
            if len(group) > 1:
                _show_cause(review, group)
            for finding in group:
                _show_panel(review, finding)


def _show_cause(review: Review, group: list[Finding]) -> None:
    """One decision for all the findings of a kind, in whichever columns."""
    key = f"{workspace().id}_{review.original.info.digest}_{group[0].kind}"
    values, cells = proposed(group), sum(len(finding.rows) for finding in group)
    with st.container(horizontal=True, vertical_alignment="center"):
        size = tr("{cells} cells, in {findings} findings", cells=cells, findings=len(group))
        st.markdown(f"**{say(KINDS[group[0].kind])}** :gray[{size}]", width="stretch")
        if count := sum(map(len, values.values())):
            label = counted("Take the proposed fix", "Take all {count} proposed fixes", count)
            offer_fix(review, say(label), partial(setting_all, review, values), f"fix_{key}", True)
        if st.button(tr("Mark all as fine"), key=f"accept_{key}", type="tertiary"):
            for finding in group:
                review.decisions.accept(finding)
            st.rerun()


def _show_panel(review: Review, finding: Finding) -> None:
    key = f"{workspace().id}_{review.original.info.digest}_{finding.id}_{finding.status}"
    # A new label, as when an owner is named, would otherwise close it.
    was_open = st.session_state.get(f"finding_{key}", False)
    panel = st.expander(headline(finding), was_open, key=f"finding_{key}", on_change="rerun")
    if panel.open:
        with panel:
            _show_finding(review, finding, key)


def headline(finding: Finding) -> str:
    badge = f":{COLOURS[finding.severity]}-badge[{say(SEVERITIES[finding.severity])}]"
    if finding.status != "open":
        badge = f":green-badge[{say(STATUSES[finding.status])}]"
    owner = f" :gray-badge[:material/person: {plain(finding.owner)}]" if finding.owner else ""
    if finding.status == "open" and finding.effect and finding.effect.share >= 0.001:
        moves = tr("Moves a total by {share}", share=f"{finding.effect.share:.1%}")
        badge += f" :violet-badge[{moves}]"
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
