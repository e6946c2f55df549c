"""A finding's first rows, with enough of their other cells to recognise them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.quality.cells import as_written, row_names, shown
from core.quality.checks.keys import key_column
from core.quality.marks import lasting_columns
from core.quality.sheet import Sheet
from core.store.table import Table
from schemas.quality import Finding

MOST_COLUMNS = 6


@dataclass(frozen=True)
class Excerpt:
    rows: list[str]
    twins: list[str]  # the earlier row that each one repeats
    cells: dict[str, list[str]]  # the finding's own column comes last
    suggested: list[str]


def excerpt(sheet: Sheet, finding: Finding, most: int) -> Excerpt:
    positions, own = finding.positions[:most], finding.column
    suggested = [""] * len(positions)
    if own and finding.suggested:
        suggested = [shown(text, sheet.columns[own]) for text in finding.suggested[:most]]
    return Excerpt(
        rows=row_names(sheet.table, positions),
        twins=row_names(sheet.table, finding.twins[:most]),
        cells=shown_cells(sheet.table, _telling_columns(sheet, finding), positions),
        suggested=suggested,
    )


def shown_cells(
    table: Table, names: Sequence[str], positions: Sequence[int]
) -> dict[str, list[str]]:
    return {
        name: [shown(text, table.info.column(name)) for text in as_written(table, name, positions)]
        for name in names
    }


def _telling_columns(sheet: Sheet, finding: Finding) -> list[str]:
    own = finding.column
    if own is None:
        return list(sheet.columns)[:MOST_COLUMNS]
    ranked = [key_column(sheet), *finding.related, *lasting_columns(sheet)[:3]]
    chosen = [name for name in dict.fromkeys(ranked) if name != own][: MOST_COLUMNS - 2]
    return [*(name for name in sheet.columns if name in chosen), own]
