"""Running balances, proved by the rows: each is the one before it plus that row's movement."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from core.meaning.infer.cells import Cells, Floats, Integers, last_place
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.names import is_held
from schemas.meaning import Measure

GLANCE = 40  # steps that every movement is tried on
MOSTLY = 0.7  # a statement may have rows missing
DIGITS = 3  # that must agree in all, since small numbers may by chance
CENT = 0.0101
MOST_TRIED_IN_FULL = 4


@dataclass(frozen=True)
class Running:
    balance: str
    per: tuple[str, ...]
    movement: tuple[str, ...]  # one column, or two of which one is taken from the other
    newest_first: bool
    sorted_by: str | None  # a date, where the rows are not in its order

    def steps(self, cells: Cells) -> tuple[Integers, Integers]:
        """Each row that has one before it in its series, and that one."""
        return _steps(cells, self.per, self.newest_first, self.sorted_by)

    def is_carried_to(self, opening: str, cells: Cells) -> bool:
        later, earlier = self.steps(cells)
        gaps = cells.numbers(opening)[later] - cells.numbers(self.balance)[earlier]
        return bool((np.abs(gaps) <= CENT).all())

    def fit(self, cells: Cells) -> float:
        later, earlier = self.steps(cells)
        balances = cells.numbers(self.balance)
        first, *second = (np.nan_to_num(cells.numbers(name)) for name in self.movement)
        moved = np.abs(first) - np.abs(second[0]) if second else first
        return float(_fits(balances[later] - balances[earlier], moved[later][None])[0])


def find_running(
    field: Field, amounts: list[Field], columns: Columns
) -> tuple[Running, float] | None:
    """With the share of all its steps that agree."""
    is_named = is_held(field) or field.says("perhaps_held") or field.says("held")
    is_flow = field.is_a("money", "records") and field.concepts != ("amount",)
    if is_flow and not is_named:
        return None
    # Monthly sales beside their change would pass the same test.
    others = [o for o in columns.beside(field, amounts) if is_named or not o.says("changed")]
    others = [other for other in others if not is_held(other)]
    if not others:
        return None
    found = []
    for running in _likely(field, [other.name for other in others], is_named, columns):
        found.append((running, running.fit(columns.cells)))
        if found[-1][1] == 1 or len(found) == MOST_TRIED_IN_FULL:
            break
    best = max(found, key=lambda each: each[1], default=None)
    return best if best and best[1] >= MOSTLY else None


def as_running(measure: Measure, running: Running, fit: float, columns: Columns) -> Measure:
    later, earlier = running.steps(columns.cells)
    dates = sorted(columns.dates, key=lambda date: date.says("side_date"))
    days = {date.name: columns.cells.numbers(date.name) for date in dates}
    in_order = [name for name in days if not (days[name][later] < days[name][earlier]).any()]
    changes = {
        "adds": "latest",
        "running": True,
        "per": running.per,
        "newest_first": running.newest_first,
        "date": next(iter(in_order or days), None),
        "basis": "shown" if fit == 1 and (in_order or not days) else "guessed",
    }
    return measure.model_copy(update=changes)


def _likely(field: Field, others: list[str], is_named: bool, columns: Columns) -> list[Running]:
    """Those that the first rows bear out, the best first."""
    sample = columns.cells.sample
    balances = sample.numbers(field.name)
    movements = [*combinations(others, 1), *combinations(others, 2)]
    cells = {name: np.abs(np.nan_to_num(sample.numbers(name))) for name in others}
    moved = np.array([cells[m[0]] - cells[m[1]] if m[1:] else cells[m[0]] for m in movements])
    found: list[tuple[float, int, Running]] = []
    for per, newest_first, date in _arrangements(is_named, columns):
        later, earlier = (rows[:GLANCE] for rows in _steps(sample, per, newest_first, date))
        changes = balances[later] - balances[earlier]
        fits = _fits(changes, moved[:, later])
        best = int(fits.argmax())
        if fits[best] >= MOSTLY and _digits(changes) >= (DIGITS if is_named else 2 * DIGITS):
            running = Running(field.name, per, movements[best], newest_first, date)
            found.append((-running.fit(sample), len(found), running))
    return [running for *_, running in sorted(found)]


def _digits(changes: Floats) -> float:
    different = np.unique(np.abs(changes[np.isfinite(changes)]))
    return float(np.log10(1 + different / last_place(different.round(2))).sum())


def _arrangements(
    is_named: bool, columns: Columns
) -> Iterator[tuple[tuple[str, ...], bool, str | None]]:
    sample = columns.cells.sample
    labels = sorted(columns.names, key=lambda label: not label.is_a("holders"))[
        : None if is_named else 2
    ]
    names = [f.name for f in labels if sample.groups(f.name).count <= 0.7 * sample.rows]
    changes = [np.diff(sample.numbers(date.name)) for date in columns.dates[:1]]
    is_unsorted = is_named and any((each > 0).any() and (each < 0).any() for each in changes)
    for per in [(), *combinations(names, 1), *combinations(names[:4] * is_named, 2)]:
        yield from ((per, newest_first, None) for newest_first in (False, True))
        if is_unsorted:
            yield per, False, columns.dates[0].name


def _steps(
    cells: Cells, per: tuple[str, ...], newest_first: bool, date: str | None
) -> tuple[Integers, Integers]:
    order = np.argsort(cells.numbers(date), kind="stable") if date else np.arange(cells.rows)
    order = order[::-1] if newest_first else order
    if not per:
        return order[1:], order[:-1]
    groups = cells.groups(*per)
    codes = groups.codes.astype(np.min_scalar_type(groups.count))  # small ones sort in one pass
    order = order[np.argsort(codes[order], kind="stable")]
    goes_on = codes[order[1:]] == codes[order[:-1]]
    return order[1:][goes_on], order[:-1][goes_on]


def _fits(changes: Floats, movements: Floats) -> Floats:
    """For each row of `movements`, the share of the steps that it explains. Rest proves nothing."""
    counted = np.isfinite(changes) & ((changes != 0) | (movements != 0))
    explained = counted & (np.abs(np.abs(changes) - np.abs(movements)) <= CENT)
    shares: Floats = explained.sum(axis=1) / np.maximum(counted.sum(axis=1), 1)
    return shares
