"""The review of one table: its findings, what was decided about them, and its fixes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import get_args

import numpy as np

from core.quality.decisions import Decisions
from core.quality.describe import describe
from core.quality.fixes import Fixes
from core.quality.hit import Hit
from core.quality.rulebook import Rulebook
from core.quality.sheet import Sheet
from core.quality.survey import survey
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.message import Message, counted
from schemas.quality import Finding, FindingStatus, Kind, Severity


class Review:
    """It sees the fixes that had been made when it was created, and costs little until used."""

    def __init__(
        self, table: Table, others: Sequence[Table], shelf: Shelf, personal_shelf: Shelf
    ) -> None:
        self.original = table
        self.fixes = Fixes(table, others, shelf)
        self._others, self._shelf, self._personal_shelf = others, shelf, personal_shelf

    @property
    def table(self) -> Table:
        """With its fixes applied."""
        return self.fixes.table

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.table) if self.fixes.steps else self._as_read

    @cached_property
    def rules(self) -> Rulebook:
        return Rulebook(self.table, self._personal_shelf)

    @cached_property
    def decisions(self) -> Decisions:
        shelves = self._shelf, self._personal_shelf
        return Decisions(self.sheet, self._as_read, self.fixes.kept, *shelves)

    def as_saved(self) -> "Review":
        """The same review, leaving the fixes out."""
        review = Review(self.original, self._others, self._shelf, self._personal_shelf)
        review.fixes.steps.clear()
        return review

    def findings(self, visible_only: bool = False) -> list[Finding]:
        """Open ones first, and among them the most important."""
        hits = self._hits(self.sheet.columns)
        now, as_read = self.sheet, self._as_read
        if visible_only:
            now, as_read = Sheet(self.table, True), Sheet(self.original, True)
        judged = [(now, hit, status) for hit, status in self.decisions.split(hits)]
        if self.fixes.steps:
            judged += [(as_read, hit, "fixed") for hit in self._mended(hits)]
        found = [
            describe(sheet, part, status)
            for sheet, hit, status in judged
            if (part := _shown_part(hit, sheet))
        ]
        found.sort(key=lambda f: (get_args(FindingStatus).index(f.status), *_importance(f)))
        return [self.decisions.with_remark(finding) for finding in found]

    def open_faults(self, columns: Iterable[str] | None = None) -> list[Hit]:
        """Without the notes, and the most important first."""
        hits = self._hits(self.sheet.columns if columns is None else columns)
        split = self.decisions.split([hit for hit in hits if hit.severity != "note"])
        return sorted((hit for hit, status in split if status == "open"), key=_importance)

    def caveats(self, columns: Iterable[str]) -> list[Message]:
        """What to say under an answer that rests on these columns."""
        faults = self.open_faults([name for name in columns if name in self.sheet.columns])
        unsettled = [hit for hit in faults if hit.affects_answers]
        if not unsettled:
            return []
        return [
            counted(
                "The review has {count} open finding on the data used here: {first}",
                "The review has {count} open findings on the data used here. The first: {first}",
                len(unsettled),
                first=unsettled[0].message,
            )
        ]

    @cached_property
    def _as_read(self) -> Sheet:
        return Sheet(self.original)

    def _survey(self, sheet: Sheet, columns: Iterable[str]) -> list[Hit]:
        """Keys are looked up in the other tables as they now are, with their own fixes."""
        everyone = [self.original, *self._others]
        others = [Sheet(Fixes(table, everyone, self._shelf).table) for table in self._others]
        return survey(sheet, columns, others, self.rules.all())

    def _hits(self, columns: Iterable[str]) -> list[Hit]:
        hits = self._survey(self.sheet, columns)
        if not self.fixes.steps:
            return hits
        # The file's total is for the rows as saved: a fix may mend it, but cannot break it.
        totalled = {hit.column for hit in hits if hit.total_row and hit.column}
        wrong = {(hit.column, hit.total_row) for hit in self._survey(self._as_read, totalled)}
        return [hit for hit in hits if not hit.total_row or (hit.column, hit.total_row) in wrong]

    def _mended(self, current: list[Hit]) -> Iterator[Hit]:
        """The faults of the file as read that the checks no longer find."""
        touched = self.fixes.touched()
        edited = {step.column for step in self.fixes.steps}
        for hit in self._survey(self._as_read, self._as_read.columns):
            alike = [now for now in current if (now.kind, now.column) == (hit.kind, hit.column)]
            if not len(hit.positions):
                cause = hit.total_row or hit.column in edited
                if cause and not any(now.total_row == hit.total_row for now in alike):
                    yield hit
                continue
            gone = np.isin(hit.positions, touched)
            for now in alike:
                gone &= ~np.isin(hit.positions, self.fixes.kept[now.positions])
            if gone.any():
                yield hit.only(gone)


def _shown_part(hit: Hit, sheet: Sheet) -> Hit | None:
    """A value suggested by a formula would give its hidden inputs away."""
    if not sheet.visible_only:
        return hit
    if {hit.column, *hit.related} & {c.name for c in sheet.table.info.columns if c.hidden}:
        return None
    shown = sheet.shown_rows[hit.positions]
    return hit if shown.all() else hit.only(shown) if shown.any() else None


def _importance(fault: Finding | Hit) -> tuple[int, int]:
    return get_args(Severity).index(fault.severity), get_args(Kind).index(fault.kind)
