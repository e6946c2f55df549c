"""Slips in a column whose values come from a short list, where far more can be believed."""

from collections import Counter
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from core.quality.dictionary import is_english, real_names, words_in
from core.quality.near_values import in_a_series


def slips_in_a_list(counts: dict[str, int], near: dict[str, str]) -> dict[str, str]:
    """Where values come from a short list, and most rare ones are near one, they are all slips."""
    slips = {
        rare: common
        for rare, common in near.items()
        if counts[rare] * 5 <= counts[common] and not in_a_series(rare, common)
        if counts[rare] <= 2 or (counts[rare] * 12 <= counts[common] and not _is_real(rare))
    }
    rare = {text for text, count in counts.items() if count <= 2 or text in slips}
    few = sum(counts[text] for text in rare) <= 0.25 * sum(counts.values())
    telling = sum(not _is_real(text) for text in slips) if len(slips) >= 3 else 0
    if not few or telling < max(3, 0.5 * len(rare)):
        return {}
    return _without_new_members(slips, [text for text in counts if text not in rare][:500])


def _without_new_members(slips: dict[str, str], accepted: list[str]) -> dict[str, str]:
    """A value that differs just where the accepted ones differ among themselves is one more."""

    def place(one: str, other: str) -> tuple[int, int] | None:
        edits = Levenshtein.editops(one, other)
        replaced = len(edits) == 1 and len(one) == len(other) <= 4
        return (len(one), next(iter(edits)).src_pos) if replaced else None

    short = [text for text in accepted if len(text) <= 4]
    varying = Counter(place(one, other) for one, other in combinations(short, 2))
    known = {word for text in accepted for word in words_in(text)}
    changes = {rare: frozenset(words_in(rare) - words_in(meant)) for rare, meant in slips.items()}
    recurring = Counter(changes.values())
    return {
        rare: meant
        for rare, meant in slips.items()
        if rare.casefold() not in real_names()
        if not (where := place(rare, meant)) or varying[where] < 3
        if not changes[rare] or not (changes[rare] <= known or recurring[changes[rare]] >= 5)
    }


def _is_real(text: str) -> bool:
    words = words_in(text)
    return bool(words) and all(len(word) > 2 and is_english(word) for word in words)
