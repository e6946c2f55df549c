"""An ID that is on two different records. The lines of one order may share its number."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from core.meaning.hints import says
from core.quality.cells import texts
from core.quality.checks.duplicates import copies
from core.quality.checks.sequences import sequence_hits
from core.quality.hit import Hit
from core.quality.levels import nearest_to
from core.quality.table_data import (
    Mask,
    Positions,
    TableData,
    is_running_number,
    remembered,
    variety,
)
from schemas.message import counted
from schemas.table import Column


def duplicate_keys(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not _is_nearly_unique(data, name):
        return
    later, earlier = repeats(data, name)
    real = np.array([_is_an_id(t or "") for t in texts(data.table, name, later.tolist())], bool)
    for hit in sequence_hits(data, name):  # there the earlier row is the one that is wrong
        real &= ~np.isin(earlier, hit.positions)
    if not any(real):
        return
    later, earlier = later[real], earlier[real]
    lines = _lines_of_one_record(data, name, later, earlier)
    if lines.sum() >= max(2, 0.5 * len(later)):
        later, earlier = later[~lines], earlier[~lines]
    if len(later):
        message = counted(
            "{count} row reuses the “{column}” of a different record.",
            "{count} rows reuse the “{column}” of a different record.",
            len(later),
            column=name,
        )
        evident = says(name, "identifier") or data.size >= 30
        sure = (evident and name == key_column(data)) or _could_not_be_chance(
            data, name, len(later)
        )
        yield Hit("duplicate_key", name, "error" if sure else "note", message, later, twins=earlier)


@remembered
def key_column(data: TableData) -> str | None:
    """The column that names each record. A running number does not: it shifts between versions."""
    names = [name for name in data.columns if not is_running_number(data, name)]
    return next((name for name in names if _is_nearly_unique(data, name)), None)


@remembered
def repeats(data: TableData, name: str) -> tuple[Positions, Positions]:
    """Each row whose value came before, unless the whole row is a copy, and where it first came."""
    groups = data.groups(name)
    shared = np.append(groups.counts > 1, False)[groups.codes]
    shared[copies(data)[0]] = False
    positions = np.flatnonzero(shared)
    _, starts, inverse = np.unique(groups.codes[positions], return_index=True, return_inverse=True)
    first = positions[starts][inverse]
    return positions[first != positions], first[first != positions]


@remembered
def _is_nearly_unique(data: TableData, name: str) -> bool:
    distinct, filled = variety(data, name)
    if filled < 8 or distinct < 0.7 * filled or not _looks_like_an_id(data, name):
        return False
    filled = data.size - data.cells(name).null_count
    return len(repeats(data, name)[0]) <= max(0.05 * filled, min(4, 0.15 * filled))


def _looks_like_an_id(data: TableData, name: str) -> bool:
    kind = data.columns[name].kind
    if kind not in ("id", "text", "integer") or says(name, "contact") or says(name, "free_text"):
        return False
    if kind == "integer":
        return says(name, "identifier") and not says(name, "quantity") and not says(name, "money")
    values = data.cells(name).take(data.sample()[:200]).drop_null().to_pylist()
    if says(name, "identifier"):
        return sum(bool(re.search(r"\d", value)) for value in values) >= 0.7 * len(values)
    shapes = Counter(re.sub(r"[A-Z]+", "A", re.sub(r"\d+", "9", value)) for value in values)
    shape, count = next(iter(shapes.most_common(1)), ("", 0))
    return count >= 0.9 * len(values) and bool(re.fullmatch(r"[A9][A9_/-]*9A?|9", shape))


def _is_an_id(text: str) -> bool:
    """Not "cash" or "0", which stand where a record has none."""
    return bool(re.search(r"\d", text) and text.strip("0"))


def _lines_of_one_record(data: TableData, name: str, later: Positions, earlier: Positions) -> Mask:
    """Rows that follow each other and share more than the ID, such as its date and customer."""
    codes = data.groups(name).codes
    adjacent = codes[later] == codes[later - 1]
    by_chance = np.ones(len(later))
    for other in nearest_to(data, name, [other for other in data.columns if other != name], 30):
        cells = data.cells(other)
        same = pc.equal(cells.take(later), cells.take(earlier)).fill_null(False)
        by_chance[same.to_numpy()] /= max(variety(data, other)[0], 1)
    alike = by_chance < 0.2
    return adjacent & alike if alike.mean() < 0.95 or len(later) < 6 else alike


def _could_not_be_chance(data: TableData, name: str, repeated: int) -> bool:
    """A second ID, such as an invoice number beside the voucher's; not a customer who came back."""
    filled = data.size - data.cells(name).null_count
    return says(name, "identifier") and repeated <= 0.015 * filled
