"""Which columns of two lists are to be held against each other."""

from functools import lru_cache
from itertools import combinations, product

import numpy as np

from core.jobs.reconcile.parameters import Reconcile
from core.jobs.roles import different, is_a_plan, pairs_of_tables, sizes
from core.meaning import Catalog
from core.meaning.hints import says
from core.store.table import Table
from schemas.meaning import Meaning

NEARLY_UNIQUE = 0.75
MANY_SHARED = 0.3  # of the shorter list's amounts
Money = tuple[str, ...]  # one column, or money in and money out


def propose(catalog: Catalog) -> list[Reconcile]:
    found = []
    for first, second in pairs_of_tables(catalog):
        one, other = catalog.tables[first].info, catalog.tables[second].info
        is_part = first in other.stacked_from or second in one.stacked_from
        if not is_part:
            best = _best_amounts(catalog, first, second)
            if best and best[0] >= MANY_SHARED:
                found.append(filled_in(catalog, first, second))
    return [each for each in found if each.key or (each.date and each.other_date)]


def filled_in(catalog: Catalog, first: str, second: str) -> Reconcile:
    own, other = catalog.meaning(first), catalog.meaning(second)
    links = [link for link in own.links if link.table == second and link.cardinality != "none"]
    unique = [
        link
        for link in links
        if _is_a_reference(
            _variety(catalog.tables[first], link.column),
            _variety(catalog.tables[second], link.other_column),
        )
    ]
    best = _best_amounts(catalog, first, second)
    is_alike = best and (best[0] >= MANY_SHARED or (unique and best[1] == best[2]))
    ours, theirs = best[1:] if best and is_alike else ((), ())
    keys = [(link.column, link.other_column) for link in (unique or (() if ours else links))[:1]]
    if not unique and own.grain.key[1:] and {*own.grain.key} == {*other.grain.key}:
        keys = [(column, column) for column in own.grain.key]
    names = [[each.name for each in catalog.tables[t].info.columns] for t in (first, second)]
    is_a_version = keys and {*names[0]} == {*names[1]} and not _is_of_entries(own)
    said = {*ours, *(key for key, _ in keys)}
    return Reconcile(
        compared=tuple(
            name for name in names[0] if name not in said and not says(name, "running_number")
        )
        if is_a_version
        else (),
        table=first,
        other_table=second,
        key=tuple(key for key, _ in keys),
        other_key=tuple(key for _, key in keys),
        amount=next(iter(ours), None),
        other_amount=next(iter(theirs), None),
        less=next(iter(ours[1:]), None),
        other_less=next(iter(theirs[1:]), None),
        date=own.calendar.default if _is_of_entries(own) or not keys else None,
        other_date=other.calendar.default if _is_of_entries(other) or not keys else None,
    )


def _is_of_entries(meaning: Meaning) -> bool:
    return any(
        each.column == meaning.calendar.default and each.role in ("booked", "paid")
        for each in meaning.dates
    )


def _variety(table: Table, column: str) -> float:
    return different(table, column) / max(1, table.info.rows - table.arrow[column].null_count)


def _is_a_reference(*varieties: float) -> bool:
    """One list may have it on a few rows, as payments have their invoice."""
    return max(varieties) >= NEARLY_UNIQUE and min(varieties) >= MANY_SHARED


def _best_amounts(catalog: Catalog, first: str, second: str) -> tuple[float, Money, Money] | None:
    """The two that have most amounts in common, and what share those are."""
    one, other = catalog.tables[first], catalog.tables[second]
    meanings = catalog.meaning(first), catalog.meaning(second)
    scored = [
        (_shared(one, ours, other, theirs), ours, theirs)
        for ours, theirs in product(_money(one, meanings[0]), _money(other, meanings[1]))
    ]

    def merit(each: tuple[float, Money, Money]) -> tuple[bool, ...] | tuple[float, ...]:
        share, ours, theirs = each
        measure = meanings[0].measure(ours[0])
        is_money = bool(measure and measure.money)
        is_total = is_money and bool(measure and measure.adds == "freely")
        return share >= MANY_SHARED, len(ours + theirs), is_total, is_money, ours == theirs, share

    return max(scored, key=merit, default=None)


def _money(table: Table, meaning: Meaning) -> list[Money]:
    names = [
        each.column
        for each in meaning.measures[:12]
        if not each.running
        and table.info.column(each.column).is_numeric
        and not is_a_plan(each.column, meaning)
    ]
    pairs = [pair for pair in combinations(names, 2) if _exclude_each_other(table, *pair)]
    ordered = [sorted(pair, key=lambda name: says(name, "money_out")) for pair in pairs]
    return [*map(tuple, ordered), *((name,) for name in names)]


@lru_cache(maxsize=1024)
def _exclude_each_other(table: Table, one: str, other: str) -> bool:
    first, second = sizes(table, one) > 0, sizes(table, other) > 0
    is_whole = (first | second).mean() > NEARLY_UNIQUE
    return bool(first.any() and second.any() and is_whole and not (first & second).any())


@lru_cache(maxsize=256)
def _different_sizes(table: Table, money: Money) -> np.ndarray:
    found = np.unique(np.concatenate([sizes(table, column) for column in money]).round(2))
    return found[found > 0]


@lru_cache(maxsize=1024)
def _shared(one: Table, ours: Money, other: Table, theirs: Money) -> float:
    first, second = _different_sizes(one, ours), _different_sizes(other, theirs)
    shared = len(np.intersect1d(first, second, assume_unique=True))
    return shared / max(1, min(len(first), len(second)))
