"""A pinned program, rewritten to read other tables and their spellings."""

import ast
from collections.abc import Mapping
from dataclasses import replace

from core.jobs.registry import read_call
from core.plan.code.script import literal
from core.reports.pins import Pin
from core.reports.plan_literals import EQUALLING, column_of
from core.workspace.plan_names import with_tables
from schemas.answer import Answer
from schemas.expression import Call, Value
from schemas.plan import Plan
from schemas.trees import rewritten

Respelled = Mapping[str, Mapping[str, str]]  # by column: a new spelling, and the pinned one


def moved(pin: Pin, names: Mapping[str, str], respelled: Mapping[str, Respelled]) -> Answer:
    """`names` and `respelled` are by old table. The answer is only fit to be run again."""
    program = pin.program
    change: dict[str, object]
    if program.plan:
        columns = {name: each for table in respelled.values() for name, each in table.items()}
        change = {"plan": with_tables(_respelled(program.plan, columns), names)}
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


def _respelled(plan: Plan, respelled: Respelled) -> Plan:
    """Each test for a value also takes its new spellings."""

    def widened(part: object) -> Call | None:
        if not isinstance(part, Call) or part.function not in EQUALLING:
            return None
        subject, *values = part.arguments
        spellings = respelled.get(column_of(subject) or "", {})
        added = [Value(new) for new, pinned in spellings.items() if Value(pinned) in values]
        return Call("in", (subject, *dict.fromkeys([*values, *added]))) if added else None

    if plan.job is None:
        return rewritten(plan, widened, across_tables=True)
    job, parameters = read_call(plan.job)
    changes = {name: rewritten(each, widened, across_tables=True) for name, each in parameters}
    return replace(plan, job=job.plan(parameters.but(**changes)).job)
