"""A column that mixes fractions with percentages."""

from collections.abc import Iterator

import numpy as np

from core.meaning.hints import says
from core.quality.cells import as_text
from core.quality.hit import Hit
from core.quality.table_data import Floats, Positions, TableData, is_measure
from schemas.message import counted
from schemas.table import Column


def percent_signs(data: TableData, name: str, rows: Positions) -> Iterator[Hit]:
    """0.05% among fractions near 0.05 has a sign too many, and 5% is only another way."""
    values = data.numbers(name)
    rest = np.abs(np.delete(values, rows))
    if not len(rows) or not (rest := rest[rest > 0]).size:
        return
    choices = values[rows, None] * [1, 100, 0.01]
    nearest = np.abs(np.log(np.abs(choices) / np.median(rest))).argmin(axis=1)
    inside = (np.abs(values[rows]) >= rest.min()) & (np.abs(values[rows]) <= rest.max())
    meant = np.where(inside, values[rows], choices[np.arange(len(rows)), nearest])
    yield _mixed_shares(name, rows, meant, bool((meant != values[rows]).any()))


def percentages_among_fractions(data: TableData, column: Column) -> Iterator[Hit]:
    """6 among 0.05 and 0.07, or the other way round, with nothing in between."""
    name = column.name
    if not (is_measure(data, name) and (column.percent or says(name, "rate"))):
        return
    values = data.numbers(name)
    small, large = (values > 0) & (values <= 1), (values > 1) & (values <= 100)
    odd, rest, scale = (large, small, 0.01) if large.sum() < small.sum() else (small, large, 100)
    if not odd.any() or rest.sum() < 10:
        return
    low, high = values[rest].min(), values[rest].max()
    fits = (values[odd] * scale >= low / 2) & (values[odd] * scale <= high * 2)
    if fits.mean() >= 0.9 and values[large].min() >= 3 * values[small].max():
        yield _mixed_shares(name, np.flatnonzero(odd), values[odd] * scale, True, "scale")


def _mixed_shares(
    name: str, rows: Positions, meant: Floats, misread: bool, topic: str = "signs"
) -> Hit:
    message = counted(
        "“{column}” mixes fractions with percentages: {count} cell is unlike the rest.",
        "“{column}” mixes fractions with percentages: {count} cells are unlike the rest.",
        len(rows),
        column=name,
    )
    suggested = [as_text(value) for value in meant.tolist()]
    return Hit(
        "mixed_units",
        name,
        "warning",
        message,
        rows,
        suggested,
        topic=topic,
        affects_answers=misread,
    )
