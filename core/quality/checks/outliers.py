"""An extra zero or two, or a stray minus sign. A long tail of large amounts is not a fault."""

from collections.abc import Iterator

import numpy as np

from core.meaning.hints import says
from core.quality.cells import as_text, texts
from core.quality.formula_search import formula_for
from core.quality.hit import Hit
from core.quality.levels import group_medians, nearest_to
from core.quality.table_data import (
    Floats,
    Mask,
    Positions,
    TableData,
    categories,
    decimals,
    is_measure,
    remembered,
    usual_for_their_group,
)
from core.quality.tails import edge_of_the_rest, most_strays
from schemas.message import counted
from schemas.quality import Severity
from schemas.table import Column

LEAST_ROWS = 20
LEAST_GAP = np.log(1.4)


def outliers(data: TableData, column: Column) -> Iterator[Hit]:
    yield from outlier_hits(data, column.name)


@remembered
def outlier_hits(data: TableData, name: str) -> list[Hit]:
    if not is_measure(data, name) or says(name, "coordinate"):
        return []
    values = data.numbers(name)
    if (values > 0).sum() < LEAST_ROWS:
        return []
    hits = [*_too_large(data, name, values), *_negative(data, name, values)]
    if formula := formula_for(data, name):  # a result is judged by its formula instead
        unchecked = np.isnan(formula.expected(data))
        hits = [hit.only(unchecked[hit.positions]) for hit in hits]
    return [hit for hit in hits if len(hit.positions)]


def _too_large(data: TableData, name: str, values: Floats) -> Iterator[Hit]:
    logs = np.log(np.where((values > 0) & np.isfinite(values), values, np.nan))
    ends_in_zero = _ends_in_zero(data, name, values)
    # An extra zero leaves a round figure, which says more where round figures are rare.
    chance = 0.003 / max(float(ends_in_zero[values > 0].mean()), 0.1)
    typical = _typical_for_group(data, name, logs)
    excess = logs - typical
    far = _beyond(logs, chance) & ~(excess < np.log(2))
    in_group = _beyond(excess, chance) & (excess > np.log(5))
    in_group &= not (excess[~in_group] > np.log(3)).any()  # the group must really set the level
    far |= in_group
    slip = far & ends_in_zero & ~_explained(data, name, far)
    low, high = np.nanquantile(logs[~far], [0.02, 1]) if far.any() else (0, 0)
    if high - low > np.log(100):  # from screws to lorries: somewhat dearer still is no surprise
        slip &= in_group | (logs > high + np.log(5))
    if (far & ~ends_in_zero).sum() > max(1, slip.sum()):
        slip[:] = False  # a class of large figures, some of which happen to be round
    if data.columns[name].kind == "integer" and np.nanmedian(logs) <= np.log(2):
        slip &= values >= 100  # ten of something mostly bought singly is an ordinary order
    odd = far & ~slip & _beyond(logs, 0.0005, np.log(3))
    if slip.any():
        positions = np.flatnonzero(slip)
        centre = np.where(np.isnan(typical[slip]), np.nanmedian(logs), typical[slip])
        zeros = np.maximum(1, np.round((logs[slip] - centre) / np.log(10)))
        message = counted(
            "{count} number in “{column}” is far above the rest, as if it had an extra zero.",
            "{count} numbers in “{column}” are far above the rest, as if they had an extra zero.",
            len(positions),
            column=name,
        )
        if data.columns[name].kind == "integer":
            zeros = np.where(values[slip] % 10**zeros, 1, zeros)
        suggested = [as_text(value) for value in (values[slip] / 10**zeros).tolist()]
        yield Hit("outlier", name, "warning", message, positions, suggested, topic="zeros")
    if odd.any():
        message = counted(
            "{count} number in “{column}” is far above the rest.",
            "{count} numbers in “{column}” are far above the rest.",
            int(odd.sum()),
            column=name,
        )
        yield Hit("outlier", name, "note", message, np.flatnonzero(odd), topic="large")


