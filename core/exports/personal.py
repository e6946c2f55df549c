"""Columns that hold personal data, which should not leave in a file unasked."""

import re

import numpy as np
import numpy.typing as npt

from core.meaning.hints import says
from core.store.table import Table
from schemas.message import Message, msg
from schemas.table import Column

SAMPLE = 100
PATTERNS = [
    (r"[\w.+-]+@[\w-]+(\.[\w-]+)+", msg("email addresses")),
    (r"[1-9]\d{5}(19|20)\d\d[01]\d[0-3]\d{4}[\dXx]|\d{3}-\d\d-\d{4}", msg("identity numbers")),
    (r"(\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}", msg("phone numbers")),
    (r"(\+\d{1,3}[ -])?(\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}", msg("phone numbers")),
]


def personal_data_in(table: Table, column: Column) -> Message | None:
    """What sort it seems to hold, if any."""
    filled = table.arrow[column.name].take(spread(table.info.rows, 20 * SAMPLE)).drop_null()
    if column.kind == "number" or not len(filled):
        return None
    values = [str(value).strip() for value in filled[:SAMPLE].to_pylist()]
    for pattern, what in PATTERNS:
        if sum(bool(re.fullmatch(pattern, value)) for value in values) > len(values) / 2:
            return what
    private = says(column.name, "private") and not says(column.name, "quantity")
    return msg("personal details") if private else None


def spread(rows: int, most: int) -> npt.NDArray[np.int64]:
    """The same scattered positions every time."""
    return np.random.default_rng(0).choice(rows, min(rows, most), replace=False)
