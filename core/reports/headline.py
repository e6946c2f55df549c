"""The one figure that stands for an answer at the top of a summary, and how it has changed."""

from dataclasses import dataclass, field, replace
from typing import Literal

from core.present.amounts import points, rounded
from core.present.chart_data import ChartData, chart_data
from core.present.numbers import is_number
from core.present.periods import period_label
from core.present.results import said_in_full
from core.present.translations import translate
from core.present.wrapping import display_width
from core.reports.contents import as_heading
from core.store.artifacts import Artifacts
from schemas.answer import Answer
from schemas.message import Language, msg

LONGEST_LABEL = 80


@dataclass(frozen=True)
class Headline:
    question: str = field(compare=False)  # which says what rows it is of
    label: str
    value: float
    unit: str | None
    percent: bool
    language: Language
    change: str = ""
    trend: Literal["up", "down", "flat"] = "flat"

    @property
    def text(self) -> str:
        return rounded(self.value, self.language, self.unit, self.percent)

    def against(self, old: float, name: str) -> "Headline":
        gap, language = round(self.value - old, 9), self.language
        size = rounded(abs(gap), language, self.unit)
        if self.percent:
            size = points(abs(gap), language)
        elif old > 0 and self.value >= 0:  # from a loss or from nothing, a percentage misleads
            size = rounded(abs(gap) / old, language, percent=True)
        was = replace(self, value=old).text
        told = msg("{change} against {name} ({old})", change=size, name=name, old=was)
        if not gap:
            return replace(self, change=translate(msg("The same as {name}", name=name), language))
        return replace(self, change=translate(told, language), trend="up" if gap > 0 else "down")


def headline_of(
    answer: Answer, artifacts: Artifacts, pinned: Answer | None = None
) -> Headline | None:
    """Its change is the one that the answer shows, or else that since it was pinned."""
    chart = chart_data(answer, artifacts)
    if compared := chart and _compared(answer, chart):
        return compared
    now, then = _first_figure(answer), _first_figure(pinned) if pinned else None
    if not (now and then and pinned) or replace(then, value=now.value) != now:
        return now
    return now.against(then.value, ", ".join(source.table for source in pinned.sources[:1]))


def _compared(answer: Answer, chart: ChartData) -> Headline | None:
    spec, series = answer.chart, chart.series
    assert spec

    def at(label: str, value: float) -> Headline:
        return Headline(
            _subject(answer),
            label,
            value,
            chart.unit,
            chart.style.percent,
            chart.language,
        )

    if not spec.x and spec.behind and len(chart.labels) == 2:
        old = chart.labels.index(spec.behind)
        before, after = series[0].values[old], series[0].values[1 - old]
        if before is not None and after is not None:
            return at(chart.categories[1 - old], after).against(before, chart.categories[old])
    if chart.kind == "waterfall":  # its first and last bars stand on zero
        before, *_, after = series[1].values
        return at(chart.categories[-1], after or 0).against(before or 0, chart.categories[0])
    is_series = chart.in_time and chart.kind in ("line", "bar") and len(series) == 1
    whole = [n for n in range(len(chart.labels)) if n not in chart.incomplete]
    # Where the sentence picks out one period, that is the answer and the latest is not.
    if is_series and whole[1:] and answer.table and answer.table.part != "detail":
        before, after = (series[0].values[n] for n in whole[-2:])
        if before is not None and after is not None:
            last, latest = (period_label(str(chart.labels[n]), chart.language) for n in whole[-2:])
            return at(f"{series[0].name} · {latest}", after).against(before, last)
    return None


def _first_figure(answer: Answer) -> Headline | None:
    facts = {fact.key: fact for fact in answer.facts}
    for fact in (facts[claim.fact] for claim in answer.claims):
        if is_number(fact.value):
            labels = [period_label(label, answer.language) for label in fact.labels]
            is_alone = said_in_full(answer) or not (answer.program and answer.program.checked)
            label = " · ".join(filter(None, [None if is_alone else fact.column, *labels]))
            about = fact.value, fact.unit, fact.percent, answer.language
            is_brief = display_width(label) <= LONGEST_LABEL
            return Headline(_subject(answer), label, *about) if is_brief else None
    return None


def _subject(answer: Answer) -> str:
    """The controls' restatement is long, and its chart has a shorter one."""
    brief = answer.chart.subtitle if answer.chart and not answer.is_typed else None
    return as_heading(brief or answer.question)
