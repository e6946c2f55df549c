"""An answer's table, chart and downloads. Each shows nothing when the answer has none."""

from functools import partial

import streamlit as st

from core.exports.outgoing import Outgoing
from core.present.exports import file_stem, table_bytes
from core.present.figures import answer_figure, plot_config
from core.present.results import rows_between, said_in_full
from core.reports.deck import answer_deck
from core.reports.evidence import outgoing
from core.reports.workbook import ANSWER_SOURCE_ROWS, answer_workbook
from pages.widgets.ask.tracing import trace_cell
from pages.widgets.common.download import download_button, hidden_checkbox
from pages.widgets.common.frames import show_pages
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.answer import Answer, ResultTable
from schemas.message import Message

LONGEST_TITLE = 120


def show_tables(answer: Answer, key: str) -> None:
    if answer.table and not said_in_full(answer):
        _show_table(answer, answer.table, f"{key}-table")
    for number, table in enumerate(answer.more_tables):
        st.markdown(f"**{plain(table.title or '')}**")
        if table.rows:
            _show_table(answer, table, f"{key}-more-{number}")
        else:
            st.caption(tr("No rows."))


def _show_table(answer: Answer, table: ResultTable, key: str) -> None:
    rows = table.total_rows if table.file else len(table.rows)
    page = partial(rows_between, table, workspace().artifacts)
    on_cell = partial(trace_cell, answer, table) if table.part or table.places else None
    show_pages(page, rows, key, table.title or answer.understood_as or answer.question, on_cell)


def show_chart(answer: Answer, key: str) -> None:
    figure = answer_figure(answer, workspace().artifacts)
    if figure is None:
        return
    config, title = plot_config(figure, language()), figure.layout.meta
    st.plotly_chart(figure, config=config, key=f"{key}-chart", alt=title)
    with st.popover(tr("Edit the title"), icon=":material/edit:", type="tertiary"):
        st.text_input(
            tr("The chart's title"),
            title,
            max_chars=max(LONGEST_TITLE, len(title)),
            key=f"{key}-title",
            help=tr(
                "Empty it to have ours back. "
                "With a figure or a name in it, it goes when the figures change."
            ),
            on_change=_retitle,
            args=(answer, f"{key}-title"),
            width=420,
        )


def _retitle(answer: Answer, key: str) -> None:
    workspace().retitle(answer, st.session_state.pop(key).strip() or None)


def offer_hidden(answer: Answer, key: str) -> Outgoing:
    """The opt-in, where anything is hidden, and what the downloads lack without it."""
    leaving = outgoing(workspace(), answer)
    if not leaving.has_hidden:
        return leaving
    if hidden_checkbox(f"{key}-hidden"):
        return outgoing(workspace(), answer, with_hidden=True)
    if notes := _left_out(answer.id, leaving)[0]:
        st.caption(" ".join(map(say, notes)))
    return leaving


def show_downloads(leaving: Outgoing, key: str) -> None:
    answer = leaving.original
    lacks_rows = leaving.has_hidden and not leaving.with_hidden and _left_out(answer.id, leaving)[1]
    stem = file_stem(answer.question)
    with st.container(horizontal=True, width="content"):
        for number, download in enumerate(filter(leaving.can_give, answer.downloads)):
            read, name = partial(leaving.download_file, download), download.name
            saved = _telling(name, lacks_rows)
            download_button(plain(name), read, saved, f"{key}-file-{number}")
        workbook = partial(answer_workbook, workspace(), answer, language(), leaving.with_hidden)
        download_button(tr("Excel, with evidence"), workbook, f"{stem}.xlsx", f"{key}-xlsx")
        deck = partial(answer_deck, workspace(), answer, language(), leaving.with_hidden)
        download_button("PowerPoint", deck, f"{stem}.pptx", f"{key}-pptx")
        if (table := answer.table) and (table.file or len(table.rows) == table.total_rows):
            name = _telling(f"{stem}.csv", lacks_rows)
            download_button("CSV", partial(leaving.table_file, ".csv"), name, f"{key}-csv")
        if any((source.used_rows or 0) > ANSWER_SOURCE_ROWS for source in answer.sources):
            _offer_source_rows(leaving, key)


@st.cache_data(max_entries=256, show_spinner=False)
def _left_out(answer_id: str, _leaving: Outgoing) -> tuple[list[Message], bool]:
    """It compares the whole result with the whole table, which is too much for every click."""
    return _leaving.notes, _leaving.lacks_rows


def _offer_source_rows(leaving: Outgoing, key: str) -> None:
    def content(number: int) -> bytes:
        found = leaving.source_rows()[number]
        return table_bytes(found.rows, ".csv", found.percents, found.units)

    for number, found in enumerate(leaving.source_rows(0)):
        if found.count > ANSWER_SOURCE_ROWS:
            download_button(
                tr("All {count} source rows (CSV)", count=found.count),
                partial(content, number),
                _telling(
                    f"{file_stem(found.source.table)}.csv", found.count != found.source.used_rows
                ),
                f"{key}-source-{number}",
            )


def _telling(name: str, lacks_rows: bool) -> str:
    """A CSV has no room for a note, so its name says what it lacks."""
    if lacks_rows and name.lower().endswith(".csv"):
        return tr("{name} (without hidden rows)", name=name[:-4]) + ".csv"
    return name
