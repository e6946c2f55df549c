"""The first look at a table: its size, a card for each column, what it means, and a few rows."""

from collections.abc import Callable
from html import escape
from math import ceil

import streamlit as st

from core.present.kinds import KIND_NAMES
from core.present.numbers import format_value
from core.profile import profile_columns
from core.store.table import Table
from pages.widgets.common.frames import show_frame
from pages.widgets.common.session import language, service
from pages.widgets.common.text import plain, say, tr
from pages.widgets.data.meaning import show_meaning
from schemas.message import counted
from schemas.profile import ColumnProfile, Value
from schemas.settings import MAX_SAMPLE_SIZE

CARDS_A_PAGE = 24
MOST_IN_THE_GRID = 200  # columns
LISTED_VALUES = 3
STYLE = """<style>
.sp-cards { display: grid; gap: .6rem;
  grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr)) }
.sp-card { border: 1px solid #8884; border-radius: .5rem; padding: .6rem .75rem; min-width: 0;
  display: flex; flex-direction: column; gap: .15rem; font-size: .9rem }
.sp-card b { font-size: 1rem }
.sp-card b, .sp-line span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.sp-card small { opacity: .75; font-size: .85rem }
.sp-card mark { background: #e8a33d40; color: inherit; border-radius: .25rem; padding: 0 .25rem }
.sp-shape { margin-top: auto; padding-top: .3rem }
.sp-line { display: flex; justify-content: space-between; gap: .5rem; padding: 0 .25rem;
  margin-top: 2px; border-radius: .2rem; font-variant-numeric: tabular-nums }
.sp-line span:last-child { flex: none }
.sp-bars { display: flex; align-items: flex-end; gap: 2px; height: 2.8rem }
.sp-bars i { flex: 1; background: #1f9486b0; border-radius: 2px 2px 0 0 }
</style>"""


def show_table_heading(table: Table) -> None:
    info = table.info
    st.header(plain(info.title or info.name), anchor=False)
    details = [
        info.name if info.title else None,
        say(counted("{count} row", "{count} rows", info.rows)),
        say(counted("{count} column", "{count} columns", len(info.columns))),
        tr("Unit: {unit}", unit=info.unit) if info.unit else None,
    ]
    st.caption(plain(" · ".join(filter(None, details))))


def show_profile(table: Table, before_rows: Callable[[Table], None] = lambda _: None) -> None:
    columns, key = table.info.columns, table.info.digest
    for note in table.info.notes:
        if note.affects_answers:
            st.caption(f":orange[:material/info:] {plain(say(note.message))}")
    pages = ceil(len(columns) / CARDS_A_PAGE)
    start = (st.pagination(pages, key=f"cards_{key}") - 1) * CARDS_A_PAGE if pages > 1 else 0
    cards = "".join(
        _card(c, table.info.rows) for c in profile_columns(table, start, start + CARDS_A_PAGE)
    )
    st.html(f'{STYLE}<div class="sp-cards">{cards}</div>')
    show_meaning(table)
    before_rows(table)
    st.subheader(tr("First rows"), anchor=False)
    sample = table.arrow
    if len(columns) > MOST_IN_THE_GRID:  # then it follows the cards
        sample = sample.select(range(start, min(start + CARDS_A_PAGE, len(columns))))
    rows = min(service().settings.sample_size, MAX_SAMPLE_SIZE)
    percents = [column.name for column in columns if column.percent]
    show_frame(sample.slice(0, rows), f"sample_{key}", percents)


def _card(column: ColumnProfile, rows: int) -> str:
    name = escape(column.name)
    distinct = say(counted("{count} value", "{count} different values", column.distinct))
    shape = _frequent(column, rows) if column.least is None else _spread(column)
    return (
        f'<div class="sp-card"><b title="{name}">{name}</b>'
        f"<small>{say(KIND_NAMES[column.kind])} · {distinct}</small>"
        f'<small>{_gaps(column)}</small><div class="sp-shape">{shape}</div></div>'
    )


def _gaps(column: ColumnProfile) -> str:
    counts = [
        counted("{count} empty cell", "{count} empty cells", column.empty - column.misfits),
        counted("{count} unreadable cell", "{count} unreadable cells", column.misfits),
    ]
    marked = [f"<mark>{say(count)}</mark>" for count in counts if count.values["count"]]
    return " ".join(marked) or tr("No empty cells")


def _frequent(column: ColumnProfile, rows: int) -> str:
    return "".join(
        f'<div class="sp-line" title="{escape(bar.label)}" style="background: '
        f'linear-gradient(90deg, #1f948640 {bar.count / rows:.1%}, #8881 0)">'
        f"<span>{escape(bar.label)}</span><span>{bar.count:,}</span></div>"
        for bar in column.distribution[:LISTED_VALUES]
    )


def _spread(column: ColumnProfile) -> str:
    def shown(value: Value) -> str:
        text = format_value(value, language(), percent=column.percent, name=column.name)
        return escape(text[:10] if column.kind == "datetime" else text)

    tallest = max((bar.count for bar in column.distribution), default=1)
    bars = "".join(
        f'<i title="{escape(bar.label)}: {bar.count:,}" '
        f'style="height: {max(bar.count / tallest, 0.04 if bar.count else 0):.0%}"></i>'
        for bar in column.distribution
    )
    return (
        f'<div class="sp-bars">{bars}</div><small class="sp-line" style="padding: 0">'
        f"<span>{shown(column.least)}</span><span>{shown(column.most)}</span></small>"
    )
