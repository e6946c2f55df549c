"""A finding's first rows, with enough of their other cells to recognise them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.quality.cells import as_written, row_names, shown
from core.quality.checks.keys import key_column
from core.quality.marks import lasting_columns
from core.quality.table_data import TableData
from core.store.table import Table
from schemas.quality import Finding

MOST_COLUMNS = 6


@dataclass(frozen=True)
class Excerpt:
    rows: list[str]
    twins: list[str]  # the earlier row that each one repeats
    cells: dict[str, list[str]]  # the finding's own column comes last
    suggested: list[str]


def excerpt(data: TableData, finding: Finding, most: int) -> Excerpt:
    positions, own = finding.positions[:most], finding.column
    suggested = [""] * len(positions)
    if own and finding.suggested:
        suggested = [shown(text, data.columns[own]) for text in finding.suggested[:most]]
    names = _telling_columns(data, finding)
    cells = shown_cells(data.table, names, positions)
    if finding.kind in ("near_duplicate", "conflict") and finding.twins:
        cells = _side_by_side(data, finding, most)
    return Excerpt(
        rows=row_names(data.table, positions),
        twins=row_names(data.table, finding.twins[:most]),
        cells=cells,
        suggested=suggested,
    )


def _side_by_side(data: TableData, finding: Finding, most: int) -> dict[str, list[str]]:
    """Where a row differs from its twin, the twin's value comes first: "Leeds | York"."""
    names = [*finding.related, finding.column] if finding.column else list(data.columns)
    ours, theirs = (
        shown_cells(data.table, names, rows[:most]) for rows in (finding.positions, finding.twins)
    )
    return {
        name: [
            b if a == b else f"{a}  |  {b}" for a, b in zip(theirs[name], ours[name], strict=True)
        ]
        for name in names
    }


def shown_cells(
    table: Table, names: Sequence[str], positions: Sequence[int]
) -> dict[str, list[str]]:
    return {
        name: [shown(text, table.info.column(name)) for text in as_written(table, name, positions)]
        for name in names
    }


def _telling_columns(data: TableData, finding: Finding) -> list[str]:
    own = finding.column
    if own is None:
        return list(data.columns)[:MOST_COLUMNS]
    ranked = [key_column(data), *finding.related, *lasting_columns(data)[:3]]
    chosen = [name for name in dict.fromkeys(ranked) if name != own][: MOST_COLUMNS - 2]
    return [*(name for name in data.columns if name in chosen), own]
