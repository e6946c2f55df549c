"""An answer as it may leave. Every file that is made from an answer is made from this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from core.exports.cited import Cited, cited, hidden_then, same_table
from core.exports.naming import quotes
from core.exports.remainder import (
    chart_of_the_rest,
    described,
    first_cells,
    values_in,
    without_names,
)
from core.exports.screening import Withheld, withheld
from core.exports.source_rows import SourceRows, source_rows
from core.exports.wording import is_of_an_export, left_out, notes_sheet
from core.present.exports import sheet_for_each, table_bytes, workbook_bytes
from core.present.results import whole_result, without_noise
from core.present.translations import translate
from core.store.artifacts import Artifacts
from core.store.table import Table
from schemas.answer import Answer, Download
from schemas.expression import Column
from schemas.message import Message, msg
from schemas.program import Cells
from schemas.trees import parts


@dataclass(frozen=True, eq=False)
class Outgoing:
    original: Answer
    tables: Mapping[str, Table]
    artifacts: Artifacts
    with_hidden: bool = False

    @cached_property
    def has_hidden(self) -> bool:
        """Whether there is anything to opt in to."""
        return any(hidden_then(s, self.original, self.tables) for s in self.original.sources)

    @cached_property
    def cells(self) -> Cells | None:
        """The whole result, less what is withheld."""
        if self._result is None:
            return None
        return without_noise(self._withheld.rest(self._result) if self._withheld else self._result)

    @cached_property
    def notes(self) -> list[Message]:
        """What `cells` lack."""
        gone = self._withheld
        return left_out(int(gone.rows.sum()), len(gone.columns)) if gone else []

    @cached_property
    def more(self) -> list["Outgoing"]:
        """One for each of a job's further tables."""
        alone: dict[str, object] = {"more_tables": [], "chart": None, "notes": []}
        answers = (
            self.original.model_copy(update=alone | {"table": t}) for t in self.original.more_tables
        )
        return [replace(self, original=answer) for answer in answers]

    @property
    def lacks_rows(self) -> bool:
        return bool(self._withheld and self._withheld.rows.any())

    @cached_property
    def answer(self) -> Answer:
        """Its sentence, table, chart, notes and sources give no hidden cell away."""
        answer = self.original.model_copy()
        answer.notes = [note for note in answer.notes if not is_of_an_export(note)]
        if self.with_hidden or not self.has_hidden:
            return answer
        names = {name for source in self.cited for name in source.hidden.columns}
        answer.notes = [note for note in answer.notes if not names & set(values_in(note))]
        answer.notes += self.notes
        answer.sources = [
            source.model_copy(update={"columns": [c for c in source.columns if c not in names]})
            for source in answer.sources
        ]
        answer.program = answer.program and without_names(answer.program, names)
        answer.more_tables = [table for each in self.more if (table := each.answer.table)]
        if any(each._quotes_hidden() for each in (self, *self.more)):
            told = msg("The reply quotes cells that are hidden in Excel, so it is left out.")
            answer.text, answer.claims = translate(told, answer.language), []
        if answer.table and self._withheld and self.cells:
            answer.table = described(self.cells, answer.table)
        if any(each._withheld for each in (self, *self.more)):
            answer.chart = chart_of_the_rest(answer)
        return answer

    def table_file(self, suffix: str) -> bytes:
        table = self.original.table
        assert table
        assert self.cells
        notes = notes_sheet(self.notes, self.original.language)
        program, cells = self.original.program, self.cells
        by = program.sheets_by if program else None
        if suffix.lower() == ".xlsx" and by and by in cells.table.column_names:
            sheets = sheet_for_each(cells, by, self.original.language)
            return workbook_bytes(sheets, table.percents, table.units, notes)
        return table_bytes(cells, suffix, table.percents, table.units, notes)

    def can_give(self, download: Download) -> bool:
        return self._is_as_wanted(download) or self._is_of_the_result(download) or self.with_hidden

    def download_file(self, download: Download) -> bytes:
        """A file that the question asked for. The stored one lacks what is hidden, or may not."""
        if not self._is_as_wanted(download) and self._is_of_the_result(download):
            return self.table_file(PurePath(download.name).suffix)
        assert self.can_give(download)
        return self.artifacts.path(download.file).read_bytes()

    def source_rows(self, limit: int | None = None) -> list[SourceRows]:
        answer = self.original
        if answer.program and answer.program.subject != "data":
            return []  # a profile's rows are its result
        found = []
        for source, marks in zip(answer.sources, self.cited, strict=True):
            extra = hidden_then(source, answer, self.tables).columns if self.with_hidden else []
            today = same_table(source, answer, self.tables)
            found.append(source_rows(source, marks, today, extra, limit))
        return [rows for rows in found if rows]

    def _is_as_wanted(self, download: Download) -> bool:
        return not self.has_hidden or (download.left_out is not None and not self.with_hidden)

    def _is_of_the_result(self, download: Download) -> bool:
        """A model may have written it from an earlier run than the one that is shown."""
        table = self.original.table
        return table is not None and table.total_rows == download.rows + (download.left_out or 0)

    @cached_property
    def _result(self) -> Cells | None:
        table = self.original.table
        return whole_result(table, self.artifacts) if table else None

    @cached_property
    def cited(self) -> list[Cited]:
        answer = self.original
        found = [(cited(s, answer, self.tables, self.artifacts), s) for s in answer.sources]
        return [
            marks.revealed() if self.with_hidden else marks.unasked(answer.question, source.sheet)
            for marks, source in found
        ]

    @cached_property
    def _withheld(self) -> Withheld | None:
        program = self.original.program
        if self.with_hidden or not (self.has_hidden and self._result and program):
            return None
        # A Plan's code also lists the columns that merely come along.
        named = parts(program.checked, Column, across_tables=True)
        code = "\n".join(column.name for column in named) if program.checked else program.code
        return withheld(self._result.table, self.cited, code)

    def _quotes_hidden(self) -> bool:
        answer, gone, result = self.original, self._withheld, self._result
        if gone is None or result is None:
            return False
        cells = first_cells(result, np.flatnonzero(gone.rows))
        cells |= first_cells(Cells(result.table.select(gone.columns)), np.flatnonzero(~gone.rows))
        cells -= first_cells(gone.rest(result), np.arange((~gone.rows).sum()))
        texts = gone.texts | {cell for cell in cells if isinstance(cell, str)}
        claimed = {claim.fact for claim in answer.claims}
        facts = [fact for fact in answer.facts if fact.key in claimed]
        return any(quotes(answer.text, text) for text in texts) or any(
            fact.value in cells or texts & set(fact.labels) for fact in facts
        )
