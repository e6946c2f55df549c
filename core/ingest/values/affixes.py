"""What is written before and after a number's digits: a sign, a scale, a unit, Dr or Cr."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from core.ingest.values.currencies import codes_of, is_unmistakable
from core.ingest.vocabulary import pattern

Side = Literal["", "debit", "credit"]

SCALES = {"千": 3, "万": 4, "萬": 4, "十万": 5, "百万": 6, "百萬": 6, "千万": 7, "亿": 8, "億": 8}
SCALES |= {"万亿": 12, "thousand": 3, "tsd": 3, "million": 6, "mn": 6, "mio": 6, "mln": 6}
SCALES |= {"billion": 9, "bn": 9, "mrd": 9, "trillion": 12, "lakh": 5, "lac": 5, "crore": 7}
SCALES |= {f"{word}s": SCALES[word] for word in ("thousand", "million", "billion", "lakh", "crore")}
LETTER_SCALES = {"k": 3, "m": 6, "b": 9}  # 5m may be metres
_SHARES = {"%": -2, "‰": -3}
_POWERS = {"": 0} | SCALES | LETTER_SCALES | _SHARES
_LETTER_SIDES: dict[str, Side] = {"D": "debit", "S": "debit", "C": "credit", "H": "credit"}
_DASHES = str.maketrans("−–—‒‐‑△▲<>", "--------()")
_FOOTNOTE = re.compile(r"(?: ?(?:\*{1,2}|†|\[\w{1,2}\]|\([rpe]\))| r)$")
_NO_CENTS = re.compile(r"^(?:[.,/:]-{1,2}|/=|\.(?!\w))")  # 12.- and 12/- are not negative
_SIGNS = {"": 1, "+": 1, "(+)": 1, "-": -1, "()": -1, "(-)": -1, "-()": -1}


@dataclass(frozen=True)
class Affix:
    sign: int = 1
    power: int = 0  # of ten: 4 for 万, -2 for %
    unit: str = ""
    is_money: bool = False
    side: Side = ""
    # What would as well fit a label such as "TOP 10", "R2" or "100 m", if anything.
    unsure: Literal["", "currency", "side", "scale", "triangle"] = ""


@lru_cache(maxsize=4096)
def read_affix(before: str, after: str) -> Affix | None:
    """None if these are not the trimmings of a number.

    >>> read_affix("(₦", "m)").power, read_affix("", " Dr.").side, read_affix("Room ", "")
    (6, 'debit', None)
    """
    if "<" in before and ">" not in after:
        return None
    triangle = bool({*before} & {*"△▲"})
    after = _NO_CENTS.sub("", _FOOTNOTE.sub("", after).translate(_DASHES))
    written = re.sub(r"\(([^-+()|]+)\)", r" \1", f"{before.translate(_DASHES)}|{after}")
    sign = _SIGNS.get(re.sub(r"[^-+()]", "", written))
    first, _, last = re.sub(r"[-+()]", " ", written).partition("|")
    if sign is None or re.match(r"-\w", after):
        return None
    for lead in _leading(first):
        for tail in _trailing(last.strip()):
            if affix := _joined(lead, tail):
                unsure = "triangle" if triangle else affix.unsure
                return replace(affix, sign=sign, unsure=unsure)
    return None


def _leading(text: str) -> Iterator[Affix]:
    if text.strip() in _SHARES:
        yield Affix(power=_SHARES[text.strip()])
    for side, rest in _sides(text.strip(), letters=text.endswith(" ")):
        if not rest or codes_of(rest):
            is_code = side.side and not rest and re.fullmatch("[A-Za-z]+", text)  # DB101, CR2041
            yield replace(side, unsure="side") if is_code else _with_unit(side, rest)


def _trailing(text: str) -> Iterator[Affix]:
    for side, rest in _sides(text, letters=True):
        if pattern("numbers.measure").fullmatch(rest):
            yield replace(side, unit=rest)
        for cut in range(len(rest) + 1):
            scale, unit = re.sub(r"\b\.$", "", rest[:cut].lower()), rest[cut:].strip()
            is_money = bool(codes_of(unit)) and not re.fullmatch("[A-Za-z]", unit)
            if scale in _POWERS and (not unit or is_money or _is_measure_after(scale, unit)):
                found = _with_unit(replace(side, power=_POWERS[scale]), unit, is_money)
                yield replace(found, unsure="scale") if rest.lower() in LETTER_SCALES else found


def _is_measure_after(scale: str, unit: str) -> bool:
    return scale in SCALES and bool(pattern("numbers.measure").fullmatch(unit))


def _sides(text: str, letters: bool) -> Iterator[tuple[Affix, str]]:
    """Each way to part the text into a side and the rest."""
    words = re.findall(r"[借贷貸]方?|[^\W\d借贷貸]+\.?", text)
    for word in words[:1] + words[-1:]:
        rest = text.replace(word, "", 1).strip()
        for side in ("debit", "credit"):
            if pattern(f"numbers.{side}").fullmatch(word.rstrip(".")):
                yield Affix(side=side), rest
        if letters and word in _LETTER_SIDES and (word == text or " " in text):
            yield Affix(side=_LETTER_SIDES[word], unsure="side"), rest
    yield Affix(), text


def _with_unit(affix: Affix, unit: str, is_money: bool = True) -> Affix:
    if not unit or not is_money:
        return replace(affix, unit=unit)
    return replace(
        affix, unit=unit, is_money=True, unsure="" if is_unmistakable(unit) else "currency"
    )


def _joined(lead: Affix, tail: Affix) -> Affix | None:
    if (lead.side and tail.side) or (lead.power and tail.power):
        return None
    if lead.unit and tail.unit and not (tail.is_money and _agree(lead.unit, tail.unit)):
        return None
    named = max(tail, lead, key=lambda part: (bool(part.unit), -len(codes_of(part.unit))))
    sure = any(part.is_money and not part.unsure for part in (lead, tail))
    return replace(
        named,
        power=lead.power or tail.power,
        side=lead.side or tail.side,
        unsure="" if sure else lead.unsure or tail.unsure,
    )


def _agree(first: str, second: str) -> bool:
    return "$" in (first, second) or bool(codes_of(first) & codes_of(second))
