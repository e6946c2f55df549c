"""Charts of single rows: one figure against another, and how a figure is spread."""

from itertools import pairwise

import numpy as np
import numpy.typing as npt

from core.present import columns
from core.present.numbers import finite_numbers, format_value
from core.present.plots.axes import figure_axis, markup, round_step
from core.present.plots.drawing import PLOT_HEIGHT, SYMBOLS, Drawing, Plot
from core.present.translations import translate
from schemas.kinds import Cell
from schemas.message import msg

MOST_BINS = 30


def scatter(drawing: Drawing) -> Plot:
    spec, table = drawing.spec, drawing.table
    assert spec.x
    x, y = table.columns.index(spec.x), table.columns.index(spec.y[0])
    named = [name for name in columns.dimensions(table) if name not in (spec.x, spec.series)][:1]
    told = [(name, table.columns.index(name)) for name in [*named, spec.x, spec.y[0]]]
    styles = {name: columns.style(table, name) for name, _ in told}
    groups: dict[Cell, list[list[Cell]]] = {}
    for row in table.rows:
        group = row[table.columns.index(spec.series)] if spec.series else ""
        groups.setdefault(group, []).append(row)

    def hover(row: list[Cell]) -> str:
        return "<br>".join(markup(f"{name}: {shown(name, row[n])}") for name, n in told)

    def shown(name: str, cell: Cell) -> str:
        return styles[name].show(cell, drawing.language)

    traces = [
        {"type": "scatter", "mode": "markers", "name": markup(drawing.label(name), 24)}
        | {"x": [row[x] for row in rows], "y": [row[y] for row in rows]}
        | {"hovertext": list(map(hover, rows)), "hoverinfo": "text"}
        | {"marker": {"symbol": symbol, "size": 8 if len(table.rows) < 200 else 5, "opacity": 0.7}}
        for (name, rows), symbol in zip(groups.items(), SYMBOLS, strict=False)
    ]
    layout = {"xaxis": drawing.axis(spec.x), "yaxis": drawing.axis(spec.y[0])}
    return traces, layout | {"height": PLOT_HEIGHT + 40}


def histogram(drawing: Drawing) -> Plot:
    """Counted here, so that a million values need not travel to the browser."""
    name, language, values = drawing.spec.x, drawing.language, drawing.values
    assert name
    if values is None:
        values = np.array(finite_numbers(columns.cells(drawing.table, name)), dtype=float)
    edges, counts = _bins(values)
    bounds = [
        format_value(edge, language, percent=name in drawing.table.percents) for edge in edges
    ]
    told = [
        msg("From {low} to under {high}: {count}", low=low, high=high, count=count)
        for (low, high), count in zip(pairwise(bounds), counts, strict=True)
    ]
    trace = {
        "type": "bar",
        "x": edges[:-1],
        "y": counts,
        "offset": 0,
        "width": (edges[1] - edges[0]) * 0.95,
        "hovertext": [translate(message, language) for message in told],
        "hoverinfo": "text",
    }
    rows = {"title": {"text": translate(msg("Number of rows"), language)}}
    layout = {
        "xaxis": drawing.axis(name, edges) | {"showgrid": False, "zeroline": False},
        "yaxis": figure_axis(counts, language, percent=False) | rows,
    }
    return [trace], layout | {"height": PLOT_HEIGHT + 20}


def _bins(values: npt.NDArray[np.float64]) -> tuple[list[float], list[int]]:
    """Round edges, and the count from each up to the next.

    >>> _bins(np.array([3.0, 12, 20, 20, 41]))
    ([0.0, 10.0, 20.0, 30.0, 40.0, 50.0], [1, 1, 2, 0, 1])
    """
    wanted = min(MOST_BINS, 2 * len(values) ** 0.5)
    step = round_step(float(np.ptp(values)) / wanted or 1)
    if np.all(values % 1 == 0):
        step = max(step, 1.0)
    steps = np.floor(np.round(values / step, 9))  # 0.3 / 0.1 falls just short of 3
    counts = np.bincount((steps - steps.min()).astype(int))
    return ((steps.min() + np.arange(len(counts) + 1)) * step).tolist(), counts.tolist()
