"""Ticks that read naturally in each language (1.2M, 120万) and fit a phone."""

import html
import math
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from babel.numbers import format_compact_decimal

from core.present.chart import PHONE_WIDTH, ChartData
from core.present.marks import ChartSeries
from core.present.numbers import finite_numbers, format_value, with_unit
from core.present.spread import round_step
from core.present.wrapping import wrap_text
from schemas.kinds import Cell
from schemas.message import Language

Plot = tuple[list[dict[str, Any]], dict[str, Any]]  # traces, and what they need of the layout
PLOT_HEIGHT = 280
SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star", "cross", "triangle-down"]


def trace(kind: str, chart: ChartData, series: ChartSeries) -> dict[str, Any]:
    named = {"type": kind, "name": markup(series.name, 24)}
    return named | {"hovertext": hover(chart, series), "hoverinfo": "text"}


def hover(chart: ChartData, series: ChartSeries) -> list[str]:
    lead = f"{markup(series.name)}: " if series.name else ""
    return [
        f"<b>{markup(label, most_lines=5)}</b><br>{lead}{markup(figure)}"
        for label, figure in zip(chart.categories, series.exact, strict=False)
    ]


def value_axis(
    chart: ChartData, figures: Sequence[float], from_zero: bool = True
) -> dict[str, Any]:
    axis = figure_axis(figures, chart.language, chart.style.percent, from_zero)
    if chart.kind != "histogram":
        axis["ticktext"] = [with_unit(text, chart.sign) for text in axis["ticktext"]]
    return axis | {"title": {"text": markup(chart.value_title, 36)}}


def markup(text: str, width: int = PHONE_WIDTH, most_lines: int = 2) -> str:
    """Plotly renders some HTML, so all text goes through here."""
    return "<br>".join(html.escape(line, False) for line in wrap_text(text, width, most_lines))


def figure_axis(
    figures: Sequence[float], language: Language, percent: bool, from_zero: bool = True
) -> dict[str, Any]:
    ends = [*figures, 0] if from_zero or not figures else figures
    low, high = min(ends), max(ends)
    step = round_step(((high - low) or abs(high) or 1) / 7)
    if all(figure % 1 == 0 for figure in figures) and not percent:
        step = max(step, 1)  # there is no half a person
    ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    text = [format_value(tick, language, percent=percent) for tick in ticks]
    if step >= 5000 and max(abs(low), abs(high)) < 100 * step and not percent:
        text = [_compact(tick, language) for tick in ticks]
    return {
        "type": "linear",
        "tickvals": ticks,
        "ticktext": text,
        "showgrid": True,
        "zeroline": True,
        "rangemode": "tozero" if from_zero else "normal",
    }


def _compact(tick: float, language: Language) -> str:
    if abs(tick) >= 1e16:  # past the largest word for a number
        return f"{tick:.3g}"
    return format_compact_decimal(tick, locale=language, fraction_digits=2)


def places(labels: Sequence[Cell]) -> list[float]:
    """Where labels stand along a line, so that days far apart are drawn so."""
    if len(numbers := finite_numbers(labels)) == len(labels) and max(numbers) < 190001:
        return numbers
    try:
        moments = [datetime.fromisoformat(str(label)) for label in labels]
        return [(moment - moments[0]).total_seconds() for moment in moments]
    except (TypeError, ValueError):
        return list(range(len(labels)))


def label_axis(positions: Sequence[float], labels: Sequence[str], thin: bool) -> dict[str, Any]:
    """With `thin`, a long run of periods shows only some of its labels."""
    room = (positions[-1] - positions[0]) / 6 if thin and len(labels) > 13 else 0
    ticks: dict[float, str] = {}
    last = -math.inf
    for position, label in zip(positions, labels, strict=True):
        if position - last >= room:
            ticks[position], last = markup(label, 20, 3), position
    return {"type": "linear", "tickvals": list(ticks), "ticktext": list(ticks.values())}


def tallest_label(axis: dict[str, Any]) -> int:
    """The pixels that each label of an upright `label_axis` needs."""
    breaks: int = max(text.count("<br>") for text in axis["ticktext"])
    return 28 + 15 * breaks
