"""Small types that Plans, Programs and Answers share."""

from typing import Literal

Cell = bool | int | float | str | None  # as JSON holds it: dates in ISO form
ChartKind = Literal[
    "bar",
    "grouped_bar",
    "stacked_bar",
    "line",
    "pie",
    "scatter",
    "histogram",
    "heatmap",
    "target",  # y is [actual, target]: a bar and a mark
    "variance",  # y is [difference]: bars on either side of zero
    "waterfall",  # the first and last rows are levels; those between are the steps
    "pareto",  # bars from the largest, and their cumulative share
]
Subject = Literal["data", "profile", "findings", "files"]
