"""A list of conditions on the rows, to which more can be added."""

from collections.abc import Sequence

import streamlit as st

from core.analyst.plan import Filter, Term, Test
from core.analyst.words import condition_words
from pages.widgets.ask.controls.fields import Fields, choose, term_label
from pages.widgets.ask.controls.operands import ask_operand
from pages.widgets.common.session import language
from pages.widgets.common.text import tr
from schemas.table import Column

Check = tuple[Test, bool]  # and whether it is negated

EMPTINESS: list[Check] = [("empty", False), ("empty", True)]
EQUALITY: list[Check] = [("is", False), ("is", True)]
TEXT: list[Check] = [("contains", False), ("contains", True), ("starts", False), ("ends", False)]
SIZE: list[Check] = [(">", False), (">=", False), ("<", False), ("<=", False), ("between", False)]
PERIOD: list[Check] = [("period", False), ("period", True)]


def edit_conditions(
    filters: Sequence[Filter], fields: Fields, key: str
) -> tuple[Filter, ...] | None:
    """None while one of them is still being filled in."""
    rows: dict[int, Filter | None] = st.session_state.setdefault(key, dict(enumerate(filters)))

    def add() -> None:
        rows[max(rows, default=-1) + 1] = None

    def remove(number: int) -> None:
        rows.pop(number, None)

    edited = []
    for number, given in rows.items():
        with st.container(
            border=True, horizontal=True, vertical_alignment="bottom", key=f"{key}_{number}"
        ):
            edited.append(_edit_condition(given, fields, f"{key}_{number}"))
            st.button(
                tr("Remove"),
                key=f"{key}_{number}_remove",
                type="tertiary",
                on_click=remove,
                args=(number,),
            )
    st.button(
        tr("Add a condition"),
        key=f"{key}_add",
        icon=":material/filter_alt:",
        type="tertiary",
        on_click=add,
    )
    finished = tuple(each for each in edited if each is not None)
    return finished if len(finished) == len(edited) else None


def _edit_condition(given: Filter | None, fields: Fields, key: str) -> Filter | None:
    if given and not _has_controls(given, fields):
        st.text(condition_words(given, language()), width="stretch")
        return given
    terms: list[Term | None] = list(fields.terms())
    before = given.term if given else None
    term = choose(tr("Only rows where"), terms, before, _name, f"{key}_column")
    column = fields.column(term)
    if term is None or column is None:
        return None
    checks = _checks_for(column)
    if given is None or given.term != term:
        given = Filter(term=term, test=checks[0][0])
    key, labels = f"{key}_{terms.index(term)}", _check_labels()
    test, negated = choose(
        tr("Condition"), checks, (given.test, given.negated), labels.__getitem__, f"{key}_test"
    )
    return ask_operand(given, given.but(test=test, negated=negated), fields.home(term), column, key)


def _name(term: Term | None) -> str:
    return term_label(term) if term else tr("Choose a column")


def _has_controls(given: Filter, fields: Fields) -> bool:
    """The rest, such as "above the average", can be kept or removed but not altered."""
    column = fields.column(given.term)
    if column is None or given.other or given.overall or given.like:
        return False
    if given.test in ("contains", "starts", "ends") and len(given.values) != 1:
        return False
    if column.is_numeric and not all(isinstance(value, int | float) for value in given.values):
        return False
    return (given.test, given.negated) in _checks_for(column)


def _checks_for(column: Column) -> list[Check]:
    if column.is_numeric:
        return SIZE + EQUALITY + EMPTINESS
    if column.is_date:
        return PERIOD + EMPTINESS
    if column.kind == "boolean":
        return EQUALITY + EMPTINESS
    if column.kind == "duration":
        return EMPTINESS
    return EQUALITY + TEXT + EMPTINESS + [("repeated", False)]


def _check_labels() -> dict[Check, str]:
    return {
        ("is", False): tr("is"),
        ("is", True): tr("is not"),
        ("contains", False): tr("contains"),
        ("contains", True): tr("does not contain"),
        ("starts", False): tr("starts with"),
        ("ends", False): tr("ends with"),
        (">", False): tr("is over"),
        (">=", False): tr("is at least"),
        ("<", False): tr("is under"),
        ("<=", False): tr("is at most"),
        ("between", False): tr("is between"),
        ("period", False): tr("falls in"),
        ("period", True): tr("falls outside"),
        ("empty", False): tr("is empty"),
        ("empty", True): tr("is filled in"),
        ("repeated", False): tr("is repeated"),
    }
