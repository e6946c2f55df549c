"""Which open doubts about a file's reading would change an answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from string import Formatter

import pyarrow as pa

from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.jobs.answering import prepare
from core.meaning import Catalog
from core.meaning.corrections import with_item
from core.store.table import Table
from schemas.answer import Answer
from schemas.meaning import Corrections
from schemas.message import SheetproofError
from schemas.plan import Plan
from schemas.program import Cells, Program
from schemas.table import Doubt, FileInfo, Replies, TableInfo

Answering = Callable[[Catalog], Answer]
TRIED_BYTES = 2 * 1024**2  # larger files take too long to read again just to compare


@dataclass(frozen=True)
class OpenDoubt:
    """One reply settles it for every table of the same kind, such as twelve months."""

    doubt: Doubt
    tables: list[TableInfo]

    def replied(self, reading: str) -> Replies:
        return {table.name: {self.doubt.key: reading} for table in self.tables}


def open_doubts(name: str, tables: Mapping[str, Table]) -> list[OpenDoubt]:
    infos = [table.info for table in tables.values()]
    parts = [tables[part].info for part in tables[name].info.stacked_from or [name]]
    found: dict[tuple[str, tuple[str, ...]], OpenDoubt] = {}
    for part in parts:
        for doubt in part.open_doubts:
            alike = [
                info
                for info in infos
                if info.family == part.family and doubt.key in (d.key for d in info.open_doubts)
            ]
            found.setdefault((doubt.key, tuple(doubt.columns)), OpenDoubt(doubt, alike))
    return list(found.values())


@dataclass(frozen=True)
class Trial:
    """Reads the files in the other ways, and compares."""

    catalog: Catalog
    runner: Runner
    files: Sequence[FileInfo]
    catalog_if: Callable[[Replies], Catalog]  # as it would be after some replies

    def assuming(self, corrections: Corrections) -> "Trial":
        return replace(
            self,
            catalog=corrected(self.catalog, corrections),
            catalog_if=lambda replies: corrected(self.catalog_if(replies), corrections),
        )

    def after(self, replies: Replies) -> "Trial":
        return replace(
            self,
            catalog=self.catalog_if(replies),
            catalog_if=lambda more: self.catalog_if(merged(replies, more)),
        )

    def changing(
        self, work: Plan | Program, used: Mapping[str, Iterable[str]], question: str
    ) -> list[OpenDoubt]:
        """Those on which its figures depend. `used` has its columns, by table."""
        return self._mattering(used, question, lambda other: not self._agree(work, other), True)

    def hindering(self, question: str, answer_from: Answering) -> list[OpenDoubt]:
        """Those whose other reading would let the question be answered at all."""

        def is_answered(other: Catalog) -> bool:
            return answer_from(other).status == "answered"

        return self._mattering({self.catalog.focus: []}, question, is_answered, False)

    def _mattering(
        self,
        used: Mapping[str, Iterable[str]],
        question: str,
        differs: Callable[[Catalog], bool],
        if_untried: bool,
    ) -> list[OpenDoubt]:
        tables = self.catalog.tables
        found: dict[tuple[str, str], OpenDoubt] = {}
        for name in (name for name in used if name in tables):
            for each in open_doubts(name, tables):
                doubt = each.doubt
                bears = doubt.bears_on({*used[name], *_named_in(question, tables[name])})
                if not doubt.readings and bears:
                    return [each]
                if self._is_quick_to_try(each):
                    replies = (each.replied(r) for r in doubt.readings if r != doubt.taken)
                    others = map(self.catalog_if, replies)
                    matters = any(tables.keys() - o.tables.keys() or differs(o) for o in others)
                else:
                    matters = if_untried and bears
                if matters:
                    found.setdefault((each.tables[0].family, doubt.key), each)
        return list(found.values())

    def _is_quick_to_try(self, each: OpenDoubt) -> bool:
        names = {table.file for table in each.tables}
        return sum(file.bytes for file in self.files if file.name in names) <= TRIED_BYTES

    def _agree(self, work: Plan | Program, other: Catalog) -> bool:
        try:
            ours, _ = self._figures(work, self.catalog)
            theirs, has_no_rows = self._figures(work, other)
        except SheetproofError:
            return False
        if has_no_rows and other.tables[work.table].info.rows < self._rows(work.table):
            return True  # the question is about the very rows that the other reading leaves out
        return all(n in theirs and _holds(theirs[n].table, ours[n].table) for n in ours)

    def _rows(self, table: str) -> int:
        return self.catalog.tables[table].info.rows

    def _figures(self, work: Plan | Program, catalog: Catalog) -> tuple[dict[str, Cells], bool]:
        """All that it gives, and whether that rests on no row."""
        if isinstance(work, Plan):
            plan = prepare(work, catalog, self.runner).plan
            outcome = run_plan(plan, catalog, self.runner).outcome
            asked = {"result", "detail", *(extra.name for extra in plan.extras)}
            parts = {name: part.cells for name, part in outcome.parts.items() if name in asked}
            return parts, not outcome.used_rows
        slots = [name for _, name, _, _ in Formatter().parse(work.answer or "") if name]
        result = self.runner.run(work.code, catalog.tables[work.table], catalog.tables, slots)
        cells = result.slots | {"result": result.cells, "detail": result.shown}
        return cells, result.rows is not None and not len(result.rows)


def merged(first: Replies, second: Replies) -> Replies:
    return {table: first.get(table, {}) | second.get(table, {}) for table in first | second}


def corrected(catalog: Catalog, corrections: Corrections) -> Catalog:
    """As it would be after them. Nothing is stored."""
    return replace(
        catalog,
        meaning=lambda name: reduce(with_item, corrections.get(name, ()), catalog.meaning(name)),
    )


def _named_in(question: str, table: Table) -> list[str]:
    """A column left wholly empty may be asked about, and yet play no part in the answer."""
    empty = (name for name in table.arrow.column_names if name.casefold() in question.casefold())
    return [name for name in empty if table.arrow[name].null_count == table.info.rows]


def _holds(table: pa.Table, wanted: pa.Table) -> bool:
    """Another reading may add a column."""
    names = wanted.column_names
    return {*names} <= {*table.column_names} and bool(table.select(names).equals(wanted))
