"""The marks and axes of each kind of chart, as Plotly's plain dictionaries."""

from core.present.plots.bars import bars
from core.present.plots.heatmap import heatmap
from core.present.plots.lines import lines
from core.present.plots.pie import pie
from core.present.plots.points import histogram, scatter

PLOTS = {
    "bar": bars,
    "grouped_bar": bars,
    "stacked_bar": bars,
    "target": bars,
    "variance": bars,
    "waterfall": bars,
    "pareto": bars,
    "line": lines,
    "pie": pie,
    "heatmap": heatmap,
    "scatter": scatter,
    "histogram": histogram,
}
