"""Any table on a page: formatted as in the sentences, and paged when it is long."""

from collections.abc import Callable, Collection, Mapping
from math import ceil
from typing import Any, Literal

import pyarrow as pa
import streamlit as st

from core.present import columns
from core.present.durations import CLOCK
from core.present.numbers import finite_numbers
from core.present.results import as_result
from core.present.sheet_cells import EXACT_BELOW
from pages.widgets.common.session import language
from pages.widgets.common.text import tr
from schemas.answer import ResultTable

OnCell = Callable[[int, int], None]  # told the row and the column of a click
PAGE_ROWS = 100
UNSCROLLED_ROWS = 16  # twelve months and a total are seen whole
# The grid's own CSV has one page only, rounded, and text that Excel would run as a formula.
NO_GRID_EXPORT = """<style>
[data-testid="stElementToolbarButton"]:has([aria-label^="Download as CSV"]) { display: none }
</style>"""


def show_frame(
    table: pa.Table,
    key: str,
    percents: Collection[str] = (),
    units: Mapping[str, str] | None = None,
    alt: str | None = None,
) -> None:
    def page(start: int, stop: int) -> ResultTable:
        return as_result(table.slice(start, stop - start), percents, units)

    show_pages(page, table.num_rows, key, alt)


def show_pages(
    page: Callable[[int, int], ResultTable],
    rows: int,
    key: str,
    alt: str | None = None,
    on_cell: OnCell | None = None,
) -> None:
    """Only the page in view is read and sent to the browser."""
    if rows <= PAGE_ROWS:
        _show_grid(page(0, rows), key, alt, on_cell)
    else:
        _show_one_page(page, rows, key, alt, on_cell)


@st.fragment
def _show_one_page(
    page: Callable[[int, int], ResultTable],
    rows: int,
    key: str,
    alt: str | None,
    on_cell: OnCell | None,
) -> None:
    if st.session_state.pop(f"{key}-clicked", False):
        st.rerun()  # what the click shows lies outside this fragment
    grid = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        number = st.pagination(ceil(rows / PAGE_ROWS), max_visible_pages=5, key=f"{key}-of-{rows}")
        start, stop = (number - 1) * PAGE_ROWS, min(rows, number * PAGE_ROWS)
        st.caption(
            tr(
                "Rows {first}–{last} of {count}. Sorting and search cover this page only.",
                first=start + 1,
                last=stop,
                count=rows,
            )
        )

    def clicked(row: int, column: int) -> None:
        st.session_state[f"{key}-clicked"] = True
        if on_cell:
            on_cell(start + row, column)

    with grid:
        _show_grid(
            page(start, stop), f"{key}-from-{start}" if start else key, alt, on_cell and clicked
        )


def _show_grid(table: ResultTable, key: str, alt: str | None, on_cell: OnCell | None) -> None:
    def selected() -> None:
        for row, position in st.session_state[key]["selection"]["cells"]:
            if on_cell:
                on_cell(row, int(position[1:]))

    # Columns go by position, since Streamlit gives some names ("_index") a meaning of its own.
    shown = {f"c{n}": _column(table, name) for n, name in enumerate(table.columns)}
    st.html(NO_GRID_EXPORT)
    st.dataframe(
        pa.table({position: cells for position, (cells, _) in shown.items()}),
        column_config={position: config for position, (_, config) in shown.items()},
        height="content" if len(table.rows) <= UNSCROLLED_ROWS else "auto",
        hide_index=True,
        placeholder="",
        key=key,
        alt=alt,
        on_select=selected if on_cell else "ignore",
        selection_mode="single-cell",
    )


def _column(table: ResultTable, name: str) -> tuple[pa.Array, Any]:
    """Figures are rounded here, so the browser cannot round them another way.

    They are sent as numbers, which sort, unless the grid would then change their digits.
    """
    cells, style = columns.cells(table, name), columns.style(table, name)
    heading, numbers, reader = columns.heading(table, name), finite_numbers(cells), language()
    texts = columns.written(table, name, reader)
    alike = all(style.decimals_for(n) == style.decimals and abs(n) < EXACT_BELOW for n in numbers)
    if alike and columns.is_numeric(table, name) and texts.count(None) == cells.count(None):
        figures = [text and float(text.replace(",", "").rstrip("%")) for text in texts]
        pattern = f"%{',' * style.grouped}.{style.decimals}f{'%%' * style.percent}"
        return pa.array(figures, pa.float64()), st.column_config.NumberColumn(
            heading, format=pattern
        )
    spans = sum(bool(CLOCK.fullmatch(text or "")) for text in texts)
    side: Literal["left", "right"] = "right" if (len(numbers) + spans) * 2 > len(cells) else "left"
    return pa.array(texts, pa.string()), st.column_config.TextColumn(heading, alignment=side)
