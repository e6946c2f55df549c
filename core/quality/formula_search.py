"""Finds the formula that a column follows in nearly every row, from the numbers alone."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, product

import numpy as np

from core.meaning.hints import says
from core.quality.formula import EVERY_ROW, Factor, Formula, Rows, zero_when_blank
from core.quality.table_data import (
    Floats,
    Mask,
    Positions,
    TableData,
    decimals,
    is_measure,
    remembered,
)

NEIGHBOURS = 9
PROBE_ROWS = 12  # every candidate is tried on these, and the survivors on the whole sample
LEAST_ROWS = 8
LEAST_FIT = 0.8


@remembered
def formula_for(data: TableData, target: str) -> Formula | None:
    if not is_measure(data, target):
        return None
    sample = data.sample()
    results = data.numbers(target)[sample]
    telling = sample[np.isfinite(results) & (results != 0)]
    if len(telling) < LEAST_ROWS or len(np.unique(data.numbers(target)[telling])) < 6:
        return None
    probe = np.random.default_rng(0).permutation(telling)[:PROBE_ROWS]
    candidates = sorted(_candidates(data, target, probe), key=lambda f: len(f.columns))[:60]
    fitting = [f for f in candidates if _is_convincing(data, target, f, sample)]
    # `min` keeps the first of equals, which is the shortest.
    return min(fitting, key=lambda f: departures(data, target, f, sample).sum(), default=None)


def departures(data: TableData, target: str, formula: Formula, rows: Rows = EVERY_ROW) -> Mask:
    """The rows whose result is off by more than rounding can explain."""
    with np.errstate(all="ignore"):
        error = np.abs(data.numbers(target)[rows] - formula.expected(data, rows))
        return error > _tolerance(data, target, formula, rows)


def _tolerance(data: TableData, target: str, formula: Formula, rows: Rows) -> Floats:
    results, step = data.numbers(target), 10.0 ** -decimals(data, target)
    exact = not formula.factors and step == 1
    tight = np.abs(results[rows]) * 1e-9 + step * (0.5 if exact else 1.001)
    sample = data.sample()
    error = np.abs(results[sample] - formula.expected(data, sample))
    near = error > step * (0.5 if exact else 1.001)
    # Where the inputs were rounded after the sum was done, small differences are everywhere.
    if (near & (error <= _rounding(data, target, formula, sample))).sum() > 0.03 * len(sample):
        return np.maximum(tight, _rounding(data, target, formula, rows))
    return tight


def _rounding(data: TableData, target: str, formula: Formula, rows: Rows) -> Floats:
    size = np.abs(data.numbers(target)[rows])
    names = [target, *(name for _, name in formula.addends)]
    slack = np.full_like(size, sum(0.51 * 10.0 ** -decimals(data, name) for name in names))
    for factor in formula.factors:
        if factor.form == "plain" and (places := decimals(data, factor.column)):
            value = np.maximum(np.abs(data.numbers(factor.column)[rows]), 1e-9)
            slack += size * 0.51 * 10.0**-places / value
    return np.minimum(slack, 0.005 * size)


def _is_convincing(data: TableData, target: str, formula: Formula, sample: Positions) -> bool:
    """It must hold in most rows, and also in most of those where each of its inputs matters."""
    results = data.numbers(target)[sample]
    judged = np.isfinite(results) & np.isfinite(formula.expected(data, sample))
    holds = ~departures(data, target, formula, sample)
    telling = judged & (results != 0)
    if telling.sum() < LEAST_ROWS or holds[telling].mean() < LEAST_FIT:
        return False
    matters = [factor.values(data, sample) != 1 for factor in formula.factors]
    matters += [zero_when_blank(data, name, sample) != 0 for _, name in formula.addends]
    shown = [
        (holds & judged & mask).sum() >= max(2, 0.7 * (judged & mask).sum()) for mask in matters
    ]
    return all(shown) or (len(shown) > 4 and sum(shown) > len(shown) / 2)


def _candidates(data: TableData, target: str, probe: Positions) -> Iterator[Formula]:
    measures = [name for name in data.columns if is_measure(data, name)]
    at = measures.index(target)
    near = sorted(measures, key=lambda name: abs(measures.index(name) - at))[1 : NEIGHBOURS + 1]
    near.sort(key=measures.index)
    # a = b + c also reads b = a − c. The result is the one named like a result, or else the last.
    lesser = [name for name in near if _rank(measures, name) < _rank(measures, target)]
    yield from _matching(data, target, probe, _products(data, near), lesser, _signs(len(lesser), 2))
    # Parts listed after their whole need not be all of it, so the last is not "whatever is left".
    most_taken = 5 if says(target, "result") or says(target, "money") else 1
    sums = _signs(len(lesser), 5)
    yield from _matching(
        data, target, probe, [()], lesser, sums[(sums < 0).sum(axis=1) <= most_taken]
    )
    yield from _matching(data, target, probe, [()], *_runs(measures, at))
    for name in near:
        if measures.index(name) < at:
            yield from _fixed_share(data, target, name, probe)


def _rank(measures: list[str], name: str) -> tuple[bool, int]:
    return says(name, "result"), measures.index(name)


def _products(data: TableData, names: list[str]) -> list[tuple[Factor, ...]]:
    rates = [forms for name in names if (forms := _rate_forms(data, name))][:3]
    adjustments = [c for n in range(3) for some in combinations(rates, n) for c in product(*some)]
    bases = [tuple(map(Factor, some)) for n in (1, 2, 3) for some in combinations(names, n)]
    products = [b + a for b in bases for a in adjustments if len(b) < 3 or not a]
    return [p for p in products if len(p) > 1 and len({f.column for f in p}) == len(p)]


@remembered
def _rate_forms(data: TableData, name: str) -> list[Factor]:
    sizes = np.abs(data.numbers(name)[data.sample()])
    sizes = sizes[np.isfinite(sizes)]
    if not len(sizes) or (most := np.quantile(sizes, 0.95)) > 100:
        return []
    if most <= 1:
        return [Factor(name, "off"), Factor(name, "on"), Factor(name)]
    if not says(name, "rate"):
        return []
    percents = [Factor(name, "off", 100), Factor(name, "on", 100), Factor(name, per=100)]
    return [*percents, Factor(name, per=10)]  # 8.5 折


@cache
def _signs(columns: int, most: int) -> Floats:
    """Each way to add or take away at most so many of the columns: a row of 1, -1 and 0."""
    ways = []
    for count in range(most + 1):
        for some, signs in product(
            combinations(range(columns), count), product((1, -1), repeat=count)
        ):
            ways.append(np.zeros(columns))
            ways[-1][list(some)] = signs
    return np.array(ways)


def _runs(measures: list[str], at: int) -> tuple[list[str], Floats]:
    """The total of a row of months, before or after them."""
    first, last = max(at - 40, 0), min(at + 41, len(measures))
    spans = [(start, at) for start in range(at - 6, first - 1, -1)]
    if says(measures[at], "result"):
        spans += [(at + 1, end) for end in range(at + 7, last + 1)]
    places = np.arange(first, last)
    ways = [(places >= start) & (places < end) for start, end in spans]
    return measures[first:last], np.array(ways, float).reshape(len(spans), len(places))


def _matching(
    data: TableData,
    target: str,
    probe: Positions,
    products: Sequence[tuple[Factor, ...]],
    names: list[str],
    sums: Floats,
) -> Iterator[Formula]:
    factors = {factor: factor.values(data, probe) for factor in set().union(*products)}
    terms = np.array([zero_when_blank(data, name, probe) for name in names])
    results, nothing = data.numbers(target)[probe], np.zeros(len(probe))
    slack = np.maximum(1.001 * 10.0 ** -decimals(data, target), 0.005 * np.abs(results))
    with np.errstate(all="ignore"):
        terms = terms.reshape(len(names), len(probe))
        rests = results - sums @ np.nan_to_num(terms)
        rests[np.abs(sums) @ np.isnan(terms) > 0] = np.nan
        values = [
            reduce(np.multiply, map(factors.__getitem__, s)) if s else nothing for s in products
        ]
        made = np.reshape(values, (len(products), len(probe)))
        close = np.zeros((len(products), len(sums)), np.int8)
        for row in range(len(probe)):
            close += np.abs(rests[:, row] - made[:, row, None]) <= slack[row]
    for some, index in np.argwhere(close >= 0.55 * len(probe)).tolist():
        addends = zip(sums[index].astype(int).tolist(), names, strict=True)
        formula = Formula(products[some], tuple(each for each in addends if each[0]))
        if len(set(formula.columns)) == len(formula.columns) > 1:
            yield formula


def _fixed_share(data: TableData, target: str, name: str, probe: Positions) -> Iterator[Formula]:
    """Such as a tax of 13% that has no column for its rate."""
    results, bases = data.numbers(target)[probe], data.numbers(name)[probe]
    if (usable := np.isfinite(bases) & (bases != 0)).any():
        share = round(float(np.median(results[usable] / bases[usable])), 3)
        if (
            0 < share < 2
            and share != 1
            and np.median(np.abs(results)) > 50 * 10.0 ** -decimals(data, target)
        ):
            yield Formula((Factor(name),), constant=share)
