"""The rows that an answer rests on, and what they leave out."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from core.store.artifacts import Artifacts
from core.store.files import read_arrow
from core.store.table import Table, is_readable
from schemas.answer import Source
from schemas.message import Message, msg

ROW_NUMBER = "Excel #"


def source_rows(
    source: Source, tables_folder: Path, artifacts: Artifacts, limit: int | None
) -> pa.Table | None:
    """As they were then, led by Excel's row numbers. None if unknown, or the file was removed."""
    path = tables_folder / f"{source.digest}.arrow"
    if source.used_rows is None or not is_readable(path):
        return None
    rows = numbered(read_arrow(path), read_arrow(path.with_suffix(".rows"))["row"])
    if source.positions_file is None:
        return rows.slice(0, limit) if source.used_rows == source.total_rows else rows.slice(0, 0)
    return rows.take(artifacts.table(source.positions_file)["position"].slice(0, limit))


def numbered(rows: pa.Table, numbers: pa.Array) -> pa.Table:
    heading = ROW_NUMBER
    while heading in rows.column_names:  # the file may itself be an export of source rows
        heading += "#"
    return pa.table([numbers, *rows.columns], [heading, *rows.column_names])


def coverage_notes(source: Source, tables: Mapping[str, Table]) -> list[Message]:
    """One month passed off as the year, or two versions added up, would be a wrong number."""
    if parts := tables[source.table].info.stacked_from:
        return [msg("This takes these tables together: {tables}.", tables=", ".join(parts))]
    return [
        msg(
            "This covers {table} only. Choose {stack} to include the tables like it.",
            table=source.table,
            stack=name,
        )
        for name, table in tables.items()
        if source.table in table.info.stacked_from
    ]
