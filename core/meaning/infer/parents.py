"""Figures that belong to a parent and repeat on its rows: an order's total, a region's target.

That a figure is the same on all of a parent's rows is not enough. Each member of a plan pays the
same fee, and each month's payslip shows the same salary, and those do add up.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from core.meaning.infer.cells import Floats, Groups
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.names import is_held
from core.meaning.infer.signs import sign_by_words
from core.meaning.vocabulary import is_a
from schemas.meaning import Basis, Measure

NEARLY_ALL = 0.95  # one mistyped line does not make an order's total add up
BY_CHANCE = 1e-3
MONTH = 30.44  # days


def with_parent(measure: Measure, field: Field, amounts: list[Field], columns: Columns) -> Measure:
    cells, others = columns.cells, columns.beside(field, amounts)
    found = []
    for per in _candidates(field, columns):
        same, compared = cells.sample.groups(*per).agreement(cells.sample.numbers(field.name))
        if same < NEARLY_ALL * compared or cells.is_unique(*per):
            continue
        groups = cells.groups(*per)
        same, compared = groups.agreement(cells.numbers(field.name))
        if not same or same < NEARLY_ALL * compared or not _has_lines(groups, columns):
            continue
        if basis := _reason(field, per, others, same, columns):
            is_shown = basis == "shown" and same == compared
            found.append((not _names(field, columns.all[per[0]]), not is_shown, groups.count, per))
        if found and len(per) > 1:
            break
    if not found:
        return measure
    _, is_guess, _, per = min(found, key=lambda each: (len(each[3]), *each[:3]))
    basis = "guessed" if is_guess else "shown"
    return measure.model_copy(update={"adds": "once", "per": per, "basis": basis})


def is_document(label: Field) -> bool:
    """An order or an invoice, whose rows are its lines."""
    is_bare_id = label.is_identifier and not label.is_a("entities", "holders")
    return label.is_a("records") or (is_bare_id and set(label.concepts) <= {"id"})


def _candidates(field: Field, columns: Columns) -> Iterator[tuple[str, ...]]:
    yield from ((label.name,) for label in columns.names)
    if field.says("allotted"):  # a target for each region and month
        times = [each.name for each in (*columns.periods, *columns.dates)]
        yield from ((time,) for time in times)
        yield from product((label.name for label in columns.names), times)


def _reason(
    field: Field, per: tuple[str, ...], others: list[Field], repeats: int, columns: Columns
) -> Basis | None:
    cells, parent = columns.cells, columns.all[per[0]]
    groups, numbers = cells.groups(*per), cells.numbers(field.name)
    is_no_chance = _collision(numbers[groups.leaders]) ** repeats < BY_CHANCE
    lines = [
        cells.numbers(o.name) for o in others if not _is_constant(groups, cells.numbers(o.name))
    ]
    if any(_is_their_sum(numbers, each, groups) for each in lines):
        return "shown" if is_no_chance or repeats > 1 else "guessed"
    is_one_event = all(groups.determines(cells.groups(date.name)) for date in columns.dates[:1])
    if is_document(parent) and is_one_event:
        if _is_both_sides(groups, columns):
            return None
        if _names(field, parent) or field.holds("freight"):
            return "shown" if is_no_chance else "guessed"
        return ("shown" if lines else "guessed") if is_no_chance else None
    if cells.groups(field.name).count < 2 or not (is_no_chance or field.says("allotted")):
        return None
    if field.says("allotted"):
        if not _is_allotted(field, numbers, lines, groups, per, columns):
            return None
        return "shown" if is_no_chance and lines else "guessed"
    spent = [cells.numbers(other.name) for other in others if other.is_a("money")]
    is_whole = field.says("whole") and (_names(field, parent) or _caps(numbers, spent, groups))
    is_whole |= _names(field, parent) and is_document(parent) and field.holds("amount")
    is_standing = is_held(field) or (field.holds("salary") and parent.is_a("entities"))
    if is_whole or (is_standing and _has_several_a_month(per, columns)):
        return "guessed"
    return None


def _names(field: Field, parent: Field) -> bool:
    """ "Order total" names "Order ID"."""
    things = {c for c in parent.concepts if is_a(c, "entities", "records", "attributes")}
    shared = set(field.header.words[:1]) & set(parent.header.words[:1])
    is_line = field.says("of_a_line")
    return not is_line and bool(field.header.mentioned & (things - {"id", "name"}) or shared)


def _is_allotted(
    field: Field,
    numbers: Floats,
    lines: list[Floats],
    groups: Groups,
    per: tuple[str, ...],
    columns: Columns,
) -> bool:
    """A target about the size of one row's sales is that row's, even if it never changes."""
    if not field.holds("target", "budget") or not lines or field.says("yearlong"):
        return (
            not field.holds("target", "budget")
            or _has_several_a_month(per, columns)
            or field.says("yearlong")
        )
    largest = max(np.nanmean(np.abs(each)) for each in lines)
    rows_each = len(numbers) / groups.count
    return bool(np.nanmean(np.abs(numbers)) > largest * rows_each**0.5)


def _has_several_a_month(per: tuple[str, ...], columns: Columns) -> bool:
    """Or else the rows are months, and each has its own."""
    cells = columns.cells
    if columns.periods:
        return not cells.is_unique(*per, *(period.name for period in columns.periods))
    if not columns.dates:
        return True
    days = cells.numbers(columns.dates[0].name)
    months = (np.nanmax(days) - np.nanmin(days)) / MONTH + 1
    return bool(cells.rows > 1.5 * months * cells.groups(*per).count)


def _has_lines(groups: Groups, columns: Columns) -> bool:
    """Rows that were entered twice are no lines of a parent."""
    repeats = columns.cells.rows - groups.count
    if repeats < 0.05 * columns.cells.rows:
        return False
    others = (*columns.labels, *columns.figures, *columns.dates)
    return any(not groups.determines(columns.cells.groups(other.name)) for other in others)


def _is_both_sides(groups: Groups, columns: Columns) -> bool:
    """A journal writes each amount twice, as a debit and as a credit."""
    sides = [label.name for label in columns.labels if label.says("sided")]
    sides += [found[0].column] if (found := sign_by_words(columns)) else []
    return any(not groups.determines(columns.cells.groups(name)) for name in sides)


def _is_constant(groups: Groups, numbers: Floats) -> bool:
    same, compared = groups.agreement(numbers)
    return same == compared


def _is_their_sum(totals: Floats, lines: Floats, groups: Groups) -> bool:
    sums = np.bincount(groups.codes, np.nan_to_num(lines), groups.count)
    several = np.bincount(groups.codes) > 1
    return bool((np.abs(sums - totals[groups.leaders])[several] < 0.02).mean() >= NEARLY_ALL)


def _caps(wholes: Floats, amounts: list[Floats], groups: Groups) -> bool:
    """A contract's value covers the payments under it, and they are a good part of it."""
    for each in (each for each in amounts if not _is_constant(groups, each)):
        shares = np.bincount(groups.codes, np.nan_to_num(each)) / wholes[groups.leaders]
        if 0.1 < np.median(shares) < 1.2:
            return True
    return False


def _collision(numbers: Floats) -> float:
    """How often two parents would have the same figure."""
    _, counts = np.unique(numbers[:2000], return_counts=True)
    return float(((counts / counts.sum()) ** 2).sum())
