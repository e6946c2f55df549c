"""The commands that work on one file: profile, convert and check."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pandas as pd

from core.meaning.lines import lines_of
from core.present.columns import with_unit
from core.present.exports import table_bytes
from core.present.sheets import Book
from core.quality.report import write_report
from core.store.files import writing
from core.store.table import Table
from core.workspace import Workspace
from core.workspace.service import Service
from schemas.message import SheetproofError, counted, msg
from schemas.settings import Settings
from schemas.table import FileInfo, TableInfo


def print_profile(file: Path, sheet: str | None, as_json: bool) -> None:
    with _opened(file, sheet) as (workspace, table):
        profile, meaning = workspace.profile(table.name), workspace.meaning(table.name)
    _warn_of_doubts(table)
    if as_json:
        fields = profile.model_dump(mode="json", by_alias=True) | {"path": str(file)}
        fields["meaning"] = meaning.model_dump(mode="json")
        print(json.dumps(fields, ensure_ascii=False))
        return
    print(f"{table.name}: {table.rows:,} rows, {len(table.columns):,} columns")
    shown = {"name", "kind", "empty", "distinct", "least", "most"}
    details = pd.DataFrame([c.model_dump(include=shown) for c in profile.details], dtype=object)
    with pd.option_context("display.unicode.east_asian_width", True):
        print(details.fillna("").to_string(index=False))
    for note in table.notes:
        print(note.message)
    for line in lines_of(meaning):
        print(line)


def convert_file(file: Path, out: Path, sheet: str | None) -> None:
    _require_output(out, file, (".csv", ".xlsx", ".parquet"))
    with _opened(file, sheet) as (workspace, table):
        _write(out, _converted(workspace.tables()[table.name], out.suffix.lower()))
    _warn_of_reading(table)


def _converted(table: Table, suffix: str) -> bytes:
    """All of it, as Excel's Save As gives. What was hidden stays so where the format can."""
    own = [column for column in table.info.columns if not column.added]
    rows = table.arrow.select([column.name for column in own])
    if suffix != ".xlsx":
        return table_bytes(rows, suffix)
    hidden_rows = set(table.hidden_rows.nonzero()[0].tolist())
    hidden = hidden_rows, {number for number, column in enumerate(own) if column.hidden}
    book = Book()
    book.add_table("Sheet1", rows, percents=[c.name for c in own if c.percent], hidden=hidden)
    return book.content()


def check_file(
    file: Path, sheet: str | None, as_json: bool, report: Path | None, with_hidden: bool = False
) -> set[str]:
    """Returns the severities of the open findings."""
    if report:
        _require_output(report, file, (".html", ".xlsx"))
    with _opened(file, sheet) as (workspace, table):
        review = workspace.review(table.name)
        findings = review.findings()
        if report:
            _write(report, write_report(review, report.suffix.lower(), "en", with_hidden))
    _warn_of_doubts(table)
    if as_json:
        fields = {"kind", "column", "rows", "severity", "status"}
        listed = [f.model_dump(include=fields) | {"message": str(f.message)} for f in findings]
        print(json.dumps({"findings": listed}, ensure_ascii=False))
    else:
        for finding in findings:
            rows = ", ".join(map(str, finding.rows[:10])) + (", …" if finding.rows[10:] else "")
            print(f"{finding.severity}: {finding.message}" + (f" Rows: {rows}" if rows else ""))
        print(f"{len(findings)} found in {table.rows:,} rows.")
    return {finding.severity for finding in findings if finding.status == "open"}


def _warn_of_doubts(table: TableInfo) -> None:
    for doubt in table.open_doubts:
        lines = [str(doubt.question), *(f"  Row {n}: {text}" for n, text in doubt.rows.items())]
        if taken := doubt.readings.get(doubt.taken):
            lines.append(f"  Taken here: {taken}")
        print("\n".join(lines), file=sys.stderr)


def _warn_of_reading(table: TableInfo) -> None:
    """A converted file has no room for notes, and a doubt must not pass in silence."""
    _warn_of_doubts(table)
    hidden = [column.name for column in table.columns if column.hidden]
    for note in table.notes:
        if note.affects_answers or note.column in hidden:
            print(note.message, file=sys.stderr)
    for column in table.columns:
        if with_unit(column.name, column.unit) != column.name:
            print(f"{column.name} is in {column.unit}.", file=sys.stderr)
        if column.misfits:
            left = counted(
                "{count} cell of {column} did not fit its type and was left empty.",
                "{count} cells of {column} did not fit its type and were left empty.",
                column.misfits,
                column=column.name,
            )
            print(left, file=sys.stderr)


@contextmanager
def _opened(file: Path, sheet: str | None) -> Iterator[tuple[Workspace, TableInfo]]:
    with closing(Service(Settings())) as service, service.scratch() as workspace:
        yield workspace, _table_on(workspace.add_file(file.name, file), sheet)


def _table_on(file: FileInfo, sheet: str | None) -> TableInfo:
    for table in file.tables:
        if sheet is None or sheet.strip().casefold() == (table.sheet or "").strip().casefold():
            return table
    raise SheetproofError(
        msg(
            "{file} has no table on a sheet called {sheet}. Its tables are: {tables}.",
            file=file.name,
            sheet=str(sheet),
            tables=", ".join(dict.fromkeys(table.sheet or table.name for table in file.tables)),
        )
    )


def _require_output(out: Path, source: Path, suffixes: tuple[str, ...]) -> None:
    if out.suffix.lower() not in suffixes:
        raise SheetproofError(
            msg("{name} must end in one of: {endings}.", name=out.name, endings=", ".join(suffixes))
        )
    if out.exists() and out.samefile(source):
        raise SheetproofError(msg("That would overwrite the original. Choose another name."))


def _write(path: Path, content: bytes) -> None:
    with writing(path) as stream:
        stream.write(content)
