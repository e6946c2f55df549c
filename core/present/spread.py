"""Charts of single rows: one figure against another, and how a figure is spread."""

import math
from itertools import pairwise

import numpy as np
import numpy.typing as npt

from core.present import columns
from core.present.marks import COLOURS, ChartSeries
from core.present.numbers import format_value, is_number
from core.present.translations import translate
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Language, msg
from schemas.program import ChartSpec

MOST_BINS = 30


def points(spec: ChartSpec, table: ResultTable, language: Language) -> list[ChartSeries]:
    assert spec.x
    x, y = table.columns.index(spec.x), table.columns.index(spec.y[0])
    named = [name for name in columns.dimensions(table) if name not in (spec.x, spec.series)][:1]
    told = [
        (n, table.columns.index(n), columns.style(table, n)) for n in [*named, spec.x, spec.y[0]]
    ]
    groups: dict[Cell, list[list[Cell]]] = {}
    for row in table.rows:
        group = row[table.columns.index(spec.series)] if spec.series else spec.y[0]
        groups.setdefault(group, []).append(row)

    def exact(row: list[Cell]) -> str:
        return "\n".join(f"{name}: {style.show(row[n], language)}" for name, n, style in told)

    def numbers(rows: list[list[Cell]], column: int) -> list[float | None]:
        return [cell if is_number(cell := row[column]) else None for row in rows]

    return [
        ChartSeries(
            translate(msg("(empty)"), language) if name is None else str(name),
            numbers(rows, y),
            [""] * len(rows),
            "point",
            colour,
            xs=numbers(rows, x),
            exact=[*map(exact, rows)],
        )
        for (name, rows), colour in zip(groups.items(), COLOURS, strict=False)
    ]


def histogram(
    values: npt.NDArray[np.float64], percent: bool, language: Language
) -> tuple[list[str], ChartSeries]:
    """Counted here, so that a million values need not travel. `xs` are the bins' edges."""
    edges, counts = _bins(values)
    bounds = [*pairwise(format_value(edge, language, percent=percent) for edge in edges)]
    told = [
        msg("From {low} to under {high}: {count}", low=low, high=high, count=count)
        for (low, high), count in zip(bounds, counts, strict=True)
    ]
    name, texts = translate(msg("Number of rows"), language), [f"{count:,}" for count in counts]
    exact = [translate(each, language) for each in told]
    bars = ChartSeries(name, [*counts], texts, xs=[*edges], exact=exact)
    return [f"{low}–{high}" for low, high in bounds], bars


def round_step(least: float) -> float:
    """
    >>> round_step(1300), round_step(0.04)
    (2000.0, 0.05)
    """
    magnitude = 10.0 ** math.floor(math.log10(least))
    return next(n * magnitude for n in (1, 2, 5, 10) if n * magnitude >= least * 0.999)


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
