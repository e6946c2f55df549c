"""A chart that can go straight into a slide: titled, with its unit and period, light or dark."""

import re
from typing import Any

import plotly.graph_objects as go

from core.present.chart_data import ChartData, chart_data
from core.present.exports import file_stem
from core.present.marks import CLEAR, COLOURS, GREY, GRID
from core.present.plots import PLOTS
from core.present.plots.axes import markup
from core.present.translations import translate
from core.present.wrapping import display_width, wrap_text
from core.store.artifacts import Artifacts
from schemas.answer import Answer
from schemas.message import Language, msg

FONT = '"Segoe UI", system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif'
SMALLEST_TEXT = 12
TITLE_WIDTH = 40  # letters, on a phone


def answer_figure(answer: Answer, artifacts: Artifacts) -> go.Figure | None:
    chart = chart_data(answer, artifacts)
    return draw(chart) if chart else None


def draw(chart: ChartData) -> go.Figure:
    data, layout = PLOTS[chart.kind](chart)
    title, below = (
        markup(chart.title, _even_width(chart.title), 4),
        (chart.subtitle, " · ".join(chart.notes)),
    )
    subtitle = "<br>".join(markup(line, 52, 4) for line in below if line)
    top = 30 + 21 * _line_count(title) + 17 * _line_count(subtitle)
    named = [trace.get("name", "") for trace in data if trace.get("showlegend", True)]
    legend_height = _legend_height(data[0].get("labels") or named)
    figure = go.Figure(data, _layout())
    figure.update_layout(
        layout,
        title={"text": f"<b>{title}</b>", "subtitle": {"text": subtitle}},
        margin={"t": top + 12},
        height=layout["height"] + top + 12 + legend_height,
        showlegend=legend_height > 0,
        meta=chart.title,
    )
    return figure


def plot_config(figure: go.Figure, language: Language) -> dict[str, Any]:
    """Leaves one tool, always in view: the button that saves a PNG wide enough for a slide."""
    save = translate(msg("Save the chart as a PNG picture"), language)
    size = {"width": 800, "height": max(450, figure.layout.height), "scale": 2.4}
    return {
        "displayModeBar": True,
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {
            "format": "png",
            "filename": file_stem(figure.layout.meta),
            **size,
        },
        "locale": "en-US",
        "locales": {"en-US": {"dictionary": {"Download plot as a PNG": save}}},
        "responsive": True,
    }


def _even_width(title: str) -> int:
    """So that no word is left alone on the last line."""
    wrapped = wrap_text(title, TITLE_WIDTH)
    if not title.isascii() and len(wrapped[-1]) > 3:  # Chinese has no spaces to break at
        return TITLE_WIDTH
    lines = len(wrapped)
    return next(n for n in range(12, TITLE_WIDTH + 1) if len(wrap_text(title, n)) <= lines)


def _line_count(text: str) -> int:
    return text.count("<br>") + 1 if text else 0


def _legend_height(names: list[str]) -> int:
    """Room for the legend on a phone, where its entries have the fewest columns."""
    if len(names) < 2:
        return 0
    lines = [re.sub("</?b>", "", name).split("<br>") for name in names]
    abreast = max(1, 56 // (8 + max(display_width(line) for name in lines for line in name)))
    return 12 + sum(5 + 15 * len(name) for name in lines[::abreast])


def _layout() -> dict[str, Any]:
    small = {"size": SMALLEST_TEXT}
    axis = {
        "automargin": True,
        "fixedrange": True,  # so that a finger on the chart scrolls the page
        "showgrid": False,
        "zeroline": False,
        "gridcolor": GRID,
        "zerolinecolor": GREY,
        "autotickangles": [0, -45, -90],
        "ticklabelstandoff": 4,
        "tickfont": small,
        "title": {"font": small, "standoff": 8},
    }
    return {
        "template": {"layout": {"font": small}},  # Streamlit puts its colours in here
        "plot_bgcolor": CLEAR,
        "colorway": COLOURS,
        "font": {"family": FONT, "size": SMALLEST_TEXT},
        "title": {"x": 0, "y": 1, "yanchor": "top", "pad": {"l": 8, "t": 24}}
        | {"font": {"family": FONT, "size": 15}, "subtitle": {"font": small}},
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"}
        | {"maxheight": 0.7, "font": small}
        | {"traceorder": "normal", "itemclick": False, "itemdoubleclick": False},
        "margin": {"l": 12, "r": 16, "b": 36, "pad": 0},
        "modebar": {"bgcolor": CLEAR, "color": GREY, "activecolor": COLOURS[0]},
        "uniformtext": {"minsize": SMALLEST_TEXT, "mode": "hide"},
        "xaxis": axis,
        "yaxis": axis,
    }
