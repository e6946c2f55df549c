"""The tables, columns and rows that a run rests on, and the caveats that come with them."""

import ast
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pyarrow as pa

from core.evidence.code.flow import Flow
from core.evidence.run import Run
from core.exports.cited import hidden_in
from core.meaning import Catalog
from core.store.artifacts import Artifacts
from core.store.table import Table
from schemas.answer import Source
from schemas.message import Message, counted
from schemas.program import JoinReport, Program


def tables_read(program: Program, focus: Table, catalog: Catalog) -> list[Table]:
    nodes = list(ast.walk(ast.parse(program.code)))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    others = [table for name, table in catalog.tables.items() if name in texts]
    if "tables" not in names:
        return [focus]
    others = others or list(catalog.tables.values())
    return list(dict.fromkeys([focus, *others] if "df" in names else others))


def sources_of(run: Run, catalog: Catalog, artifacts: Artifacts) -> list[Source]:
    flow = run.flow.given(run.flows.get("rows", Flow()))
    named = flow.texts | flow.calls | set(run.shown.columns)
    return [_source(table, named, run, catalog, artifacts) for table in run.lexicon.tables]


def notes_on(run: Run, sources: Sequence[Source]) -> list[Message]:
    pairs = zip(run.lexicon.tables, sources, strict=True)
    notes = [note for table, source in pairs for note in table_notes(table, source.columns)]
    return notes + [note for join in run.result.joins for note in _join_notes(join)]


def _source(
    table: Table, named: Collection[str], run: Run, catalog: Catalog, artifacts: Artifacts
) -> Source:
    """Positions are kept only for a part of the table: all rows need no list."""
    info = table.info
    rows = run.result.rows if run.result.rows_table == table.name else None
    file = None
    if rows is not None and len(rows) != info.rows:
        positions = pa.table({"position": np.asarray(rows, dtype=np.int32)})
        file = artifacts.keep_table(positions)
    return Source(
        table=info.name,
        digest=info.digest,
        file=info.file,
        sheet=info.sheet,
        columns=[column.name for column in info.columns if column.name in named],
        total_rows=info.rows,
        used_rows=None if rows is None else len(rows),
        positions_file=file,
        fixes=info.fixes,
        hidden=hidden_in(catalog.tables.get(table.name) or catalog.tables[run.program.table]),
    )


def table_notes(table: Table, columns: Collection[str]) -> Iterator[Message]:
    for column in table.info.columns:
        if column.misfits and column.name in columns:
            yield counted(
                "{count} cell in “{column}” could not be read and was left out.",
                "{count} cells in “{column}” could not be read and were left out.",
                column.misfits,
                column=column.name,
            )
    for note in table.info.notes:
        if note.affects_answers and (note.column is None or note.column in columns):
            yield note.message
    if table.info.fixes:
        yield counted(
            "This uses {table} with {count} fix applied.",
            "This uses {table} with {count} fixes applied.",
            table.info.fixes,
            table=table.name,
        )


def _join_notes(join: JoinReport) -> Iterator[Message]:
    if join.dropped_rows:
        yield counted(
            "{count} row had no match in the other table and was left out.",
            "{count} rows had no match in the other table and were left out.",
            join.dropped_rows,
        )
    elif join.unmatched_rows:
        yield counted(
            "{count} row had no match in the other table.",
            "{count} rows had no match in the other table.",
            join.unmatched_rows,
        )
    if join.multiplied_rows:
        yield counted(
            "{count} row matched several rows of the other table, so it counts more than once.",
            "{count} rows matched several rows of the other table, so they count more than once.",
            join.multiplied_rows,
        )
