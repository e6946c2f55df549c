"""The chat."""

from string import Template

import streamlit as st

from core.analyst import suggest_questions
from core.store.table import Table
from core.workspace import Workspace
from core.workspace.limits import QUESTION_CHARACTERS
from pages.widgets.ask import asking
from pages.widgets.ask.chat import show_chat, show_question
from pages.widgets.ask.findings import show_findings
from pages.widgets.ask.jobs.offers import show_jobs
from pages.widgets.ask.new_files import mark_seen, new_files
from pages.widgets.ask.next_steps import show_builder
from pages.widgets.common.session import language, workspace
from pages.widgets.common.table_picker import show_arrivals, show_damage, show_picker
from pages.widgets.common.text import plain, say, tr
from pages.widgets.common.uploads import show_upload_faults, show_uploader, show_welcome
from pages.widgets.data.profile import show_profile, show_table_heading
from pages.widgets.data.reading_doubts import ask_open_doubts
from pages.widgets.frame.chrome import scroll_to_newest_question
from schemas.message import SheetproofError

# It comes after the scrolling to the newest question.
SCROLL = Template("""<script>
/* $reason */
setTimeout(() => {
  const look = document.querySelector(".st-key-first_look");
  if (look) { look.style.scrollMarginTop = "4.25rem"; look.scrollIntoView(); }
}, 850);
</script>""")


def render() -> None:
    refusal, pending = None, None
    try:
        pending = asking.in_flight()
    except SheetproofError as error:
        refusal = error.message
    current = workspace()
    chatting = bool(pending or current.chat().keys())
    notices = st.bottom.container() if chatting else st.container()  # a chat's top is out of sight
    with notices:
        show_upload_faults()
        show_damage()
        if refusal:
            st.error(plain(say(refusal)))
    table = show_picker()
    if table:
        with notices:
            show_arrivals(table)
        show_table_heading(table)
    if chatting:
        show_chat(pending)
    if table:
        _show_question_box(current, table)
        if not pending:
            _show_first_look(current, table, chatting)
            if chatting:
                show_jobs(is_chatting=True)
    elif chatting:
        with notices:
            show_uploader(tr("Add a file to ask more"))
    else:
        show_welcome()
    if pending:
        show_question(pending.question)
        scroll_to_newest_question("pending")
        asking.show_progress(pending)
        st.rerun()


def _show_first_look(current: Workspace, table: Table, chatting: bool) -> None:
    """The profile of a table that nothing has been asked about yet, or else of a new file."""
    just_added = st.session_state.pop("just_added", False)
    if not chatting:
        ask_open_doubts(table)
        _show_suggestions(table)
        show_jobs(is_chatting=False)
        show_profile(table, show_findings)
        return
    unasked, new = not current.history(last=1), new_files(table)
    if not unasked and not new:
        return
    shown = current.tables()[current.table_of(new)] if new else table
    with st.container(border=True, key="first_look"):
        st.subheader(plain(shown.name), anchor=False)
        if not new:
            _show_suggestions(table)
        show_profile(shown, show_findings)
        if just_added or not new:  # a file from another tab must not pull this one off its answer
            st.html(SCROLL.substitute(reason=shown.info.digest), unsafe_allow_javascript=True)


def _show_question_box(current: Workspace, table: Table) -> None:
    key, announced = f"question_{current.id}", new_files(table)

    def ask() -> None:
        mark_seen(announced)
        asking.ask(st.session_state[key])

    # In a long chat the heading is out of sight, so the box itself names the table.
    hint = tr("Ask about {table}", table=table.name)
    if len(current.tables()) == 1:
        hint = tr("Ask about your data, in English or Chinese")
    st.bottom.chat_input(hint, key=key, max_chars=QUESTION_CHARACTERS, on_submit=ask)


def _show_suggestions(table: Table) -> None:
    with st.container(horizontal=True, key="suggestions"):
        for question in suggest_questions(workspace().catalog(table.name), language()):
            st.button(
                plain(question), icon=":material/lightbulb:", on_click=asking.ask, args=(question,)
            )
    show_builder(None, "blank")
