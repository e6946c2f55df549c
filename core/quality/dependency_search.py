"""Which columns may follow from which, judged quickly from neighbours in a sample."""

import numpy as np
import pyarrow.compute as pc

from core.meaning.hints import says
from core.quality.table_data import TableData, is_measure, remembered

MOST_PAIRS = 400  # of rows that share a key
MOST_RELATED = 6
LEAST_EXPECTED = 6


def likely_keys(data: TableData, column: str) -> list[str]:
    """The columns that may settle this one, as a postcode settles the city."""
    return _best({key: row[column] for key, row in _disagreements(data).items() if column in row})


def likely_attributes(data: TableData, key: str) -> list[str]:
    return _best(_disagreements(data).get(key, {}))


def _best(disagreements: dict[str, float]) -> list[str]:
    return sorted(disagreements, key=disagreements.__getitem__)[:MOST_RELATED]


@remembered
def _disagreements(data: TableData) -> dict[str, dict[str, float]]:
    """By key and column: how often rows with one key differ, as a share of what chance gives."""
    names = [n for n, column in data.columns.items() if not (column.added or says(n, "optional"))]
    if not names or not data.size:
        return {}
    # Enough rows that some of them share a key, even where each key has only a few.
    size = min(data.size, max(3000, int(15 * data.size**0.5)))
    rows = np.sort(np.random.default_rng(0).choice(data.size, size, replace=False))
    encoded = (pc.dictionary_encode(data.cells(name).take(rows).combine_chunks()) for name in names)
    codes = np.array([each.indices.fill_null(-1).to_numpy() for each in encoded])
    counts = (np.bincount(column + 1)[1:] for column in codes)
    by_chance = np.array([1 - ((n / max(n.sum(), 1)) ** 2).sum() for n in counts])
    found = {}
    for key, own in zip(names, codes, strict=True):
        if not _may_be_a_key(data, key):
            continue
        order = np.argsort(own, kind="stable")
        shared = np.flatnonzero((own[order[1:]] == own[order[:-1]]) & (own[order[1:]] >= 0))
        shared = shared[:: len(shared) // MOST_PAIRS + 1]
        first, second = codes[:, order[shared]], codes[:, order[shared + 1]]
        both = (first >= 0) & (second >= 0)
        expected = by_chance * both.sum(axis=1)
        ratio = ((first != second) & both).sum(axis=1) / np.maximum(expected, 1)
        close = np.flatnonzero((expected >= LEAST_EXPECTED) & (ratio <= 0.7))
        found[key] = {names[at]: float(ratio[at]) for at in close if names[at] != key}
    return found


def _may_be_a_key(data: TableData, name: str) -> bool:
    return data.is_text(name) or (
        data.columns[name].kind == "integer" and not is_measure(data, name)
    )
