"""Writes the rows of several tables as one."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.ingest.vocabulary import squeeze
from core.store.table import MISFITS, Table, save_table
from schemas.table import ColumnKind, TableInfo


def save_stack(tables: list[Table], labels: list[str], info: TableInfo, folder: Path) -> None:
    names = {squeeze(column.name): column.name for column in info.columns}
    kinds = {column.name: column.kind for column in info.columns}
    pieces, misfits, untrimmed, start = [], [], [], 0
    for table, label in zip(tables, labels, strict=True):
        own = {name: names[squeeze(name)] for name in table.arrow.column_names}
        cells = {
            name: _widened(values, kinds[name])
            for name, values in zip(own.values(), table.arrow.columns, strict=True)
        }
        cells[info.columns[-1].name] = pa.repeat(
            pa.scalar(label, pa.large_string()), table.info.rows
        )
        pieces.append(pa.table(cells))
        misfits.append(_moved(table.misfits, start, own))
        untrimmed.append(_moved(table.untrimmed, start, own))
        start += table.info.rows
    data = pa.concat_tables(pieces, promote_options="permissive").select(list(names.values()))
    rows = np.concatenate([table.row_numbers for table in tables])
    # Beside visible sheets, the rows of a hidden one are hidden rows.
    hidden = np.concatenate([t.hidden_rows | (t.info.hidden and not info.hidden) for t in tables])
    originals = pa.concat_tables(misfits), pa.concat_tables(untrimmed)
    save_table(folder, info, data, rows, *originals, hidden)


def _widened(values: pa.ChunkedArray, kind: ColumnKind) -> pa.ChunkedArray:
    if kind in ("id", "text"):
        return values.cast(pa.large_string())
    empty = values.null_count == len(values) and pa.types.is_large_string(values.type)
    return pa.nulls(len(values)) if empty else values


def _moved(originals: pa.Table, start: int, names: dict[str, str]) -> pa.Table:
    renamed = pa.array(names.values()).take(pc.index_in(originals["column"], pa.array(names)))
    positions = pc.add(originals["position"], start)
    return pa.table([positions, renamed, originals["text"]], schema=MISFITS)
