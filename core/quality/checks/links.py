"""Values that refer to another table and are not in it: an order from an unknown supplier."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.meaning.hints import says
from core.quality.hit import Hit
from core.quality.table_data import TableData, is_running_number, remembered, variety
from schemas.message import counted
from schemas.quality import Severity


@remembered
def unmatched_keys(data: TableData, name: str, other: TableData) -> list[Hit]:
    ours, theirs = data.table.info, other.table.info
    if ours.family == theirs.family or {*data.columns} == {*other.columns}:
        return []  # another month of the same file is not a list to look things up in
    key = next((key for key in other.columns if _refers_to(data, name, other, key)), None)
    if key is None:
        return []
    cells = _as_text(data.cells(name))
    found = pc.or_(pc.is_in(cells, _as_text(other.cells(key))), pc.is_null(cells))
    positions = np.flatnonzero(~found.to_numpy())
    if not len(positions):
        return []
    message = counted(
        "{count} cell in “{column}” has no match in “{key}” of {table}.",
        "{count} cells in “{column}” have no match in “{key}” of {table}.",
        len(positions),
        column=name,
        key=key,
        table=theirs.name,
    )
    # Two lists of the same things may each have a few that the other lacks.
    distinct, filled = variety(data, name)
    severity: Severity = "warning" if distinct < 0.9 * filled else "note"
    return [Hit("unmatched_key", name, severity, message, positions, topic=theirs.family)]


def _refers_to(data: TableData, name: str, other: TableData, key: str) -> bool:
    """The other column lists each value once, and most of ours are among them."""
    if not (data.is_text(name) and other.is_text(key)):
        kinds = {data.columns[name].kind, other.columns[key].kind}
        same = name.casefold() == key.casefold() and says(name, "identifier")
        if not (same and kinds <= {"integer", "id"}) or is_running_number(data, name):
            return False
    distinct, filled = variety(other, key)
    if filled < 3 or distinct < 0.97 * filled or variety(data, name)[0] < 3:
        return False
    sample = _as_text(data.cells(name).take(data.sample()).drop_null())
    listed = _as_text(other.cells(key))
    shared = listed.filter(pc.is_in(listed, sample.unique())).unique()
    return len(shared) >= 3 and bool(pc.is_in(sample, shared).to_numpy().mean() >= 0.8)


def _as_text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return cells.cast(pa.large_string())
