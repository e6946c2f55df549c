"""Lines through time. Each has a marker of its own, so colour is never the only clue."""

from typing import Any

from core.present.chart import ChartData
from core.present.marks import MUTED, ChartSeries
from core.present.plots.axes import (
    PLOT_HEIGHT,
    SYMBOLS,
    Plot,
    label_axis,
    markup,
    places,
    trace,
    value_axis,
)
from core.present.wrapping import display_width

LONGEST_NAME = 12  # that is written at its line's end; longer ones go in a legend
NAME_HEIGHT = 0.07  # of the plot's


def lines(chart: ChartData) -> Plot:
    positions, numbers = places(chart.labels), chart.numbers()
    widest = max(display_width(series.name) for series in chart.series)
    is_named = len(chart.series) > 1 and widest <= LONGEST_NAME
    traces = [
        each | ({"showlegend": False} if is_named else {})
        for series, symbol in zip(chart.series, SYMBOLS, strict=False)
        for each in _line(chart, series, positions, symbol)
    ]
    # Far from zero, a line shows its shape; near it, a cut axis would only exaggerate.
    from_zero = 0 < min(numbers, default=0) < max(numbers, default=0) / 2
    layout: dict[str, Any] = {
        "xaxis": label_axis(positions, chart.categories, thin=True),
        "yaxis": value_axis(chart, numbers, from_zero),
        "annotations": [],
    }
    if len(ahead := [series for series in chart.series if series.colour != MUTED]) == 1:
        layout["annotations"] += _peak_and_trough(chart, ahead[0], positions)
    if is_named and numbers:
        span = max(numbers) - (0 if from_zero else min(numbers))
        layout["annotations"] += _names(chart, span * NAME_HEIGHT)
        layout["margin"] = {"r": 16 + 7 * widest}
    return traces, layout | {"height": PLOT_HEIGHT}


def _line(
    chart: ChartData, series: ChartSeries, positions: list[float], symbol: str
) -> list[dict[str, Any]]:
    """The way to an incomplete period is dotted, and its marker is hollow."""
    size = 7 if len(positions) <= 40 else 2
    line = trace("scatter", chart, series) | {"x": positions, "mode": "lines+markers"}
    line |= {"line": {"color": series.colour}, "marker": {"symbol": symbol, "size": size}}
    whole = [None if n in chart.incomplete else value for n, value in enumerate(series.values)]
    dotted = [
        line
        | {"y": [v if abs(n - cut) <= 1 else None for n, v in enumerate(series.values)]}
        | {"line": {"color": series.colour, "dash": "dot"}, "showlegend": False}
        | {"marker": {"symbol": symbol if symbol == "x" else f"{symbol}-open", "size": size}}
        for cut in chart.incomplete
    ]
    return [line | {"y": whole}, *dotted]


def _peak_and_trough(
    chart: ChartData, series: ChartSeries, positions: list[float]
) -> list[dict[str, Any]]:
    """A slide has no hover, and a figure on every point would not fit a phone."""
    points = enumerate(zip(series.values, positions, series.texts, strict=True))
    ranked = sorted(
        (y, x, t) for n, (y, x, t) in points if y is not None and n not in chart.incomplete
    )
    if not ranked:
        return []
    is_on_the_axis = 0 <= ranked[0][0] < ranked[-1][0] / 8
    ends = [
        (ranked[-1], "bottom", 4),
        (ranked[0], *(("bottom", 4) if is_on_the_axis else ("top", -4))),
    ]
    return [
        {
            "x": x,
            "y": y,
            "text": markup(text),
            "showarrow": False,
            "yanchor": anchor,
            "yshift": shift,
        }
        for (y, x, text), anchor, shift in ends
    ]


def _names(chart: ChartData, least_gap: float) -> list[dict[str, Any]]:
    """Beside each line's end, moved down where two would collide."""
    ends = [
        (known[-1], s) for s in chart.series if (known := [n for n in s.values if n is not None])
    ]
    found, ceiling = [], float("inf")
    for end, series in sorted(ends, key=lambda each: -each[0]):
        height = min(end, ceiling)
        ceiling = height - least_gap
        text = f"<b>{markup(series.name)}</b>"
        place = {"xref": "paper", "x": 1, "xanchor": "left", "y": height, "showarrow": False}
        found.append(place | {"text": text, "font": {"color": series.colour}})
    return found
