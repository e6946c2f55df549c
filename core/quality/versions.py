"""Two versions of a file side by side: rows added, removed and changed; findings fixed or new."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.quality.cells import row_names
from core.quality.describe import describe
from core.quality.excerpt import shown_cells
from core.quality.hit import Hit
from core.quality.matching import Matching
from core.quality.review import Review
from core.quality.table_data import Positions
from core.store.table import Table
from schemas.quality import Finding

MOST_CELLS = 1000


@dataclass(frozen=True)
class ChangedCell:
    row: str  # in the new version
    record: str  # its ID, if the table has one
    column: str
    before: str
    after: str


@dataclass(frozen=True)
class Comparison:
    key: str | None  # the column by which rows were recognised
    added: list[int]  # positions in the new table
    removed: list[int]  # positions in the old one
    changed: list[int]  # positions in the new one
    cells: list[ChangedCell]  # the first few
    added_columns: list[str]
    removed_columns: list[str]
    fixed_findings: list[Finding]
    new_findings: list[Finding]


def other_versions(table: Table, tables: Sequence[Table]) -> list[Table]:
    """The tables that have most of this one's columns, the latest upload first."""
    names = set(table.arrow.column_names)
    return [
        other
        for other in reversed(tables)
        if other.name != table.name and not other.info.stacked_from
        if other.name not in table.info.stacked_from
        if len(names & {column.name for column in other.info.columns}) > len(names) / 2
    ]


def compare(old: Review, new: Review) -> Comparison:
    """The files as they were saved, with no fixes. Notes and accepted findings are left out."""
    old, new = old.as_saved(), new.as_saved()
    matching = Matching(old.data, new.data)
    changes = {name: matching.changed(name) for name in matching.columns}
    before, after = old.open_faults(), new.open_faults()
    return Comparison(
        key=matching.key,
        added=np.flatnonzero(matching.earlier < 0).tolist(),
        removed=np.flatnonzero(matching.later < 0).tolist(),
        changed=sorted({position for rows in changes.values() for position in rows.tolist()}),
        cells=_changed_cells(old.table, new.table, matching, changes),
        added_columns=[name for name in new.data.columns if name not in old.data.columns],
        removed_columns=[name for name in old.data.columns if name not in new.data.columns],
        fixed_findings=[describe(old.data, h) for h in _only_in(before, after, matching.later)],
        new_findings=[describe(new.data, h) for h in _only_in(after, before, matching.earlier)],
    )


def _changed_cells(
    old: Table, new: Table, matching: Matching, changes: dict[str, Positions]
) -> list[ChangedCell]:
    found: list[tuple[int, ChangedCell]] = []
    for name, changed in changes.items():
        at, key = changed[:MOST_CELLS].tolist(), matching.key
        before = shown_cells(old, [name], matching.earlier[at].tolist())[name]
        after = shown_cells(new, [name], at)[name]
        records = shown_cells(new, [key], at)[key] if key else [""] * len(at)
        for position, row, record, was, now in zip(
            at, row_names(new, at), records, before, after, strict=True
        ):
            found.append((position, ChangedCell(row, record, name, was, now)))
    return [cell for _, cell in sorted(found, key=lambda pair: pair[0])[:MOST_CELLS]]


def _only_in(ours: list[Hit], theirs: list[Hit], counterparts: Positions) -> Iterator[Hit]:
    for hit in ours:
        alike = [other for other in theirs if (other.kind, other.column) == (hit.kind, hit.column)]
        if not len(hit.positions):
            yield from () if alike else (hit,)
            continue
        alone = np.ones(len(hit.positions), bool)
        for other in alike:
            alone &= ~np.isin(counterparts[hit.positions], other.positions)
        if alone.any():
            yield hit.only(alone)
