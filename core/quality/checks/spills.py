"""A value that went into the column beside its own: "Bend OR" under City, and no State."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.meaning.hints import says
from core.quality.cells import UnreadableValueError, as_text, parse, texts
from core.quality.hit import Hit
from core.quality.shapes import pattern_of
from core.quality.table_data import Positions, TableData, remembered
from schemas.message import counted
from schemas.table import Column

MOST_EMPTY = 0.4
MOST_ROWS = 20_000
SEPARATORS = " ,;/|，、-"


@dataclass(frozen=True, eq=False)
class Spill:
    rows: Positions
    own: list[str | None]  # what the empty cells should hold
    left_over: list[str | None]  # and their neighbours


def spills(data: TableData, column: Column) -> Iterator[Hit]:
    """Both cells are wrong, so each of the two columns has a hit."""
    names = [name for name, each in data.columns.items() if not each.added]
    at = names.index(column.name) if column.name in names else -2
    for other in names[max(at - 1, 0) : max(at, 0)] + names[at + 1 : at + 2] * (at >= 0):
        for home, host in ((column.name, other), (other, column.name)):
            if not (found := _spill(data, home, host)):
                continue
            about = {"home": home, "host": host}
            emptied = counted(
                "{count} cell in “{home}” is empty, and its value is in “{host}”.",
                "{count} cells in “{home}” are empty, and their values are in “{host}”.",
                len(found.rows),
                **about,
            )
            crowded = counted(
                "{count} cell in “{host}” holds what belongs in “{home}”.",
                "{count} cells in “{host}” hold what belongs in “{home}”.",
                len(found.rows),
                **about,
            )
            message, meant = (emptied, found.own) if host == other else (crowded, found.left_over)
            rows, related = found.rows, (other,)
            yield Hit(
                "spilled_value", column.name, "warning", message, rows, meant, None, related, other
            )


@remembered
def _spill(data: TableData, home: str, host: str) -> Spill | None:
    if not 0 < data.cells(home).null_count <= MOST_EMPTY * data.size or says(host, "free_text"):
        return None
    empty = data.empty(home)
    rows = np.flatnonzero(empty)
    if not data.is_text(host):
        rows = rows[np.isin(rows, data.misfits(host)[0])]
    rows = rows[:MOST_ROWS].tolist()
    if not rows:
        return None
    belongs = _Vocabulary(data, home)
    parted = {
        row: belongs.taken_from(t)
        for row, t in zip(rows, texts(data.table, host, rows), strict=True)
    }
    found = {row: parts for row, parts in parted.items() if parts}
    if not found:
        return None
    # It must not be the neighbour's habit to hold such values, as an address ends in its town.
    others = data.sample()[~empty[data.sample()]][:300].tolist()
    usual = Counter(bool(belongs.taken_from(text)) for text in texts(data.table, host, others))
    if usual[True] > 0.02 * len(others) and data.is_text(host):
        return None
    own, left_over = zip(*found.values(), strict=True)
    return Spill(np.array(list(found)), list(own), list(left_over))


class _Vocabulary:
    """What a column may hold: a value that it has elsewhere, or one in its pattern."""

    def __init__(self, data: TableData, name: str) -> None:
        self._column, self._is_text = data.columns[name], data.is_text(name)
        self._values = set(data.groups(name).values.to_pylist()) if self._is_text else set()
        sample = data.cells(name).take(data.sample()[:200]).drop_null().to_pylist()
        self._pattern = pattern_of(sample) if self._is_text and len(sample) >= 10 else None
        self._range = (min(sample), max(sample)) if self._column.is_numeric and sample else None

    def taken_from(self, text: str | None) -> tuple[str, str] | None:
        """Such a value at either end of the text, and the rest of it."""
        if not text:
            return None
        cuts = [
            m.start() for m in re.finditer(f"[{SEPARATORS}]|(?<=[一-鿿])|(?=[一-鿿])", text[:80])
        ]
        ends = [(text[cut:], text[:cut]) for cut in [0, *cuts]]
        for part, rest in ends + [(text[:cut], text[cut:]) for cut in reversed(cuts)]:
            if (part := part.strip(SEPARATORS)) and (value := self._held(part)):
                return value, rest.strip(SEPARATORS)
        return None

    def _held(self, text: str) -> str | None:
        if self._is_text:
            fits = self._pattern and self._pattern.shape(text) in self._pattern.usual
            return text if len(text) > 1 and (text in self._values or fits) else None
        try:
            value = parse(text, self._column)
        except UnreadableValueError:
            return None
        outside = self._range and not self._range[0] <= value <= self._range[1]
        return None if outside else as_text(value)
