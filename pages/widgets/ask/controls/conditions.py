"""A list of conditions, on the rows or on their groups' figures."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import streamlit as st

from core.plan.shape import Field
from pages.widgets.ask.controls.condition import Check, Condition
from pages.widgets.ask.controls.fields import (
    Fields,
    choose,
    choose_column,
    is_removed,
    line,
    offer_removal,
    words,
)
from pages.widgets.ask.controls.operands import ask_operand
from pages.widgets.common.text import tr
from schemas.expression import Expression

EMPTINESS: list[Check] = [("empty", False), ("empty", True)]
EQUALITY: list[Check] = [("in", False), ("in", True)]
TEXT: list[Check] = [("contains", False), ("contains", True), ("starts", False), ("ends", False)]
SIZE: list[Check] = [(">", False), (">=", False), ("<", False), ("<=", False), ("between", False)]
PERIOD: list[Check] = [("period", False), ("period", True)]
Tests = tuple[Expression, ...]


def edit_conditions(
    tests: Sequence[Expression | None], fields: Fields, key: str, label: str | None = None
) -> Tests | None:
    """None while one of them is still being filled in."""
    label = label or (tr("Only groups where") if fields.shape.keys else tr("Only rows where"))
    edited = []
    for number, given in enumerate(tests):
        if not is_removed(own := f"{key}_{number}"):
            with line(border=True):
                edited.append(_edit_condition(given, fields, own, label))
                offer_removal(own)
    finished = tuple(each for each in edited if each is not None)
    return finished if len(finished) == len(edited) else None


def new_conditions(fields: Fields, key: str) -> Tests | None:
    """Those that `offer_condition` has begun."""
    return edit_conditions([None] * st.session_state.get(f"{key}_begun", 0), fields, key)


def offer_condition(label: str, key: str) -> None:
    more = {f"{key}_begun": st.session_state.get(f"{key}_begun", 0) + 1}
    st.button(
        label,
        key=f"{key}_add",
        icon=":material/filter_alt:",
        type="tertiary",
        on_click=st.session_state.update,
        args=(more,),
    )


def _edit_condition(
    test: Expression | None, fields: Fields, key: str, label: str
) -> Expression | None:
    given = Condition.of(test) if test else None
    if test and not (given and _has_controls(given, fields.field(given.subject))):
        st.text(f"{label} {words(fields.naming.condition(test))}", width="stretch")
        return test
    columns, before = fields.columns(), given.subject if given else None
    subject = choose_column(label, columns, before, fields, f"{key}_column", tr("Choose a column"))
    if subject is None:
        return None
    field = fields.field(subject)
    checks = _checks_for(field)
    start = given if given and subject == before else Condition(subject, checks[0][0])
    key, labels = f"{key}_{hash(subject)}", _check_labels(field)
    check, negated = choose(
        tr("Condition"), checks, (start.test, start.negated), labels.__getitem__, f"{key}_test"
    )
    edited = ask_operand(start, replace(start, test=check, negated=negated), field, key)
    return None if edited is None else test if edited == given else edited.as_test()


def _has_controls(given: Condition, field: Field) -> bool:
    """The rest can be kept or removed, but not altered."""
    if given.test in ("contains", "starts", "ends") and len(given.values) != 1:
        return False
    kinds = (int, float) if field.is_number else (date,) if field.is_date else (str, bool)
    is_typed_so = all(type(value) in kinds for value in given.values)
    return is_typed_so and (given.test, given.negated) in _checks_for(field)


def _checks_for(field: Field) -> list[Check]:
    if field.is_number:
        return SIZE + EQUALITY + EMPTINESS
    if field.is_date:
        return PERIOD + SIZE[:4] + EMPTINESS
    if field.kind == "boolean":
        return EQUALITY + EMPTINESS
    if not field.is_text:
        return EMPTINESS
    return EQUALITY + TEXT + EMPTINESS + [("repeated", False)]


def _check_labels(field: Field) -> dict[Check, str]:
    of_dates: dict[Check, str] = {
        (">", False): tr("is after"),
        (">=", False): tr("is on or after"),
        ("<", False): tr("is before"),
        ("<=", False): tr("is on or before"),
    }
    labels: dict[Check, str] = {
        ("in", False): tr("is"),
        ("in", True): tr("is not"),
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
    return labels | of_dates if field.is_date else labels
