"""What the cells say of rows that share a key."""

import numpy as np

from core.meaning.infer.cells import Cells, Floats, Groups
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.signs import sign_by_words

NEARLY_ALL = 0.95  # one mistyped line does not make an order's total add up
MONTH = 30.44  # days


def has_several_a_month(per: tuple[str, ...], columns: Columns) -> bool:
    """Or else the rows are months, and each has its own."""
    cells = columns.cells
    if columns.periods:
        return not cells.is_unique(*per, *(period.name for period in columns.periods))
    if not columns.dates:
        return True
    days = cells.numbers(columns.dates[0].name)
    months = (np.nanmax(days) - np.nanmin(days)) / MONTH + 1
    return bool(cells.rows > 1.5 * months * cells.groups(*per).count)


def has_lines(groups: Groups, columns: Columns) -> bool:
    """Rows that were entered twice are no lines of a parent."""
    repeats = columns.cells.rows - groups.count
    if repeats < 0.05 * columns.cells.rows:
        return False
    others = (*columns.labels, *columns.figures, *columns.dates)
    return any(not groups.determines(columns.cells.groups(other.name)) for other in others)


def is_both_sides(groups: Groups, columns: Columns) -> bool:
    """A journal writes each amount twice, as a debit and as a credit."""
    sides = [label.name for label in columns.labels if label.says("sided")]
    sides += [found[0].column] if (found := sign_by_words(columns)) else []
    return any(not groups.determines(columns.cells.groups(name)) for name in sides)


def is_one_event(groups: Groups, dates: list[Field], cells: Cells) -> bool:
    """An order's lines have one date, and a contract's instalments do not."""
    return all(groups.determines(cells.groups(date.name)) for date in dates[:1])


def is_constant(groups: Groups, numbers: Floats) -> bool:
    same, compared = groups.agreement(numbers)
    return same == compared


def is_their_sum(totals: Floats, lines: Floats, groups: Groups) -> bool:
    sums = np.bincount(groups.codes, np.nan_to_num(lines), groups.count)
    several = np.bincount(groups.codes) > 1
    return bool((np.abs(sums - totals[groups.leaders])[several] < 0.02).mean() >= NEARLY_ALL)


def caps(wholes: Floats, amounts: list[Floats], groups: Groups) -> bool:
    """A contract's value covers the payments under it, and they are a good part of it."""
    for each in amounts:
        shares = np.bincount(groups.codes, np.nan_to_num(each)) / wholes[groups.leaders]
        if 0.1 < np.median(shares) < 1.2:
            return True
    return False


def collision(numbers: Floats) -> float:
    """How often two parents would have the same figure."""
    _, counts = np.unique(numbers[:2000], return_counts=True)
    return float(((counts / counts.sum()) ** 2).sum())