def _beyond(logs: Floats, chance: float, least_gap: float = LEAST_GAP) -> Mask:
    edge = edge_of_the_rest(logs[np.isfinite(logs)], least_gap, chance)
    return logs > (np.inf if edge is None else edge)


def _ends_in_zero(data: TableData, name: str, values: Floats) -> Mask:
    tens = np.nan_to_num(values, posinf=0, neginf=0) * 10.0 ** (decimals(data, name) - 1)
    return np.abs(tens - tens.round()) < 1e-4


def _typical_for_group(data: TableData, name: str, logs: Floats) -> Floats:
    """Each row's usual level, if some column sets it, as the product sets the price."""
    sample = data.sample()
    sample = sample[np.isfinite(logs[sample])]
    seen = logs[sample]
    best, least_spread = None, 0.6 * np.abs(seen - np.median(seen)).mean() if len(seen) else 0
    for other in nearest_to(data, name, categories(data)) if len(seen) else ():
        spread = np.abs(seen - group_medians(seen, data.groups(other).codes[sample]))
        spread = spread[np.isfinite(spread)]
        if len(spread) > len(seen) / 2 and spread.mean() < least_spread:
            best, least_spread = other, spread.mean()
    return group_medians(logs, data.groups(best).codes) if best else np.full(data.size, np.nan)


def _explained(data: TableData, name: str, far: Mask) -> Mask:
    """Large for a reason: a kind of row of its own, a figure often used, or large all across."""
    if not far.any():
        return far
    explained = usual_for_their_group(data, far, name, least=1)
    values = data.numbers(name)
    distinct, counts = np.unique(values[far], return_counts=True)
    explained |= np.isin(values, distinct[counts > max(3, far.sum() // 2)])
    for other in _independent_measures(data, name)[:20]:
        sizes = np.abs(data.numbers(other))
        if (rest := sizes[~far & (sizes > 0)]).size:
            explained |= sizes > 1.4 * rest.max()
    return explained


def _independent_measures(data: TableData, name: str) -> list[str]:
    others = [other for other in data.columns if other != name and is_measure(data, other)]
    return [other for other in others if not formula_for(data, other)]


def _negative(data: TableData, name: str, values: Floats) -> Iterator[Hit]:
    negative = values < 0
    if not negative.any():
        return
    stray = negative & ~usual_for_their_group(data, negative, name, least=2)
    positions = np.flatnonzero(stray)
    if not 0 < len(positions) <= most_strays(int(np.isfinite(values).sum())):
        return
    # A quantity that can cross zero has small values on both sides of it.
    positives = values[values > 0]
    least, low, middle = np.quantile(positives, [0.01, 0.15, 0.5])
    if least < 0.15 * middle and np.median(-values[positions]) < low:
        return
    if least < 0.35 * middle and says(name, "signed"):
        return
    message = counted(
        "{count} number in “{column}” is negative, unlike the rest.",
        "{count} numbers in “{column}” are negative, unlike the rest.",
        len(positions),
        column=name,
    )
    meant = _called_a_reversal(data, positions)
    suggested = [as_text(value) for value in (-values[positions]).tolist()]
    # A list of what was paid to suppliers has their credit notes in it too.
    ledger = len(data.measures) == 1 and data.meaning.about("supplier")
    severity: Severity = "note" if ledger else "warning"
    hit = Hit("outlier", name, severity, message, positions, suggested, topic="minus")
    yield hit.only(~meant)


def _called_a_reversal(data: TableData, positions: Positions) -> Mask:
    """The row says "refund" or the like, in words that ordinary rows do not use."""
    called = np.zeros(len(positions), bool)
    for name in filter(data.is_text, data.columns):
        written = texts(data.table, name, positions.tolist())
        for index, text in enumerate(written):
            if text and says(text, "reversal"):
                groups = data.groups(name)
                uses = groups.counts[groups.codes[positions[index]]]
                called[index] |= uses <= 3 * written.count(text)
    return called
