"""Tells a misspelling from a different name that merely looks alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from core.meaning.hints import hint_words
from core.quality.dictionary import is_english, look_alikes, real_names, sound_alike, words_in

MOST_PAIRS = 4_000_000
MOST_EDITS = 3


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


def slips_in_a_list(counts: dict[str, int], near: dict[str, str]) -> dict[str, str]:
    """Where values come from a short list, and most rare ones are near one, they are all slips."""
    slips = {
        rare: common
        for rare, common in near.items()
        if counts[rare] * 5 <= counts[common] and not _in_a_series(rare, common)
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


def is_a_finger_slip(rare: str, common: str) -> bool:
    """One slip has turned a long English word into none."""
    ours, theirs = words_in(rare) - words_in(common), words_in(common) - words_in(rare)
    if len(ours) != 1 or len(theirs) != 1 or OSA.distance(*ours, *theirs) != 1:
        return False
    [word], [meant] = ours, theirs
    long = len(meant) >= (5 if sorted(word) == sorted(meant) else 7)
    return long and meant not in word and is_english(meant) and not is_english(word)


def _is_real(text: str) -> bool:
    words = words_in(text)
    return bool(words) and all(len(word) > 2 and is_english(word) for word in words)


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


def near_pairs(counts: dict[str, int]) -> Iterator[tuple[str, str]]:
    """Each rare value with the closest of the values that are at least three times as common."""
    ranked = sorted(counts, key=lambda text: -counts[text])
    rare = [text for text in ranked if counts[text] * 3 <= counts[ranked[0]] and len(text) <= 300]
    rare = rare[-5000:]
    common = [text for text in ranked if counts[text] >= 3][: MOST_PAIRS // max(len(rare), 1)]
    if not rare or not common:
        return
    distances = process.cdist(
        rare, common, scorer=OSA.distance, processor=bare, score_cutoff=MOST_EDITS, dtype=np.uint8
    )
    sizes = np.array([counts[text] for text in common])
    allowed = np.array([np.clip(len(bare(text)) // 4, 1, MOST_EDITS) for text in common])
    for text, row in zip(rare, distances, strict=True):
        row = np.where((sizes >= 3 * counts[text]) & (row <= allowed), row, MOST_EDITS + 1)
        meant = common[row.argmin()]
        if row.min() <= MOST_EDITS and len(meant) > 1 and not _numbers_differ(text, meant):
            yield text, meant


def _numbers_differ(rare: str, common: str) -> bool:
    """Neighbouring codes, sizes and years are not slips, but a digit typed for a letter is."""
    ours, theirs = (re.findall(r"\d+|[+#<>≤≥%]", text) for text in (rare, common))
    return ours != theirs and bool(theirs or len(rare) != len(common))


def bare(text: str) -> str:
    """Without case, width, spaces, light punctuation or a company's legal form."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip(" .")
    return re.sub(r"[\s.,'’·]|(?<=\w)-(?=\w)", "", _company_ending().sub("", plain)) or plain


@cache
def _company_ending() -> re.Pattern[str]:
    endings = sorted(hint_words("company_endings"), key=len, reverse=True)
    return re.compile("(" + "|".join(rf"\b{e}" if e.isascii() else e for e in endings) + ")$")


def _differ(rare: str, common: str) -> bool:
    """Members of a series (Team A and Team B, 一车间 and 二车间), or two real names."""
    if _numbers_differ(rare, common):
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
    return _in_a_series(rare, common)


def _in_a_series(rare: str, common: str) -> bool:
    [series] = look_alikes("series")
    edits = Levenshtein.editops(common, rare)
    if sorted(rare) == sorted(common) or not edits:
        return False
    edit = next(iter(edits))
    if edit.tag == "replace":
        return rare[edit.dest_pos] in series and common[edit.src_pos] in series
    added = rare[edit.dest_pos] if edit.tag == "insert" else ""
    return bool(added) and added in series and added not in common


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
        return not many_names or _company_ending().search(rare.casefold()) is None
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
