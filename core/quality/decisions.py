"""What people decided about findings: "this one is fine", a note, an owner."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.quality.checks.keys import key_column
from core.quality.describe import identity
from core.quality.hit import Hit
from core.quality.marks import Marks, cell_marks, lasting_columns, mix, row_marks
from core.quality.table_data import Positions, TableData
from core.store.shelf import Shelf
from schemas.quality import Acceptance, Finding, FindingStatus, Remark

# These are faults of a value, so a value called fine is fine in any row.
BY_VALUE = ("variant_spelling", "unmatched_key", "broken_pattern", "invalid_id", "garbled_text")


class Decisions:
    """Acceptances are kept by the table's family, so they reach the next version of the file."""

    def __init__(
        self,
        data: TableData,
        as_read: TableData,
        kept: Positions,
        shelf: Shelf,
        personal_shelf: Shelf,
    ) -> None:
        self._data, self._as_read, self._kept = data, as_read, kept
        info = as_read.table.info
        self._accepted = personal_shelf.drawer(f"accepted:{info.family}", Acceptance)
        self._remarks = shelf.drawer(f"remark:{info.file_digest}:{info.name}", Remark)

    def accept(self, finding: Finding, positions: Sequence[int] | None = None) -> None:
        """All of the finding, or the cells at some of its positions."""
        known = self._accepted.get(finding.id) or Acceptance()
        chosen = finding.positions if positions is None else positions
        marks = self._marks(finding, np.asarray(chosen, np.int64)).tolist()
        # A column that is often left empty will be so again, in other rows.
        habit = finding.kind == "missing" and finding.severity == "note"
        whole = len(chosen) == len(finding.positions) and (habit or not chosen)
        marks = [] if whole else sorted({*known.marks, *marks})
        remark = self._remarks.get(finding.id) or known.remark
        self._accepted.put(finding.id, Acceptance(marks=marks, whole=whole, remark=remark))

    def reopen(self, finding: Finding) -> None:
        """Cells accepted in other versions of the file stay so."""
        if known := self._accepted.get(finding.id):
            marks = self._marks(finding, np.asarray(finding.positions, np.int64)).tolist()
            left = {"marks": sorted({*known.marks} - {*marks}), "whole": False}
            self._accepted.put(finding.id, known.model_copy(update=left))

    def remark(self, finding: Finding, note: str, owner: str) -> None:
        remark = Remark(note=note.strip(), owner=owner.strip())
        self._remarks.put(finding.id, remark)
        if finding.status == "accepted" and (known := self._accepted.get(finding.id)):
            self._accepted.put(finding.id, known.model_copy(update={"remark": remark}))

    def with_remark(self, finding: Finding) -> Finding:
        remark = self._remarks.get(finding.id)
        if remark is None and finding.status == "accepted":
            remark = (self._accepted.get(finding.id) or Acceptance()).remark
        return finding.model_copy(update=remark.model_dump()) if remark else finding

    def split(self, hits: Sequence[Hit]) -> Iterator[tuple[Hit, FindingStatus]]:
        """Each hit's open cells and its accepted ones, as hits of their own."""
        for hit in hits:
            known = self._accepted.get(identity(hit))
            if known is None or known.whole or not len(hit.positions):
                yield hit, "accepted" if known and known.whole else "open"
                continue
            fine = np.isin(self._marks(hit, hit.positions), np.array(known.marks, np.uint64))
            if not fine.all():
                yield hit.only(~fine), "open"
            if fine.any():
                yield hit.only(fine), "accepted"

    def _marks(self, fault: Finding | Hit, positions: Positions) -> Marks:
        """The record is taken as it was read, so that fixing its other cells reopens nothing."""
        key = key_column(self._as_read)
        alone = key and fault.kind not in ("duplicate_row", "duplicate_key")
        naming = [key] if key and alone else lasting_columns(self._as_read)
        if fault.kind == "conflict":  # this customer may have this city, in whichever row
            naming = list(fault.related)
        records = row_marks(self._as_read, naming, self._kept[positions])
        if fault.column is None:
            return records
        values = cell_marks(self._data, fault.column, positions)
        return values if fault.kind in BY_VALUE else mix(records, values)
