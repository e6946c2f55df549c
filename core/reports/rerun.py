"""One pinned question on other tables: what stands in its way, or else its new answer."""

from collections.abc import Iterator, Mapping

from core.analyst import Plan, empty_periods
from core.language.periods import PeriodMention, find_periods
from core.reports.moving import Respelled, moved
from core.reports.named_values import match_values, renamed_in_part
from core.reports.pins import Pin
from core.store.source_rows import coverage_notes
from core.store.table import Table
from core.workspace import Workspace
from schemas.answer import Answer
from schemas.message import Message, msg
from schemas.table import TableInfo


class NotComputedError(Exception):
    def __init__(self, reasons: list[Message]) -> None:
        self.reasons = list({str(reason): reason for reason in reasons}.values())


class Rerun:
    """Raises `NotComputedError`. `names` holds the new table's name for each one that moves."""

    def __init__(
        self, workspace: Workspace, tables: Mapping[str, Table], pin: Pin, names: Mapping[str, str]
    ) -> None:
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

    def answer(self) -> Answer:
        """One month's file was chosen on purpose, so the advice to take all months is dropped."""
        carried, target = moved(self.pin, self.names, self.respelled), self.read[0].name
        if periods := self._empty_periods(carried, target):
            raise NotComputedError(
                [msg("This table has nothing for “{period}”.", period=p) for p in periods]
            )
        again, tables = self.workspace.rerun(carried, target), self.tables
        single = [s for s in again.sources if s.table in tables]
        single = [s for s in single if not tables[s.table].info.stacked_from]
        advice = [note for source in single for note in coverage_notes(source, tables)]
        again.notes = [note for note in again.notes if note not in advice]
        return again

    def _now(self, old: TableInfo) -> Table:
        return self.tables[self.names.get(old.name, old.name)]

    def _new_parts(self, old: TableInfo) -> list[Table]:
        parts = self._now(old).info.stacked_from
        return [self.tables[name] for name in parts if name not in old.stacked_from]

    def _column_obstacles(self, old: TableInfo) -> Iterator[Message]:
        if self.names.get(old.name, old.name) not in self.tables:
            yield msg("It needs {table}, which was removed.", table=old.name)
            return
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

    def _empty_periods(self, carried: Answer, target: str) -> list[str]:
        inquiry = self.workspace.inquiry(carried.question)
        if carried.program and carried.program.old_plan:
            plan = Plan.model_validate(carried.program.old_plan | {"table": target})
            return empty_periods(plan, inquiry)
        dated = [
            (self._now(old), column.name)
            for old in self.pin.tables
            for column in self.pin.columns_used(old)
            if column.is_date
        ]
        return [
            period.text
            for period in find_periods(carried.question, inquiry.today)
            if dated and period.side == "in" and not (period.weak or period.relative)
            if not any(_has_days_in(period, *each) for each in dated)
        ]


def _has_days_in(period: PeriodMention, table: Table, column: str) -> bool:
    days = set(table.frame[column].dropna().dt.normalize().drop_duplicates().dt.date)
    years = {year for day in days for year in (day.year, max(1, day.year - 1))}
    spans = {each.dates(year) for each in (period, period.swapped) if each for year in years}
    return any(first and last and first <= day <= last for first, last in spans for day in days)
