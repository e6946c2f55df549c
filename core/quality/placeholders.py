"""Words and signs that stand where a text is missing: "N/A", "?", "待定"."""

import numpy as np
import numpy.typing as npt
import pyarrow.compute as pc

from core.ingest.vocabulary import any_of
from core.quality.table_data import Mask, TableData, remembered

MOST_SHARE = 0.04  # used more often, "None" or "Unknown" is one of the column's answers


@remembered
def placeholder_values(data: TableData, name: str) -> Mask:
    """Among the column's distinct values."""
    groups = data.groups(name)
    if not data.is_text(name):
        return np.zeros(len(groups.counts), bool)
    said = pc.match_substring_regex(groups.values, f"(?i)^{any_of('cells.placeholder')}$")
    found: Mask = np.asarray(said) & (groups.counts <= max(2, MOST_SHARE * data.size))
    if found.any():  # among short codes, ND is North Dakota and X is a grade
        short = np.asarray(pc.match_substring_regex(groups.values, "^[A-Za-z]{1,2}$"))
        if groups.counts[short].sum() > groups.counts.sum() / 2:
            found &= ~short
    return found


def known_codes(data: TableData, name: str) -> npt.NDArray[np.int32]:
    """Each row's value as a number, or -1 where it has none."""
    groups, absent = data.groups(name), placeholder_values(data, name)
    return np.where(groups.rows_with(absent), -1, groups.codes) if absent.any() else groups.codes
