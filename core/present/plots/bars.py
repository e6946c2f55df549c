"""Bars: upright for periods and short labels, otherwise lying down so that labels stay level."""

from dataclasses import replace
from typing import Any

from core.present.chart import ChartData
from core.present.marks import ChartSeries
from core.present.numbers import finite_numbers
from core.present.plots.axes import (
    PLOT_HEIGHT,
    Plot,
    label_axis,
    markup,
    tallest_label,
    trace,
    value_axis,
)

BAR_GAP = 0.3
MOST_LABELLED = 90  # letters of figures that fit above upright bars


def bars(chart: ChartData) -> Plot:
    chart = _with_targets_said(chart) if chart.kind == "target" and chart.horizontal else chart
    stacked = chart.kind in ("stacked_bar", "waterfall")
    positions = list(range(len(chart.categories)))
    abreast = len(chart.series) if chart.kind == "grouped_bar" else 1
    along, across = ("y", "x") if chart.horizontal else ("x", "y")
    traces = [
        _marks(chart, series) | {along: positions, across: series.values} for series in chart.series
    ]
    ends = _ends(chart) if stacked else chart.numbers()
    layout: dict[str, Any] = {
        f"{along}axis": label_axis(positions, chart.categories, thin=chart.in_time),
        f"{across}axis": value_axis(chart, ends),
        "barmode": "relative" if stacked else "group",
        "bargap": BAR_GAP,
        "height": PLOT_HEIGHT,
    }
    is_roomy = len(positions) * abreast * (chart.longest_text + 1) <= MOST_LABELLED
    if chart.kind != "stacked_bar" and (chart.horizontal or is_roomy):
        layout["annotations"] = _figures_at_ends(chart, abreast)
        layout[f"{across}axis"] |= {"showticklabels": False, "showgrid": False}
    low, high = min([0, *ends]), max([0, *ends])
    if chart.horizontal:
        layout["yaxis"]["range"] = [len(positions) - 0.5, -0.5]
        thickness = max(tallest_label(layout["yaxis"]), 8 + 19 * abreast)
        layout["height"] = 60 + len(positions) * thickness
    if chart.horizontal and chart.kind != "stacked_bar":
        layout["xaxis"]["range"] = [low, high * 1.01]
        layout["margin"] = {"r": 16 + 7 * chart.longest_text, "b": 12}
    elif not chart.horizontal and high > low:
        room = (high - low) * 0.1
        layout["yaxis"]["range"] = [low - room * (low < 0), high + room]
    if chart.kind == "pareto":
        share = {"overlaying": "y", "side": "right", "range": [0, 1.05], "tickformat": ".0%"}
        layout["yaxis2"] = share | {"showgrid": False, "fixedrange": True, "automargin": True}
        layout["yaxis2"] |= {"tickvals": [0, 0.2, 0.4, 0.6, 0.8, 1], "zeroline": False}
        layout["height"] += 60
    return traces, layout


def _with_targets_said(chart: ChartData) -> ChartData:
    """A label beyond the mark would otherwise be taken for the target's."""
    actual, target = chart.series
    texts = [
        " / ".join(filter(None, pair)) for pair in zip(actual.texts, target.texts, strict=True)
    ]
    return replace(chart, series=[replace(actual, texts=texts), target])


def _marks(chart: ChartData, series: ChartSeries) -> dict[str, Any]:
    if series.mark == "line":
        line = {"mode": "lines+markers", "yaxis": "y2", "marker": {"color": series.colour}}
        return trace("scatter", chart, series) | line
    if series.mark == "tick":
        size = min(26, 330 // len(chart.categories)) if not chart.horizontal else 22
        symbol = "line-ns" if chart.horizontal else "line-ew"
        tick = {"symbol": symbol, "size": size, "line": {"width": 3, "color": series.colour}}
        return trace("scatter", chart, series) | {"mode": "markers", "marker": tick}
    opacity = [0.45 if n in chart.incomplete else 1 for n in range(len(series.values))]
    marks = trace("bar", chart, series) | {
        "orientation": "h" if chart.horizontal else "v",
        "marker": {"color": series.colours or series.colour, "opacity": opacity},
        "showlegend": chart.kind != "waterfall",
    }
    if series.mark == "base":
        return marks | {"hoverinfo": "skip"}
    if chart.kind == "stacked_bar":
        inside = {"textposition": "inside", "insidetextanchor": "middle", "textangle": 0}
        return marks | inside | {"text": [markup(text) for text in series.texts]}
    return marks


def _figures_at_ends(chart: ChartData, abreast: int) -> list[dict[str, Any]]:
    """Plotly's own labels run off the edge, and half a figure is a wrong figure."""
    labelled = [series for series in chart.series if series.mark == "bar" and any(series.texts)]
    found = []
    for number, series in enumerate(labelled):
        offset = (1 - BAR_GAP) * ((number + 0.5) / abreast - 0.5)
        for position, (value, text) in enumerate(zip(series.values, series.texts, strict=True)):
            if value is None:
                continue
            end = _clear_of_marks(chart, position, value)
            place: dict[str, Any] = {"x": position + offset, "y": end}
            place["yanchor"] = "top" if end < 0 and chart.kind != "waterfall" else "bottom"
            if chart.horizontal:
                end = end if chart.kind == "waterfall" else max(end, 0)
                place = {"x": end, "y": position + offset, "xanchor": "left", "xshift": 2}
            found.append(place | {"text": markup(text), "showarrow": False})
    return found


def _clear_of_marks(chart: ChartData, position: int, value: float) -> float:
    others = finite_numbers(series.values[position] for series in chart.series[:2])
    if chart.kind == "waterfall":
        return others[0] + max(value, 0)
    return max(others) if chart.kind == "target" and value >= 0 else value


def _ends(chart: ChartData) -> list[float]:
    stacks = [
        finite_numbers(stack) for stack in zip(*(s.values for s in chart.series), strict=True)
    ]
    return [sum(n for n in stack if n * sign > 0) for stack in stacks for sign in (1, -1)]
