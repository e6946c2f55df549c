"""A result arranged for drawing: totals out, periods in order, and no more than can be read."""

import math
from dataclasses import dataclass, field

from core.present import columns
from core.present.charts import MOST_BARS, MOST_SLICES, runs_across
from core.present.numbers import finite_numbers, is_number
from core.present.order import in_order
from core.present.periods import with_missing_periods
from core.present.translations import translate
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Language, Message, msg
from schemas.program import ChartSpec

MOST_UNFOLDED = 16
MOST_HEAT_CELLS = 31  # along each side: the days of a month


@dataclass
class Series:
    """`figures[name][label]` is one bar, point, slice or cell. A gap is absent, never zero."""

    labels: list[Cell]
    names: list[Cell]
    figures: dict[Cell, dict[Cell, float]]
    in_time: bool
    notes: list[Message] = field(default_factory=list)
    rest: float = 0  # of a tail that is left out, since its bar would dwarf the others
    tail: list[Cell] = field(default_factory=list)  # the labels that the last one stands for

    def size(self, label: Cell, names: list[Cell]) -> float:
        return sum(self.figures[name].get(label, 0) for name in names)

    def along(self, name: Cell) -> list[float | None]:
        return [self.figures[name].get(label) for label in self.labels]

    def numbers(self) -> list[float]:
        return finite_numbers(figure for name in self.names for figure in self.along(name))


def arrange(spec: ChartSpec, table: ResultTable, language: Language) -> Series:
    """`table` is without its totals."""
    if not spec.x:
        sides: dict[Cell, float] = {n: finite_numbers(columns.cells(table, n))[0] for n in spec.y}
        return Series([*sides], [""], {"": sides}, in_time=False)
    x = columns.cells(table, spec.x)
    figures: dict[Cell, dict[Cell, float]] = {}
    for column in spec.y:
        names = columns.cells(table, spec.series) if spec.series else [column] * len(x)
        for label, name, figure in zip(x, names, columns.cells(table, column), strict=True):
            figures.setdefault(name, {}).update({label: figure} if is_number(figure) else {})
    if spec.kind == "line" and runs_across(table, spec):
        rows = {row: {y: figures[y][row] for y in figures if row in figures[y]} for row in x}
        return Series(with_missing_periods(in_order("", [*figures]) or []), x, rows, in_time=True)
    labels = list(dict.fromkeys(x))
    periods = None if spec.kind in ("pareto", "waterfall") else in_order(spec.x, labels)
    names = (spec.series and in_order(spec.series, list(figures))) or list(figures)
    series = Series(periods or labels, names, figures, in_time=periods is not None)
    if spec.kind == "waterfall":
        return series
    if spec.kind == "line":
        in_line = periods or (
            sorted(finite_numbers(labels)) if all(map(is_number, labels)) else labels
        )
        series.labels = with_missing_periods(list(in_line)) if periods else list(in_line)
    else:
        _fit(series, spec, table, language)
    _cut_names(series)
    return series


def _fit(series: Series, spec: ChartSpec, table: ResultTable, language: Language) -> None:
    is_whole = (spec.adds_up or spec.kind == "pareto") and table.total_rows == len(table.rows)
    if not series.in_time and (spec.by_size or spec.kind == "pareto"):
        sized = (
            series.names
            if spec.kind in ("stacked_bar", "heatmap") or spec.series
            else series.names[:1]
        )
        series.labels.sort(key=lambda label: -series.size(label, sized))
    most = {"pie": MOST_SLICES, "heatmap": MOST_HEAT_CELLS}.get(spec.kind, MOST_UNFOLDED)
    if is_whole and not series.in_time and len(series.labels) > most:
        _fold(series, most - 1, language, must=spec.kind == "pie")
    _cut_labels(series, MOST_HEAT_CELLS if series.in_time or spec.kind == "heatmap" else MOST_BARS)


def _fold(series: Series, kept: int, language: Language, must: bool) -> None:
    largest = set(sorted(series.labels, key=lambda n: -abs(series.size(n, series.names)))[:kept])
    tail = [label for label in series.labels if label not in largest]
    rest = math.fsum(series.size(label, series.names) for label in tail)
    if not must and abs(rest) > 2 * max(abs(series.size(label, series.names)) for label in largest):
        count, series.labels = len(series.labels), [n for n in series.labels if n in largest]
        series.notes.append(msg("The largest {shown} of {count}", shown=kept, count=count))
        series.rest = 0 if series.names[1:] else rest
        return
    other = translate(msg("Other ({n})", n=len(tail)), language)
    other += " " * (other in series.labels)
    for figures in series.figures.values():
        found = [figures[label] for label in tail if label in figures]
        figures |= {other: math.fsum(found)} if found else {}
    series.labels = [*(label for label in series.labels if label in largest), other]
    series.tail = tail


def _cut_labels(series: Series, most: int) -> None:
    count = len(series.labels)
    if count <= most:
        return
    sizes = [series.size(label, series.names) for label in series.labels]
    if series.in_time:
        series.labels = series.labels[-most:]
        note = msg("The latest {shown} of {count}", shown=most, count=count)
    elif sizes in (sorted(sizes), sorted(sizes, reverse=True)):
        series.labels = series.labels[:most]
        note = msg("The first {shown} of {count}", shown=most, count=count)
    else:
        ranked = sorted(range(count), key=lambda position: -abs(sizes[position]))
        series.labels = [series.labels[position] for position in ranked[:most]]
        note = msg("The largest {shown} of {count}", shown=most, count=count)
    series.notes.append(note)


def _cut_names(series: Series) -> None:
    if (count := len(series.names)) > MOST_HEAT_CELLS:
        size = {name: sum(map(abs, figures.values())) for name, figures in series.figures.items()}
        largest = set(sorted(size, key=size.__getitem__)[-MOST_HEAT_CELLS:])
        series.names = [name for name in series.names if name in largest]
        series.notes.append(
            msg("The largest {shown} of {count} groups", shown=MOST_HEAT_CELLS, count=count)
        )
