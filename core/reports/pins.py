"""A pinned answer, and what it needs of any table that it is computed on."""

from collections.abc import Mapping
from functools import cached_property

from pydantic import BaseModel

from core.analyst import Plan
from core.analyst.plan import Bound, Filter
from core.reports.changes import Change, column_changes, table_unit_changes
from core.reports.literals import Literals
from core.reports.named_values import NamedValue, assumed_values, named_values
from core.store.table import Table
from schemas.answer import Answer
from schemas.message import msg
from schemas.program import Program
from schemas.table import Column, TableInfo


class Pin(BaseModel):
    answer: Answer
    tables: list[TableInfo]  # as they were read then; the one that was asked about comes first
    values: dict[str, list[NamedValue]] = {}  # by table

    @classmethod
    def of(cls, answer: Answer, tables: Mapping[str, Table]) -> "Pin":
        assert answer.program
        names = dict.fromkeys([answer.program.table, *(s.table for s in answer.sources)])
        pin = cls(answer=answer, tables=[tables[name].info for name in names if name in tables])
        pin.values = {old.name: pin.values_in(old, tables) for old in pin.tables}
        return pin

    @property
    def table(self) -> TableInfo:
        return self.tables[0]

    @property
    def program(self) -> Program:
        assert self.answer.program
        return self.answer.program

    @cached_property
    def plan(self) -> Plan | None:
        return Plan.model_validate(self.program.old_plan) if self.program.old_plan else None

    @cached_property
    def code(self) -> Literals:
        return Literals(self.program.code)

    @cached_property
    def texts(self) -> list[str]:
        """All that may stand for a cell's value."""
        if self.plan is None:
            columns = {column.name for table in self.tables for column in table.columns}
            tested = {
                v for name in columns & self.code.names for v in self.code.compared_with(name)
            }
            return [text for text in self.code.texts if text not in columns or text in tested]
        tests: list[Filter | Bound] = [*self.plan.parts(Filter), *self.plan.parts(Bound)]
        values = [value for each in tests if each.test == "is" for value in each.values]
        return [value for value in values if isinstance(value, str)]

    def columns_used(self, old: TableInfo) -> list[Column]:
        if self.program.subject != "data":
            return []
        used = {c for s in self.answer.sources if s.table == old.name for c in s.columns}
        used |= self.code.names if self.plan is None else set()
        return [c for c in old.columns if c.name in used or self._takes_columns_unnamed]

    def values_in(self, old: TableInfo, tables: Mapping[str, Table]) -> list[NamedValue]:
        if old.name in self.values:
            return self.values[old.name]
        columns, table = self.columns_used(old), tables.get(old.name)
        if table and table.info.digest == old.digest:
            return list(named_values(table, columns, self.texts, self.code))
        return list(assumed_values(columns, self.code))

    def obstacles(self, old: TableInfo, new: TableInfo) -> list[Change]:
        """The changes that keep this question from being computed on `new` in place of `old`."""
        used = self.columns_used(old)
        changes = column_changes(old.columns, new.columns) + table_unit_changes(old, new)
        names = {column.name for column in used}
        found = [change for change in changes if change.breaks and change.column in names]
        if self.plan is None:  # a Plan is compiled afresh, but code is run as it was written
            timed = {column.name for column in new.columns if column.kind == "datetime"}
            found += [
                Change(c.name, msg("The column “{name}” now holds times of day too.", name=c.name))
                for c in used
                if c.kind == "date" and c.name in timed and self._tests_for_a_day
            ]
        is_reordered = [c.name for c in old.columns] != [c.name for c in new.columns]
        if not found and used and is_reordered and self._takes_columns_unnamed:
            told = msg("Its code takes columns by their place or kind, and the columns changed.")
            found.append(Change("", told))
        return found

    @property
    def _takes_columns_unnamed(self) -> bool:
        return self.plan is None and self.code.takes_columns_unnamed

    @property
    def _tests_for_a_day(self) -> bool:
        return any(sign in self.program.code for sign in ("<=", "==", ">", "between", "isin"))
