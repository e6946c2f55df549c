"""Bands as people list them: "under 30, 30-39, 40 and over", 8000以下、8000-11999."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.analyst.jobs.taking import text_of
from core.analyst.parsing.reader import Reader
from core.language.numbers import find_numbers
from core.language.quantity import roundness
from core.language.spans import fold, overlap

_UNIT = (
    r"(?:\s*(?:years? old|years?|yrs?|months?|days?|hours?|points?"
    r"|周岁|岁|年|天|元|块|分|小时|个月|件|次))?"
)


def _number(name: str) -> str:
    """Numbers are blanked out with § before ranges are looked for."""
    return rf"\s*[$£€¥]?(?P<{name}>§+){_UNIT}"


_ITEM = re.compile(
    rf"(?:between)?{_number('low')}\s*(?:[-–—~～到至]|to)\s*"
    rf"(?P<open>under|<|不满|不足)?{_number('high')}"
    r"|(?:under|below|(?:less|younger) than|<(?!=)|不到|不满|不足|低于|小于|未满)"
    rf"{_number('below')}"
    rf"|(?:up to|within|<=|≤|不超过){_number('up_to')}"
    rf"|(?:over|above|(?:more|older) than|>(?!=)|超过|大于|高于){_number('above')}(?:以上)?"
    rf"|(?:>=|≥|at least){_number('least')}"
    rf"|{_number('edge')}\s*(?:(?P<with_lower>及以下|以内|(?:or|and) (?:less|under|below|younger))"
    rf"|(?P<lower>以下)|以上"
    rf"|(?P<with_higher>\+|plus|及以上|(?:or|and) (?:more|over|above|older|up))){_UNIT}"
)
# A range may end in the name of what is counted: "under 20 trays, 20-39".
_BETWEEN = re.compile(r"(?: ?[^\W\d]{1,12}(?=[,，、]))?(?:[\s,，、;；/]|and|和|及|以及)*")


@dataclass(frozen=True)
class Ranges:
    edges: tuple[float, ...]
    upper_included: bool | None  # None where the words do not say
    unit: str  # the words that the numbers came with
    ends: tuple[float | None, float | None]  # of the first range
    has_its_end: bool  # "90 or more", where there is only one range


def take_ranges(reader: Reader, fewest: int, units: tuple[str, ...] = ("",)) -> Ranges | None:
    text = re.sub(r"(?<=[\dk万千])-(?=\s*[$£€¥]?\d)", "~", fold(text_of(reader.line)))
    text = re.sub(r"(?<=\d{4}),(?=\d)|(?<=\d),(?=\d{1,2}\b|\d{4})", "、", text)
    text = re.sub(r"以下\(不含\d*\)", lambda match: "以下".ljust(len(match[0])), text)
    numbers, masked = {}, list(text)
    for number in find_numbers(text):
        start, end = number.span
        numbers[start] = number.fraction
        masked[start:end] = "§" * len(text[start:end].rstrip("+")) + "+" * text[start:end].endswith(
            "+"
        )
    runs: list[list[re.Match[str]]] = []
    for item in _ITEM.finditer(blanked := "".join(masked)):
        is_next = runs and _BETWEEN.fullmatch(blanked, runs[-1][-1].end(), item.start())
        runs[-1].append(item) if is_next else runs.append([item])
    items = max(runs, key=len, default=[])
    if len(items) < fewest or not any(unit in items[-1][0] for unit in units):
        return None
    start, end = items[0].start(), items[-1].end()
    inside = [each for each in reader.line if each.span[0] < end and start < each.span[1]]
    in_a_range = [m for m in inside if any(overlap(m.span, item.span()) for item in items)]
    reader.drop(*(each for each in inside if each in in_a_range or not each.field))
    found = [
        {k: numbers.get(item.start(k), 0) for k, v in item.groupdict().items() if v}
        for item in items
    ]
    return _edges(found, text[start:end])


def _edges(items: list[dict[str, float]], words: str) -> Ranges:
    bounds = sorted(map(_bounds, items), key=lambda each: (each[0] is not None, each[0] or 0))
    said = {name for item in items for name in item}
    gaps = [
        (a[1], b[0])
        for a, b in pairwise(bounds)
        if a[1] is not None and b[0] is not None and a[1] < b[0]
    ]
    is_upper: bool | None = None
    if gaps:  # "1-30, 31-60" ends at round numbers, and "30-39, 40-49" starts at them
        is_upper = sum(roundness(high) - roundness(low) for high, low in gaps) > 0
        is_upper = is_upper or (
            "above" in said and bounds[-2][1] == bounds[-1][0] and "below" not in said
        )
    elif said & {"up_to", "with_lower"}:
        is_upper = True
    elif said & {"below", "lower", "with_higher", "least", "open"}:
        is_upper = False
    edges = {high if is_upper else low for high, low in ((a[1], b[0]) for a, b in pairwise(bounds))}
    first, last = bounds[0][0], bounds[-1][1]
    step = gaps[0][1] - gaps[0][0] if gaps else 0
    edges |= {first - step * bool(is_upper)} if first and first > step else set()
    edges |= {last + step * (not is_upper)} if last is not None else set()
    listed = tuple(sorted(edge for edge in edges if edge is not None))
    has_its_end = bool(said & {"up_to", "with_lower", "least"}) or (
        "with_higher" in said and "+" not in words
    )
    return Ranges(listed, is_upper, words, bounds[0], has_its_end)


def _bounds(item: dict[str, float]) -> tuple[float | None, float | None]:
    if "low" in item:
        return item["low"], item["high"]
    if "edge" in item:
        return (
            (None, item["edge"]) if item.keys() & {"lower", "with_lower"} else (item["edge"], None)
        )
    ((name, number),) = item.items()
    return (None, number) if name in ("below", "up_to") else (number, None)
