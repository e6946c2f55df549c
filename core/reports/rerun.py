"""One pinned question on other tables: what stands in its way, or else its new answer."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from hashlib import sha256

from core.reports.moving import Respelled, moved
from core.reports.named_values import match_values, renamed_in_part
from core.reports.periods import empty_periods
from core.reports.pins import Pin
from core.store.source_rows import coverage_notes
from core.store.table import Table
from core.workspace import Workspace
from core.workspace.lessons import confirmed_in
from schemas.answer import Answer
from schemas.meaning import Corrections
from schemas.message import Message, msg
from schemas.table import TableInfo


class NotComputedError(Exception):
    def __init__(self, reasons: list[Message]) -> None:
        self.reasons = list({str(reason): reason for reason in reasons}.values())


class Rerun:
    """Raises `NotComputedError`. `names` holds the new table's name for each one that moves."""

    def __init__(
        self,
        workspace: Workspace,
        tables: Mapping[str, Table],
        pin: Pin,
        names: Mapping[str, str],
        is_a_copy: bool = False,
    ) -> None:
        """A corrected copy of a file, unlike next month's, still goes with the other files."""
        self.is_a_copy = is_a_copy
        self.workspace, self.tables, self.pin, self.names = workspace, tables, pin, names
        self.respelled: dict[str, Respelled] = {}
        # Values are looked for only in columns that are there, and still of their kind.
        for check in (self._column_obstacles, self._value_obstacles):
            if obstacles := [each for old in pin.tables for each in check(old)]:
                raise NotComputedError(obstacles)

    @property
    def read(self) -> list[Table]:
        return [self._now(old) for old in self.pin.tables]

    @property
    def warnings(self) -> list[Message]:
        told = [
            msg("This still reads {table}, as it did when it was pinned.", table=old.name)
            for old in self.pin.tables
            if old.name not in self.names
        ]
        return told + [
            msg("“{new}” in “{column}” was taken as “{old}”.", new=new, column=column, old=old)
            for columns in self.respelled.values()
            for column, spellings in columns.items()
            for new, old in spellings.items()
        ]

    @property
    def stamp(self) -> str:
        """All that its answer depends on, but for the day."""
        catalog, chart = self.workspace.catalog(), self.pin.answer.chart
        stamp = [f"{table.name}:{table.info.digest}" for table in self.read]
        stamp += [catalog.meaning(table.name).model_dump_json() for table in self.read]
        stamp += [repr(self._corrections), (chart and chart.edited_title) or ""]
        return sha256(repr([*stamp, *self.warnings]).encode()).hexdigest()

    def answer(self) -> Answer:
        """One month's file was chosen on purpose, so the advice to take all months is dropped."""
        carried, target = moved(self.pin, self.names, self.respelled), self.read[0].name
        if periods := [*empty_periods(self.pin, self.read, date.today())]:
            raise NotComputedError(
                [msg("This table has nothing for “{period}”.", period=p) for p in periods]
            )
        again, tables = self.workspace.rerun(carried, target, self._corrections), self.tables
        single = [s for s in again.sources if s.table in tables]
        single = [s for s in single if not tables[s.table].info.stacked_from]
        advice = [note for source in single for note in coverage_notes(source, tables)]
        again.notes = [note for note in again.notes if note not in advice]
        return again

    @cached_property
    def _corrections(self) -> Corrections:
        """With a column more or less, a file is of another family and has none of its own yet."""
        meanings, carried = self.workspace.meanings, {}
        for old, new in zip(self.pin.tables, self.read, strict=True):
            if old.family != new.info.family:
                kin = Table(new.info.model_copy(update={"family": old.family}), new.folder)
                both = (meanings.of({**self.tables, new.name: t}, new.name) for t in (kin, new))
                carried[new.name] = [item for meaning in both for item in confirmed_in(meaning)]
        return carried

    def _now(self, old: TableInfo) -> Table:
        return self.tables[self.names.get(old.name, old.name)]

    def _new_parts(self, old: TableInfo) -> list[Table]:
        parts = self._now(old).info.stacked_from
        return [self.tables[name] for name in parts if name not in old.stacked_from]

    def _column_obstacles(self, old: TableInfo) -> Iterator[Message]:
        if self.names.get(old.name, old.name) not in self.tables:
            yield msg("It needs {table}, which was removed.", table=old.name)
            return
        main = self.pin.table.name
        has_moved = not self.is_a_copy and self.names.get(main, main) != main
        if has_moved and old.name not in self.names and self.pin.pairs_rows_with(old):
            yield msg("It also needs the new {table}. Add both files together.", table=old.name)
        changes = self.pin.obstacles(old, self._now(old).info)
        # A stack keeps a column that its newest part lacks, and would leave that part out.
        own = old.model_copy(update={"columns": [c for c in old.columns if not c.added]})
        for part in self._new_parts(old):
            changes += self.pin.obstacles(own, part.info)
        yield from (change.message for change in changes)

    def _value_obstacles(self, old: TableInfo) -> Iterator[Message]:
        pin, named = self.pin, self.pin.values_in(old, self.tables)
        match = match_values(self._now(old), pin.columns_used(old), pin.texts, named)
        self.respelled[old.name] = match.respelled
        yield from match.obstacles
        if earlier := [self.tables[name] for name in old.stacked_from if name in self.tables]:
            for part in self._new_parts(old):
                yield from renamed_in_part(part, named, earlier).obstacles
