"""Among alike tables, one that already holds the others, such as the year beside its months."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from core.ingest.layout.chance import steps_of, surprise
from core.ingest.layout.edges import PROVEN
from core.ingest.vocabulary import pattern, squeeze
from core.store.table import Table


def without_summaries(group: list[Table]) -> list[Table]:
    if len(group) < 3:
        return group
    named = [table for table in group if pattern("totals.summary").search(table.info.sheet or "")]
    if 0 < len(named) < len(group):
        return [table for table in group if table not in named]
    sums = np.array([_sums(table) for table in group], dtype=float)
    adds_up = np.isclose(sums * 2, sums.sum(axis=0), rtol=1e-9).all(axis=1) & sums.any(axis=1)
    for table, own in ((group[index], sums[index]) for index in np.flatnonzero(adds_up)):
        others = [other for other in group if other is not table]
        # Round monthly totals add up by chance, so then the rows must agree as well.
        if surprise(own, steps_of(sums)) >= PROVEN or _agrees_by_label(table, others):
            return others
    return group


def _measures(table: Table) -> list[str]:
    """The first and last columns of numbers, by name, stand for all of them."""
    names = sorted((c.name for c in table.info.columns if c.is_numeric), key=squeeze)
    return names[:1] + names[-1:]


def _sums(table: Table) -> list[float]:
    return [pc.sum(table.arrow[name]).as_py() or 0 for name in _measures(table)] or [0, 0]


def _agrees_by_label(whole: Table, parts: list[Table]) -> bool:
    own = _by_label(whole)
    theirs = pd.concat(map(_by_label, parts)).groupby(level=0).sum()
    return len(own) > 1 and own.index.equals(theirs.index) and bool(np.allclose(own, theirs))


def _by_label(table: Table) -> "pd.Series[float]":
    labels = [c.name for c in table.info.columns if not c.is_numeric and not c.added]
    if not labels or not (measures := _measures(table)):
        return pd.Series(dtype=float)
    first = min(labels, key=lambda name: (not table.info.column(name).is_date, squeeze(name)))
    return table.frame[measures[0]].astype(float).groupby(table.frame[first].astype(str)).sum()
