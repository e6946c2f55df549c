"""A grid of figures as colours, for a two-way table."""

from typing import Any

from core.present.chart import ChartData
from core.present.marks import HEAT
from core.present.plots.axes import Plot, figure_axis, hover, label_axis, markup, tallest_label


def heatmap(chart: ChartData) -> Plot:
    cells: dict[str, list[list[Any]]] = {
        "z": [series.values for series in chart.series],
        "text": [[*map(markup, series.texts)] for series in chart.series],
        "hovertext": [hover(chart, series) for series in chart.series],
    }
    across, down = chart.categories, [series.name for series in chart.series]
    if not chart.in_time:  # long labels read best down the side
        across, down = down, across
        cells = {key: [list(row) for row in zip(*rows, strict=True)] for key, rows in cells.items()}
    scale = figure_axis(chart.numbers(), chart.language, chart.style.percent, False)
    is_signed = min(chart.numbers(), default=0) < 0
    is_written = len(across) * (chart.longest_text + 1) <= 70
    bar = {"thickness": 10, "tickvals": scale["tickvals"], "ticktext": scale["ticktext"]}
    marks = {"type": "heatmap", "hoverinfo": "text", "xgap": 1, "ygap": 1, **cells} | {
        "texttemplate": "%{text}" if is_written else "",
        "textfont": {"size": 12},
        "colorbar": bar | {"tickfont": {"size": 12}},
        "colorscale": list(HEAT if is_signed else HEAT[1:]),
        "zmid": 0 if is_signed else None,
    }
    layout = {
        "xaxis": label_axis(range(len(across)), across, thin=chart.in_time),
        "yaxis": label_axis(range(len(down)), down, thin=False) | {"autorange": "reversed"},
    }
    return [marks], layout | {"height": 90 + tallest_label(layout["yaxis"]) * len(down)}
