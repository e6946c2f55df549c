"""How a file was read: what was taken as what, and whether the sums agree with its own."""

import streamlit as st

from core.profile import compare_totals
from core.store.table import Table
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.data import reading_choices
from pages.widgets.data.reading_doubts import show_replies
from pages.widgets.data.reading_sheet import show_raw_top, show_tallies
from pages.widgets.data.reading_template import offer_template
from schemas.message import counted
from schemas.table import TableInfo


def show_reading(table_name: str) -> None:
    tables = workspace().tables()
    table = tables[table_name]
    if parts := table.info.stacked_from:
        st.caption(tr("This table stacks several. Each was read by itself."))
        table = tables[
            st.selectbox(tr("Table"), parts, key=f"reading_part_{workspace().id}_{table.name}")
        ]
    info = table.info
    st.markdown(plain(" · ".join(_summary(info))))
    show_replies(info)
    reading_choices.show_notes(info)
    show_raw_top(info)
    checks, changes = st.columns([3, 2], gap="large")
    with checks:
        _show_totals(table)
        reading_choices.show_set_aside(info)
    with changes, st.container(border=True):
        st.markdown(f"**{tr('Change the reading')}**")
        reading_choices.choose_header(info)
        reading_choices.choose_kind(info)
        reading_choices.choose_row(table)
        if info.encoding:
            reading_choices.choose_encoding(info)
        reading_choices.offer_undo(info)
    with changes:
        offer_template(table)


def _summary(info: TableInfo) -> list[str]:
    aside = sum(row.reason != "header" for row in info.set_aside)
    parts = [
        say(counted("{count} row of data", "{count} rows of data", info.rows)),
        say(counted("{count} row set aside", "{count} rows set aside", aside)),
    ]
    if info.unit:
        parts.append(tr("Figures are in {unit}", unit=info.unit))
    if info.template:
        parts.append(tr("Read with the template “{name}”", name=info.template))
    return parts


def _show_totals(table: Table) -> None:
    if tallies := compare_totals(table):
        st.markdown(f"**{tr('Our sums beside the total in row {row}', row=str(tallies[0].row))}**")
        show_tallies(tallies)
        if table.info.fixes:
            st.caption(tr("Our sums include your fixes; the file's total does not."))
