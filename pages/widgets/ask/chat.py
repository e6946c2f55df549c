"""The questions and answers so far."""

import streamlit as st

from core.workspace import Workspace
from pages.widgets.ask import asking
from pages.widgets.ask.answer import show_answer, show_earlier_answer
from pages.widgets.common.session import workspace
from pages.widgets.common.text import tr
from pages.widgets.frame.chrome import scroll_to_newest_question

SHOWN_TURNS = 4  # a long chat must not slow the next answer


def show_chat(pending: asking.Pending | None) -> None:
    chat = workspace().chat()
    shown = st.session_state.setdefault(f"turns_{workspace().id}", SHOWN_TURNS)
    with st.container(horizontal=True):
        if len(chat.keys()) > shown:
            more = {f"turns_{workspace().id}": shown + 20}
            st.button(
                tr("Show earlier questions"),
                icon=":material/history:",
                type="tertiary",
                on_click=st.session_state.update,
                args=(more,),
            )
        if st.button(tr("Clear the chat"), icon=":material/mop:", type="tertiary"):
            st.dialog(tr("Clear the chat?"))(_clear_chat)(workspace())
    answers = workspace().answers(last=shown)
    for answer in answers:
        show_question(answer.question)
        if answer is answers[-1] and not pending:
            show_answer(answer)
        else:
            show_earlier_answer(answer)
    if answers and not pending:
        scroll_to_newest_question(answers[-1].id)


def _clear_chat(current: Workspace) -> None:
    st.write(tr("Its questions and answers will be gone. Your files and pinned answers stay."))
    if st.button(tr("Clear for good"), type="primary"):
        current.clear_chat()
        st.rerun()


def show_question(question: str) -> None:
    with st.chat_message("user", avatar=":material/person:"):
        st.text(question)
