"""The bars, lines and ticks of each kind of chart, whatever is to draw them."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal

from core.present.amounts import rounded
from core.present.translations import translate
from schemas.message import Language, msg
from schemas.program import ChartSpec

# The server is not told when the page's theme changes. So the paper and the ink are left for the
# page to fill in, and these colours suit a light page and a dark one alike.
CLEAR, GRID, GREY = "rgba(0, 0, 0, 0)", "rgba(128, 140, 138, 0.25)", "#808c8a"
# Okabe and Ito's colour-blind-safe palette, led by the app's own green.
COLOURS = ("#1f9486", "#e69f00", "#56b4e9", "#d55e00", "#cc79a7", "#0072b2", "#f0e442", GREY)
GOOD, BAD, MUTED = "#0072b2", "#d55e00", "#aab4b2"
HEAT = ("#e8894a", "#e3f2ec", "#45b0a1")  # below zero, the low end and the high end


@dataclass(frozen=True)
class ChartSeries:
    name: str
    values: list[float | None]  # None is a gap
    texts: list[str]  # short labels
    mark: Literal["bar", "line", "tick", "base", "point"] = "bar"  # a base is not seen
    colour: str = COLOURS[0]
    colours: list[str] | None = None  # of each value
    second_axis: bool = False  # from 0 to 100%
    xs: list[float | None] = field(default_factory=list)  # of points
    exact: list[str] = field(default_factory=list)  # what a pointer on each value is told
    # For each value, the (row, column) cells of the table that it is the sum of, where it is one.
    cells: list[list[tuple[int, int]]] = field(default_factory=list)


def marked(
    spec: ChartSpec, series: list[ChartSeries], rest: float, language: Language
) -> list[ChartSeries]:
    """`series` are plain bars, one for each figure. `rest` is what is not drawn."""
    first = series[0]
    match spec.kind:
        case "target":
            return [first, replace(series[1], mark="tick", colour=COLOURS[1])]
        case "variance":
            texts = [
                signed(text, value) for text, value in zip(first.texts, first.values, strict=True)
            ]
            return [replace(first, texts=texts, colours=[colour_of(n, spec) for n in first.values])]
        case "pareto":
            return [first, _cumulative(first, rest, language)]
    ahead = [each for each in series if each.name != spec.behind]
    colours = {each.name: COLOURS[n % len(COLOURS)] for n, each in enumerate(ahead)}
    mark: Literal["bar", "line"] = "line" if spec.kind == "line" else "bar"
    in_order = sorted(series, key=lambda each: each.name != spec.behind)
    return [replace(each, mark=mark, colour=colours.get(each.name, MUTED)) for each in in_order]


def signed(text: str, value: float | None) -> str:
    return f"+{text}" if value and value > 0 else text


def colour_of(change: float | None, spec: ChartSpec) -> str:
    return BAD if change and (change > 0) == spec.less_is_better else GOOD


def _cumulative(bars: ChartSeries, rest: float, language: Language) -> ChartSeries:
    so_far = list(accumulate(value or 0 for value in bars.values))
    shares = [each / (so_far[-1] + rest) for each in so_far]
    texts = [rounded(share, language, percent=True) for share in shares]
    name = translate(msg("Cumulative share"), language)
    return ChartSeries(name, [*shares], texts, "line", COLOURS[1], second_axis=True, exact=texts)
