"""What every kind of chart is drawn from: the result, with its labels and figures in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt

from core.present import columns
from core.present.numbers import Style, finite_numbers
from core.present.plots.axes import (
    figure_axis,
    markup,
)
from core.present.plots.series import Series, arrange
from core.present.translations import translate
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Language, msg
from schemas.program import ChartSpec

Plot = tuple[list[dict[str, Any]], dict[str, Any]]  # traces, and what they need of the layout
PLOT_HEIGHT = 280
SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star", "cross", "triangle-down"]


@dataclass
class Drawing:
    spec: ChartSpec
    table: ResultTable  # without its totals
    language: Language
    values: npt.NDArray[np.float64] | None = None  # a histogram's, when `table` has only some

    @cached_property
    def series(self) -> Series:
        return arrange(self.spec, self.table)

    @cached_property
    def labels(self) -> list[str]:
        return [self.label(label) for label in self.series.labels]

    @cached_property
    def style(self) -> Style:
        return columns.style(self.table, *self.spec.y)

    @cached_property
    def longest_figure(self) -> int:
        return max(len(text) for name in self.series.names for text in self.figures(name))

    def label(self, label: Cell) -> str:
        if label is None or label == "":
            return translate(msg("(empty)"), self.language)
        decimals = Style.of("", [label]).decimals
        return Style(decimals, grouped=False).show(label, self.language)

    def figures(self, name: Cell) -> list[str]:
        along = self.series.along(name)
        return ["" if n is None else self.style.show(n, self.language) for n in along]

    def hover(self, name: Cell) -> list[str]:
        named, unit = markup(self.label(name)), self.spec.unit
        shown = (self.style.show(n, self.language, unit) for n in self.series.along(name))
        return [
            f"<b>{markup(label, most_lines=5)}</b><br>{named}: {markup(figure)}"
            for label, figure in zip(self.labels, shown, strict=True)
        ]

    def trace(self, kind: str, name: Cell) -> dict[str, Any]:
        named = markup(self.label(name), 24)
        return {"type": kind, "name": named, "hovertext": self.hover(name), "hoverinfo": "text"}

    def axis(self, name: str, span: list[float] | None = None) -> dict[str, Any]:
        numbers = span or finite_numbers(columns.cells(self.table, name))
        axis = figure_axis(numbers, self.language, name in self.table.percents, from_zero=False)
        if not columns.style(self.table, name).grouped:
            axis = {"tickformat": "d"}
        return axis | {"title": {"text": markup(columns.heading(self.table, name), 36)}}
