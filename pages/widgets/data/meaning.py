"""What was understood of a table, in a few lines, each of which can be corrected."""

import streamlit as st

from core.meaning.lines import Line, lines_of
from core.store.table import Table
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.data.meaning_editors import edit
from schemas.meaning import Code, Item, Link, Meaning, Status
from schemas.message import SheetproofError

FIRST_LINES = 6
MOST_LINES = 40  # in a very wide table, the rest are reached by their column


def show_meaning(table: Table) -> None:
    meaning = workspace().meaning(table.name)
    lines, key = lines_of(meaning), f"meaning_{table.info.digest}"
    with st.container(key="meaning", gap=None):
        for number, line in enumerate(lines[:FIRST_LINES]):
            _show_line(line, table, f"{key}_{number}")
        if st.button(
            tr("Change what a column means"), icon=":material/tune:", type="tertiary", key=key
        ):
            st.dialog(tr("What this table means"))(_correct_any)(table, meaning)
        if rest := lines[FIRST_LINES:MOST_LINES]:
            with st.expander(tr("More about this table")):
                for number, line in enumerate(rest, FIRST_LINES):
                    _show_line(line, table, f"{key}_{number}")


def _show_line(line: Line, table: Table, key: str) -> None:
    basis = {"guessed": tr("a guess"), "confirmed": tr("as you said")}.get(line.item.basis)
    with st.container(horizontal=True, vertical_alignment="center", key=f"{key}_line"):
        text = plain(" ".join(map(say, line.sentences)))
        st.markdown(f"{text} :gray[({basis})]" if basis else text, width="content")
        if st.button(tr("Change this"), type="tertiary", icon=":material/edit:", key=key):
            st.dialog(tr("What this table means"))(_correct)(table, line.item, key)


def _correct_any(table: Table, meaning: Meaning) -> None:
    items = _subjects(table, meaning)
    labels = distinct_labels(dict(enumerate(label for label, _ in items)))
    chosen = st.selectbox(tr("About"), list(labels), format_func=labels.__getitem__)
    _correct(table, items[chosen][1], f"correction_{chosen}")
    if st.button(tr("Forget my corrections to this table"), type="tertiary"):
        workspace().meanings.forget(table)
        st.rerun()


def _correct(table: Table, item: Item, key: str) -> None:
    corrected = edit(item, table, key)
    st.caption(tr("This also holds for later files with the same columns."))
    if st.button(tr("Save"), type="primary", disabled=corrected is None) and corrected:
        try:
            workspace().correct({table.name: [corrected]})
        except SheetproofError as error:
            st.error(plain(say(error.message)))
        else:
            st.rerun()


def _subjects(table: Table, meaning: Meaning) -> list[tuple[str, Item]]:
    """Every column as what it is now, and then what holds for the whole table."""
    known: dict[str, Item] = {each.column: each for each in meaning.statuses}
    known |= {each.column: each for each in meaning.dates}
    known |= {each.column: each for each in meaning.measures}
    subjects: list[tuple[str, Item]] = []
    for column in table.info.columns:
        blank = Code(column=column.name) if column.is_numeric else Status(column=column.name)
        subjects.append((column.name, known.get(column.name, blank)))
    subjects.sort(key=lambda subject: subject[1].kind != "measure")
    subjects.append((tr("What one row is"), meaning.grain))
    subjects.append((tr("Versions, such as budget and actual"), meaning.scenario))
    if meaning.dates:
        subjects.append((tr("The date that months go by"), meaning.calendar))
        subjects.append((tr("The financial year"), meaning.fiscal_year))
    for name, other in workspace().tables().items():
        if other.info.family != table.info.family:
            own, theirs = table.info.columns[0].name, other.info.columns[0].name
            blank_link = Link(column=own, table=name, other_column=theirs, cardinality="none")
            link = next((link for link in meaning.links if link.table == name), blank_link)
            subjects.append((tr("The link to {table}", table=name), link))
    return subjects
