"""Small types that Plans, Programs and Answers share."""

from typing import Literal

Cell = bool | int | float | str | None  # as JSON holds it: dates in ISO form
ChartKind = Literal[
    "bar", "grouped_bar", "stacked_bar", "line", "pie", "scatter", "histogram", "heatmap"
]
Subject = Literal["data", "profile", "findings", "files"]
