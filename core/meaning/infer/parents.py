"""Figures that belong to a parent and repeat on its rows: an order's total, a region's target.

That a figure is the same on all of a parent's rows is not enough. Each member of a plan pays the
same fee, and each month's payslip shows the same salary, and those do add up.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from core.meaning.infer.cells import Floats, Groups, months_of
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.names import is_held, names_what_is_held
from core.meaning.infer.repeats import (
    NEARLY_ALL,
    caps,
    collision,
    has_lines,
    has_several_a_month,
    is_both_sides,
    is_constant,
    is_one_event,
    is_their_sum,
)
from core.meaning.vocabulary import is_a
from schemas.meaning import Basis, Measure

BY_CHANCE = 1e-3
UNLIKELY = 0.03  # enough where a sum or a name agrees too


def with_parent(measure: Measure, field: Field, amounts: list[Field], columns: Columns) -> Measure:
    cells, others = columns.cells, columns.beside(field, amounts)
    found = []
    for per in _candidates(field, columns):
        same, compared = cells.sample.groups(*per).agreement(cells.sample.numbers(field.name))
        if same < NEARLY_ALL * compared or cells.is_unique(*per):
            continue
        groups = cells.groups(*per)
        same, compared = groups.agreement(cells.numbers(field.name))
        if not same or same < NEARLY_ALL * compared or not has_lines(groups, columns):
            continue
        if basis := _reason(field, per, others, same, columns):
            is_shown = basis == "shown" and same == compared
            found.append((not _names(field, columns.all[per[0]]), not is_shown, groups.count, per))
        if found and len(per) > 1:
            break
    if not found:
        return _by_month(measure, field, columns) if field.says("allotted") else measure
    _, is_guess, _, per = min(found, key=lambda each: (len(each[3]), *each[:3]))
    basis = "guessed" if is_guess else "shown"
    return measure.model_copy(update={"adds": "once", "per": per, "basis": basis})


def _by_month(measure: Measure, field: Field, columns: Columns) -> Measure:
    """A target for each region and month, on daily sales where no column names the month."""
    cells = columns.cells.sample
    if not columns.dates or cells.groups(field.name).count < 3:
        return measure
    months = np.unique(months_of(cells.numbers(columns.dates[0].name)), return_inverse=True)[1]
    numbers = cells.numbers(field.name)
    for per in [(), *((label.name,) for label in columns.names)]:
        groups = cells.groups(*per)
        keys, codes = np.unique(months * groups.count + groups.codes, return_inverse=True)
        same, compared = Groups(codes, len(keys)).agreement(numbers)
        varies = not is_constant(groups, numbers)
        if (
            varies
            and same == compared
            and collision(numbers) ** same < BY_CHANCE
            and same >= len(keys)
        ):
            return measure.model_copy(update={"adds": "never"})  # no columns tell its parents apart
    return measure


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
    chance = collision(numbers[groups.leaders]) ** repeats
    varying = [other for other in others if not is_constant(groups, cells.numbers(other.name))]
    lines = [cells.numbers(other.name) for other in varying]
    if chance < UNLIKELY and any(is_their_sum(numbers, each, groups) for each in lines):
        return "shown"
    if is_document(parent) and is_one_event(groups, columns.dates, cells):
        is_named = _names(field, parent) or field.holds("freight")
        if is_both_sides(groups, columns) or not (is_named or chance < BY_CHANCE):
            return None
        return "shown" if chance < BY_CHANCE and (is_named or lines) else "guessed"
    if _names(field, parent) and is_document(parent) and field.holds("amount") and lines:
        return "guessed"  # an invoice's amount, on each payment of it
    if cells.groups(field.name).count < 2:
        return None
    if field.says("allotted"):
        if not _is_allotted(field, numbers, lines, groups, per, columns):
            return None
        return "shown" if chance < BY_CHANCE and lines else "guessed"
    is_no_chance = chance < (UNLIKELY if _names(field, parent) else BY_CHANCE)
    return "guessed" if is_no_chance and _is_theirs(field, per, varying, columns) else None


def _is_theirs(field: Field, per: tuple[str, ...], varying: list[Field], columns: Columns) -> bool:
    """By its name: a contract's value, a class's size, a customer's balance, a person's salary."""
    cells, parent = columns.cells, columns.all[per[0]]
    if _names(field, parent) and (
        field.says("whole") or field.holds("headcount", "quantity", "area")
    ):
        return True
    spent = [cells.numbers(other.name) for other in varying if other.is_a("money")]
    if field.says("whole") and caps(cells.numbers(field.name), spent, cells.groups(*per)):
        return True
    is_standing = is_held(field) or names_what_is_held(field.name, "perhaps_held")
    is_pay = field.holds("salary") and not field.says("daily") and has_several_a_month(per, columns)
    return parent.is_a("entities", "holders") and (is_standing or is_pay)


def _names(field: Field, parent: Field) -> bool:
    """“Order total” names “Order ID”."""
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
    if not field.holds("target", "budget") or field.says("yearlong"):
        return True
    if not lines:
        return has_several_a_month(per, columns)
    largest = max(np.nanmean(np.abs(each)) for each in lines)
    rows_each = len(numbers) / groups.count
    return bool(np.nanmean(np.abs(numbers)) > largest * rows_each**0.5)
