"""Rows that are exact copies of an earlier row."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from core.meaning.hints import says
from core.quality.hit import Hit
from core.quality.table_data import Positions, TableData, remembered, variety
from schemas.message import counted
from schemas.quality import Severity


@remembered
def duplicate_rows(data: TableData) -> list[Hit]:
    later, first = copies(data)
    if not len(later) or len(data.columns) < 2:
        return []
    message = counted(
        "{count} row is an exact copy of an earlier row.",
        "{count} rows are exact copies of earlier rows.",
        len(later),
    )
    severity = _severity(data, later)
    return [Hit("duplicate_row", None, severity, message, later, twins=first, remedy="remove")]


@remembered
def copies(data: TableData) -> tuple[Positions, Positions]:
    """Each later copy, and the first row like it.

    Rows drop out as soon as the columns seen so far tell them apart, so most of a large table's
    text is never read.
    """
    positions, group = np.arange(data.size), np.zeros(data.size, np.int64)
    for name in sorted(data.columns, key=lambda n: (data.is_text(n), -variety(data, n)[0])):
        if not len(positions):
            break
        codes = _codes(data, name, positions)
        group = pd.factorize(group * (codes.max() + 1) + codes)[0]
        repeated = np.bincount(group)[group] > 1
        positions, group = positions[repeated], group[repeated]
    _, starts, inverse = np.unique(group, return_index=True, return_inverse=True)
    first = positions[starts][inverse]
    return positions[first != positions], first[first != positions]


def _codes(data: TableData, name: str, positions: Positions) -> Positions:
    encoded = pc.dictionary_encode(data.cells(name).take(positions).combine_chunks())
    codes: Positions = encoded.indices.fill_null(-1).to_numpy().astype(np.int64) + 1
    at, written = data.misfits(name)
    if written:
        extra = np.zeros(data.size, np.int64)
        extra[at] = pd.factorize(np.array(written, object))[0] + len(encoded.dictionary) + 1
        codes += extra[positions]
    return codes


def _severity(data: TableData, later: Positions) -> Severity:
    """Two equal sales in a day are ordinary when nothing in a row could tell them apart."""
    varieties = {name: variety(data, name) for name in data.columns}
    for name, (distinct, filled) in varieties.items():
        numbered = says(name, "identifier") or data.columns[name].kind in ("id", "datetime")
        if numbered and distinct >= 0.45 * filled > 0 and not data.empty(name)[later].all():
            # The lines of one invoice share its number, and two of them may well be equal.
            if distinct >= 0.9 * (filled - len(later)):
                return "error"
            return "warning" if len(later) <= max(2, 0.1 * data.size) else "note"
    by_chance = _copies_by_chance(data)
    return "warning" if by_chance < 0.2 * len(later) <= max(1, 0.01 * data.size) else "note"


def _copies_by_chance(data: TableData) -> float:
    """Judged from the rows that agree in all but one column: some would agree in that one too."""
    sample = data.sample()
    codes = {name: _codes(data, name, sample) for name in data.columns}
    frame = pd.DataFrame(codes).drop_duplicates()
    expected = 0.0
    for name in list(frame)[:30]:
        near = frame.drop(columns=name).duplicated().sum()
        agree = float((frame[name].value_counts(normalize=True) ** 2).sum())
        expected = max(expected, near * agree / max(1 - agree, 0.01))
    return expected * (data.size / len(sample)) ** 2
