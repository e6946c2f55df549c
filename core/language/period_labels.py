"""The order in time of periods that are written as labels: "Jan", "Q3 2024", 10月."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from core.language.periods import find_periods

MOST_PERIODS = 120
_ANY_DAY = date(2000, 1, 1)  # no label counts from today


def in_time_order(labels: Sequence[str], within_a_year: bool = False) -> list[str]:
    """Empty unless each is a period. With no year, April may come first, so their order tells.

    >>> in_time_order(["2026年10月", "2026年9月"]), in_time_order(["Nov", "Dec", "Jan"])
    (['2026年9月', '2026年10月'], ['Nov', 'Dec', 'Jan'])
    """
    if labels[MOST_PERIODS:] or not all(map(_start, labels)):
        return []
    starts = {label: _start(label) for label in labels}
    steps = [(later[1] - earlier[1]) % 12 for earlier, later in pairwise(starts.values())]
    is_dated = within_a_year or all(start[0] for start in starts.values())
    if not is_dated and sum(12 - step for step in steps) < 12:
        return list(reversed(labels))
    return sorted(labels, key=starts.__getitem__) if is_dated or sum(steps) >= 12 else list(labels)


def _start(label: str) -> tuple[int, ...]:
    found = find_periods(f"in {label[:40]}", _ANY_DAY)
    is_one = len(found) == 1 and 2 * len(found[0].text) > len(label)
    return (found[0].first.year or 0, *found[0].first[1:]) if is_one else ()
