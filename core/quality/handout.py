"""A review as it may be handed on: without the rows and columns that Excel hides."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.exports.cited import hidden_in
from core.exports.wording import left_out
from core.quality.cells import as_written
from core.quality.cleaning import Change
from core.quality.review import Review
from core.quality.summary import verdict
from core.quality.table_data import Positions, TableData
from schemas.message import Message, counted
from schemas.quality import Finding, Step


@dataclass(frozen=True, eq=False)
class Handout:
    review: Review
    with_hidden: bool = False

    @cached_property
    def data(self) -> TableData:
        return TableData(self.review.table, visible_only=not self.with_hidden)

    @cached_property
    def positions(self) -> Positions:
        return np.flatnonzero(self.data.shown_rows)

    @cached_property
    def findings(self) -> list[Finding]:
        return self.review.findings(visible_only=not self.with_hidden)

    @property
    def verdict(self) -> Message:
        """Of the whole table: a fault is no less one for being hidden."""
        return verdict(self.review.table, self._all_findings)

    @property
    def size_notes(self) -> list[Message]:
        info = self.review.table.info
        return left_out(info.rows - len(self.positions), len(info.columns) - len(self.data.columns))

    @cached_property
    def notes(self) -> list[Message]:
        notes = self.size_notes
        if notes and (count := len(self._all_findings) - len(self.findings)):
            unlisted = counted(
                "{count} finding about hidden cells is left out too.",
                "{count} findings about hidden cells are left out too.",
                count,
            )
            notes.append(unlisted)
        return notes

    @cached_property
    def log(self) -> list[Change]:
        original, log = self.review.original, self.review.fixes.log()
        data = TableData(original, visible_only=not self.with_hidden)
        log = [c for c in log if data.shown_rows[c.position] and self._may_name(c.step)]
        if len(data.columns) == len(original.info.columns):
            return log
        removed = [change.position for change in log if change.step.column is None]
        rows = zip(*(as_written(original, name, removed) for name in data.columns), strict=True)
        held = {
            at: " | ".join(cell or "" for cell in row)
            for at, row in zip(removed, rows, strict=False)
        }
        return [c if c.step.column else replace(c, before=held.get(c.position)) for c in log]

    @cached_property
    def steps(self) -> list[Step]:
        return [step for step in self.review.fixes.steps if self._may_name(step)]

    @cached_property
    def _all_findings(self) -> list[Finding]:
        return self.review.findings() if hidden_in(self.review.table) else self.findings

    def _may_name(self, step: Step) -> bool:
        return step.column is None or step.column in self.data.columns
