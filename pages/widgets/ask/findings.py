"""What stands out in a table. It is worked out on a thread of its own, so no page waits for it."""

import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from html import escape
from time import sleep

import streamlit as st
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.evidence.runner import Runner
from core.jobs.findings.first_look import Card, first_look
from core.store.table import Table
from pages.widgets.ask import asking
from pages.widgets.ask.sketch import sketch
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import say, tr
from schemas.program import Result

STYLE = """<style>
.sp-finding { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center }
.sp-finding p { flex: 1 1 16rem; margin: 0; overflow-wrap: anywhere }
.sp-finding small { display: block; opacity: .75 }
</style>"""
POLL_SECONDS = 2  # on a busy machine, asking more often starves the search itself
_threads = ThreadPoolExecutor(2, "findings")


@dataclass(frozen=True)
class _AfterQuestions(Runner):
    """A workspace has one worker, and the person's question comes first."""

    def run(
        self, code: str, focus: Table, tables: Mapping[str, Table], slots: Sequence[str] = ()
    ) -> Result:
        while asking.is_running(self.workspace):
            sleep(0.1)
        return super().run(code, focus, tables, slots)


def show_findings(table: Table) -> None:
    is_ready = wait([_search(table)], 0.05).done
    st.fragment(_show_search, run_every=None if is_ready else POLL_SECONDS)(table)


def _stop_polling() -> None:
    """Drawing the whole page again would do it too, but would wipe its notices."""
    context = get_script_run_ctx()
    if context and context.fragment_ids_this_run:
        stop = ForwardMsg()
        stop.stop_auto_rerun.fragment_ids.extend(context.fragment_ids_this_run)
        context.enqueue(stop)


def _show_search(table: Table) -> None:
    search = _search(table)
    if not search.done():
        awaited = st.container(key="findings_awaited")
        awaited.caption(tr("Looking for what stands out"))
        return
    _stop_polling()
    try:
        cards = search.result()
    except Exception:  # nobody asked for them, so they must not take the page down
        logging.getLogger(__name__).exception("The findings failed")
        del st.session_state["findings_search"]  # the next visit tries again
        st.caption(tr("What stands out could not be worked out this time."))
        return
    if cards:
        st.subheader(tr("What stands out"), anchor=False)
        with st.container(key="findings"):
            for card in cards:
                _show_card(card)
    elif cards is not None:
        st.caption(tr("Nothing stands out beyond the usual ups and downs."))


def _search(table: Table) -> Future[list[Card] | None]:
    """Started again when the cells, the Meaning or the language change."""
    current, spoken = workspace(), language()
    catalog = current.catalog(table.name)
    key = current.id, table.info, catalog.meaning(table.name), spoken
    held, search = st.session_state.get("findings_search", (None, None))
    if held != key or _is_settled(search, table):
        if search:
            search.cancel()
        runner = _AfterQuestions(**vars(current.runner()))
        search = _threads.submit(first_look, catalog, table.name, runner, spoken)
        st.session_state["findings_search"] = key, search
    assert isinstance(search, Future)
    return search


def _is_settled(search: Future[list[Card] | None], table: Table) -> bool:
    """A fault that it tells of has been called fine since."""
    cards = search.result() if search.done() and not search.exception() else None
    told = {card.fault for card in cards or () if card.fault}
    return bool(told) and not told <= {f.id for f in workspace().review(table.name).moving_totals()}


def _show_card(card: Card) -> None:
    notes = "".join(f"<small>{escape(say(note))}</small>" for note in card.notes)
    chart = sketch(card.points, card.is_line, card.marked)
    words, way_on = st.container(border=True).columns([6, 1], vertical_alignment="center")
    words.html(f'{STYLE}<div class="sp-finding">{chart}<p>{escape(card.text)}{notes}</p></div>')
    if way_on.button(tr("Look closer"), key=f"finding_{card.kind}", width="stretch"):
        asking.run_plan(card.plan)
        st.rerun()
