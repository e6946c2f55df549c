"""One thing described two ways: the same customer, code or postcode with another name or price."""

from collections.abc import Iterator

import numpy as np

from core.quality.blame import backs, blamed_rows, dependencies_of, reverse_of
from core.quality.cells import as_text
from core.quality.dependencies import Dependency
from core.quality.hit import Hit
from core.quality.placeholders import known_codes
from core.quality.table_data import (
    Mask,
    Positions,
    TableData,
    usual_for_their_group,
)
from schemas.message import counted
from schemas.table import Column

MOST_GAPS = 0.3


def conflicts(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not (known := dependencies_of(data, name)):
        return
    against = [blamed_rows(data, name, each) for each in known]
    backing = np.sum([backs(data, name, each) for each in known], axis=0)
    left = np.bincount(np.concatenate(against), minlength=data.size) > backing
    left &= ~usual_for_their_group(data, left, name, least=8)  # it takes two columns to settle it
    for each, rows in zip(known, against, strict=True):
        if len(rows := rows[left[rows]]):
            left[rows] = False
            message = counted(
                "{count} cell in “{column}” disagrees with the other rows of the same “{key}”.",
                "{count} cells in “{column}” disagree with the other rows of the same “{key}”.",
                len(rows),
                column=name,
                key=each.key,
            )
            meant = usual_values(data, name, rows)
            yield Hit(
                "conflict", name, "warning", message, rows, meant, None, (each.key,), each.key
            )
    yield from _gaps(data, name, known[0])
    yield from _undecided(data, name, known[0], backing > 0)


def usual_values(data: TableData, name: str, rows: Positions) -> list[str | None]:
    """What the other rows about the same thing hold, where they agree and it is something else."""
    codes, own = np.full(len(rows), -1), known_codes(data, name)[rows]
    for each in reversed(dependencies_of(data, name)):
        keys = known_codes(data, each.key)[rows]
        clear = ~np.isin(keys, known_codes(data, each.key)[each.unclear]) & ~each.changed[keys]
        clear &= (each.usual[keys] >= 0) & (each.usual[keys] != own)
        codes = np.where(clear, each.usual[keys], codes)
    values = data.groups(name).values
    return [as_text(values[code].as_py()) if code >= 0 else None for code in codes.tolist()]


def _gaps(data: TableData, name: str, each: Dependency) -> Iterator[Hit]:
    keys, empty = known_codes(data, each.key), data.empty(name)
    gaps = np.bincount(keys[empty] % len(each.votes), minlength=len(each.votes))
    rows = np.flatnonzero(empty & (each.votes >= np.maximum(gaps, 1))[keys])
    if len(rows) >= max(1, empty.sum() / 2) and empty.mean() <= MOST_GAPS:
        message = counted(
            "{count} cell in “{column}” is empty, though other rows of the same “{key}” have it.",
            "{count} cells in “{column}” are empty, though other rows of the same “{key}” have it.",
            len(rows),
            column=name,
            key=each.key,
        )
        yield Hit("missing", name, "warning", message, rows, related=(each.key,), topic=each.key)


def _undecided(data: TableData, name: str, each: Dependency, backed: Mask) -> Iterator[Hit]:
    """Each is shown beside a row that it disagrees with."""
    keys, values = known_codes(data, each.key), known_codes(data, name)
    reverse = reverse_of(data, name, each.key)
    if not len(rows := each.unclear[~backed[each.unclear]]) or (
        reverse and np.isin(rows, reverse.odd).all()
    ):
        return
    usual = np.flatnonzero((each.usual[keys] == values) & (values >= 0))[::-1]
    first = np.zeros(len(each.usual), np.int64)
    first[keys[usual]] = usual
    message = counted(
        "In {count} row, the same “{key}” has another “{column}”, and either may be right.",
        "In {count} rows, the same “{key}” has another “{column}”, and either may be right.",
        len(rows),
        column=name,
        key=each.key,
    )
    twins, related = first[keys[rows]], (each.key,)
    yield Hit("conflict", name, "note", message, rows, None, twins, related, each.key)
