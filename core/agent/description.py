"""A table in words for the model: bounded in size, and within the person's privacy choices."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from core.agent.mentions import LISTED_VALUES
from core.agent.privacy import WITHHELD, Privacy
from core.agent.prompting import clip, fitting, prompt, quoted
from core.meaning.corrections import with_item
from core.meaning.lines import lines_of
from core.store.files import read_arrow
from core.store.table import Table
from schemas.meaning import Meaning, Sign
from schemas.table import Column

CELL_LENGTH = 60
NAME_LENGTH = 200
SMALL_TABLE = 60  # rows; such a sheet is often a form, which cannot be understood from a sample
SAMPLE_ROWS = 3
GLANCE = 5000  # rows


def describe_table(
    table: Table, meaning: Meaning, privacy: Privacy, named: set[str], room: int
) -> list[str]:
    """About `room` characters. The `named` columns are the last to be left out."""
    columns = privacy.columns(table.info)
    lines = fitting(_heading(table, privacy), max(room // 5, 400))
    lines += _column_lines(table, columns, privacy, named, room * 3 // 5)
    lines += meaning_lines(meaning, privacy, room // 6)
    if not privacy.strict:
        left = room - sum(map(len, lines))
        lines += _row_lines(table.path, tuple(column.name for column in columns), left)
    return lines


def meaning_lines(meaning: Meaning, privacy: Privacy, room: int) -> list[str]:
    lines = [
        f"{'Guess' if line.item.basis == 'guessed' else 'Meaning'}: {quoted(clip(str(line), 400))}"
        for line in lines_of(_without_cells(meaning) if privacy.strict else meaning)
        if not privacy.names_hidden(str(line))
    ]
    return fitting(lines, room)


def _without_cells(meaning: Meaning) -> Meaning:
    for measure in (measure for measure in meaning.measures if measure.sign):
        sign = measure.sign and Sign(column=measure.sign.column, negative=(WITHHELD,))
        meaning = with_item(meaning, measure.model_copy(update={"sign": sign}))
    for status in (status for status in meaning.statuses if status.void):
        meaning = with_item(meaning, status.model_copy(update={"void": (WITHHELD,)}))
    return meaning


def rows_holding(table: Table, privacy: Privacy, column: str, value: str) -> list[str]:
    """A value's rows if they are few: a look-up's target, in a table too long to be shown whole."""
    if table.info.rows <= SMALL_TABLE:
        return []
    for cells in (table.arrow[column][:GLANCE], table.arrow[column]):  # most values are common
        positions = pc.indices_nonzero(pc.equal(cells, value))
        if len(positions) > SAMPLE_ROWS:
            return []
    return _cell_lines(
        table.arrow.take(positions).select([c.name for c in privacy.columns(table.info)])
    )


def table_line(table: Table, privacy: Privacy, room: int = 160) -> str:
    names = [column.name for column in privacy.columns(table.info)]
    return f"Table {quoted(table.name)}, {table.info.rows} rows: {clip(quoted(names), room)}"


def column_line(table: Table, column: Column, privacy: Privacy) -> str:
    parts = [f"{_name(column)} {_kind(column)}"]
    if not privacy.strict:
        parts.append(_contents(table.path, column.name, column.kind in ("text", "id")))
    if empty := table.arrow[column.name].null_count:
        parts.append(f"{empty} empty")
    if column.misfits:
        parts.append(f"{column.misfits} of them unreadable")
    if column.misfits and not privacy.strict:
        texts = table.misfits.filter(pc.field("column") == column.name)["text"]
        parts.append(f"such as {quoted([plain_cell(t) for t in pc.unique(texts)[:2].to_pylist()])}")
    return "- " + ", ".join(parts)


def plain_cell(value: object) -> object:
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(f"{value:.12g}")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return clip(value, CELL_LENGTH) if isinstance(value, str) else value


def _name(column: Column) -> str:
    return quoted(clip(column.name, NAME_LENGTH))


def _kind(column: Column) -> str:
    kind = {"id": "text (id)", "duration": "timedelta"}.get(column.kind, column.kind)
    if column.percent:
        return f"{kind} (fraction, shown as %)"
    return f"{kind} in {quoted(clip(column.unit, 20))}" if column.unit else kind


def _heading(table: Table, privacy: Privacy) -> list[str]:
    info = table.info
    lines = [f"Table {quoted(info.name)}, {info.rows} rows"]
    if info.unit:
        lines.append(f"Unit: {quoted(clip(info.unit, 20))}")
    if info.stacked_from:
        lines.append(f"It stacks the tables {clip(quoted(info.stacked_from), 200)}")
    if not privacy.shows_all([info]):
        return lines
    if info.title:
        lines.append(f"Title: {quoted(clip(info.title, 120))}")
    lines += [f"Note: {quoted(clip(str(note.message), 200))}" for note in info.notes[:3]]
    aside = [row for row in info.set_aside if "header" not in row.reason]
    return lines + [
        f"Not in the table ({row.reason} row): {quoted(clip(row.text, 120))}"
        for row in aside[:6]
        if row.text != info.title
    ]


def _column_lines(
    table: Table, columns: list[Column], privacy: Privacy, named: set[str], room: int
) -> list[str]:
    """Every name that fits, then as many columns in full as there is room for."""
    wanted = sorted(columns, key=lambda column: column.name not in named)
    brief = fitting([f"- {_name(column)} {_kind(column)}" for column in wanted], room * 4 // 5)
    lines = {column.name: line for column, line in zip(wanted, brief, strict=False)}
    room -= sum(map(len, brief))
    for column in wanted[: len(brief)]:
        if room < 40:
            break
        full = column_line(table, column, privacy)
        if (longer := len(full) - len(lines[column.name])) <= room:
            lines[column.name], room = full, room - longer
    shown = [lines[column.name] for column in columns if column.name in lines]
    if left_out := len(columns) - len(shown):
        shown.append(prompt("briefing#more_columns", count=left_out))
    return shown


@lru_cache(maxsize=4096)  # a table's file is named for its digest, and never changes
def _contents(path: Path, name: str, is_text: bool) -> str:
    cells = read_arrow(path)[name]
    if cells.null_count == len(cells):
        return "no values"
    if not is_text:
        span = cells.cast("int64") if str(cells.type).startswith("duration") else cells
        ends = [end.cast(cells.type).as_py() for end in pc.min_max(span).values()]
        return " to ".join(str(plain_cell(end)) for end in ends)
    values = pc.unique(cells).drop_null()
    first = [plain_cell(value) for value in values[:LISTED_VALUES].to_pylist()]
    if len(values) <= LISTED_VALUES and len(listed := quoted(first)) <= 600:
        return f"values {listed}"
    return f"{len(values)} different values such as {quoted(first[:3])}"


@lru_cache(maxsize=256)
def _row_lines(path: Path, names: tuple[str, ...], room: int) -> list[str]:
    if not names or len(names) * 3 > room:
        return []
    data = read_arrow(path).select(names)
    if data.num_rows <= SMALL_TABLE:
        lines = fitting(_cell_lines(data), room)
        return ["All rows:" if len(lines) == data.num_rows else "First rows:", *lines]
    first, last = data.slice(0, SAMPLE_ROWS), data.slice(data.num_rows - 1)
    return fitting(["First rows, then the last:", *_cell_lines(first), *_cell_lines(last)], room)


def _cell_lines(rows: pa.Table) -> list[str]:
    return [quoted([plain_cell(cell) for cell in row.values()]) for row in rows.to_pylist()]
