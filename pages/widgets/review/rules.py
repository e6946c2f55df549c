"""People's own rules for a kind of file."""

from functools import partial

import streamlit as st

from core.quality import Review
from core.quality.checks.rules import in_words
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError, msg
from schemas.quality import Rule

DEMANDS = {
    "required": msg("Must be filled in"),
    "unique": msg("Must not repeat"),
    "range": msg("Must be within a range"),
    "allowed": msg("Must be one of a list"),
}


def show_rules(review: Review) -> None:
    st.caption(tr("Your rules are checked in this file, and in every later file like it."))
    for number, rule in enumerate(review.rules.all()):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(plain(say(in_words(rule))), width="stretch")
            remove = partial(review.rules.remove, rule)
            st.button(tr("Remove the rule"), f"remove_rule_{number}", on_click=remove)
    rule = _compose_rule(review)
    if st.button(tr("Add the rule"), type="primary", icon=":material/add:"):
        try:
            review.rules.add(rule)
        except SheetproofError as error:
            st.error(plain(say(error.message)))
        else:
            st.rerun()


def _compose_rule(review: Review) -> Rule:
    with st.container(horizontal=True):
        names, family = review.table.arrow.column_names, review.table.info.family
        column = st.selectbox(tr("Column"), names, key=f"rule_column_{family}")
        demand = st.selectbox(tr("Rule"), DEMANDS, format_func=lambda name: say(DEMANDS[name]))
        details: dict[str, object] = {"column": column, "demand": demand}
        if demand == "range":
            details["least"] = st.text_input(tr("At least"), max_chars=40).strip() or None
            details["most"] = st.text_input(tr("At most"), max_chars=40).strip() or None
    if demand == "allowed":
        listed = st.text_area(tr("Allowed values, one on each line"), max_chars=20_000)
        details["allowed"] = [line.strip() for line in listed.splitlines() if line.strip()]
    return Rule.model_validate(details)
