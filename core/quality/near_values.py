"""Which rare texts are a few edits from a common one."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from core.meaning.hints import hint_words
from core.quality.dictionary import look_alikes

MOST_PAIRS = 4_000_000
MOST_EDITS = 3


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
        if row.min() <= MOST_EDITS and len(meant) > 1 and not numbers_differ(text, meant):
            yield text, meant


def bare(text: str) -> str:
    """Without case, width, spaces, light punctuation or a company's legal form."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip(" .")
    return re.sub(r"[\s.,'’·]|(?<=\w)-(?=\w)", "", company_ending().sub("", plain)) or plain


@cache
def company_ending() -> re.Pattern[str]:
    endings = sorted(hint_words("company_endings"), key=len, reverse=True)
    return re.compile("(" + "|".join(rf"\b{e}" if e.isascii() else e for e in endings) + ")$")


def numbers_differ(rare: str, common: str) -> bool:
    """Neighbouring codes, sizes and years are not slips, but a digit typed for a letter is."""
    ours, theirs = (re.findall(r"\d+|[+#<>≤≥%]", text) for text in (rare, common))
    return ours != theirs and bool(theirs or len(rare) != len(common))


def in_a_series(rare: str, common: str) -> bool:
    [series] = look_alikes("series")
    edits = Levenshtein.editops(common, rare)
    if sorted(rare) == sorted(common) or not edits:
        return False
    edit = next(iter(edits))
    if edit.tag == "replace":
        return rare[edit.dest_pos] in series and common[edit.src_pos] in series
    added = rare[edit.dest_pos] if edit.tag == "insert" else ""
    return bool(added) and added in series and added not in common
