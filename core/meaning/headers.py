"""The concepts that a column's header names."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from core.meaning.stems import Key, is_han, plain_stems
from core.meaning.vocabulary import index, is_a

Role = Literal["figure", "date", "label"]

LONGEST_CONCEPT = 5  # words
_BRACKET = re.compile(r"[(（\[【]([^()（）]*)[)）\]】]")
_CIRCUMSTANCES = ("at", "sinc", "when", "befor", "after")  # as stems


class Tag(NamedTuple):
    """The words from `start` to `end` name the concept."""

    concept: str
    start: int
    end: int


@dataclass(frozen=True)
class Header:
    words: Key  # as stems, without what is in brackets
    bracketed: Key
    tags: tuple[Tag, ...]

    def concepts(self, role: Role) -> tuple[str, ...]:
        """Those that such a column can hold, in the header's order.

        >>> header("Customer name").concepts("label"), header("订单金额").concepts("figure")
        (('customer', 'name'), ('amount',))
        """
        return tuple(dict.fromkeys(tag.concept for tag in self.tags if self._can_hold(tag, role)))

    @property
    def mentioned(self) -> frozenset[str]:
        """Held or not: "Order total" mentions an order."""
        return frozenset(tag.concept for tag in self.tags)

    @property
    def last(self) -> frozenset[str]:
        """What the last words that are known say: "Sales tax" is a tax."""
        end = max((tag.end for tag in self.tags if tag.start <= self._head), default=0)
        return frozenset(tag.concept for tag in self.tags if tag.end == end)

    @property
    def _head(self) -> int:
        """How many words name the column: "Age at Return" holds an age, and no returns."""
        ends = (n for n, word in enumerate(self.words) if n and word in _CIRCUMSTANCES)
        return next(ends, len(self.words))

    def _can_hold(self, tag: Tag, role: Role) -> bool:
        if tag.start > self._head:
            return False
        if is_a(tag.concept, "parts_of_dates"):
            return tag.end == len(self.words) or role == "label"
        if role == "figure":
            return is_a(tag.concept, "amounts", "levels") or tag.concept == "level"
        if role == "date":
            return is_a(tag.concept, "dates")
        if is_a(tag.concept, "entities", "records"):
            later = [other for other in self.tags if other.start >= tag.end]
            return not later or any(other.concept in ("name", "id") for other in later)
        return is_a(tag.concept, "attributes") or tag.concept in ("rating", "rank")


@lru_cache(maxsize=10_000)
def header(name: str) -> Header:
    words = plain_stems(_BRACKET.sub(" ", name)) or plain_stems(name)
    is_a_doer = len(words) == 2 and words[1] == "by" and name.lower().split()[0].endswith("ed")
    tags = [Tag("handler", 0, 2)] if is_a_doer else tags_in(words)  # "Booked by"
    return Header(words, plain_stems(" ".join(_BRACKET.findall(name))), tuple(tags))


def tags_in(words: Key) -> list[Tag]:
    """The longest concept words. One Chinese character counts only at the end, as in 差旅费."""
    known = index("concepts")
    tags: list[Tag] = []
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + LONGEST_CONCEPT), start, -1)
        end = next((end for end in ends if words[start:end] in known), start)
        if end - start > 1 or (end > start and (end == len(words) or not is_han(words[start]))):
            tags += [Tag(concept, start, end) for concept in known[words[start:end]]]
        start = max(end, start + 1)
    return tags
