"""The pattern that a column of codes follows: INV-9999, or AA9 9AA."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

Letters = Literal["as written", "by case", "like digits"]

USUAL_SHARE = 0.05
LEAST_COVER = 0.85
_NINES = str.maketrans("012345678", "9" * 9)
_ANY_NUMBER = r"\d+(?:[.,]\d+)*"


@dataclass(frozen=True)
class Pattern:
    letters: Letters
    fixed_length: bool
    usual: tuple[str, ...] = ()  # shapes, the commonest first

    def shape(self, text: str) -> str:
        """
        >>> Pattern("by case", True).shape("Ab-120"), Pattern("as written", False).shape("Ab-120")
        ('Aa-999', 'Ab-9')
        """
        if self.letters == "like digits":
            return re.sub(r"[0-9A-Za-z]", "9", text)
        if self.letters == "by case":
            text = re.sub("[一-鿿]", "字", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", text)))
        return re.sub("[0-9]" if self.fixed_length else _ANY_NUMBER, "9", text)

    @property
    def expression(self) -> str:
        signs = {"9": "[0-9]" if self.fixed_length else _ANY_NUMBER}
        if self.letters == "like digits":
            signs = {"9": "[0-9A-Za-z]"}
        if self.letters == "by case":
            signs |= {"A": "[A-Z]", "a": "[a-z]", "字": "[一-鿿]"}
        each = ("".join(signs.get(s, rf"\x{{{ord(s):x}}}") for s in shape) for shape in self.usual)
        return f"^(?:{'|'.join(each)})$"

    def restyled(self, text: str) -> str | None:
        """The text in the column's own style, if only its punctuation or its capitals differ.

        >>> Pattern("as written", True, ("INV-999",)).restyled("inv 120")
        'INV-120'
        """
        signs = re.findall(r"[^\W_]" if self.fixed_length else rf"{_ANY_NUMBER}|[^\W_]", text)
        for usual in self.usual:
            if len(signs) == sum(map(str.isalnum, usual)):
                rest = iter(signs)
                poured = "".join(next(rest) if sign.isalnum() else sign for sign in usual)
                for form in (poured, poured.upper(), poured.lower(), poured.title()):
                    if self.shape(form) == usual:
                        return form
        return None


def pattern_of(sample: list[str]) -> Pattern | None:
    """The strictest that nearly all of the sample follows."""
    wordy = sum(bool(re.search("[a-z]{4}|[一-鿿]{3}", text)) for text in sample) > len(sample) / 2
    numbered = sum(bool(re.search(r"\d", text)) for text in sample) >= 0.8 * len(sample)
    tries = [Pattern("as written", True), Pattern("as written", False)] if numbered else []
    if numbered and not wordy:
        tries += [Pattern("by case", True), Pattern("by case", False), Pattern("like digits", True)]
    elif sum(text.isascii() and text.isupper() for text in sample) >= LEAST_COVER * len(sample):
        tries += [Pattern("by case", True)] * (len(set(sample)) >= 12)  # states, currencies
    alike = Counter(text.translate(_NINES) for text in sample)  # far fewer, and the same shapes
    for tried in tries:
        shapes = Counter[str]()
        for text, count in alike.items():
            shapes[tried.shape(text)] += count
        usual = [shape for shape, n in shapes.most_common() if n >= USUAL_SHARE * len(sample) + 1]
        if sum(shapes[shape] for shape in usual) < LEAST_COVER * len(sample):
            continue
        if len(usual) > 1 and (not numbered or tried.letters == "like digits"):
            continue
        if len(usual) > 2 and tried.letters == "by case" and not tried.fixed_length:
            return None  # other people's references, each in its own style
        if not (tried.fixed_length and numbered and _lengths_vary(tried, usual, shapes, sample)):
            return Pattern(tried.letters, tried.fixed_length, tuple(usual))
    return None


def _lengths_vary(
    pattern: Pattern, usual: list[str], shapes: Counter[str], sample: list[str]
) -> bool:
    """Its numbers are counts or sizes, or run on from 998 and 999 to 1000."""
    loose = {re.sub("9+", "9", shape) for shape in usual}
    if len(loose) < len(usual) or not any("999" in shape for shape in usual):
        return pattern.letters != "like digits"
    if not any(shape not in usual and re.sub("9+", "9", shape) in loose for shape in shapes):
        return False
    inside, outside = [], []
    for text in set(sample):
        shape, number = pattern.shape(text), re.search(r"(\d{1,18})\D*$", text)
        if number and shape in usual:
            inside.append(number[1])
        elif number and re.sub("9+", "9", shape) in loose:
            outside.append(number[1])
    if not inside or any(number.startswith("0") for number in inside):
        return False
    known, others = np.array(inside, float), np.array(outside, float)
    low, high = known.min(), known.max()
    reach = 8 * np.diff(np.unique(known)).mean() if high > low else 1
    others = others[[len(number) != len(inside[0]) for number in outside]]
    beside = ((others < low) & (others > low - reach)) | ((others > high) & (others < high + reach))
    return bool(beside.any() and len(inside[0]) < 8)
