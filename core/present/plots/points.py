"""Charts with figures along both axes: a scatter and a histogram."""

from typing import Any

from core.present.chart import ChartData
from core.present.numbers import finite_numbers
from core.present.plots.axes import PLOT_HEIGHT, SYMBOLS, Plot, figure_axis, markup, value_axis


def scatter(chart: ChartData) -> Plot:
    size = 8 if sum(len(series.values) for series in chart.series) < 200 else 5
    traces = [
        {"type": "scatter", "mode": "markers", "name": markup(series.name, 24)}
        | {"x": series.xs, "y": series.values, "hoverinfo": "text"}
        | {"hovertext": ["<br>".join(map(markup, told.split("\n"))) for told in series.exact]}
        | {"marker": {"symbol": symbol, "size": size, "opacity": 0.7}}
        for series, symbol in zip(chart.series, SYMBOLS, strict=False)
    ]
    layout = {"xaxis": _x_axis(chart), "yaxis": value_axis(chart, chart.numbers(), False)}
    return traces, layout | {"height": PLOT_HEIGHT + 40}


def histogram(chart: ChartData) -> Plot:
    [series] = chart.series
    edges = finite_numbers(series.xs)
    marks = {"type": "bar", "x": edges[:-1], "y": series.values, "offset": 0}
    marks |= {"width": (edges[1] - edges[0]) * 0.95, "hovertext": series.exact, "hoverinfo": "text"}
    layout = {
        "xaxis": _x_axis(chart) | {"showgrid": False, "zeroline": False},
        "yaxis": value_axis(chart, chart.numbers()),
    }
    return [marks], layout | {"height": PLOT_HEIGHT + 20}


def _x_axis(chart: ChartData) -> dict[str, Any]:
    numbers = finite_numbers(x for series in chart.series for x in series.xs)
    axis = figure_axis(numbers, chart.language, chart.x_style.percent, from_zero=False)
    axis = axis if chart.x_style.grouped else {"tickformat": "d"}
    return axis | {"title": {"text": markup(chart.x_title, 36)}}
