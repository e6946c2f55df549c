"""What a word anywhere in a header hints at. The words are in words/hints.toml."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from core.meaning.stems import word_file

_ASIDE = re.compile(r"(?:[(（\[]|\b(?:at|on|as|of|after|before|per|vs|for|by)\b).*")


@cache
def hint_words(topic: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in word_file("hints")[topic].split())


def says(text: str, topic: str) -> bool:
    """
    >>> says("OrderID", "identifier"), says("Paid", "identifier"), says("采购单号", "identifier")
    (True, False, True)
    """
    return _pattern(topic).search(_spaced(text)) is not None


def words_after(text: str, topic: str) -> str | None:
    """What follows the last such word, up to a bracket or a preposition. It names the column.

    >>> [words_after(name, "held") for name in ("Stock at close", "Opening hours", "Hours")]
    ['', 'hours', None]
    """
    spaced = _spaced(text)
    found = list(_pattern(topic).finditer(spaced))
    return _ASIDE.sub("", spaced[found[-1].end() :]).strip(" .") if found else None


def is_total(label: object) -> bool:
    return isinstance(label, str) and label.strip(" :：").casefold() in hint_words("totals")


def is_code(name: str, values: Iterable[object]) -> bool:
    """Whether a column's numbers are years, months or ids, which are neither grouped nor summed.

    >>> is_code("Year", [2023, 2024]), is_code("Sales per year", [52000]), is_code("工号", [10021])
    (True, False, True)
    """
    numbers = [value for value in values if isinstance(value, int | float)]
    if not numbers or not all(n >= 0 and float(n).is_integer() for n in numbers):
        return False
    if is_time(name, numbers):
        return True
    is_count = " ".join(_words(name)) in hint_words("bare_counts")
    return ends_with(name, "code_endings") and not is_count


def is_time(name: str, numbers: Sequence[float]) -> bool:
    """Whether whole numbers under this name are years, months or the like."""
    if name[:1].isdigit() and not name[:4].isdigit():
        return False  # 3月 heads the figures of a month
    if ends_with(name, "years") or not hint_words("years").isdisjoint(_words(name)[:1]):
        return all(1000 <= n <= 2200 for n in numbers)
    return ends_with(name, "steps") and all(n <= 53 or 190001 <= n <= 22001231 for n in numbers)


def ends_with(name: str, topic: str) -> bool:
    words, known = _words(name), hint_words(topic)
    if not words or "per" in words or "每" in name:
        return False
    return words[-1] in known if words[-1].isascii() else words[-1].endswith(tuple(known))


@lru_cache(maxsize=10_000)
def _spaced(text: str) -> str:
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z])|[\s_-]+", " ", text).casefold()


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+|[^\W\da-z_]+", _spaced(name))


@cache
def _pattern(topic: str) -> re.Pattern[str]:
    whole = {word for word in hint_words(topic) if word.isascii() and word[0].isalpha()}
    anywhere = map(re.escape, hint_words(topic) - whole)
    bounded = [rf"(?<![a-z])(?:{'|'.join(map(re.escape, whole))})s?(?![a-z])"] * bool(whole)
    return re.compile("|".join([*bounded, *anywhere]))
