"""The report's three files, and what they take in."""

from functools import partial

import streamlit as st

from core.reports.additions import Template
from core.reports.deck import report_deck
from core.reports.deck.theme import emptied
from core.reports.evidence import may_hide
from core.reports.page import report_page
from core.reports.report import Report
from core.reports.workbook import report_workbook
from pages.widgets.common.download import download_button, hidden_checkbox
from pages.widgets.common.session import language
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError

TEMPLATE_MEGABYTES = 20


def show_exports(report: Report, stem: str) -> None:
    space = report.workspace.id
    with st.popover(tr("Export options"), icon=":material/tune:", type="tertiary"):
        label = tr("End the web page with the evidence")
        with_evidence = st.checkbox(label, True, key=f"report_evidence_{space}")
        is_offered = may_hide(report.workspace, (pin.answer for pin in report.pins()))
        with_hidden = is_offered and hidden_checkbox(f"report_hidden_{space}")
        _choose_template(report)
    for label, make, suffix in (
        (tr("Summary page"), partial(report_page, with_evidence=with_evidence), ".html"),
        ("PowerPoint", report_deck, ".pptx"),
        (tr("Workbook"), report_workbook, ".xlsx"),
    ):
        content = partial(make, report, language(), with_hidden)
        download_button(label, content, stem + suffix, f"report{suffix}")


def _choose_template(report: Report) -> None:
    if name := report.template_name:
        st.caption(plain(tr("The slides take their fonts and colours from {name}.", name=name)))
        st.button(tr("Use the plain design"), on_click=report.use_template, args=(None,))
        return
    upload = st.file_uploader(
        tr("Your company's PowerPoint file, for its fonts and colours"),
        type="pptx",
        max_upload_size=TEMPLATE_MEGABYTES,
        key=f"report_template_{report.workspace.id}",
    )
    if upload:
        try:
            report.use_template(Template(name=upload.name, content=emptied(upload.getvalue())))
        except SheetproofError as error:
            st.error(plain(say(error.message)), icon=":material/error:")
        else:
            st.rerun()
