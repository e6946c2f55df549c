"""The three files that a review hands back."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from core.present.exports import file_stem
from core.present.sheet_content import MOST_ROWS
from core.quality import Review
from core.quality.report import write_report
from core.quality.workbooks import cleaned_workbook
from pages.widgets.common.download import download_button, hidden_checkbox
from pages.widgets.common.session import language
from pages.widgets.common.text import tr


def show_exports(review: Review) -> None:
    stem, reader = file_stem(PurePath(review.table.info.file).stem), language()
    reviewed, cleaned = tr("{name} (review)", name=stem), tr("{name} (cleaned)", name=stem)
    table = review.table
    own = review.own_file()
    has_hidden = table.hidden_rows.any() or any(column.hidden for column in table.info.columns)
    offered = bool(has_hidden or (own and own.hides_anything()))
    with_hidden = offered and hidden_checkbox(f"review_hidden_{table.info.digest}")
    workbooks = [
        (
            tr("Marked workbook"),
            tr("For whoever keeps the file: the findings, and each faulty cell with a comment."),
            partial(write_report, review, ".xlsx", reader, with_hidden),
            f"{reviewed}.xlsx",
        ),
        (
            tr("Cleaned data"),
            tr("The table with your fixes, and a log of every change on a second sheet."),
            partial(cleaned_workbook, review, reader, with_hidden),
            f"{cleaned}.xlsx",
        ),
    ]
    page = (
        tr("Review as a web page"),
        tr("To read or print. It opens in any browser, with no network."),
        partial(write_report, review, ".html", reader, with_hidden),
        f"{reviewed}.html",
    )
    fits = review.table.info.rows < MOST_ROWS - 1
    with st.grid(3, border=True) as grid:
        for label, purpose, make, name in [*workbooks, page] if fits else [page]:
            with grid.cell():
                download_button(label, make, name, f"review_{name}")
                st.caption(purpose)
    if not fits:
        st.caption(tr("This table has more rows than an Excel sheet can hold."))
