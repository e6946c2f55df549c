"""The natural order of labels that name periods, however they are written."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from babel.dates import get_day_names, get_month_names

from core.meaning.hints import is_time
from core.present.numbers import is_number
from schemas.kinds import Cell

Key = tuple[int, ...]
YEAR = r"(?:fy ?)?(?P<year>[12]\d{3})"
PART = r"(?P<part>\d{1,2})"
BETWEEN = r"(?:年度?|[-/._ ]*)"
NUMBERED = [
    re.compile(pattern)
    for pattern in (
        rf"{YEAR}(?:年度?|财年)?",
        rf"{YEAR}[-/.年]{PART}(?:月份?)?",
        rf"{YEAR}(?P<part>0[1-9]|1[0-2])",
        rf"{PART}[-/.]{YEAR}",
        rf"(?:{YEAR}[-/.年]|(?=\d+月)){PART}[-/.月](?P<day>\d\d?)[日号]?(?P<rest>[t /].*)?",
        rf"(?:{YEAR}{BETWEEN})?第?{PART}(?:月份?|季度?|周)",
        rf"(?:{YEAR}{BETWEEN})?(?:[qhw]|week |quarter |month ){PART}",
        rf"[qhw]{PART}[-/ ]*{YEAR}",
    )
]
NAMED = re.compile(rf"(?:{YEAR}{BETWEEN})?(?P<name>[^\W\d]+?)份?\.?(?:[-/, ']+(?P<after>\d+))?")


def period_keys(name: str, labels: Sequence[Cell]) -> list[Key] | None:
    """A sort key for each label, or None unless every one of them names a period.

    >>> period_keys("", ["10月", "2月"]), period_keys("", ["Feb 2024", "Dec 2023"])
    ([(0, 10, 0), (0, 2, 0)], [(2024, 2, 0), (2023, 12, 0)])
    """
    numbers = [label for label in labels if is_number(label) and label == int(label)]
    if len(numbers) == len(labels):
        in_time = is_time(name, numbers) or all(1900 <= n <= 2100 for n in numbers)
        return [(int(number),) for number in numbers] if in_time else None
    keys = [_key(str(label).strip().casefold()) for label in labels]
    return [key for key in keys if key] if all(keys) else None


def in_order(name: str, labels: Sequence[Cell]) -> list[Cell] | None:
    """Periods from first to last, an empty label after them; None if these are not periods."""
    named = [label for label in labels if label is not None]
    if not (keys := period_keys(name, named)):
        return None
    if not _runs_over_new_year(named, keys):
        named = [named[n] for n in sorted(range(len(named)), key=keys.__getitem__)]
    return [*named, *[None] * (len(labels) - len(named))]


def _runs_over_new_year(labels: Sequence[Cell], keys: list[Key]) -> bool:
    """Nov, Dec, Jan was put so on purpose; 11月, 12月, 1月 may only have been sorted as text."""
    months = [key[1] if len(key) > 1 and not key[0] else key[0] for key in keys]
    in_step = all(after == before % 12 + 1 for before, after in pairwise(months))
    as_text = [str(label) for label in labels]
    return in_step and (len(months) < 12 or as_text != sorted(as_text))


def _key(label: str) -> Key | None:
    for pattern in NUMBERED:
        if found := pattern.fullmatch(label):
            parts = found.groupdict()
            rest = re.findall(r"\d+", parts.get("rest") or "")
            day = (int(parts.get(part) or 0) for part in ("year", "part", "day"))
            return (*day, *map(int, rest))
    if (found := NAMED.fullmatch(label)) and (part := _names().get(found["name"])):
        after = found["after"] or "0"
        # "Jan-24" may be a year or a day, so only four digits count as a year.
        if len(after) == 4 or after == "0":
            return (int(found["year"] or after), part, 0)
    return None


@cache
def _names() -> dict[str, int]:
    names = {"sept": 9, "上半年": 1, "下半年": 2, "星期天": 7}
    for number, numeral in enumerate("一二三四", start=1):
        names |= {f"第{numeral}季度": number, f"{numeral}季度": number}
    for locale in ("en", "zh"):
        for width in ("wide", "abbreviated"):
            months, days = (
                get_month_names(width, locale=locale),
                get_day_names(width, locale=locale),
            )
            names |= {name.casefold(): number for number, name in months.items()}
            names |= {name.casefold(): number + 1 for number, name in days.items()}
    return names
