"""Sheets and files with the same columns, as one table with a column that names the source."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from core.ingest.stack_files import save_stack
from core.ingest.summaries import without_summaries
from core.ingest.vocabulary import is_chinese, squeeze
from core.store.table import Table
from schemas.message import msg
from schemas.table import Column, ColumnKind, ReadingNote, TableInfo

WIDER: dict[frozenset[ColumnKind], ColumnKind] = {
    frozenset({"integer", "number"}): "number",
    frozenset({"date", "datetime"}): "datetime",
    frozenset({"id", "text"}): "id",
    frozenset({"id", "integer"}): "id",  # one month's codes may have no leading zero
    frozenset({"id", "integer", "text"}): "id",
}


def stack_alike(tables: Sequence[Table], folder: Path) -> list[TableInfo]:
    """One stack for each family of tables that agree on their columns' types and units."""
    families: dict[str, list[Table]] = {}
    for table in tables:
        if table.info.header_rows and len(table.info.columns) > 1:
            families.setdefault(table.info.family, []).append(table)
    groups = [
        without_summaries(group) for family in families.values() for group in _agreeing(family)
    ]
    stacks: list[TableInfo] = []
    for group in groups:
        if len(group) > 1:
            stacks.append(_stack(group, folder, {stack.name for stack in stacks}))
    return stacks


def _agreeing(family: list[Table]) -> Iterator[list[Table]]:
    while family:
        group: list[Table] = []
        for table in family:
            if _columns([*group, table]) is not None:
                group.append(table)
        yield group
        family = [table for table in family if table not in group]


def _columns(tables: list[Table]) -> list[Column] | None:
    alike: dict[str, list[Column]] = {}
    filled: dict[str, list[Column]] = {}
    for table in tables:
        for column in table.info.columns:
            alike.setdefault(squeeze(column.name), []).append(column)
            if table.arrow[column.name].null_count < table.info.rows:
                filled.setdefault(squeeze(column.name), []).append(column)
    joined = []
    for key, seen in alike.items():
        columns = filled.get(key, seen)  # an empty column has no say in the type
        kinds = frozenset(column.kind for column in columns)
        kind = columns[0].kind if len(kinds) == 1 else WIDER.get(kinds)
        units = {column.unit for column in columns} - {None}
        if kind is None or len(units) > 1:
            return None
        changes = {
            "kind": kind,
            "unit": next(iter(units), None),
            "unit_column": next(filter(None, (column.unit_column for column in columns)), None),
            "percent": any(column.percent for column in columns),
            "hidden": any(column.hidden for column in seen),
            "misfits": sum(column.misfits for column in seen),
        }
        joined.append(columns[0].model_copy(update=changes))
    return joined


def _stack(tables: list[Table], folder: Path, taken: set[str]) -> TableInfo:
    first, columns = tables[0].info, _columns(tables) or []
    chinese = is_chinese("".join(column.name for column in columns))
    source = "来源" if chinese else "Source"
    while squeeze(source) in {squeeze(column.name) for column in columns}:
        source += "表" if chinese else " table"
    labels = _labels(tables)
    parts = [(table.info.digest, label) for table, label in zip(tables, labels, strict=True)]
    info = first.model_copy(
        update={
            "name": _name(tables, chinese, taken),
            "digest": hashlib.sha256(repr(parts).encode()).hexdigest()[:32],
            "sheet": None,
            "rows": sum(table.info.rows for table in tables),
            "columns": [*columns, Column(name=source, kind="text", added=True)],
            "title": first.title if len({table.info.title for table in tables}) == 1 else None,
            "set_aside": [],
            "notes": [*_notes(tables), *_gaps(tables, columns)],
            "doubts": [],  # its parts keep them
            "hidden": all(table.info.hidden for table in tables),
            "stacked_from": [table.name for table in tables],
        }
    )
    if not Table(info, folder).is_intact():
        save_stack(tables, labels, info, folder)
    return info


def _name(tables: list[Table], chinese: bool, taken: set[str]) -> str:
    """It does not change when next month's file joins."""
    first = tables[0].info
    for start in (first.file, first.name):
        name = f"{start} / {'合并' if chinese else 'combined'}"
        if name not in taken and all(name != table.name for table in tables):
            return name
    return f"{name} {len(taken) + 1}"


def _labels(tables: list[Table]) -> list[str]:
    """The shortest of the usual names that tells the tables apart."""
    infos = [table.info for table in tables]
    ways = (
        [PurePath(info.file).stem for info in infos],
        [info.sheet or "" for info in infos],
        [info.title or "" for info in infos],
    )
    distinct = (way for way in ways if all(way) and len(set(way)) == len(way))
    return next(distinct, [info.name for info in infos])


def _notes(tables: list[Table]) -> list[ReadingNote]:
    notes = [note for table in tables for note in table.info.notes if note.affects_answers]
    seen: dict[tuple[int, int], Table] = {}
    for table in tables:
        twin = seen.setdefault((table.info.rows, table.arrow.nbytes), table)
        if twin is not table and twin.arrow.equals(table.arrow):
            message = msg(
                "{first} and {second} hold the same rows, so the combined table has them twice.",
                first=twin.name,
                second=table.name,
            )
            notes.append(ReadingNote(message=message, affects_answers=True))
    return list({(note.message.template, note.column): note for note in notes}.values())


def _gaps(tables: list[Table], columns: list[Column]) -> Iterator[ReadingNote]:
    """Files of one template stack even if a column has come or gone between them."""
    held = {table.name: {squeeze(name) for name in table.arrow.column_names} for table in tables}
    for column in columns:
        if lacking := [name for name, names in held.items() if squeeze(column.name) not in names]:
            message = msg(
                "There is no “{column}” in {tables}, so those rows are empty in it.",
                column=column.name,
                tables=", ".join(lacking),
            )
            yield ReadingNote(message=message, column=column.name, affects_answers=True)
