"""How an answer came about, step by step, and the exact requests that went to the model."""

import json
from functools import partial

import streamlit as st

from core.exports.cited import hidden_in
from core.reports.evidence import outgoing
from pages.widgets.common.download import download_button, hidden_checkbox
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from schemas.answer import Answer, TraceStep
from schemas.message import counted, msg

STEPS = {
    "analyst": (":material/rule:", msg("Read the question")),
    "cache": (":material/history:", msg("Saved code")),
    "model": (":material/cloud_upload:", msg("Asked the model")),
    "tool": (":material/build:", msg("Tool called")),
    "run": (":material/play_arrow:", msg("Ran the code")),
    "repair": (":orange[:material/healing:]", msg("Sent back for repair")),
    "interception": (":red[:material/block:]", msg("Stopped, and not shown")),
    "gate": (":material/verified:", msg("Checked the figures")),
}
SELF_EXPLAINING = ("analyst", "cache", "run", "gate")  # their summaries are in the download
LISTED_FACTS = 30


def show_trace(answer: Answer) -> None:
    """Both panels are filled only when opened, so a refused figure is not in the page unasked."""
    panel = partial(st.expander, type="compact", on_change="rerun")
    steps = panel(tr("Steps taken"), key=f"trace_{answer.id}")
    if steps.open:
        with steps:
            _show_steps(answer)
    if any(step.kind == "model" for step in answer.trace):
        sent = panel(tr("What was sent to the model"), key=f"sent_{answer.id}")
        if sent.open:
            with sent:
                _show_requests(answer)


def _show_steps(answer: Answer) -> None:
    cost = [
        say(counted("{count} model call", "{count} model calls", answer.model_calls)),
        _duration(answer.seconds),
        _tokens(sum(step.tokens for step in answer.trace)),
    ]
    st.caption(" · ".join(filter(None, cost)))
    for step in answer.trace:
        st.markdown(_step_line(step))
    if answer.facts:
        st.caption(say(counted("{count} fact", "{count} facts", len(answer.facts))))
        st.code("\n".join(fact.key for fact in answer.facts[:LISTED_FACTS]), language=None)
    if not _may_hold_hidden(answer) or hidden_checkbox(f"trace_hidden_{answer.id}"):
        content = partial(_trace_file, answer)
        download_button(tr("Download the trace"), content, "trace.json", f"trace_file_{answer.id}")


def _may_hold_hidden(answer: Answer) -> bool:
    """A trace holds more than the answer used: a prompt may quote any of the tables."""
    tables = workspace().tables().values()
    return outgoing(workspace(), answer).has_hidden or any(map(hidden_in, tables))


def _step_line(step: TraceStep) -> str:
    icon, title = STEPS[step.kind]
    cost = " · ".join(filter(None, [_duration(step.seconds), _tokens(step.tokens)]))
    summary = "" if step.kind in SELF_EXPLAINING else step.summary
    told = " ".join(filter(None, [summary, str(step.detail.get("error", ""))]))
    heading = f"{icon} {say(title)}" + (f" :gray[:small[{cost}]]" if cost else "")
    return f"{heading}  \n{plain(told)}" if told else heading


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return tr("{seconds} s", seconds=round(seconds, 2))
    return tr("{count} ms", count=max(1, round(seconds * 1000))) if seconds else ""


def _tokens(count: int) -> str:
    return tr("{count} tokens", count=count) if count else ""


def _trace_file(answer: Answer) -> bytes:
    return answer.model_dump_json(indent=1, exclude={"table", "options"}).encode()


def _show_requests(answer: Answer) -> None:
    requests = [body for step in answer.trace for body in step.detail.get("requests", ())]
    if not requests:
        st.caption(tr("Nothing was sent."))
        return
    st.caption(
        tr("Everything that was sent, apart from the API key. Choose what to hide in Settings.")
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        number = 1
        if len(requests) > 1:
            numbers = range(1, len(requests) + 1)
            key = f"request_{answer.id}"
            number = st.segmented_control(tr("Request"), numbers, default=1, key=key) or 1
        exact = st.toggle(tr("Exact text"), key=f"exact_{answer.id}")
    body = requests[number - 1]
    st.code(body if exact else _readable(body), language=None, wrap_lines=True, height=360)


def _readable(body: str) -> str:
    """The messages, with the latest first: that is where the data is."""
    request = json.loads(body)
    if "messages" not in request:
        return json.dumps(request, ensure_ascii=False, indent=1)
    return "\n\n".join(
        f"── {message['role']} ──\n{message.get('content') or ''}"
        + "".join(
            f"{call['function']['name']} {call['function']['arguments']}"
            for call in message.get("tool_calls", ())
        )
        for message in reversed(request["messages"])
    )
