"""The usual size of a figure within each group, such as a product's usual price."""

import numpy as np
import numpy.typing as npt

from core.quality.table_data import Floats, TableData

Codes = npt.NDArray[np.int32]

LEAST_GROUP = 4


def group_medians(logs: Floats, codes: Codes) -> Floats:
    """Of each row's group, unless that is too small to tell."""
    known = np.flatnonzero(np.isfinite(logs) & (codes >= 0))
    apart = 2000.0  # wider than any logarithm, so that one sort orders groups and figures
    ordered = np.sort(codes[known] * apart + logs[known])
    sizes = np.bincount(codes[known], minlength=codes.max() + 2)
    large = np.flatnonzero(sizes >= LEAST_GROUP)
    starts, size = (np.cumsum(sizes) - sizes)[large], sizes[large]
    middle = np.full(len(sizes), np.nan)
    middle[large] = (
        ordered[starts + (size - 1) // 2] + ordered[starts + size // 2]
    ) / 2 - large * apart
    return np.asarray(middle[codes])


def nearest_to(data: TableData, name: str, others: list[str], most: int = 10) -> list[str]:
    """What a figure belongs to stands near it, and a wide table cannot try every column."""
    order = {other: at for at, other in enumerate(data.columns)}
    return sorted(others, key=lambda other: abs(order[other] - order[name]))[:most]
