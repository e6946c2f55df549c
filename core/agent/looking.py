"""The tools that only look: at the files, a schema, the raw rows or a profile."""

from core.agent.arguments import Look
from core.agent.description import column_line, plain_cell, table_line
from core.agent.desk import Desk
from core.agent.prompting import as_data, fitting, harness, prompt, quoted
from core.ingest import Templates
from core.profile import profile_dataset
from core.store.table import Table
from schemas.answer import Fact, Origin
from schemas.settings import MAX_SAMPLE_SIZE
from schemas.table import FileInfo

ROOM = 8000
RAW_ROWS = 10
MAX_COLUMNS = 60


def look(desk: Desk, tool: str, arguments: Look) -> str:
    if tool == "list_files":
        return list_files(desk)
    table = desk.table(arguments.path, arguments.sheet)
    if tool == "lookup_schema":
        return lookup_schema(desk, table, arguments.search)
    if tool == "inspect_file":
        return inspect_file(desk, table)
    if tool in ("read_csv", "read_excel"):
        desk.focus = table.name
    return profile(desk, table, arguments)


def list_files(desk: Desk) -> str:
    files, tables = desk.inquiry.files, list(desk.inquiry.tables.values())
    _observe(desk, Fact(key=f"workspace:file_count={len(files)}", value=len(files), column="files"))
    for table in tables:
        _observe_count(desk, table, "rows", table.info.rows)
    lines = [f"{len(files)} files, {len(tables)} tables"]
    lines += [table_line(table, desk.privacy, 160 if len(tables) < 20 else 30) for table in tables]
    return as_data(fitting(lines, ROOM))


def lookup_schema(desk: Desk, table: Table, search: str) -> str:
    info, privacy = table.info, desk.privacy
    known = Templates(desk.inquiry.personal_shelf).lookup_schema([c.name for c in info.columns])
    template = info.template or (known.name if known else None)
    columns = [c for c in privacy.columns(info) if search.casefold() in c.name.casefold()]
    lines = fitting([column_line(table, column, privacy) for column in columns[:200]], ROOM)
    if left_out := len(columns) - len(lines):
        lines.append(prompt("briefing#more_columns", count=left_out))
    heading = {"table": table.name, "hit": template is not None, "template": template}
    return as_data([quoted(heading), *lines])


def inspect_file(desk: Desk, table: Table) -> str:
    if not desk.shows_results:  # with no header assumed, no cell can be told from a hidden one
        return harness("withheld")
    first = next(iter(table.info.stacked_from), table.name)
    rows = [row[:MAX_COLUMNS] for row in desk.inquiry.raw_top(first, RAW_ROWS)]
    return as_data(fitting([quoted([plain_cell(cell) for cell in row]) for row in rows], ROOM))


def profile(desk: Desk, table: Table, arguments: Look) -> str:
    settings = desk.inquiry.settings
    scanned = arguments.scan_rows or settings.scan_rows
    wanted = settings.sample_size if arguments.sample_size is None else arguments.sample_size
    size = 0 if desk.privacy.strict else min(wanted, MAX_SAMPLE_SIZE)
    found = profile_dataset(
        table, _file_of(desk, table), size, arguments.sample_offset, scanned
    ).model_dump(mode="json", by_alias=True)
    names = [column.name for column in desk.privacy.columns(table.info)][:MAX_COLUMNS]
    _observe_count(desk, table, "rows", found["rows"])
    _observe_count(desk, table, "columns", len(found["columns"]))
    if found["scannedRows"] == found["rows"]:  # a quick profile's counts are not the whole file's
        for name in names:
            _observe_count(desk, table, "empty", found["nullCounts"][name], name)
    records = [{name: plain_cell(row[name]) for name in names} for row in found["sample"]]
    shown = {key: found[key] for key in ("format", "bytes", "sheet", "rows", "scannedRows")}
    shown |= {key: {name: found[key][name] for name in names} for key in ("dtypes", "nullCounts")}
    shown |= {
        "path": table.name,
        "sheets": found["sheets"][:MAX_COLUMNS],
        "columnCount": len(found["columns"]),
        "columns": names,
        "sample": records[: len(fitting([quoted(record) for record in records], ROOM))],
    }
    return as_data([quoted(shown)])


def _file_of(desk: Desk, table: Table) -> FileInfo:
    first = next(iter(table.info.stacked_from), table.name)
    return next(f for f in desk.inquiry.files if any(info.name == first for info in f.tables))


def _observe_count(desk: Desk, table: Table, counted: str, count: int, column: str = "") -> None:
    about = [table.name, column] if column else [table.name]
    fact = Fact(
        key=f"dataset:{':'.join(about)}:{counted}={count}",
        value=count,
        labels=about[-1:],
        column=counted,
        origin=Origin(file_digest=table.info.file_digest, sheet=table.info.sheet),
    )
    _observe(desk, fact)


def _observe(desk: Desk, fact: Fact) -> None:
    desk.proof.observe(fact)
    desk.observed = True
