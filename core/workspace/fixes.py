"""A file's fixes, carried to a newer copy where they still apply to the same cells."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from uuid import uuid4

import numpy as np

from core.quality.marks import Marks, row_marks
from core.quality.matching import Matching
from core.quality.origins import origin_of
from core.quality.table_data import Mask, TableData
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.message import Message, msg
from schemas.quality import Edit, Remark, Step

LISTED_ROWS = 10


class Move:
    """From a table to its counterpart in the new copy, if it has one."""

    def __init__(self, old: Table, new: Table | None) -> None:
        self.old, self.new = old, new

    def carry(self, step: Step, edit: Edit) -> tuple[Edit | None, list[int]]:
        """The edit on the new table, and the old rows to which it no longer applies."""
        old, new = self.old, self.new
        if new is None or step.column not in (None, *new.arrow.column_names):
            return None, edit.rows
        if step.action == "convert":
            return edit.model_copy(update={"origin": origin_of(new)}), []
        rows = np.array(edit.rows, np.int64)
        at = np.searchsorted(old.row_numbers, rows).clip(max=old.info.rows - 1)
        later = self._matching.later[at]
        same = (old.row_numbers[at] == rows) & (later >= 0) & ~self._changed(step.column)[later]
        if step.action == "remove":  # if the file now lacks a duplicate, its twin must stay
            same &= self._copies[0][at] == self._copies[1][later]
        values = [value for value, kept in zip(edit.values, same, strict=False) if kept]
        moved = Edit(
            origin=origin_of(new), rows=new.row_numbers[later[same]].tolist(), values=values
        )
        return moved if moved.rows else None, rows[~same].tolist()

    @cached_property
    def _matching(self) -> Matching:
        return Matching(TableData(self.old), TableData(self.new or self.old))

    @cached_property
    def _copies(self) -> list[Marks]:
        """For each row of either table, how many rows equal it."""
        found = []
        for data in (TableData(self.old), TableData(self.new or self.old)):
            marks = row_marks(data, self._matching.columns, np.arange(data.size))
            _, inverse, counts = np.unique(marks, return_inverse=True, return_counts=True)
            found.append(counts[inverse].astype(np.uint64))
        return found

    def _changed(self, column: str | None) -> Mask:
        matching = self._matching
        changed = np.full(len(matching.earlier), column not in (None, *matching.columns))
        for name in (name for name in matching.columns if column in (None, name)):
            changed[matching.changed(name)] = True
        return changed


def carry_fixes(shelf: Shelf, moves: Mapping[str, Move]) -> Iterator[Message]:
    """`moves` is keyed by origin. Gives a line for each fix that was not kept in full."""
    drawer = shelf.drawer("fix", Step)
    for step in drawer.all():
        if not any(edit.origin in moves for edit in step.edits):
            continue
        carried = [
            moves[e.origin].carry(step, e) if e.origin in moves else (e, []) for e in step.edits
        ]
        edits = [edit for edit, _ in carried if edit]
        lost = [row for _, rows in carried for row in rows]
        if edits:
            drawer.replace(step.id, *_renewed(step, edits))
        else:
            drawer.remove(step.id)
        if lost:
            rows = ", ".join(map(str, lost[:LISTED_ROWS])) + "…" * (len(lost) > LISTED_ROWS)
            yield msg(
                "{fix}, in row {rows} of the old file: changed or gone in the new one.",
                fix=step.summary,
                rows=rows,
            )
        elif not edits:
            yield msg("{fix}: that column is not in the new file.", fix=step.summary)


def carry_remarks(shelf: Shelf, old: Table, new: Table) -> None:
    ours, theirs = (
        shelf.drawer(f"remark:{table.info.file_digest}:{table.name}", Remark)
        for table in (old, new)
    )
    for finding, remark in ours.items():
        ours.remove(finding)
        theirs.put(finding, remark)


def _renewed(step: Step, edits: list[Edit]) -> tuple[str, Step]:
    """A step never changes, so it takes a new id."""
    values = step.summary.values
    count = {"count": sum(len(edit.rows) for edit in edits)} if "count" in values else {}
    summary = step.summary.model_copy(update={"values": values | count})
    renewed = step.model_copy(update={"id": uuid4().hex, "edits": edits, "summary": summary})
    return renewed.id, renewed
