"""The rows and columns of a result that would give hidden cells away.

A figure worked out over several rows is the answer itself, and is never changed or held back.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from core.exports.cited import Cited, Mask
from core.exports.hidden_columns import is_row_by_row, shows, worked_out
from core.exports.hidden_rows import hidden_records, holding, lone_texts
from schemas.program import Cells


@dataclass(frozen=True, eq=False)
class Withheld:
    columns: list[str]
    rows: Mask
    texts: set[str]  # that only a hidden row holds

    def __bool__(self) -> bool:
        return bool(self.columns or self.rows.any())

    def rest(self, cells: Cells) -> Cells:
        names = [name for name in cells.table.column_names if name not in self.columns]
        labels = sum(name in names for name in cells.table.column_names[: cells.labels])
        kept = np.flatnonzero(~self.rows)
        mixed = {n: [cells.mixed[n][i] for i in kept] for n in cells.mixed if n in names}
        return Cells(cells.table.take(kept).select(names), labels, mixed)


def withheld(result: pa.Table, sources: Sequence[Cited], code: str) -> Withheld:
    """The first source is the table that was asked about; the others were looked up in."""
    main, *looked_up = sources
    texts = lone_texts(sources)
    columns = texts & set(result.column_names)  # a pivot's headings
    named = set[str]()
    for source in sources:
        hidden = source.hidden.columns
        if source in looked_up and source.hidden.sheet and source.data:
            own = main.data.column_names if main.data else []
            hidden = [name for name in source.data.column_names if name not in own]
        columns |= {n for n in result.column_names if shows(result, n, hidden, source, code)}
        named |= set(hidden)
    if any(name in code for name in named) and is_row_by_row(result, main):
        columns |= worked_out(result, sources)
    named -= _as_visible_cells(named, sources)
    # A row may be about a hidden column: one record stood on end, or a profile.
    rows = holding(result, named) | holding(result, texts) | hidden_records(result, main)
    for source in (source for source in looked_up if not source.hidden.sheet):
        rows |= hidden_records(result, source) if source.data else False
    if _is_one_record(result, main) and (main.hidden.sheet or holding(result, texts).any()):
        rows[:] = True
    used = (main.hidden_rows | main.hidden.sheet)[main.used_positions]
    rows |= len(used) == 1 and used[0]  # the total of one row is that row
    return Withheld([name for name in result.column_names if name in columns], rows, texts)


def _as_visible_cells(texts: set[str], sources: Sequence[Cited]) -> set[str]:
    """Bonus may be a hidden column, and also a kind of payment."""
    tables = [(source.data, ~source.hidden_rows) for source in sources if source.data]
    return {t for t in texts if any(holding(data, {t})[shown].any() for data, shown in tables)}


def _is_one_record(result: pa.Table, source: Cited) -> bool:
    """Its first column lists the table's columns."""
    names = set(source.data.column_names if source.data else [])
    return min(result.shape) > 1 and bool(holding(result.select([0]), names).all())
