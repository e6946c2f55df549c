"""The tools that run code or write a file, and what the model is told of the outcome."""

import ast
import builtins

import pandas as pd

from core.agent.arguments import Export, Query, download_name
from core.agent.description import plain_cell
from core.agent.prompting import as_data, clip, fitting, harness, prompt, quoted
from core.agent.task import SentBackError, Task, nearest
from core.evidence import FalseResultError, Run
from core.evidence.grid import Grid
from sandbox import RunError
from schemas.answer import Fact
from schemas.program import Program, Result, RunFailure

REPAIRABLE = ("refused", "error", "too_large", "memory")
SHOWN_ROWS = 60
ROOM = 4000
KNOWN_ERRORS = {*dir(builtins), *dir(pd.errors)}


def execute(task: Task, query: Query) -> tuple[Run | None, str]:
    """Raises `RunError` for what no fix of the code would cure, such as the deadline."""
    program = Program(
        table=task.table(query.table).name,
        export=download_name(query.export) if query.export else None,
        **query.model_dump(exclude={"table", "export", "explore"}),
    )
    try:
        if query.explore:  # it goes round the proof, and so yields no facts
            result = task.runner.run(
                program.code, task.proof.table_for(program), task.catalog.tables
            )
            return None, f"{harness('explored')}\n{_shown(task, result)}"
        run = task.proof.run(program)
    except RunError as error:
        if error.failure.kind not in REPAIRABLE:
            raise
        said = _repair(task, program, error.failure)
        raise SentBackError("repair", error.failure.exception or error.failure.kind, said) from None
    except FalseResultError as error:
        reasons = error.reasons if task.shows_results else [prompt("harness#false_result_unseen")]
        said = harness("false_result", reasons="\n".join(f"- {quoted(r)}" for r in reasons))
        raise SentBackError("interception", " ".join(error.reasons), said) from None
    made = f"\nWritten: {quoted(program.export)}" if program.export else ""
    return run, _shown(task, run.result) + made


def export(task: Task, wanted: Export, suffix: str) -> str:
    name = download_name(wanted.filename, suffix)
    if wanted.source == "files":
        count = len(task.workspace.files())
        task.proof.observe(Fact(key=f"workspace:file_count={count}", value=count, column="files"))
        task.proof.run(Program(code="result = df", table=task.focus, subject="files", export=name))
    elif task.proof.runs:
        task.proof.export(name)
    else:
        raise SentBackError("repair", "nothing to write", harness("no_result"))
    rows = f", {task.proof.downloads[-1].rows} rows" if task.shows_results else ""
    return f"Written: {quoted(name)}{rows}."


def _shown(task: Task, result: Result) -> str:
    if not task.shows_results:
        return f"The code ran. {harness('withheld')}"
    lines = []
    for name, cells in (("result", result.cells), ("detail", result.detail)):
        if cells is not None:
            grid = Grid(cells)
            rows = [quoted([plain_cell(cell) for cell in row]) for row in grid.rows[:SHOWN_ROWS]]
            rows = fitting(rows, ROOM)
            columns = clip(quoted(grid.columns), ROOM // 2)
            lines += [f"{name}: {len(rows)} of {grid.total_rows} rows, columns {columns}", *rows]
    if result.printed:
        lines.append(f"printed: {quoted(clip(result.printed, ROOM // 2))}")
    return as_data(lines)


def _repair(task: Task, program: Program, failure: RunFailure) -> str:
    """The error, the line, and the real columns nearest to the names on that line."""
    if task.shows_results:
        error = quoted(clip(failure.reason or failure.kind, 600))
    else:  # an error's message, and even its type's name, can be made from a cell
        name = failure.exception if failure.exception in KNOWN_ERRORS else failure.kind
        error = prompt("harness#error_unseen", name=name)
    lines = program.code.splitlines()
    line = lines[failure.line - 1] if failure.line and failure.line <= len(lines) else ""
    table = task.proof.table_for(program)
    reachable = [table, *(t for name, t in task.catalog.tables.items() if name in program.code)]
    columns = list(dict.fromkeys(c.name for t in reachable for c in task.privacy.columns(t.info)))
    unknown = [name for name in _subscripts(program.code, failure.line) if name not in columns]
    near = [f"\nColumns nearest to {quoted(n)}: {nearest(n, columns, 3)}" for n in unknown[:3]]
    return harness(
        "repair",
        error=error,
        line=f"\nLine {failure.line}: {line.strip()}" if line else "",
        columns="".join(near) if failure.exception in ("KeyError", "AttributeError") else "",
    )


def _subscripts(code: str, line: int | None) -> list[str]:
    """What the failing statement may have meant as a column: its strings, and `df.name`."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError):
        return []
    names = []
    for statement in statements:
        if line is None or statement.lineno <= line <= (statement.end_lineno or line):
            nodes = list(ast.walk(statement))
            compared = {id(c) for n in nodes if isinstance(n, ast.Compare) for c in n.comparators}
            names += [name for node in nodes if id(node) not in compared and (name := _name(node))]
    return list(dict.fromkeys(names))


def _name(node: ast.AST) -> str | None:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Attribute(value=ast.Name(id="df"), attr=name) if not hasattr(pd.DataFrame, name):
            return name
    return None
