"""The evidence panel, and the sentence whose figures lead to it."""

import re
from html import escape

import streamlit as st

from core.present.numbers import format_value
from pages.widgets.ask.tracing import fact_label, show_traced, traced_in
from pages.widgets.common.frames import show_frame
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.answer import Answer, Fact, Source
from schemas.message import counted, msg

LISTED_FIGURES = 8
LISTED_ROW_NUMBERS = 12
ENGINES = {
    "builtin": msg("Built-in analyst"),
    "model": msg("Model"),
    "cache": msg("Saved code, run again"),
}
STYLE = """<style>
.sp-sentence { font-size: 1.15rem; line-height: 1.7; margin: 0; white-space: pre-wrap;
  overflow-wrap: anywhere }
.sp-sentence a, .sp-facts a { color: inherit; font-weight: 650; word-break: keep-all;
  text-decoration: underline dotted #1f9486;
  text-underline-offset: .25em; text-decoration-thickness: 2px }
ul.sp-facts.sp-facts { margin: 0; padding: 0; list-style: none; overflow-y: auto }
.sp-facts li { margin: 0; padding: .25rem .1rem; border-top: 1px solid #8883; display: flex;
  gap: 1rem; justify-content: space-between; scroll-margin: 8rem; overflow-wrap: anywhere }
.sp-facts li:target, .sp-facts li.traced { background: #1f948630 }
.sp-facts b { white-space: nowrap; font-variant-numeric: tabular-nums }
.sp-facts small { display: block; opacity: .7 }
</style>"""


def sentence_html(answer: Answer) -> str:
    facts = {fact.key: fact for fact in answer.facts}
    parts, reached = [], 0
    for number, claim in enumerate(answer.claims):
        if claim.start < reached:
            continue
        hint = escape(fact_label(facts[claim.fact])) if claim.fact in facts else ""
        parts += [
            escape(answer.text[reached : claim.start]),
            f'<a href="#fact-{answer.id}-{number}" title="{hint}">',
            f"{escape(answer.text[claim.start : claim.end])}</a>",
        ]
        reached = claim.end
    return f'{STYLE}<p class="sp-sentence">{"".join(parts)}{escape(answer.text[reached:])}</p>'


def show_evidence(answer: Answer) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":primary[:material/verified:] **{tr('Evidence')}**", width="stretch")
        st.badge(say(ENGINES[answer.engine]), color="gray")
    if answer.understood_as:
        _section(tr("Understood as"), answer.understood_as)
    if answer.claims:
        st.html(_facts_html(answer))
    if answer.program and answer.program.subject == "data" and not show_traced(answer):
        for number, source in enumerate(answer.sources):
            _show_source(source, f"{answer.id}_{number}")
    if answer.program:
        with st.expander(tr("Code that ran"), type="compact"):
            st.code(answer.program.code, wrap_lines=True)


def _section(title: str, text: str) -> None:
    st.markdown(f":gray[:small[{title}]]  \n{plain(text)}")


def _facts_html(answer: Answer) -> str:
    facts = {fact.key: fact for fact in answer.facts}
    items, can_trace = [], any(fact.place for fact in answer.facts)
    traced, lead = traced_in(answer), tr("Each figure, as computed")
    lead = tr("Each figure, as computed. Click one to see its rows.") if can_trace else lead
    for number, claim in enumerate(answer.claims):
        fact = facts[claim.fact]
        value = escape(_figure(fact, claim.text))
        value = f'<a href="#fact-{answer.id}-{number}">{value}</a>' if fact.place else value
        marked = ' class="traced"' if traced and traced.place == fact.place else ""
        formula = f"<small>{escape(fact.formula)}</small>" if fact.formula else ""
        items.append(
            f'<li id="fact-{answer.id}-{number}"{marked} title="{escape(fact.key)}">'
            f"<span>{escape(fact_label(fact))}{formula}</span><b>{value}</b></li>"
        )
    return (
        f'<small style="opacity: .6">{escape(lead)}</small>'
        f'<ul class="sp-facts" style="max-height: {LISTED_FIGURES * 2.4}rem">{"".join(items)}</ul>'
    )


def _figure(fact: Fact, said: str) -> str:
    """With no fewer decimals than the sentence has."""
    written = max(map(len, re.findall(r"(?<=\.)\d+", said)), default=0) + 2 * fact.percent
    return format_value(
        fact.value, language(), percent=fact.percent, unit=fact.unit, written=written
    )


def _show_source(source: Source, key: str) -> None:
    if source.used_rows is None:
        told = tr("{table}. The code did not say which rows it used.", table=source.table)
    else:
        told = tr(
            "{used} of the {total} rows in {table}",
            used=source.used_rows,
            total=source.total_rows,
            table=source.table,
        )
    lines = [told]
    first = workspace().source_rows(source, LISTED_ROW_NUMBERS)
    if first:
        numbers = ", ".join(map(str, first.column(0).to_pylist()))
        more = "…" if (source.used_rows or 0) > len(first) else ""
        lines.append(tr("Excel rows {numbers}", numbers=numbers + more))
    if source.columns:
        lines.append(tr("Columns: {columns}", columns=", ".join(source.columns[:20])))
    if source.fixes:
        fixes = counted("After {count} cleaning step", "After {count} cleaning steps", source.fixes)
        lines.append(say(fixes))
    _section(tr("Rows used"), "\n".join(lines))
    if first:
        rows = st.expander(
            tr("See these rows"), key=f"rows_{key}", type="compact", on_change="rerun"
        )
        if rows.open:
            with rows:
                show_frame(workspace().source_rows(source), f"source_{key}")
