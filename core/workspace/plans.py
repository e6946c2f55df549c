"""Running a Plan on a workspace's tables, and tracing one of its figures back to their rows."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from threading import Event

import pyarrow as pa

from core.evidence.plan_run import rows_behind
from core.evidence.runner import Runner
from core.jobs.answering import answer_any
from core.jobs.registry import read_call
from core.meaning import Catalog
from core.plan.words import restate
from core.present.translations import translate
from core.store.files import read_arrow
from core.store.source_rows import numbered
from core.store.table import Table, is_readable, open_table
from core.workspace import overviews
from core.workspace.chat import WorkspaceChat
from core.workspace.overview_answers import answer_overview
from schemas.answer import Answer, Place, Source
from schemas.kinds import Subject
from schemas.message import Language, SheetproofError, msg
from schemas.plan import Plan

ROWS_ARE_GONE = msg(
    "The file has been removed or read differently since this answer. "
    "Ask again to see the rows of a figure."
)


class WorkspacePlans(WorkspaceChat):
    def runner(self, cancel: Event | None = None) -> Runner:
        return Runner(
            self.id, self._installation.executor, self.artifacts, cancel=cancel or Event()
        )

    def answer_for(
        self, plan: Plan, catalog: Catalog, runner: Runner, language: Language
    ) -> Answer:
        """It joins no chat. Its restatement stands as the question."""
        if plan.subject != "data":
            overview = self.overview(plan.subject, plan.table, language)
            answer = answer_overview(plan, overview, catalog, runner, language)
        else:
            answer = answer_any(plan, catalog, runner, language)
        if not answer.understood_as:
            with suppress(SheetproofError):  # it names what the table does not have
                job = plan.job and translate(read_call(plan.job)[0].title, language)
                answer.understood_as = job or restate(plan, catalog, language)
        answer.question = answer.understood_as
        return answer

    def overview(self, subject: Subject, name: str, language: Language) -> Table:
        self._info(name)
        table = self.tables()[name]
        if subject == "files":
            return overviews.files_overview(self.files(), table)
        if subject == "profile":
            return overviews.profile_overview(table, self._file_of(table), language)
        return overviews.findings_overview(self.review(name), language)

    def catalog_then(self, answer: Answer, focus: str) -> Catalog:
        """With the answer's tables as they were. Raises `SheetproofError` once they are gone."""
        now = self.tables()
        then = {source.table: _as_it_was(source, now) for source in answer.sources}
        return replace(self.meanings.catalog(now, focus), tables=now | then)

    def rows_behind(self, answer: Answer, place: Place) -> dict[str, pa.Table]:
        """By table, the rows of one figure as they were then, led by Excel's row numbers."""
        checked = answer.program and answer.program.checked
        if not checked:
            raise SheetproofError(msg("This figure cannot be traced to rows of its own."))
        catalog = self.catalog_then(answer, checked.table)
        runner = replace(self.runner(), today=answer.asked_at.astimezone().date())
        found = rows_behind(checked, place, catalog, runner)
        tables = catalog.tables
        return {
            name: numbered(tables[name].arrow.take(rows), pa.array(tables[name].row_numbers[rows]))
            for name, rows in found.items()
            if len(rows) or name == checked.table
        }


def _as_it_was(source: Source, now: Mapping[str, Table]) -> Table:
    """Its cells are kept while an answer rests on them. Today's table describes its columns."""
    table = now.get(source.table)
    if table and table.info.digest == source.digest:
        return table
    if not (table and is_readable(path := table.path.with_stem(source.digest or "erased"))):
        raise SheetproofError(ROWS_ARE_GONE)
    types, columns = {field.name: field.type for field in read_arrow(path).schema}, []
    for column in (column for column in table.info.columns if column.name in types):
        if types[column.name] == table.arrow[column.name].type:
            columns.append(column)
        elif column.is_numeric and types[column.name] in (pa.int64(), pa.float64()):
            columns.append(column.model_copy(update={"kind": "number"}))
    if not {column.name for column in columns}.issuperset(source.columns):
        raise SheetproofError(ROWS_ARE_GONE)
    then = {"digest": source.digest, "rows": source.total_rows, "columns": columns}
    return open_table(table.folder, table.info.model_copy(update=then))
