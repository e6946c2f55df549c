"""A pinned answer, and what it needs of any table that it is computed on."""

from collections.abc import Mapping
from functools import cached_property

from pydantic import BaseModel

from core.reports.changes import Change, column_changes, table_unit_changes
from core.reports.literals import Literals
from core.reports.named_values import NamedValue, assumed_values, named_values
from core.reports.plan_literals import PlanLiterals
from core.store.table import Table
from core.workspace.plan_names import names_in
from schemas.answer import Answer
from schemas.message import msg
from schemas.plan import Aggregate, Match
from schemas.program import Program
from schemas.table import Column, TableInfo
from schemas.trees import parts


class Pin(BaseModel):
    answer: Answer
    tables: list[TableInfo]  # as they were read then; the one that was asked about comes first
    values: dict[str, list[NamedValue]] = {}  # by table

    @classmethod
    def of(cls, answer: Answer, tables: Mapping[str, Table]) -> "Pin":
        assert answer.program
        named = names_in(answer.program.plan) if answer.program.plan else {}
        names = dict.fromkeys([answer.program.table, *(s.table for s in answer.sources), *named])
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
    def literals(self) -> Literals | PlanLiterals:
        plan = self.program.plan
        return PlanLiterals(plan) if plan else Literals(self.program.code)

    @cached_property
    def texts(self) -> list[str]:
        """All that may stand for a cell's value."""
        if isinstance(code := self.literals, PlanLiterals):
            return code.texts
        columns = {column.name for table in self.tables for column in table.columns}
        tested = {value for name in columns & code.names for value in code.compared_with(name)}
        return [text for text in code.texts if text not in columns or text in tested]

    def columns_used(self, old: TableInfo) -> list[Column]:
        program = self.program
        if program.subject != "data":
            return []
        if isinstance(self.literals, Literals):
            used = {c for s in self.answer.sources if s.table == old.name for c in s.columns}
            used |= self.literals.names
        else:  # the checker may have needed more, such as the column of each row's currency
            plans = filter(None, [program.plan, program.checked])
            used = {name for plan in plans for name in names_in(plan).get(old.name, ())}
        return [c for c in old.columns if c.name in used or self._takes_columns_unnamed]

    def pairs_rows_with(self, old: TableInfo) -> bool:
        """One to one, as two lists of the same month are; a budget or a price list can stay."""
        matches = parts(self.program.plan, Match, across_tables=True)
        sources = [match.source for match in matches if match.source.table == old.name]
        return any(not any(parts(source, Aggregate)) for source in sources)

    def values_in(self, old: TableInfo, tables: Mapping[str, Table]) -> list[NamedValue]:
        if old.name in self.values:
            return self.values[old.name]
        columns, table = self.columns_used(old), tables.get(old.name)
        if table and table.info.digest == old.digest:
            return list(named_values(table, columns, self.texts, self.literals))
        return list(assumed_values(columns, self.literals))

    def obstacles(self, old: TableInfo, new: TableInfo) -> list[Change]:
        """The changes that keep this question from being computed on `new` in place of `old`."""
        used = self.columns_used(old)
        changes = column_changes(old.columns, new.columns) + table_unit_changes(old, new)
        names = {column.name for column in used}
        found = [change for change in changes if change.breaks and change.column in names]
        if (
            self.program.plan is None
        ):  # a Plan is compiled afresh, but code is run as it was written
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
        return isinstance(self.literals, Literals) and self.literals.takes_columns_unnamed

    @property
    def _tests_for_a_day(self) -> bool:
        return any(sign in self.program.code for sign in ("<=", "==", ">", "between", "isin"))
