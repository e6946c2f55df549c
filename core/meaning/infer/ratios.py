"""Figures that follow from others in their row: a rate from its parts, an amount from a price."""

from itertools import permutations

import numpy as np

from core.meaning.infer.cells import Cells, Floats, last_place
from core.meaning.infer.columns import Columns, Field
from schemas.expression import Column, Expression
from schemas.meaning import Measure, Ratio
from schemas.trees import call

GLANCE = 12  # rows that every pair of columns is tried on
FEWEST = 3  # different values; fewer may agree by chance
NEARLY_ALL = 0.95  # a few cells may have been typed over

# What multiplies the first and the second column, above the line and below it.
_FORMS = np.array([(1, 0, 0, 1), (1, -1, 1, 0), (1, -1, 0, 1), (-1, 1, 0, 1), (1, 0, 1, 1)])


def with_ratio(measure: Measure, field: Field, parts: list[Field], columns: Columns) -> Measure:
    """A rate whose numerator and denominator are among the `parts`, which all add up."""
    cells, name = columns.cells, field.name
    rates = cells.sample.numbers(name)
    rows = np.flatnonzero(np.isfinite(rates) & (rates != 0))[:GLANCE]
    pairs = list(permutations([part.name for part in columns.beside(field, parts)], 2))
    if not pairs or len(np.unique(rates)) < FEWEST or len(rows) < FEWEST:
        return measure
    slack = last_place(rates) * 0.51
    if slack > 0.25 * np.abs(rates[rows]).mean():
        return measure
    glanced = {part: cells.sample.numbers(part)[rows] for pair in pairs for part in pair}
    first, second = (np.array([glanced[pair[side]] for pair in pairs]) for side in (0, 1))
    for form in _FORMS:
        for scale in (1,) if field.column.percent else (1, 100):
            close = np.abs(_rate(form, first, second) * scale - rates[rows]) <= slack
            for a, b in (pairs[n] for n in np.flatnonzero(close.mean(axis=1) > 0.8)):
                worked_out = _rate(form, cells.numbers(a), cells.numbers(b)) * scale
                if (share := _agreeing(worked_out, cells.numbers(name), slack)) >= NEARLY_ALL:
                    above, below = _sum(form[:2], a, b), _sum(form[2:], a, b)
                    ratio = Ratio(numerator=above, denominator=below, scale=scale)
                    basis = "shown" if share == 1 and measure.adds == "never" else "guessed"
                    return measure.model_copy(
                        update={"adds": "never", "ratio": ratio, "basis": basis}
                    )
    return measure


def is_product(cells: Cells, whole: str, first: str, second: str) -> bool:
    """To the cent, with factors that vary."""
    for part in (cells.sample, cells):
        worked_out = part.numbers(first) * part.numbers(second)
        if _agreeing(worked_out, part.numbers(whole), 0.0101) < 1:
            return False
    return all(cells.sample.groups(name).count > 1 for name in (first, second))


def is_difference(cells: Cells, rest: str, first: str, second: str) -> bool:
    for part in (cells.sample, cells):
        worked_out = np.nan_to_num(part.numbers(first)) - np.nan_to_num(part.numbers(second))
        if _agreeing(worked_out, part.numbers(rest), 0.0101) < NEARLY_ALL:
            return False
    return True


def _rate(form: Floats, first: Floats, second: Floats) -> Floats:
    rate: Floats = (form[0] * first + form[1] * second) / (form[2] * first + form[3] * second)
    return rate


def _agreeing(worked_out: Floats, written: Floats, slack: float) -> float:
    gaps = np.abs(worked_out - written)
    compared = np.count_nonzero(np.isfinite(gaps))
    return np.count_nonzero(gaps <= slack) / compared if compared >= FEWEST else 0


def _sum(signs: Floats, first: str, second: str) -> Expression:
    added = [Column(name) for sign, name in zip(signs, (first, second), strict=True) if sign > 0]
    taken = [Column(name) for sign, name in zip(signs, (first, second), strict=True) if sign < 0]
    return call("minus" if taken else "plus", *added, *taken) if all(signs) else added[0]
