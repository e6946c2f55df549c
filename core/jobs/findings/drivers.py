"""Which column, and which of its members, best account for a change."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from schemas.kinds import Cell


@dataclass(frozen=True)
class Drivers:
    by: str
    score: float  # to compare columns
    members: list[Cell]  # those that account for it; none if it is spread across them
    largest: list[Cell]  # every member, by the size of its part in either direction


def drivers_of(by: str, parts: pd.Series, sizes: pd.Series) -> Drivers:
    """Each member's part of the change, against the part that its size alone would give it.

    >>> sizes = pd.Series({"North": 50, "South": 30, "West": 20})
    >>> drivers_of("Region", pd.Series({"North": -1, "South": -9, "West": 1}), sizes).members
    ['South']
    >>> drivers_of("Region", sizes / -10, sizes).members
    []
    """
    change, shares = parts.sum(), sizes.abs() / (sizes.abs().sum() or 1)
    has_part = (parts != 0).to_numpy() & np.asarray(parts.index.notna())
    named, shares = parts[has_part], shares[has_part]
    largest = named.abs().sort_values(ascending=False, kind="stable").index.tolist()
    if not change or named.empty:
        return Drivers(by, 0, [], largest)
    explained = named / change
    # A small member's part says more than the same part of a large one, but not without limit.
    scores = (explained - shares) / (shares * (1 - shares)).clip(lower=0.02) ** 0.25
    leading = explained[(explained >= 0.15) & (explained >= 1.3 * shares)].nlargest(3)
    needed = leading.iloc[: 1 + int(np.searchsorted(leading.cumsum(), 0.7))]
    members = needed.index.tolist() if needed.sum() >= 0.4 else []
    return Drivers(by, float(scores.max()), members, largest)
