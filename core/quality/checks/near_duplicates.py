"""Records that are nearly the same: one customer entered twice, a little differently."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from rapidfuzz.distance import OSA

from core.meaning.hints import hint_words
from core.quality.cells import texts
from core.quality.checks.duplicates import copies
from core.quality.checks.keys import key_column
from core.quality.hit import Hit
from core.quality.marks import lasting_columns
from core.quality.near_values import bare
from core.quality.placeholders import known_codes
from core.quality.table_data import Positions, TableData, remembered, variety
from schemas.message import counted
from schemas.quality import Severity

MOST_NAMING_COLUMNS = 4
MOST_PAIRS = 5000


@remembered
def near_duplicates(data: TableData) -> list[Hit]:
    """Only in a list of things, where some column names each row, as a name or an email does."""
    key = key_column(data)
    names = [n for n in lasting_columns(data) if n != key and not data.columns[n].added]
    naming = [n for n in names if data.is_text(n) and _is_nearly_unique(data, n)]
    if not naming or len(names) < 3:
        return []
    found = [_sharing(data, name) for name in naming[:MOST_NAMING_COLUMNS]]
    pairs = np.unique(np.concatenate(found), axis=0)
    pairs = pairs[~np.isin(pairs[:, 0], copies(data)[0])][:MOST_PAIRS]
    later, earlier = pairs.T
    chance, differing, named = np.ones(len(pairs)), np.zeros(len(pairs)), np.zeros(len(pairs))
    for name in names:
        if (differing >= 2).all():
            return []
        groups, codes = data.groups(name), known_codes(data, name)
        filled = (codes[later] >= 0) & (codes[earlier] >= 0)
        alike = filled & (codes[later] == codes[earlier])
        if data.is_text(name):
            ask = np.flatnonzero(filled & ~alike & (differing < 2))
            sides = (texts(data.table, name, rows[ask].tolist()) for rows in (later, earlier))
            alike[ask] = list(map(_nearly_equal, *sides))
        chance[alike] *= groups.counts[codes[earlier[alike]]] / data.size
        # Someone who is entered again is entered on another day.
        differing += (filled & ~alike) * (0.4 if data.columns[name].is_date else 1)
        named += alike * (name in naming)
    # Where the same people come back with other business, another day is another record.
    if ((differing >= 1) & (named >= 2)).sum() > ((differing < 1) & (named >= 2)).sum():
        differing[differing > 0] = 2
    unlikely = chance * data.size**2 < 4
    sure = unlikely & (differing < 0.5) & (named >= 2)
    parts: dict[Severity, Positions] = {
        "warning": pairs[sure],
        "note": pairs[unlikely & ~sure & (differing < np.where(named >= 2, 1.5, 0.5))],
    }
    return [_hit(severity, some) for severity, some in parts.items() if len(some)]


def _hit(severity: Severity, pairs: Positions) -> Hit:
    later, earlier = pairs[np.unique(pairs[:, 0], return_index=True)[1]].T
    message = counted(
        "{count} row is nearly the same as an earlier one, and may be the same record.",
        "{count} rows are nearly the same as earlier ones, and may be the same records.",
        len(later),
    )
    return Hit("near_duplicate", None, severity, message, later, twins=earlier, remedy="merge")


def _is_nearly_unique(data: TableData, name: str) -> bool:
    distinct, filled = variety(data, name)
    if distinct < 0.7 * filled or filled < max(8, len(data.sample()) / 2):
        return False
    return len(data.groups(name).counts) >= 0.7 * int(data.groups(name).counts.sum())


def _sharing(data: TableData, name: str) -> Positions:
    """Each row that has an earlier row's value, but for capitals and punctuation, and that row."""
    endings = "|".join(sorted(hint_words("company_endings"), key=len, reverse=True))
    noise = rf"(?:{endings})\.?$|[^\pL\pN]+"
    folded = pc.replace_substring_regex(pc.utf8_lower(data.cells(name)), noise, "")
    codes = pd.factorize(folded.to_pandas())[0]
    rows = np.flatnonzero(known_codes(data, name) >= 0)
    first = np.zeros(data.size, np.int64)
    first[codes[rows[::-1]]] = rows[::-1]
    rows = rows[first[codes[rows]] != rows]
    return np.column_stack([rows, first[codes[rows]]])


def _nearly_equal(one: str | None, other: str | None) -> bool:
    """
    >>> _nearly_equal("Acme Trading Ltd.", "ACME Tradng"), _nearly_equal("Flat 12", "Flat 13")
    (True, False)
    """
    ours, theirs = (
        re.sub(r"\W", "", bare(unicodedata.normalize("NFKC", text or ""))) for text in (one, other)
    )
    if re.sub(r"\D", "", ours) != re.sub(r"\D", "", theirs):
        return False
    return OSA.distance(ours, theirs) <= min(2, max(len(ours), len(theirs)) // 6)
