"""The changes that fixes make, as lines for a person to read."""

from collections.abc import Sequence

from core.present.translations import translate
from core.quality.cells import row_names, shown
from core.quality.cleaning import Change
from core.store.table import Table
from schemas.message import Language, msg

HEADINGS = [msg("Row"), msg("Column"), msg("Before"), msg("After")]


def change_lines(original: Table, changes: Sequence[Change], language: Language) -> list[list[str]]:
    """Under `HEADINGS`."""
    rows = row_names(original, [change.position for change in changes])
    columns = {column.name: column for column in original.info.columns}
    removed, empty = translate(msg("(row removed)"), language), translate(msg("(empty)"), language)

    def line(row: str, change: Change) -> list[str]:
        if (name := change.step.column) is None:
            return [row, "", change.before or "", removed]
        cells = (shown(text, columns[name]) or empty for text in (change.before, change.after))
        return [row, name, *cells]

    return [line(row, change) for row, change in zip(rows, changes, strict=True)]
