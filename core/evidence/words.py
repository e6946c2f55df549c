"""The patterns of `words.toml`, compiled when first used."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from core.language.spans import fold

VOCABULARY = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
UNIT_KINDS = tuple(VOCABULARY["units"])
# A word may not begin or end between two Latin letters. Chinese has no such edges.
_EDGE = "(?:(?<![a-z])|(?![a-z]))"


def either(entries: Iterable[str]) -> str:
    return f"{_EDGE}(?:{'|'.join(entries)}){_EDGE}"


@cache
def words(*names: str) -> re.Pattern[str]:
    """Any word of the lists, each named as "section.list".

    >>> words("rank.high", "rank.low").findall("almost the lowest, 但最高")
    ['lowest', '最高']
    """
    lists = (VOCABULARY[section][key] for section, key in (name.split(".") for name in names))
    return re.compile(either(entry for entries in lists for entry in entries))


def says(text: str, *names: str) -> bool:
    return words(*names).search(text) is not None


def ends_with(text: str, *names: str) -> bool:
    """Whether such a word comes last, but for an article, a hedge or a currency sign."""
    return _ending(names).search(text[-48:]) is not None


@cache
def _ending(names: tuple[str, ...]) -> re.Pattern[str]:
    filler = r"(?:\s|the |an? |us\$|[$¥€£₹\"“「(-]|了)*"
    return re.compile(f"(?:{words(*names).pattern}){filler}$")


def starts_with(text: str, *names: str) -> bool:
    return words(*names).match(text.lstrip(" -")) is not None


def plain_name(name: str) -> str:
    """A column or variable's name as words.

    >>> plain_name("avgOrder_value")
    'avg order value'
    """
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).replace("_", " ")


def statistics_in(text: str) -> set[str]:
    return {name for name in VOCABULARY["statistic"] if says(text, f"statistic.{name}")}


def unit_size(text: str, kind: str = "time") -> float | None:
    """The size of the first unit of this kind that the text names.

    >>> unit_size("3 hours"), unit_size("吨", "weight")
    (60.0, 1000.0)
    """
    units = VOCABULARY["units"][kind].items()
    found = [(m.start(), size) for unit, size in units if (m := re.search(either([unit]), text))]
    return float(min(found)[1]) if found else None


@lru_cache(maxsize=4096)
def scale_in(name: str) -> float:
    """What a unit or a heading multiplies its numbers by.

    >>> scale_in("收入(万元)"), scale_in("spend_k"), scale_in("kg")
    (10000.0, 1000.0, 1.0)
    """
    plain = re.sub(r"[\d,]*[1-9][\d,]*\s*\S?", "", plain_name(name))  # "over 5k" is no unit
    scales = VOCABULARY["scales"].items()
    return float(next((size for word, size in scales if re.search(either([word]), plain)), 1))
