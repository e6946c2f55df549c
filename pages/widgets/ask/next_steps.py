"""Ways on from an answer: a likely reading, the controls, or the model."""

from typing import Any

import streamlit as st

from pages.widgets.ask import asking
from pages.widgets.ask.plan_editor import edit_plan
from pages.widgets.common.session import service
from pages.widgets.common.text import plain, tr
from schemas.answer import Answer


def show_options(answer: Answer) -> None:
    for number, option in enumerate(answer.options):
        label, key = plain(option.label), f"option_{answer.id}_{number}"
        st.button(label, key=key, on_click=asking.choose, args=(answer, option))


def show_model_offer(answer: Answer) -> None:
    if answer.engine == "builtin" and service().has_model():
        st.button(
            tr("Ask the model instead"),
            key=f"model_{answer.id}",
            icon=":material/neurology:",
            on_click=asking.ask,
            args=(answer.question, "model"),
        )


def show_builder(plan: dict[str, Any] | None, key: str, in_use: bool = False) -> None:
    """While `in_use` the controls stay open, and a change replaces the answer `key`."""
    label = tr("Change how it was understood") if plan else tr("Build a question with controls")
    controls = st.expander(
        label,
        in_use,
        key=f"builder_{key}",
        icon=":material/tune:",
        type="compact",
        on_change="rerun",
    )
    if controls.open:
        with controls:
            if edited := edit_plan(plan, key):
                asking.run_plan(edited, key if in_use else None)
                st.rerun()
