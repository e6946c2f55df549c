"""A question in flight. It runs on its own thread, so a click or a reload does not lose it."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from threading import Event, Thread

import streamlit as st

from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.answer import Answer, EngineChoice, Option
from schemas.message import Message
from schemas.plan import Plan

QUICK_SECONDS = 0.25  # an answer this fast appears with no flicker of progress


@dataclass
class Pending:
    question: str
    steps: list[Message] = field(default_factory=list)
    cancel: Event = field(default_factory=Event)
    outcome: Future[Answer] = field(default_factory=Future)


_by_workspace: dict[str, Pending] = {}


def ask(question: str, engine: EngineChoice = "auto") -> None:
    current, pending = workspace(), Pending(question)
    _start(
        pending,
        lambda: current.ask(question, engine, progress=pending.steps.append, cancel=pending.cancel),
    )


def choose(answer: Answer, option: Option) -> None:
    current, pending = workspace(), Pending(option.label)
    _start(
        pending,
        lambda: current.choose(
            answer, option, progress=pending.steps.append, cancel=pending.cancel
        ),
    )


def run_plan(plan: Plan, replacing: str | None = None, from_controls: bool = False) -> None:
    current, spoken = workspace(), language()
    _start(Pending(tr("Your choices")), lambda: current.run_plan(plan, spoken, replacing))
    st.session_state["from_controls"] = from_controls


def came_from_controls() -> bool:
    """Whether the newest answer did, and not from a button that ran a Plan."""
    return bool(st.session_state.get("from_controls"))


def is_running(workspace_id: str) -> bool:
    pending = _by_workspace.get(workspace_id)
    return pending is not None and not pending.outcome.done()


def in_flight() -> Pending | None:
    """Gives a quick answer the moment it needs, and raises what a finished one raised."""
    key = workspace().id
    pending = _by_workspace.get(key)
    if pending is None or not wait([pending.outcome], QUICK_SECONDS).done:
        return pending
    _by_workspace.pop(key, None)
    pending.outcome.result()
    return None


def show_progress(pending: Pending) -> None:
    """Returns when the question is answered or stopped."""
    status = st.status(tr("Working on it"), expanded=True)
    steps = status.empty()
    st.button(tr("Stop"), icon=":material/stop_circle:", on_click=pending.cancel.set)
    while not pending.outcome.done():
        *done, now = [plain(say(step)) for step in pending.steps] or [tr("Working on it")]
        lines = [f":primary[:material/check:] {step}" for step in done] + [f":shimmer[{now}]"]
        steps.markdown("  \n".join(lines))  # each call is also Streamlit's chance to interrupt
        wait([pending.outcome], 0.2)


def _start(pending: Pending, work: Callable[[], Answer]) -> None:
    def run() -> None:
        try:
            pending.outcome.set_result(work())
        except Exception as error:
            pending.outcome.set_exception(error)

    key, st.session_state["from_controls"] = workspace().id, False
    if st.session_state.get("drawn_workspace", key) != key:  # it was deleted in another tab
        st.toast(tr("There is no such workspace."))
        return
    if key in _by_workspace and not _by_workspace[key].outcome.done():
        st.toast(tr("One question at a time, please. The last one is still running."))
        return
    _by_workspace[key] = pending
    Thread(target=run, daemon=True).start()
