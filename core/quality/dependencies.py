"""One column that settles another, as a customer's number settles the name, and its exceptions."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from rapidfuzz.distance import OSA

from core.quality.placeholders import known_codes
from core.quality.table_data import Floats, Mask, Positions, TableData, is_measure, remembered

MOST_EXCEPTIONS = 0.1  # as a share of those that chance would give; with more, it is only a habit
MOST_EXCEPTIONS_IN_AMOUNTS = 0.04
MOST_UNSETTLED = 0.1
LEAST_EXPECTED = 12
LEAST_EXPECTED_OF_WORDS = 50  # in a short table, two categories may go together by luck


@dataclass(frozen=True, eq=False)
class Dependency:
    """Its first arrays have an entry for each value of the key, and a last one for "no key"."""

    key: str
    usual: Positions  # the commonest value's code, or -1
    votes: Positions  # how many rows have that
    changed: Mask  # the value was another for a time
    odd: Positions  # rows against a clear majority
    misspelt: Positions  # those among them that only spell the usual value wrong
    unclear: Positions  # rows that differ where there is no clear majority, or it may be news


@remembered
def dependency(data: TableData, key: str, column: str) -> Dependency | None:
    keys, values = known_codes(data, key).astype(np.int64), known_codes(data, column)
    rows = np.flatnonzero((keys >= 0) & (values >= 0))
    overall, size = data.groups(column).counts, len(data.groups(key).counts) + 1
    pair_of, pairs = pd.factorize(keys[rows] * len(overall) + values[rows])
    (group, value), count = np.divmod(pairs, len(overall)), np.bincount(pair_of)
    usual, votes = np.full(size, -1), np.zeros(size, np.int64)
    ranked = np.lexsort((overall[value], count))  # the last one written stays
    usual[group[ranked]], votes[group[ranked]] = value[ranked], count[ranked]

    differs = value != usual[group]
    checked = len(rows) - int((votes > 0).sum())
    if count[differs].sum() > 0.6 * checked:
        return None
    borrowed = np.isin(value, usual[votes >= 2])
    misspelt = differs & ~borrowed & (overall[value] <= np.maximum(3, overall[usual[group]] / 8))
    misspelt[misspelt] = _are_slips(data, column, value[misspelt], usual[group[misspelt]])
    far = differs & ~misspelt
    spell, latest = _in_time(
        data, column, rows, pair_of, group, far | (misspelt & (count > 2)), differs
    )
    far, misspelt = far & ~spell, misspelt & ~spell
    split = np.bincount(group[far & (count > 1) & (8 * count > votes[group])], minlength=size) > 0
    changed = np.bincount(group[spell], minlength=size) > 0
    # Every price may rise, but few customers move, and few towns have a namesake.
    unsettled = split | (changed & (not is_measure(data, column)))
    if unsettled.sum() > max(1, MOST_UNSETTLED * (votes >= 2).sum()):
        return None

    shares = np.bincount(value[~misspelt], count[~misspelt]) / max(count[~misspelt].sum(), 1)
    expected = checked * (1 - (shares**2).sum())
    # A value that belongs nowhere else is more likely a slip than a choice.
    weight = np.where(borrowed | (count > 1) | is_measure(data, column), 1, 0.4)
    adds_up = (measure := data.meaning.measure(column)) and measure.adds == "freely"
    allowed = MOST_EXCEPTIONS_IN_AMOUNTS if adds_up else MOST_EXCEPTIONS
    if expected < LEAST_EXPECTED or (count * weight)[far].sum() > allowed * expected:
        return None

    clear = (votes[group] >= 2 * count) & (misspelt | ~unsettled[group])
    if expected < LEAST_EXPECTED_OF_WORDS and key not in data.meaning.codes:
        clear &= ~borrowed
    clear |= misspelt & (overall[usual[group]] >= 3 * overall[value])
    news = far & latest
    odd = (misspelt | far) & clear & ~news
    parts = odd, odd & misspelt, (misspelt | far) & ~odd
    return Dependency(key, usual, votes, changed, *(rows[part[pair_of]] for part in parts))


def _are_slips(data: TableData, column: str, written: Positions, meant: Positions) -> list[bool]:
    if not data.is_text(column):
        return [False] * len(written)
    values = data.groups(column).values
    return list(map(is_slip_of, values.take(written).to_pylist(), values.take(meant).to_pylist()))


def is_slip_of(text: str, meant: str) -> bool:
    """Nearly the same text, and not just another number.

    >>> is_slip_of("Lodnon", "London"), is_slip_of("A-1O2", "A-102"), is_slip_of("A-103", "A-102")
    (True, True, False)
    """
    if re.sub(r"\d", "0", text) == re.sub(r"\d", "0", meant):
        return False
    most = max(1, int(0.4 * len(meant)))
    return OSA.distance(text.casefold(), meant.casefold(), score_cutoff=most) <= most


def _in_time(
    data: TableData,
    column: str,
    rows: Positions,
    pair_of: Positions,
    group: Positions,
    far: Mask,
    differs: Mask,
) -> tuple[Mask, Mask]:
    """Of the pairs of key and value: those that held for a spell, and lone ones at the very end."""
    clock = _clock(data)
    if clock is None or data.columns[column].is_date or not far.any():
        return np.zeros_like(far), np.zeros_like(far)
    concerned = (np.isin(group, group[far]) & (far | ~differs))[pair_of]
    pairs = pair_of[concerned]
    pairs = pairs[np.lexsort((clock[rows[concerned]], group[pairs]))]
    count, usual_so_far = np.bincount(pairs, minlength=len(group)), np.cumsum(~differs[pairs])
    first, last, end = np.zeros_like(group), np.zeros_like(group), np.zeros(group.max() + 1, int)
    first[pairs[::-1]], last[pairs] = usual_so_far[::-1], usual_so_far
    end[group[pairs]] = usual_so_far
    return far & (count > 1) & (last - first <= count // 5), (last == end[group]) & (count == 1)


def _clock(data: TableData) -> Floats | None:
    """The date of each row, or else its year."""
    name = data.meaning.calendar.default or next(iter(data.meaning.about("year")), None)
    if name and data.is_text(name):  # seasons such as 2012-13, in the order that they come
        return data.groups(name).codes.astype(float)
    return data.numbers(name) if name else None
