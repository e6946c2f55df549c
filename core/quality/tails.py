"""Whether the largest few values are cut off from the rest, or only the end of a long tail."""

import numpy as np

from core.quality.table_data import Floats


def edge_of_the_rest(values: Floats, least_gap: float, chance: float) -> float | None:
    """The largest ordinary value, if a few lie beyond a gap that the tail would not leave.

    The tail's own pace is measured just under each gap, so a skewed column needs a wider one.
    `chance` is how often an exponential tail may leave such a gap by itself.

    >>> edge_of_the_rest(np.array([*range(100), 400.0]), 10, 0.01)
    99.0
    >>> edge_of_the_rest(1.1 ** np.arange(100), 10, 0.01)
    """
    size = len(values)
    most, tail = most_strays(size), min(max(size // 10, 8), 200)
    if size < most + tail + 2:
        return None
    top = np.sort(np.partition(values, size - most - tail - 1)[-(most + tail + 1) :])[::-1]
    paces = tail * (chance ** (-1 / tail) - 1)
    for strays in np.flatnonzero(top[:most] - top[1 : most + 1] >= least_gap)[::-1] + 1:
        pace = top[strays : strays + tail].mean() - top[strays + tail]
        gap = top[strays - 1] - top[strays]
        wide = gap >= 2.5 * least_gap
        # Further into a tail its gaps shrink: the second is half the first, the third a third.
        weighed = gap * min(strays, 3) if wide else gap
        if weighed >= paces * pace or (wide and _is_remote(top[strays - 1], values)):
            return float(top[strays])
    return None


def _is_remote(value: float, values: Floats) -> bool:
    """A short column has too little tail to measure, but its spread says as much."""
    middle, upper = np.quantile(values, [0.5, 0.9])
    return bool(len(values) < 200 and value - middle > 4.5 * (upper - middle) > 0)


def most_strays(size: int) -> int:
    """More than this many odd values are a group of their own."""
    return max(min(5, size // 10), size // 70, 1)
