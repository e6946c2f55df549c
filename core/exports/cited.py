"""A table that an answer rests on, with what is hidden in it and was not asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from core.exports.naming import asks_for
from core.store.artifacts import Artifacts
from core.store.files import read_arrow
from core.store.table import Table, is_readable
from schemas.answer import Answer, Hidden, Source

Mask = npt.NDArray[np.bool_]
Positions = npt.NDArray[np.int64]

# Tables and answers that were stored with no hidden marks tell of them only in these notes.
SHEET_NOTE, ROWS_NOTE = "This sheet is hidden", "{count} row is hidden"
COLUMN_NOTE = "“{column}” is hidden"


@dataclass(frozen=True, eq=False)
class Cited:
    hidden: Hidden
    data: pa.Table | None  # as it was then; None once its file is removed
    hidden_rows: Mask  # by position in `data`
    numbers: Positions  # Excel's, likewise
    used: Positions | None  # None for all rows

    @property
    def used_positions(self) -> Positions:
        return np.arange(len(self.hidden_rows)) if self.used is None else self.used

    def unasked(self, question: str, sheet: str | None) -> "Cited":
        """Without what the question names."""
        names = self.data.column_names if self.data else []
        columns = [name for name in self.hidden.columns if not asks_for(question, name, names)]
        whole = self.hidden.sheet and not (sheet and asks_for(question, sheet, names))
        hidden = self.hidden.model_copy(update={"columns": columns, "sheet": whole})
        return replace(self, hidden=hidden)

    def revealed(self) -> "Cited":
        return replace(self, hidden=Hidden(), hidden_rows=np.zeros_like(self.hidden_rows))


def hidden_in(table: Table) -> Hidden:
    noted = {n.column for n in table.info.notes if n.message.template.startswith(COLUMN_NOTE)}
    columns = [c.name for c in table.info.columns if c.hidden or c.name in noted]
    return Hidden(columns=columns, rows=bool(table.hidden_rows.any()), sheet=table.info.hidden)


def cited(
    source: Source, answer: Answer, tables: Mapping[str, Table], artifacts: Artifacts
) -> Cited:
    path = _path(source, tables)
    data, rows = (read_arrow(p) for p in (path, path.with_suffix(".rows"))) if path else (None,) * 2
    used = None
    if path and source.positions_file:
        used = artifacts.table(source.positions_file)["position"].to_numpy().astype(np.int64)
    elif source.used_rows == 0:
        used = np.empty(0, np.int64)
    numbers = np.empty(0, np.int64) if rows is None else rows["row"].to_numpy()
    hidden, today = hidden_then(source, answer, tables), same_table(source, answer, tables)
    mask = np.full(len(numbers), hidden.rows)
    if answer.program and answer.program.subject != "data":
        mask = _about_hidden_cells(data, hidden, today)
    elif rows is not None and "hidden" in rows.column_names:
        mask = np.asarray(rows["hidden"])
    elif source.hidden is None and today and today.hidden_rows.any():
        in_step = np.array_equal(numbers, today.row_numbers)
        marked = today.row_numbers[today.hidden_rows]
        mask = today.hidden_rows if in_step else np.isin(numbers, marked)
    return Cited(hidden, data, mask, numbers, used)


def hidden_then(source: Source, answer: Answer, tables: Mapping[str, Table]) -> Hidden:
    """Where that can no longer be told, any column that the code does not name may have been."""
    if answer.program and answer.program.subject == "files":
        return Hidden()
    if source.hidden is not None:
        return source.hidden
    code = answer.program.code if answer.program else ""
    if today := same_table(source, answer, tables):
        hidden = hidden_in(today)
    else:
        hidden = Hidden(columns=[name for name in source.columns if name not in code])
    notes = [note.template for note in answer.notes]
    if len(answer.sources) == 1 or today is None:
        hidden.rows |= any(note.startswith(ROWS_NOTE) for note in notes)
        hidden.sheet |= any(note.startswith(SHEET_NOTE) for note in notes)
    return hidden


def same_table(source: Source, answer: Answer, tables: Mapping[str, Table]) -> Table | None:
    """Today's table from the very file that was asked about, perhaps fixed or read anew."""
    program = answer.program
    name = program.table if program and program.subject != "data" else source.table
    if (table := tables.get(name)) is None or table.info.digest == source.digest:
        return table
    files = {fact.origin.file_digest for fact in answer.facts}
    return table if table.info.file_digest in files else None


def _about_hidden_cells(overview: pa.Table | None, hidden: Hidden, of: Table | None) -> Mask:
    """The lines of a profile or of the findings. A finding quotes its first row, and its inputs."""
    numbers = set(of.row_numbers[of.hidden_rows].tolist()) if of else set()

    def is_hidden(line: dict[str, Any]) -> bool:
        row, message = line.get("first_row"), line.get("message", "")
        in_a_row = row in numbers if numbers else bool(row) and hidden.rows
        return in_a_row or any(n == line.get("column") or n in message for n in hidden.columns)

    return np.array(list(map(is_hidden, overview.to_pylist() if overview else [])), bool)


def _path(source: Source, tables: Mapping[str, Table]) -> Path | None:
    paths = [table.folder / f"{source.digest}.arrow" for table in list(tables.values())[:1]]
    return next(filter(is_readable, paths), None)
