"""The top of a sheet as it was saved, with each row marked by what it was taken for."""

from html import escape
from itertools import count

import streamlit as st

from core.ingest.grid import column_letter
from core.profile.totals import Tally
from pages.widgets.common.session import workspace
from pages.widgets.common.text import say, tr
from schemas.message import msg
from schemas.table import TableInfo

DATA_ROWS_SHOWN = 6
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 60, 40, 200
REASONS = {
    "title": msg("Title line"),
    "header": msg("Header"),
    "repeated_header": msg("Header again"),
    "section": msg("Section heading"),
    "total": msg("Total row"),
    "subtotal": msg("Subtotal"),
    "side_total": msg("Total of one side"),
    "note": msg("Footnote"),
    "blank": msg("Unused line"),
    "continued": msg("Joined to the row above"),
    "overlap": msg("Counted in other rows"),
    "struck": msg("Struck through"),
    "chosen": msg("Set aside by you"),
}
VERDICTS = {
    "same": msg("Agrees"),
    "rounding": msg("Agrees, but for rounding"),
    "not_a_sum": msg("Not a sum"),
    "different": msg("Differs"),
}
# Tints are translucent, so that they suit the light and the dark theme alike.
STYLE = """<style>
.reading { overflow: auto; max-height: 32rem; border: 1px solid #8884; border-radius: .5rem; }
.reading table { border-collapse: collapse; width: 100%; font-size: .85rem; }
.reading :is(td, th) { padding: .3rem .6rem; border-bottom: 1px solid #8882; text-align: left;
  white-space: nowrap; max-width: 16rem; overflow: hidden; text-overflow: ellipsis; }
.reading th { font-weight: 400; background: #8881; opacity: .8; }
.reading td[colspan] { max-width: 0; }
.reading .figure { text-align: right; font-variant-numeric: tabular-nums; }
.reading .header { background: #0f6e6326; font-weight: 600; }
.reading .aside, .reading .different { background: #f0a02022; }
</style>"""


def show_raw_top(info: TableInfo) -> None:
    reasons = {row.row: row.reason for row in info.set_aside}
    header_end = max(info.header_rows, default=0)
    first_data = next(row for row in count(header_end + 1) if row not in reasons)
    last = min(first_data, header_end + MOST_ROWS // 3) + DATA_ROWS_SHOWN
    first = max(1, last - MOST_ROWS, min([*reasons, last]) - DATA_ROWS_SHOWN if header_end else 1)
    rows = _raw_top(workspace().id, info.name, info.digest, last)[first - 1 :]
    width = min(MOST_COLUMNS, max(map(len, rows), default=0))
    headings = [tr("Excel row"), tr("Read as"), *map(column_letter, range(width))]
    lines = []
    for number, row in enumerate(rows, first):
        reason = reasons.get(number)
        is_data = number > header_end and any(map(str.strip, row))
        taken_as = say(REASONS[reason]) if reason else tr("Data") if is_data else ""
        look = "header" if reason == "header" else "aside" if reason else ""
        marks = f"<th>{number}</th><th>{escape(taken_as)}</th>"
        lines.append(f'<tr class="{look}">{marks}{_cells(row[:width], reason == "title")}</tr>')
    _show_table(headings, lines, tr("The top of the sheet"))


def show_tallies(tallies: list[Tally]) -> None:
    lines = []
    for tally in tallies:
        figures = "".join(
            f'<td class="figure">{_figure(value, tally)}</td>'
            for value in (tally.stated, tally.summed)
        )
        name, verdict = escape(tally.column.name), escape(say(VERDICTS[tally.verdict]))
        lines.append(f'<tr class="{tally.verdict}"><td>{name}</td>{figures}<td>{verdict}</td></tr>')
    headings = [tr("Column"), tr("The file's total"), tr("Our sum"), ""]
    _show_table(headings, lines, tr("Totals"), figures=(1, 2))


@st.cache_resource(max_entries=32, ttl=600, show_spinner=False)
def _raw_top(workspace_id: str, table: str, digest: str, rows: int) -> list[list[str]]:
    """The unused arguments are the cache's key."""
    return workspace().raw_top(table, rows)


def _cells(row: list[str], spills: bool) -> str:
    """A title runs on over the empty cells after it, as in Excel."""
    cells = [f"<td>{escape(text[:LONGEST_CELL])}</td>" for text in row]
    last = max((index for index, text in enumerate(row) if text.strip()), default=0)
    if spills and len(row) > last + 1:
        cells[last:] = [cells[last].replace("<td>", f'<td colspan="{len(row) - last}">', 1)]
    return "".join(cells)


def _figure(value: float, tally: Tally) -> str:
    if tally.column.percent:
        return f"{value:,.2%}"
    return f"{value:,.0f}" if tally.stated % 1 == tally.summed % 1 == 0 else f"{value:,.2f}"


def _show_table(
    headings: list[str], lines: list[str], label: str, figures: tuple[int, ...] = ()
) -> None:
    top = "".join(
        f'<th class="{"figure" * (index in figures)}">{escape(heading)}</th>'
        for index, heading in enumerate(headings)
    )
    table = f'<table aria-label="{escape(label)}"><tr>{top}</tr>{"".join(lines)}</table>'
    st.html(f'{STYLE}<div class="reading" tabindex="0">{table}</div>')
