"""The list of fixes made to a table: propose one, preview it, apply it, undo it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core.quality.cells import as_text, parse
from core.quality.cleaning import Change, Draft
from core.quality.effects import amounts
from core.quality.origins import Origins, Placed, origin_of
from core.quality.table_data import Positions, TableData, remembered
from core.store.shelf import Drawer, Shelf
from core.store.table import Table
from schemas.message import Message, SheetproofError, counted, msg
from schemas.quality import Step

PREVIEW_ROWS = 200


class UnusableFixError(SheetproofError):
    pass


@dataclass(frozen=True)
class Preview:
    changes: list[Change]  # the first few
    effects: list[Message]  # on the number of rows, and on totals


class Fixes:
    """Positions given to it are in `table`, as a finding's are."""

    def __init__(self, original: Table, others: Sequence[Table], shelf: Shelf) -> None:
        self.original = original
        self.origins = Origins(original, others)
        self._drawer = shelf.drawer("fix", Step)
        stored = (_stored(self._drawer, key) for key in self._drawer.keys())  # noqa: SIM118
        self.steps = [step for step in stored if step and self.origins.concern(step)]

    @cached_property
    def table(self) -> Table:
        """The original with every step applied."""
        if not self.steps:
            return self.original
        named = self.original.info.digest + "".join(step.id for step in self.steps)
        digest = hashlib.sha256(named.encode()).hexdigest()[:32]
        made = _cleaned_tables(TableData(self.original))
        table = made.get(digest)
        if table is None or not table.is_intact():
            table = made[digest] = Draft(self.original, self._placed).save(digest, len(self.steps))
        return table

    @cached_property
    def kept(self) -> Positions:
        """For each row of `table`, its position in the original."""
        kept = np.ones(self.original.info.rows, bool)
        for placed in self._placed:
            kept[placed.positions] &= placed.step.action != "remove"
        return np.flatnonzero(kept)

    def touched(self) -> Positions:
        """The rows of the original that some step changed or removed."""
        return np.concatenate([np.empty(0, np.int64), *(p.positions for p in self._placed)])

    def setting(self, column: str, values: Mapping[int, str | None]) -> Step:
        """Raises if a value does not fit the column. None empties the cell."""
        described = self.table.info.column(column)
        written = [as_text(parse(text, described)) for text in values.values()]
        summary = counted(
            "Change {count} cell in “{column}”",
            "Change {count} cells in “{column}”",
            len(values),
            column=column,
        )
        edits = self.origins.edits(self._as_read(list(values)), written)
        return Step(action="set", column=column, edits=edits, summary=summary)

    def removing(self, positions: Sequence[int]) -> Step:
        summary = counted("Remove {count} row", "Remove {count} rows", len(positions))
        edits = self.origins.edits(self._as_read(positions))
        return Step(action="remove", edits=edits, summary=summary)

    def converting(self, column: str) -> Step:
        """Makes numbers of a text column. Words among them are kept aside, for the review."""
        summary = msg("Turn “{column}” into numbers", column=column)
        edits = self.origins.edits(np.empty(0, np.int64))
        return Step(action="convert", column=column, edits=edits, summary=summary)

    def preview(self, *steps: Step) -> Preview:
        draft, changes = Draft(self.original, self._placed), list[Change]()
        removes = any(step.action == "remove" for step in steps)
        edited = (step.column for step in steps if step.column)
        summed = [*(amounts(TableData(self.table))[:3] if removes else ()), *edited]
        before = {name: draft.total(name) for name in summed}
        for placed in map(self.origins.place, steps):
            changes += draft.changes(placed, max(10, PREVIEW_ROWS // len(steps)))
            draft.apply(placed)
        effects = [
            msg(
                "The total of “{column}” goes from {before} to {after}.",
                column=name,
                before=total,
                after=draft.total(name),
            )
            for name, total in before.items()
            if draft.total(name) != total
        ]
        if removes:
            rows = {"before": self.table.info.rows, "after": int(draft.kept.sum())}
            effects.insert(0, msg("The table goes from {before} rows to {after}.", **rows))
        return Preview(changes, effects)

    def apply(self, *steps: Step) -> None:
        """Like `undo`, it shows in the next Review of the table."""
        for step in steps:
            self._drawer.put(step.id, step)

    def undo(self, *steps: Step) -> None:
        for step in steps:
            self._drawer.remove(step.id)

    def log(self) -> list[Change]:
        draft, changes = Draft(self.original), list[Change]()
        for placed in self._placed:
            changes += draft.changes(placed)
            draft.apply(placed)
        return changes

    @cached_property
    def _placed(self) -> list[Placed]:
        return [self.origins.place(step) for step in self.steps]

    def _as_read(self, positions: Sequence[int]) -> Positions:
        if not positions:
            raise UnusableFixError(
                msg("There is nothing to change yet. Tick a row, or type a value.")
            )
        return self.kept[np.array(positions, np.int64)]


def forget_other_fixes(shelf: Shelf, tables: Sequence[Table]) -> None:
    """Steps quote cells, so they go when their file does."""
    drawer, present = shelf.drawer("fix", Step), {origin_of(table) for table in tables}
    for step in drawer.all():
        if not any(edit.origin in present for edit in step.edits):
            drawer.remove(step.id)


@lru_cache(maxsize=4096)
def _stored(drawer: Drawer[Step], key: str) -> Step | None:
    """A step never changes, and every page and question asks for all of them."""
    return drawer.get(key)


@remembered
def _cleaned_tables(original: TableData) -> dict[str, Table]:
    return {}
