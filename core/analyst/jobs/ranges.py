"""Bands as people list them: "under 30, 30-39, 40 and over", 8000以下、8000-11999."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.analyst.jobs.taking import text_of
from core.analyst.parsing.reader import Reader
from core.language.numbers import find_numbers
from core.language.quantity import roundness
from core.language.spans import fold

_N = "§+"  # a number, blanked out
_UNIT = r"(?:\s*(?:years? old|years?|yrs?|days?|hours?|points?|周岁|岁|年|天|元|块|分|小时|个月|件|次))?"
_SIGN = r"[$£€¥]?"
_ITEM = re.compile(
    rf"(?:between\s*)?{_SIGN}(?P<low>{_N}){_UNIT}\s*(?:[-–—~～到至]|to)\s*(?P<open>under\s*|<|不满|不足)?"
    rf"{_SIGN}(?P<high>{_N}){_UNIT}"
    rf"|(?:under|below|less than|younger than|<(?!=)|不到|不满|不足|低于|小于|未满)\s*{_SIGN}(?P<below>{_N}){_UNIT}"
    rf"|(?:up to|within|<=|≤|不超过)\s*{_SIGN}(?P<up_to>{_N}){_UNIT}"
    rf"|(?:over|above|more than|older than|>(?!=)|超过|大于|高于)\s*{_SIGN}(?P<above>{_N}){_UNIT}"
    rf"|(?:>=|≥|at least)\s*{_SIGN}(?P<least>{_N}){_UNIT}"
    rf"|{_SIGN}(?P<edge>{_N}){_UNIT}\s*(?:(?P<with_lower>及以下|以内|(?:or|and) (?:less|under|below|younger))"
    rf"|(?P<lower>以下)|(?P<with_higher>\+|plus|及以上|(?:or|and) (?:more|over|above|older|up))|以上){_UNIT}"
)
_BETWEEN = re.compile(r"(?:[\s,，、;；/]|and|和|及|以及)*")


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
    reader.drop(*(each for each in reader.line if each.span[0] < end and start < each.span[1]))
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
