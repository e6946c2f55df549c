"""A result arranged for drawing: totals out, periods in order, and no more than can be read."""

from dataclasses import dataclass, field

from core.present import columns
from core.present.charts import MOST_BARS
from core.present.numbers import finite_numbers, is_number
from core.present.order import in_order
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Message, msg
from schemas.program import ChartSpec

MOST_HEAT_CELLS = 31  # along each side: the days of a month


@dataclass
class Series:
    """`figures[name][label]` is one bar, point, slice or cell. A gap is absent, never zero."""

    labels: list[Cell]
    names: list[Cell]
    figures: dict[Cell, dict[Cell, float]]
    in_time: bool
    notes: list[Message] = field(default_factory=list)

    def along(self, name: Cell) -> list[float | None]:
        return [self.figures[name].get(label) for label in self.labels]

    def numbers(self) -> list[float]:
        return finite_numbers(figure for name in self.names for figure in self.along(name))


def arrange(spec: ChartSpec, table: ResultTable) -> Series:
    """`table` is without its totals."""
    assert spec.x
    x = columns.cells(table, spec.x)
    figures: dict[Cell, dict[Cell, float]] = {}
    for column in spec.y:
        names = columns.cells(table, spec.series) if spec.series else [column] * len(x)
        for label, name, figure in zip(x, names, columns.cells(table, column), strict=True):
            figures.setdefault(name, {}).update({label: figure} if is_number(figure) else {})
    labels = list(dict.fromkeys(x))
    periods = in_order(spec.x, labels)
    names = in_order(spec.series or "", list(figures)) or list(figures)
    series = Series(periods or labels, names, figures, in_time=periods is not None)
    if spec.kind != "line":
        _cut_labels(series, MOST_HEAT_CELLS if periods or spec.kind == "heatmap" else MOST_BARS)
    elif not periods and all(map(is_number, labels)):
        series.labels = [*sorted(finite_numbers(labels))]
    _cut_names(series)
    return series


def _cut_labels(series: Series, most: int) -> None:
    count = len(series.labels)
    if count <= most:
        return
    sizes = [
        sum(figures.get(label, 0) for figures in series.figures.values()) for label in series.labels
    ]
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
