"""Tells a misspelling from a different name that merely looks alike."""

import re

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.quality.dictionary import is_english, real_names, sound_alike, words_in
from core.quality.listed_typos import slips_in_a_list
from core.quality.near_values import bare, company_ending, in_a_series, near_pairs, numbers_differ


def near_typos(counts: dict[str, int], people: bool) -> tuple[dict[str, str], dict[str, str]]:
    """The sure misspellings and the doubtful ones, each with the value that was probably meant.

    >>> near_typos({"Express": 90, "Ground": 70, "Exprses": 1, "销售1部": 50, "销售2部": 1}, False)
    ({'Exprses': 'Express'}, {})
    """
    if not (near := dict(near_pairs(counts))):
        return {}, {}
    listed = slips_in_a_list(counts, near)
    pairs = {r: c for r, c in near.items() if _is_close(r, c) and not _differ(r, c)} | listed
    # Where rare values are the rule, one of them is bound to resemble a common one.
    other_rare = sum(count <= 2 for text, count in counts.items() if text not in pairs)
    long_tail = other_rare > max(2, 0.1 * len(counts))
    crowded = _is_crowded(counts, pairs)
    # In a short table, a real name may well be seen only once.
    thin = sum(counts.values()) < 150 and any(n <= 3 for t, n in counts.items() if t not in pairs)
    sure, doubtful = {} if crowded else dict(listed), {}
    for rare, common in pairs.items():
        seldom = counts[rare] <= max(2, counts[common] / 150) and counts[common] >= 4 * counts[rare]
        if thin and len(rare) == len(common) and sorted(rare) != sorted(common):
            seldom = False
        if rare in sure:
            continue
        if (
            seldom and not people and (is_a_finger_slip(rare, common) or sound_alike(rare, common))
        ) or (
            seldom
            and not _is_another_word(rare, common)
            and _is_slip(rare, common, people, long_tail, crowded)
        ):
            sure[rare] = common
        elif _is_worth_a_look(rare, common, people or long_tail) and not (
            crowded or (people and long_tail)
        ):
            doubtful[rare] = common
    return sure, doubtful


def is_a_finger_slip(rare: str, common: str) -> bool:
    """One slip has turned a long English word into none."""
    ours, theirs = words_in(rare) - words_in(common), words_in(common) - words_in(rare)
    if len(ours) != 1 or len(theirs) != 1 or OSA.distance(*ours, *theirs) != 1:
        return False
    [word], [meant] = ours, theirs
    long = len(meant) >= (5 if sorted(word) == sorted(meant) else 7)
    return long and meant not in word and is_english(meant) and not is_english(word)


def _is_another_word(rare: str, common: str) -> bool:
    """Rat is not a slip for Cat, but Midland may be one for Midlands."""
    changed = words_in(rare) - words_in(common)
    plural = bare(rare).removesuffix("s") == bare(common).removesuffix("s")
    return bool(changed) and not plural and all(map(is_english, changed))


def _is_close(rare: str, common: str) -> bool:
    ours = bare(rare)
    most = 2 if len(ours) >= 10 and rare.isascii() else 1
    return len(ours) >= 2 and OSA.distance(ours, bare(common)) <= most


def _is_worth_a_look(rare: str, common: str, many_names: bool) -> bool:
    close = OSA.distance(bare(rare), bare(common)) <= 1
    return close and not (many_names and (_is_short(rare) or rare[0] != common[0]))


def _differ(rare: str, common: str) -> bool:
    """Members of a series (Team A and Team B, 一车间 and 二车间), or two real names."""
    if numbers_differ(rare, common):
        return True
    ours, theirs = words_in(rare), words_in(common)
    changed, replaced = ours - theirs, theirs - ours
    if bare(rare) == bare(common):
        return len(bare(rare)) < 3 and rare.isascii()
    if changed | replaced and all(len(word) <= 3 for word in changed | replaced):
        return True
    if changed and changed <= real_names():
        return True
    if any(rare.startswith(name) and not common.startswith(name) for name in real_names()):
        return not rare.isascii()
    return in_a_series(rare, common)


def _is_short(text: str) -> bool:
    return len(bare(text)) <= (4 if text.isascii() else 3)


def _is_crowded(counts: dict[str, int], suspects: dict[str, str]) -> bool:
    """The column's accepted values are themselves a letter apart, as personal names often are."""
    accepted = [text for text in counts if text not in suspects][:500]
    distances = process.cdist(accepted, accepted, scorer=OSA.distance, score_cutoff=1)
    close = [(accepted[a], accepted[b]) for a, b in np.argwhere(distances == 1)[:2000]]
    alike = {one for one, other in close if not _differ(one, other)}
    return len(alike) >= max(6, 0.25 * len(accepted))


def _is_slip(rare: str, common: str, people: bool, long_tail: bool, crowded: bool) -> bool:
    """A swap or a doubled letter is a slip anywhere; other changes may make another real name."""
    ours, theirs, many_names = bare(rare), bare(common), long_tail or crowded
    if ours == theirs:
        return not many_names or company_ending().search(rare.casefold()) is None
    if OSA.distance(ours, theirs) > 1:
        return not (people or many_names)
    if people and (_is_short(common) or many_names):
        return False
    swapped = sorted(ours) == sorted(theirs)
    doubled = re.sub(r"(.)\1", r"\1", ours) == re.sub(r"(.)\1", r"\1", theirs)
    if people:
        return swapped or len(ours) < len(theirs) - doubled
    if many_names and rare.isascii():
        return len(theirs) >= 7 and (swapped or doubled or (not crowded and ours[0] == theirs[0]))
    if many_names:
        return len(theirs) >= 4 and (len(ours) != len(theirs) or swapped)
    return swapped or doubled or len(theirs) >= (4 if rare.isascii() else 3)
