"""Spoils a sound table with slips of the hand, whether or not anything could reveal them."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

Random = np.random.Generator
Slip = Callable[[str, Random], str]
Faults = dict[tuple[str, int], str]  # by column and Excel's row: the slip's name

PLACEHOLDERS = ["N/A", "-", "?", "unknown", "null", "TBD", "无", "待定", "--"]
UNITS = {" kg": [" KG", "kg", " kilos", " kgs"], " min": [" mins", " minutes", " Min."]}


def swapped(text: str, rng: Random) -> str:
    at = rng.integers(max(len(text) - 1, 1))
    return text[:at] + text[at : at + 2][::-1] + text[at + 2 :]


def dropped(text: str, rng: Random) -> str:
    at = rng.integers(len(text))
    return text[:at] + text[at + 1 :]


def doubled(text: str, rng: Random) -> str:
    at = rng.integers(len(text))
    return text[: at + 1] + text[at:]


def wrong(text: str, rng: Random) -> str:
    at = rng.integers(len(text))
    letters = "abcdefghiklmnoprstuvwy" if text[at].isascii() else "理力司工信原州材份物付术"
    letter = str(rng.choice([*"OlS5", *"8"] if text[at].isdigit() else [*letters]))
    return text[:at] + (letter.upper() if text[at].isupper() else letter) + text[at + 1 :]


def placeholder(text: str, rng: Random) -> str:
    return str(rng.choice(PLACEHOLDERS))


def emptied(text: str, rng: Random) -> str:
    return ""


def restyled(text: str, rng: Random) -> str:
    if day := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", text):
        return day.expand(str(rng.choice([r"\1/\2/\3", r"\1.\2.\3", r"\1年\2月\3日"])))
    for unit, others in UNITS.items():
        if text.endswith(unit):
            return text.removesuffix(unit) + str(rng.choice(others))
    if text.endswith("%"):
        return str(int(text[:-1]) / 100)
    forms = [text.upper(), text.lower(), re.sub(r"[-() /]", "", text), text.replace("-", " ")]
    return str(rng.choice([form for form in forms if form != text] or [f"{text[0]} {text[1:]}"]))


def garbled(text: str, rng: Random) -> str:
    return text.encode().decode("latin-1")


def zeros(text: str, rng: Random) -> str:
    return f"{float(text) * rng.choice([10, 100, 0.1]):.10g}"


def _slips_for(cells: pd.Series) -> list[Slip]:
    if cells.str.fullmatch(r"\d{4}-\d\d-\d\d|\d+(%| kg| min)").all():
        return [restyled, restyled, placeholder, emptied]
    if cells.str.fullmatch(r"[\d.]{1,8}").all() and cells.nunique() < len(cells):
        return [zeros, zeros, placeholder, emptied]
    return [swapped, dropped, doubled, wrong, wrong, placeholder, emptied, restyled, garbled]


def spoil(sound: pd.DataFrame, seed: int, share: float) -> tuple[pd.DataFrame, Faults]:
    """About `share` of the cells. In a column whose values repeat, some take another row's."""
    rng, dirty, faults = np.random.default_rng(seed), sound.copy(), {}
    for name, cells in sound.items():
        slips = _slips_for(cells)
        for row in np.flatnonzero(rng.random(len(sound)) < share).tolist():
            slip = slips[rng.integers(len(slips))]
            new, kind = slip(cells[row], rng), slip.__name__
            if wrong in slips and cells.nunique() < len(cells) / 2 and rng.random() < 0.15:
                new, kind = cells[rng.integers(len(cells))], "another row's"
            if new != cells[row]:
                dirty.loc[row, str(name)], faults[str(name), row + 2] = new, kind
    return dirty, faults
