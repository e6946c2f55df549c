"""A pinned program, rewritten to read other tables and their spellings."""

import ast
from collections.abc import Mapping
from typing import Any

from core.analyst.emit.script import literal
from core.reports.pins import Pin
from schemas.answer import Answer

Respelled = Mapping[str, Mapping[str, str]]  # by column: a new spelling, and the pinned one


def moved(pin: Pin, names: Mapping[str, str], respelled: Mapping[str, Respelled]) -> Answer:
    """`names` and `respelled` are by old table. The answer is only fit to be run again."""
    program = pin.program
    if program.old_plan:
        columns = {name: each for table in respelled.values() for name, each in table.items()}
        change = {"old_plan": _plan_with(program.old_plan, names, columns)}
    else:
        code = "\n".join([*_respelling(pin, respelled), program.code])
        change = {"code": _with_tables(code, names)}
    return pin.answer.model_copy(update={"program": program.model_copy(update=change)})


def _respelling(pin: Pin, respelled: Mapping[str, Respelled]) -> list[str]:
    """The cells are changed and not the code, which may test for a value in any way."""
    lines = []
    for table, columns in respelled.items():
        frame = "df" if table == pin.table.name else f"tables[{literal(table)}]"
        for column, spellings in columns.items():
            cells = f"{frame}[{literal(column)}]"
            lines.append(f"{cells} = {cells}.replace({dict(spellings)!r})")
    return lines


def _with_tables(code: str, names: Mapping[str, str]) -> str:
    """Code that says `tables["May"]` would go on reading May under June's name."""
    tree, changed = ast.parse(code), False
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ast.Name("tables"), ast.Constant(str(name)) as key):
                key.value = names.get(name, name)
                changed |= key.value != name
    return ast.unparse(tree) if changed else code


def _plan_with(part: Any, names: Mapping[str, str], respelled: Respelled) -> Any:
    if isinstance(part, list):
        return [_plan_with(item, names, respelled) for item in part]
    if not isinstance(part, dict):
        return part
    if part.get("test") == "listed":
        table, column = part["values"]
        return part | {"values": [names.get(table, table), column]}
    if "values" in part and part.get("test", "is") == "is":
        columns = part["term"]["columns"] if "term" in part else respelled
        pairs = [pair for name in columns for pair in respelled.get(name, {}).items()]
        added = [new for new, pinned in pairs if pinned in part["values"]]
        part = part | {"values": list(dict.fromkeys([*part["values"], *added]))}
    return {
        key: names.get(str(value), value) if key == "table" else _plan_with(value, names, respelled)
        for key, value in part.items()
    }
