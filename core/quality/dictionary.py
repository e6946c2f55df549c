"""Whether a word is a real one, and whether two Chinese words sound the same."""

import re
import tomllib
from collections.abc import Container
from functools import cache
from pathlib import Path

from babel import Locale


@cache
def look_alikes(topic: str) -> frozenset[str]:
    listed = tomllib.loads(Path(__file__).with_name("look_alikes.toml").read_text("utf-8"))
    return frozenset(listed[topic].split())


@cache
def real_names() -> frozenset[str]:
    countries = (name for code in ("en", "zh") for name in Locale(code).territories.values())
    return look_alikes("names") | {name.casefold() for name in countries}


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.casefold()))


def is_english(word: str) -> bool:
    return word in _english() or word in real_names()


def sound_alike(one: str, other: str) -> bool:
    """The commonest slip in Chinese is the wrong character for the right sound.

    >>> sound_alike("财物部", "财务部"), sound_alike("法务部", "财务部")
    (True, False)
    """
    if one.isascii() or len(one) != len(other) or len(one) < 3:
        return False
    from pypinyin import lazy_pinyin  # slow to load, and seldom needed

    return bool(lazy_pinyin(one) == lazy_pinyin(other))


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker  # likewise

    return frozenset(SpellChecker().word_frequency.dictionary)
