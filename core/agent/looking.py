"""The tools that only look: at the files, a schema, the raw rows or a profile."""

from core.agent.arguments import Look
from core.agent.description import column_line, meaning_lines, plain_cell, table_line
from core.agent.prompting import as_data, fitting, harness, prompt, quoted
from core.agent.task import Task
from core.ingest import Templates
from core.profile import profile_dataset
from core.store.table import Table
from schemas.answer import Fact, Origin
from schemas.settings import MAX_SAMPLE_SIZE
from schemas.table import FileInfo

ROOM = 8000
RAW_ROWS = 10
MAX_COLUMNS = 60


def look(task: Task, tool: str, arguments: Look) -> str:
    if tool == "list_files":
        return list_files(task)
    table = task.table(arguments.path, arguments.sheet)
    if tool == "lookup_schema":
        return lookup_schema(task, table, arguments.search)
    if tool == "inspect_file":
        return inspect_file(task, table)
    if tool in ("read_csv", "read_excel"):
        task.focus = table.name
    return profile(task, table, arguments)


def list_files(task: Task) -> str:
    files, tables = task.workspace.files(), list(task.catalog.tables.values())
    _observe(task, Fact(key=f"workspace:file_count={len(files)}", value=len(files), column="files"))
    for table in tables:
        _observe_count(task, table, "rows", table.info.rows)
    lines = [f"{len(files)} files, {len(tables)} tables"]
    lines += [table_line(table, task.privacy, 160 if len(tables) < 20 else 30) for table in tables]
    return as_data(fitting(lines, ROOM))


def lookup_schema(task: Task, table: Table, search: str) -> str:
    info, privacy = table.info, task.privacy
    known = Templates(task.workspace.personal_shelf).lookup_schema([c.name for c in info.columns])
    template = info.template or (known.name if known else None)
    columns = [c for c in privacy.columns(info) if search.casefold() in c.name.casefold()]
    lines = fitting([column_line(table, column, privacy) for column in columns[:200]], ROOM)
    if left_out := len(columns) - len(lines):
        lines.append(prompt("briefing#more_columns", count=left_out))
    lines += meaning_lines(task.catalog.meaning(table.name), privacy, ROOM // 2)
    heading = {"table": table.name, "hit": template is not None, "template": template}
    return as_data([quoted(heading), *lines])


def inspect_file(task: Task, table: Table) -> str:
    if not task.shows_results:  # with no header assumed, no cell can be told from a hidden one
        return harness("withheld")
    first = next(iter(table.info.stacked_from), table.name)
    rows = [row[:MAX_COLUMNS] for row in task.workspace.raw_top(first, RAW_ROWS)]
    return as_data(fitting([quoted([plain_cell(cell) for cell in row]) for row in rows], ROOM))


def profile(task: Task, table: Table, arguments: Look) -> str:
    settings = task.workspace.settings
    scanned = arguments.scan_rows or settings.scan_rows
    wanted = settings.sample_size if arguments.sample_size is None else arguments.sample_size
    size = 0 if task.privacy.strict else min(wanted, MAX_SAMPLE_SIZE)
    found = profile_dataset(
        table, _file_of(task, table), size, arguments.sample_offset, scanned
    ).model_dump(mode="json", by_alias=True)
    names = [column.name for column in task.privacy.columns(table.info)][:MAX_COLUMNS]
    _observe_count(task, table, "rows", found["rows"])
    _observe_count(task, table, "columns", len(found["columns"]))
    if found["scannedRows"] == found["rows"]:  # a quick profile's counts are not the whole file's
        for name in names:
            _observe_count(task, table, "empty", found["nullCounts"][name], name)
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


def _file_of(task: Task, table: Table) -> FileInfo:
    first = next(iter(table.info.stacked_from), table.name)
    return next(f for f in task.workspace.files() if any(info.name == first for info in f.tables))


def _observe_count(task: Task, table: Table, counted: str, count: int, column: str = "") -> None:
    about = [table.name, column] if column else [table.name]
    fact = Fact(
        key=f"dataset:{':'.join(about)}:{counted}={count}",
        value=count,
        labels=about[-1:],
        column=counted,
        origin=Origin(file_digest=table.info.file_digest, sheet=table.info.sheet),
    )
    _observe(task, fact)


def _observe(task: Task, fact: Fact) -> None:
    task.proof.observe(fact)
    task.observed = True
