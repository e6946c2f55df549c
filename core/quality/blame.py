"""Which of two cells that disagree is the wrong one, judged by the rest of the row."""

import numpy as np
from rapidfuzz.distance import OSA

from core.quality.dependencies import Dependency, dependency
from core.quality.dependency_search import likely_attributes, likely_keys
from core.quality.placeholders import known_codes
from core.quality.table_data import (
    Mask,
    Positions,
    TableData,
    remembered,
    variety,
)


@remembered
def dependencies_of(data: TableData, name: str) -> list[Dependency]:
    """Those on a code first, and then on the finest key, since they are the easiest to believe."""
    found = filter(None, (dependency(data, key, name) for key in likely_keys(data, name)))
    return sorted(found, key=lambda d: (d.key not in data.meaning.codes, -variety(data, d.key)[0]))


def borne_out(data: TableData, name: str) -> Mask:
    """The rows whose value, however odd it looks, is what the same thing has in other rows too."""
    backed = np.zeros(data.size, bool)
    for each in dependencies_of(data, name):
        backed |= backs(data, name, each)
    return backed


def backs(data: TableData, name: str, each: Dependency) -> Mask:
    keys = known_codes(data, each.key)
    return np.asarray((each.votes[keys] >= 2) & (each.usual[keys] == known_codes(data, name)))


def blamed_rows(data: TableData, name: str, each: Dependency) -> Positions:
    """The odd rows, without those in which the key is as likely the cell that is wrong."""
    rows = each.odd[~np.isin(each.odd, each.misspelt)]
    if len(rows):
        trust = _trust(data, each.key, name, rows)
        blamed = trust >= 0
        if back := reverse_of(data, name, each.key):
            theirs = _trust(data, name, each.key, rows)
            yields = _rank(data, name) > _rank(data, each.key)
            blamed &= ~np.isin(rows, back.odd) | (trust + 0.5 * yields > theirs)
        if _rank(data, name) < _rank(data, each.key) and each.key in likely_attributes(data, name):
            blamed &= ~_are_newcomers(data, name, each, rows)
        rows = rows[blamed]
    return np.union1d(rows, each.misspelt)


def _are_newcomers(data: TableData, name: str, each: Dependency, rows: Positions) -> Mask:
    """An author's second book, or a make's second model: a value that belongs to nothing else."""
    own, usual = known_codes(data, name)[rows], each.usual[known_codes(data, each.key)[rows]]
    pairs = zip(
        *(data.groups(name).values.take(codes).to_pylist() for codes in (own, usual)), strict=True
    )
    mistyped = [len(str(a)) >= 7 and OSA.distance(str(a), str(b)) == 1 for a, b in pairs]
    return np.asarray(~np.isin(own, each.usual[each.votes >= 2]) & ~np.array(mistyped))


def reverse_of(data: TableData, name: str, key: str) -> Dependency | None:
    return next((each for each in dependencies_of(data, key) if each.key == name), None)


def _rank(data: TableData, name: str) -> tuple[bool, int]:
    """Between a code and its name, with nothing else to go by, the code is taken to be right."""
    return name not in data.meaning.codes, list(data.columns).index(name)


def _trust(data: TableData, key: str, besides: str, rows: Positions) -> Positions:
    """Whether each row's other cells fit its key. They may fit by chance, so a misfit says more."""
    trust = np.zeros(len(rows), np.int64)
    for other in likely_attributes(data, key):
        if other != besides and (each := dependency(data, key, other)):
            differs = np.isin(rows, [*each.odd, *each.unclear]) & ~np.isin(rows, each.misspelt)
            trust += backs(data, other, each)[rows].astype(int) - 3 * differs
    return trust
