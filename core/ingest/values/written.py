"""The numbers and dates that were written unlike most of their column, for the review to show."""

import re
from collections import Counter

import numpy as np

from core.ingest.values.arrays import Mask
from core.ingest.values.column import RawColumn, Typed


def written_differently(raw: RawColumn, made: Typed) -> Mask:
    """Among the column's distinct texts: 5% among fractions, 12 KG among kg, 3/5 among 03-05."""
    if not (made.column.is_numeric or any(n.topic == "mixed_date_formats" for n in made.notes)):
        return np.zeros(len(raw.used), bool)
    shapes, which = raw.shapes
    form = _date_form if made.column.is_date else _number_form
    forms = np.array([form(shape or "") for shape in shapes.to_pylist()], object)
    read = np.asarray(made.values.is_valid())
    uses = Counter[str]()
    for name, count in zip(forms, np.bincount(which, raw.counts * read, len(forms)), strict=True):
        uses[name] += int(count)
    usual = max(uses, key=uses.__getitem__, default="")
    return np.asarray((forms != usual)[which] & read)


def _number_form(text: str) -> str:
    """
    >>> [_number_form(text) for text in ("(1,200.50)", "1e-05", "-5%", "12 kg")]
    ['', '', '%', ' kg']
    """
    return re.sub(r"[-+−()]|[.,]?\d(?:[\d.,'’ ]*\d)?(?:e[-+]?\d+)?", "", text)


def _date_form(text: str) -> str:
    """
    >>> [_date_form(text) for text in ("2024-03-05 10:30", "5/3/2024", "5 March 2024")]
    ['00-0-0', '0/0/00', '0 a 00']
    """
    day = re.sub(r"[ t]*\d+:\d\d.*", "", text, flags=re.IGNORECASE)
    return re.sub(
        r"\d{1,2}", "0", re.sub(r"[a-zA-Z]+\.?", "a", re.sub(r"(?<=\d)[a-z]{2}\b", "", day))
    )
