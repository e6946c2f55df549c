"""Ways on from an answer: a likely reading, the controls, or the model."""

import streamlit as st

from pages.widgets.ask import asking
from pages.widgets.ask.plan_editor import edit_plan
from pages.widgets.common.session import service, workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.data.glossary import explain
from schemas.answer import Answer, Learned
from schemas.plan import Plan


def show_options(answer: Answer) -> None:
    for number, option in enumerate(answer.options):
        label, key = plain(option.label), f"option_{answer.id}_{number}"
        st.button(label, key=key, on_click=asking.choose, args=(answer, option))


def show_ways_on(answer: Answer) -> None:
    """Under an answer that stands: what its click taught, and ways on from it."""
    if (learned := answer.learned) and learned.is_undone:
        st.caption(tr("This choice is no longer remembered. It held for this answer only."))
    elif learned:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f":material/school: {plain(' '.join(_lessons(learned)))}", width="content")
            undo = workspace().unlearn
            st.button(
                tr("Undo"), f"undo_{answer.id}", type="tertiary", on_click=undo, args=(answer,)
            )
    if answer.offers:
        with st.container(horizontal=True):
            for number, offer in enumerate(answer.offers):
                label, key = plain(offer.label), f"offer_{answer.id}_{number}"
                st.button(label, key=key, on_click=asking.choose, args=(answer, offer))


def show_model_offer(answer: Answer) -> None:
    if answer.engine == "builtin" and service().has_model():
        st.button(
            tr("Ask the model instead"),
            key=f"model_{answer.id}",
            icon=":material/neurology:",
            on_click=asking.ask,
            args=(answer.question, "model"),
        )


def show_builder(plan: Plan | None, key: str, in_use: bool = False) -> None:
    """While `in_use` the controls stay open, and a change replaces the answer `key`."""
    label = tr("Change how it was understood") if plan else tr("Build a question with controls")
    label = tr("Change the date or other choices") if plan and plan.job else label
    in_use = in_use and asking.came_from_controls()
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
                asking.run_plan(edited, key if in_use else None, from_controls=True)
                st.rerun()


def _lessons(learned: Learned) -> list[str]:
    told = [
        tr("Remembered: “{word}”. {meaning}.", word=word.word, meaning="; ".join(explain(word)))
        for words in learned.words.values()
        for word in words
    ]
    if learned.corrections:
        choice = " ".join(map(say, learned.lines)) or learned.label
        told.append(tr("Remembered for files like this: {choice}", choice=choice))
    return told
