"""Text as words, and words as stems, so that any form of a word finds the others."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, get_args

import snowballstemmer

from core.language.spans import HAN, fold
from schemas.message import Language

Key = tuple[str, ...]

_LETTER = rf"[^\W\d_{HAN}]"
_PIECE = re.compile(
    rf"n't\b|'(?:s|re|ve|d)\b|{_LETTER}+?(?=n't\b)|{_LETTER}+|\d+(?:\.\d+)?|[<>=]=|[^\s_]"
)
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")  # kWh is one word


class Piece(NamedTuple):
    """A Latin word, a number, or any other single character."""

    word: str
    start: int
    end: int


@cache
def word_file(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words" / f"{name}.toml").read_text("utf-8"))


def listed(section: str, *languages: str) -> Iterator[tuple[str, list[str]]]:
    """Each name in a section of the word files, with its phrases."""
    for language in languages or get_args(Language):
        for name, phrases in word_file(language).get(section, {}).items():
            yield name, [" ".join(phrase.split()) for phrase in phrases.split(",")]


_FORMS = {form: root for root, forms in listed("forms") for form in forms}


def pieces(text: str) -> list[Piece]:
    """
    >>> [piece.word for piece in pieces("Who didn't fill JobLevel 金额?")]
    ['who', 'did', "n't", 'fill', 'job', 'level', '金', '额', '?']
    """
    plain, cuts = fold(text), [0, *(hump.start() for hump in _HUMP.finditer(text)), len(text)]
    return [
        Piece(match[0], *match.span())
        for start, end in pairwise(cuts)
        for match in _PIECE.finditer(plain, start, end)
    ]


def words_of(text: str) -> Key:
    return tuple(piece.word for piece in pieces(text))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    if not (word.isascii() and word.isalpha()) or word in _FORMS:
        return _FORMS.get(word, word)
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer is not thread-safe


def stems(words: Key) -> Key:
    """Hyphens do not count: "full-time" is "full time"."""
    return tuple(stem(word) for word in words if word != "-")


def stems_of(text: str) -> Key:
    return stems(words_of(text))


@lru_cache(maxsize=10_000)
def plain_stems(text: str) -> Key:
    """Without punctuation."""
    return tuple(word for word in stems_of(text) if word[0].isalnum() or word in "#%")


def is_han(word: str) -> bool:
    return "\u3400" <= word[:1] <= "\u9fff"
