"""Empty cells in a column that is otherwise filled."""

from collections.abc import Iterator

import numpy as np

from core.meaning.hints import says
from core.quality.hit import Hit
from core.quality.placeholders import placeholder_values
from core.quality.table_data import Mask, TableData, remembered, usual_for_their_group
from schemas.message import counted, msg
from schemas.quality import Severity
from schemas.table import Column

RARE, RARE_IN_TEXT = 0.02, 0.05  # more empty cells than this share look like a habit, not a slip


def missing_cells(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not data.cells(name).null_count or column.added:
        return
    empty = data.empty(name)
    if empty.all():
        yield Hit("empty_column", name, "note", msg("“{column}” is empty.", column=name))
        return
    if says(name, "optional") and not says(name, "identifier") and not says(name, "money"):
        return
    if column.is_numeric and _has_an_other_side(data, name, empty):
        return
    expected = usual_for_their_group(data, empty, name) | _label_rows(data)
    positions = np.flatnonzero(empty & ~expected)
    judged = data.size - int((empty & expected).sum())
    if not len(positions) or len(positions) > 0.3 * judged:
        return
    companions = _empty_together(data, name, empty & ~expected)
    if companions > 1:
        return  # another sort of record, to which these columns do not apply
    share = RARE_IN_TEXT if data.is_text(name) and not says(name, "free_text") else RARE
    rare = judged >= 15 and len(positions) <= max(share * judged, min(4, 0.07 * judged))
    slip = rare and not _at_an_end(empty) and not companions
    if not slip and says(name, "free_text"):
        return
    message = counted(
        "{count} cell in “{column}” is empty.",
        "{count} cells in “{column}” are empty.",
        len(positions),
        column=name,
    )
    yield Hit("missing", name, "warning" if slip else "note", message, positions)


def placeholders(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not data.is_text(name) or says(name, "optional") or says(name, "free_text"):
        return
    rows = data.groups(name).rows_with(placeholder_values(data, name))
    rows &= ~usual_for_their_group(data, rows, name)
    message = counted(
        "{count} cell in “{column}” only says that its value is missing.",
        "{count} cells in “{column}” only say that their values are missing.",
        int(rows.sum()),
        column=name,
    )
    often_empty = data.cells(name).null_count + rows.sum() > max(0.12 * data.size, 4)
    severity: Severity = "note" if often_empty or data.size < 15 else "warning"
    yield Hit("missing", name, severity, message, np.flatnonzero(rows), topic="placeholder")


@remembered
def _label_rows(data: TableData) -> Mask:
    """Rows with next to nothing in them are headings or placeholders, not records with gaps."""
    usual = [name for name in data.columns if data.cells(name).null_count < data.size / 2]
    blanks = np.zeros(data.size, np.int32)
    for name in usual:
        if data.cells(name).null_count:
            blanks += data.empty(name)
    bare: Mask = blanks >= max(2, 0.6 * len(usual))
    bare[[0, -1]] |= blanks[[0, -1]] >= 2  # a series' first year, or the year not yet over
    return bare


def _has_an_other_side(data: TableData, name: str, empty: Mask) -> bool:
    """Money in is empty just where money out is filled."""
    filled = data.size - int(empty.sum())
    others = (n for n, c in data.columns.items() if c.is_numeric and n != name)
    return any((data.empty(n) != empty).all() for n in others if data.cells(n).null_count == filled)


def _at_an_end(empty: Mask) -> bool:
    """A series that starts late, or whose latest figures are not in yet."""
    count = int(empty.sum())
    return count > 1 and bool(empty[:count].all() or empty[-count:].all())


def _empty_together(data: TableData, name: str, empty: Mask) -> int:
    """How many other columns lack the same rows, as those of a step that has not happened do."""
    count = int(empty.sum())
    most = max(0.2 * data.size, 1.25 * data.cells(name).null_count)
    gappy = [n for n in data.columns if n != name and 0 < data.cells(n).null_count < most]
    gappy = [n for n in gappy if not data.columns[n].added]
    return sum(int((data.empty(n) & empty).sum()) >= max(2, 0.8 * count) for n in gappy[:40])
