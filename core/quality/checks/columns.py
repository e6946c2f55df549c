"""What is worth knowing about a column as a whole."""

from collections.abc import Iterator

from core.exports.personal import personal_data_in
from core.quality.hit import Hit
from core.quality.table_data import TableData, variety
from schemas.message import msg
from schemas.quality import Severity
from schemas.table import Column


def constant_columns(data: TableData, column: Column) -> Iterator[Hit]:
    cells = data.cells(column.name)
    if data.size < 10 or cells.null_count or variety(data, column.name)[0] != 1:
        return
    if len(cells.unique()) == 1:
        message = msg("Every row has the same “{column}”.", column=column.name)
        yield Hit("constant_column", column.name, "note", message)


def personal_data(data: TableData, column: Column) -> Iterator[Hit]:
    if what := personal_data_in(data.table, column):
        message = msg("“{column}” seems to hold {what}.", column=column.name, what=what)
        yield Hit("personal_data", column.name, "note", message)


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
