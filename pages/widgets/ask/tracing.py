"""One figure's own source rows, after a click on it."""

from dataclasses import dataclass

import pyarrow as pa
import streamlit as st

from core.present import columns
from core.present.results import rows_between
from pages.widgets.common.frames import show_frame
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.answer import Answer, Fact, Place, ResultTable
from schemas.message import SheetproofError, counted

TRACED = "traced_figure"  # one at a time, since its rows may be many


@dataclass
class Traced:
    answer: str
    place: Place
    label: str
    rows: dict[str, pa.Table] | None = None


def fact_label(fact: Fact) -> str:
    return " · ".join(filter(None, [*fact.labels, fact.column])) or tr("Result")


def trace_claim(answer: Answer, number: object) -> None:
    """`number` comes from the browser."""
    claim = next((claim for n, claim in enumerate(answer.claims) if n == number), None)
    fact = next((fact for fact in answer.facts if claim and fact.key == claim.fact), None)
    if claim and fact:
        _trace(answer, fact.place, f"{fact_label(fact)}: {claim.text}")


def trace_cell(answer: Answer, table: ResultTable, row: int, column: int) -> None:
    cells = rows_between(table, workspace().artifacts, row, row + 1)
    if not cells.rows:
        return
    texts = [
        columns.style(table, name).show(cell, language())
        for name, cell in zip(table.columns, cells.rows[0], strict=True)
    ]
    about = " · ".join([*texts[: min(table.labels, column)], table.columns[column]])
    _trace(answer, table.place(row, column), f"{about}: {texts[column]}")


def traced_in(answer: Answer) -> Traced | None:
    traced: Traced | None = st.session_state.get(TRACED)
    return traced if traced and traced.answer == answer.id else None


def show_traced(answer: Answer) -> bool:
    """Whether one of this answer's figures was clicked."""
    if (traced := traced_in(answer)) is None:
        return False
    try:
        traced.rows = traced.rows or workspace().rows_behind(answer, traced.place)
    except SheetproofError as error:
        st.caption(plain(say(error.message)))
        return False
    with st.container(key=f"traced_{answer.id}"):
        st.markdown(
            f":gray[:small[{tr('The rows behind this figure')}]]  \n**{plain(traced.label)}**"
        )
        for number, (name, rows) in enumerate(traced.rows.items()):
            found = counted(
                "{count} row of {table}", "{count} rows of {table}", len(rows), table=name
            )
            st.caption(plain(say(found)))
            if len(rows):
                show_frame(rows, f"traced_rows_{answer.id}_{number}", alt=traced.label)
        back = tr("Back to all the rows used")
        st.button(
            back, f"untrace_{answer.id}", type="tertiary", on_click=_trace, args=(answer, None, "")
        )
    return True


def _trace(answer: Answer, place: Place | None, label: str) -> None:
    st.session_state[TRACED] = Traced(answer.id, place, label) if place else None
