"""The review of one table: its findings, what was decided about them, and its fixes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import get_args

import numpy as np

from core.meaning import infer_meaning
from core.quality.caveats import caveats
from core.quality.decisions import Decisions
from core.quality.describe import describe
from core.quality.effects import effect_of
from core.quality.fixes import Fixes
from core.quality.hit import Hit
from core.quality.own_file.package import MALFORMED, Package
from core.quality.rulebook import Rulebook
from core.quality.survey import INFORMED, survey
from core.quality.table_data import Positions, TableData
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.meaning import Meaning
from schemas.message import Message, SheetproofError
from schemas.quality import Finding, FindingStatus, Kind, Severity


class Review:
    """It sees the fixes that had been made when it was created, and costs little until used."""

    def __init__(
        self,
        table: Table,
        others: Sequence[Table],
        shelf: Shelf,
        personal_shelf: Shelf,
        meaning_of: Callable[[Table], Meaning] = infer_meaning,
        upload_of: Callable[[Table], Path] | None = None,
    ) -> None:
        self._meaning_of, self._upload_of = meaning_of, upload_of
        self.original = table
        self.fixes = Fixes(table, others, shelf)
        self._others, self._shelf, self._personal_shelf = others, shelf, personal_shelf

    @property
    def table(self) -> Table:
        """With its fixes applied."""
        return self.fixes.table

    @cached_property
    def data(self) -> TableData:
        return self._data(self.table) if self.fixes.steps else self._as_read

    @cached_property
    def rules(self) -> Rulebook:
        return Rulebook(self.table, self._personal_shelf)

    @cached_property
    def decisions(self) -> Decisions:
        shelves = self._shelf, self._personal_shelf
        return Decisions(self.data, self._as_read, self.fixes.kept, *shelves)

    def as_saved(self) -> "Review":
        """The same review, leaving the fixes out."""
        review = Review(
            self.original, self._others, self._shelf, self._personal_shelf, self._meaning_of
        )
        review.fixes.steps.clear()
        return review

    def own_file(self) -> Package | None:
        """The upload, if it is one workbook in which every cell of the table can be marked."""
        parts = self.fixes.origins.tables
        if not self._upload_of or len({part.info.file for part in parts}) > 1:
            return None
        with suppress(SheetproofError, *MALFORMED):  # the table can still be copied
            package = Package.open(self._upload_of(parts[0]))
            sheets = package.sheets() if package else {}
            if all(part.info.places and part.info.sheet in sheets for part in parts):
                return package
        return None

    def findings(self, visible_only: bool = False) -> list[Finding]:
        """Open ones first, and among them those that move a total most."""
        hits = self._hits(self.data.columns)
        now, as_read = self.data, self._as_read
        if visible_only:
            now, as_read = self._data(self.table, True), self._data(self.original, True)
        judged = [(now, hit, status) for hit, status in self.decisions.split(hits)]
        if self.fixes.steps:
            judged += [(as_read, hit, "fixed") for hit in self._mended(hits)]
        found = [
            describe(data, part, status)
            for data, hit, status in judged
            if (part := _shown_part(hit, data))
        ]
        found.sort(key=_rank)
        return [self.decisions.with_remark(finding) for finding in found]

    def open_faults(self, columns: Iterable[str] | None = None) -> list[Hit]:
        """Without the notes, and the most important first."""
        hits = self._hits(self.data.columns if columns is None else columns)
        split = self.decisions.split([hit for hit in hits if hit.severity != "note"])
        return sorted((hit for hit, status in split if status == "open"), key=_importance)

    def moving_totals(self) -> list[Finding]:
        """The open faults whose fix would move a total, the largest move first."""
        hits = [hit for hit in self.open_faults() if effect_of(self.data, hit)]
        return sorted((describe(self.data, hit) for hit in hits), key=_rank)

    def caveats(self, columns: Iterable[str], used: Positions | None = None) -> list[Message]:
        """What to say under an answer that rests on these columns, in these rows or in all."""
        names = [name for name in columns if name in self.data.columns]
        return caveats(self.data, self.open_faults(names), names, used)

    @cached_property
    def _as_read(self) -> TableData:
        return self._data(self.original)

    def _data(self, table: Table, visible_only: bool = False) -> TableData:
        return TableData(table, visible_only, self._meaning_of(table))

    def _survey(self, data: TableData, columns: Iterable[str]) -> list[Hit]:
        """Keys are looked up in the other tables as they now are, with their own fixes."""
        everyone = [self.original, *self._others]
        others = [TableData(Fixes(table, everyone, self._shelf).table) for table in self._others]
        return survey(data, columns, others, self.rules.all())

    def _hits(self, columns: Iterable[str]) -> list[Hit]:
        hits = self._survey(self.data, columns)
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


def _shown_part(hit: Hit, data: TableData) -> Hit | None:
    """A value suggested by a formula, or by other rows, would give hidden cells away."""
    if not data.visible_only:
        return hit
    if {hit.column, *hit.related} & {c.name for c in data.table.info.columns if c.hidden}:
        return None
    shown = data.shown_rows[hit.positions]
    if hit.kind in ("conflict", *INFORMED) and not data.shown_rows.all():
        hit = replace(hit, suggested=None)
        shown &= True if hit.twins is None else data.shown_rows[hit.twins]
    return hit if shown.all() else hit.only(shown) if shown.any() else None


def _rank(finding: Finding) -> tuple[float, ...]:
    """A total row that is wrong moves no total of ours, but it is the figure that people read."""
    status, doubtful = get_args(FindingStatus).index(finding.status), finding.severity == "note"
    moves = finding.effect.share if finding.effect else 0
    return status, doubtful, finding.kind != "total_mismatch", -moves, *_importance(finding)


def _importance(fault: Finding | Hit) -> tuple[int, int]:
    return get_args(Severity).index(fault.severity), get_args(Kind).index(fault.kind)
