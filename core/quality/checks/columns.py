"""What is worth knowing about a column as a whole."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from core.quality.hit import Hit
from core.quality.table_data import TableData, variety
from core.quality.words import says
from schemas.message import counted, msg
from schemas.quality import Severity
from schemas.table import Column

PERSONAL = [
    (r"[\w.+-]+@[\w-]+(\.[\w-]+)+", msg("email addresses")),
    (r"[1-9]\d{5}(19|20)\d\d[01]\d[0-3]\d{4}[\dXx]|\d{3}-\d\d-\d{4}", msg("identity numbers")),
    (r"(\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}", msg("phone numbers")),
    (r"(\+\d{1,3}[ -])?(\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}", msg("phone numbers")),
]
MEASURED = r"^\s*-?[\d.,]+\s*(?P<unit>[^\d\s.,:/()+~-]{1,4})\s*$"


def constant_columns(data: TableData, column: Column) -> Iterator[Hit]:
    cells = data.cells(column.name)
    if data.size < 10 or cells.null_count or variety(data, column.name)[0] != 1:
        return
    if len(cells.unique()) == 1:
        message = msg("Every row has the same “{column}”.", column=column.name)
        yield Hit("constant_column", column.name, "note", message)


def personal_data(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if column.kind == "number" or not variety(data, name)[1]:
        return
    values = [str(v) for v in data.cells(name).take(data.sample()[:100]).drop_null().to_pylist()]
    for pattern, what in PERSONAL:
        if sum(bool(re.fullmatch(pattern, value.strip())) for value in values) > len(values) / 2:
            message = msg("“{column}” seems to hold {what}.", column=name, what=what)
            yield Hit("personal_data", name, "note", message)
            return
    if says(name, "private") and not says(name, "quantity"):
        message = msg("“{column}” seems to hold {what}.", column=name, what=msg("personal details"))
        yield Hit("personal_data", name, "note", message)


def mixed_units(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if column.kind != "text" or variety(data, name)[0] < 2:
        return
    if says(name, "currency") and variety(data, name)[0] <= 20 and not column.added:
        message = msg("“{column}” shows that the amounts are in several currencies.", column=name)
        yield Hit("mixed_units", name, "note", message)
        return
    sample = data.cells(name).take(data.sample()).drop_null()
    if pc.match_substring_regex(sample, MEASURED).to_numpy().mean() < 0.9 or says(
        name, "identifier"
    ):
        return
    groups = data.groups(name)
    units = pc.struct_field(pc.extract_regex(groups.values, MEASURED), "unit").to_pylist()
    uses: Counter[str] = Counter()
    for unit, count in zip(units, groups.counts.tolist(), strict=True):
        uses[unit] += count if unit else 0
    usual = uses.most_common(1)[0][0]
    other = np.array([unit not in (usual, None) for unit in units] + [False])[groups.codes]
    if other.any():
        message = counted(
            "{count} cell in “{column}” is in another unit than “{unit}”.",
            "{count} cells in “{column}” are in another unit than “{unit}”.",
            int(other.sum()),
            column=name,
            unit=usual,
        )
        yield Hit("mixed_units", name, "note", message, np.flatnonzero(other))


def reading_notes(data: TableData) -> Iterator[Hit]:
    """Only the reader saw how the cells were written, and what the template expected."""
    for note in data.table.info.notes:
        if note.topic:
            column = note.column if note.column in data.columns else None
            severity: Severity = "warning" if note.topic == "mixed_units" else "note"
            topic = str(note.message)
            yield Hit(
                note.topic, column, severity, note.message, topic=topic, affects_answers=False
            )
