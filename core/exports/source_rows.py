"""The source rows of an export: the columns that were used, and what identifies each row."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from core.exports.cited import Cited
from core.exports.copies import is_text
from core.exports.personal import personal_data_in, spread
from core.exports.wording import left_out
from core.meaning.hints import says
from core.store.source_rows import numbered
from core.store.table import Table
from schemas.answer import Source
from schemas.message import Message

LEADING_COLUMNS = 4  # a name or an id stands near the left; further on are addresses and remarks


@dataclass(frozen=True)
class SourceRows:
    source: Source
    rows: pa.Table  # the first `limit`, led by Excel's row numbers
    count: int  # with no limit
    percents: list[str]
    units: dict[str, str]
    notes: list[Message]


def source_rows(
    source: Source, cited: Cited, today: Table | None, extra: list[str], limit: int | None
) -> SourceRows | None:
    """`today` tells what the columns are. None if the rows are unknown, or the file was removed."""
    if source.used_rows is None or cited.data is None:
        return None
    described = {column.name: column for column in today.info.columns} if today else {}
    wanted = {*source.columns, *extra, *(name for name, c in described.items() if c.added)}
    wanted |= {_identifier(today)} if today else set()
    names = [n for n in cited.data.column_names if n in wanted and n not in cited.hidden.columns]
    used = cited.used_positions
    kept = used[~(cited.hidden_rows | cited.hidden.sheet)[used]]
    first = kept[:limit]
    names = [] if cited.hidden.sheet else names
    return SourceRows(
        source,
        numbered(cited.data.select(names), pa.array(cited.numbers)).take(first),
        len(kept),
        [name for name, column in described.items() if column.percent],
        {name: column.unit for name, column in described.items() if column.unit},
        left_out(len(used) - len(kept), len(set(source.columns) & set(cited.hidden.columns))),
    )


def _identifier(table: Table) -> str:
    """The first column that nearly always differs, unless it is a phone number or the like."""
    for column in [column for column in table.info.columns if not column.hidden][:LEADING_COLUMNS]:
        cells = table.arrow[column.name].take(spread(table.info.rows, 2000))
        telling = is_text(cells) and pc.count_distinct(cells).as_py() > 0.7 * len(cells)
        private = any(says(column.name, topic) for topic in ("contact", "free_text"))
        if telling and not private and not personal_data_in(table, column):
            return column.name
    return ""
