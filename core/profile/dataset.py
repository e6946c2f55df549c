"""The profile of a whole table."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from core.profile.columns import plain_value, profile_column
from core.store.table import Table, open_table
from schemas.profile import ColumnProfile, Profile
from schemas.settings import MAX_SAMPLE_SIZE
from schemas.table import FileInfo, TableInfo

WORTH_THREADS = 20_000  # rows; with fewer, the threads only wait for each other


def profile_dataset(
    table: Table,
    file: FileInfo,
    sample_size: int = 10,
    sample_offset: int = 0,
    scan_rows: int | None = None,
) -> Profile:
    """With `scan_rows`, the counts cover only that many rows from the top."""
    info = table.info
    scanned = info.rows if scan_rows is None else max(0, min(scan_rows, info.rows))
    details = _details(table.folder, info.model_dump_json(), scanned, 0, len(info.columns))
    start = max(0, min(sample_offset, info.rows))
    sample = table.arrow.slice(start, max(0, min(sample_size, MAX_SAMPLE_SIZE)))
    return Profile(
        path=file.name,
        format=file.format,
        bytes=file.bytes,
        sheets=file.sheets,
        sheet=info.sheet,
        rows=info.rows,
        columns=[column.name for column in info.columns],
        dtypes={column.name: column.kind for column in info.columns},
        null_counts={column.name: column.empty for column in details},
        sample=[
            {column.name: plain_value(row[column.name], column.kind) for column in info.columns}
            for row in sample.to_pylist()
        ],
        scanned_rows=scanned,
        details=details,
    )


def profile_columns(table: Table, start: int, stop: int) -> list[ColumnProfile]:
    """Only those from `start` to `stop`, for a page of a wide table."""
    info = table.info
    stop = min(stop, len(info.columns))
    return _details(table.folder, info.model_dump_json(), info.rows, start, stop)


@lru_cache(maxsize=64)
def _details(
    folder: Path, described: str, scanned: int, start: int, stop: int
) -> list[ColumnProfile]:
    """Cached, since a page asks again on every click."""
    table = open_table(folder, TableInfo.model_validate_json(described))
    columns = table.info.columns[start:stop]
    cells = [table.arrow.column(n).slice(0, scanned) for n in range(start, stop)]
    if scanned < WORTH_THREADS:
        return list(map(profile_column, columns, cells))
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(profile_column, columns, cells))
