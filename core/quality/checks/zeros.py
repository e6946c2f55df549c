"""An extra or a missing zero, judged against the row's own group: this product's other prices."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from core.quality.blame import dependencies_of
from core.quality.cells import as_text
from core.quality.formula_search import formula_for
from core.quality.hit import Hit
from core.quality.levels import Codes, group_medians, nearest_to
from core.quality.table_data import (
    Floats,
    Mask,
    TableData,
    decimals,
    is_measure,
    remembered,
    variety,
)
from schemas.message import counted
from schemas.table import Column

LEAST_ROWS = 20
MOST_SHARE = 0.08
ORDINARY, FAR = 0.4, 0.7  # powers of ten from the usual figure: 2.5 times, and 5 times


def slipped_zeros(data: TableData, column: Column) -> Iterator[Hit]:
    yield from zero_hits(data, column.name)


@remembered
def zero_hits(data: TableData, name: str) -> list[Hit]:
    if not is_measure(data, name) or ((values := data.numbers(name)) > 0).sum() < LEAST_ROWS:
        return []
    logs = np.log10(np.where(values > 0, values, np.nan))
    key = _grouping(data, name, logs)
    codes = data.groups(key).codes if key else np.zeros(data.size, np.int32)
    away = logs - group_medians(logs, codes)
    far, between = np.abs(away) > FAR, (np.abs(away) > ORDINARY) & (np.abs(away) <= FAR)
    # Where figures trail off gradually, a tenth or ten times is only more of the same.
    judged = np.isfinite(away).sum()
    if not 0 < far.sum() <= max(2, MOST_SHARE * judged) or between.sum() > 0.03 * judged:
        return []
    zeros = np.round(np.nan_to_num(away))
    sides = np.sign(np.nan_to_num(away))
    for side in (1, -1):
        far &= (sides != side) | (
            (between & (sides == side)).sum() <= (far & (sides == side)).sum() / 2
        )
    reach = np.quantile(np.abs(away[np.abs(away) <= FAR]), 0.99) + 0.1
    meant = (values / 10**zeros).round(9)
    slip = far & (np.abs(away - zeros) <= reach) & _could_be_typed(data, name, values, meant)
    if formula := formula_for(data, name):  # a result is judged by its formula instead
        slip &= np.isnan(formula.expected(data))
    for each in dependencies_of(data, key) if key else ():  # the row may be in the wrong group
        slip[np.setdiff1d(each.odd, each.misspelt)] = False
    strays = pd.Series(slip).groupby(codes).transform("mean").to_numpy() if slip.any() else slip
    if (slip := slip & (strays <= 0.3)).sum() < 0.6 * far.sum() or not slip.any():
        return []
    rows = np.flatnonzero(slip)
    message = counted(
        "{count} number in “{column}” looks as if it had an extra zero, or lacked one.",
        "{count} numbers in “{column}” look as if they had an extra zero, or lacked one.",
        len(rows),
        column=name,
    )
    if key:
        message = counted(
            "{count} number in “{column}” has a zero more or less than others of its “{key}”.",
            "{count} numbers in “{column}” have a zero more or less than others of their “{key}”.",
            len(rows),
            column=name,
            key=key,
        )
    suggested = [as_text(value) for value in meant[rows].tolist()]
    related = (key,) if key else ()
    return [Hit("outlier", name, "warning", message, rows, suggested, None, related, "group")]


def _could_be_typed(data: TableData, name: str, values: Floats, meant: Floats) -> Mask:
    """The figure meant has no more decimals than the column, and neither is a small count."""
    scaled = np.nan_to_num(meant) * 10 ** decimals(data, name)
    if data.columns[name].kind == "integer":
        return np.asarray(
            (np.abs(scaled - scaled.round()) < 1e-4) & (np.maximum(values, meant) >= 100)
        )
    return np.asarray((np.abs(scaled - scaled.round()) < 1e-4) & (np.maximum(values, meant) >= 10))


def _grouping(data: TableData, name: str, logs: Floats) -> str | None:
    """The column that best sets the level of the figures, if one clearly does."""
    sample = data.sample()
    seen = logs[sample]
    best, least = None, 0.6 * _spread(seen, np.zeros(len(seen), np.int32))
    labels = [other for other in data.columns if data.is_text(other)]
    labels = [n for n in labels if 1 < variety(data, n)[0] <= 0.6 * variety(data, n)[1]]
    for other in nearest_to(data, name, labels):
        if (spread := _spread(seen, data.groups(other).codes[sample])) < least:
            best, least = other, 0.9 * spread
    return best


def _spread(logs: Floats, codes: Codes) -> float:
    away = np.abs(logs - group_medians(logs, codes))
    away = away[np.isfinite(away)]
    return float(np.quantile(away, 0.8)) if len(away) > np.isfinite(logs).sum() / 3 else np.inf
