"""A Plan's one path: the checker, its code, the sandbox."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import numpy.typing as npt

from core.evidence.runner import Runner
from core.meaning import Catalog
from core.plan.checks import check
from core.plan.code import Code, plan_code, tracing_code
from core.plan.errors import PlanError
from core.plan.outcome import Outcome, Part
from schemas.answer import Place
from schemas.message import Language, Message
from schemas.plan import Plan
from schemas.program import Result

Positions = npt.NDArray[np.integer[Any]]


@dataclass(frozen=True)
class PlanRun:
    outcome: Outcome
    code: str
    used: Mapping[str, Positions | None]  # by table; None for all of its rows
    cautions: list[Message]
    seconds: float


def run_plan(plan: Plan, catalog: Catalog, runner: Runner, language: Language = "en") -> PlanRun:
    """Stores nothing, so it also serves to compare readings. Raises `PlanError` or `RunError`."""
    checked = check(plan, catalog, runner.today)
    code = plan_code(checked.plan, catalog, language)
    result = _run(code, checked.plan, catalog, runner)
    counts = [(w, int(result.slots[w.variable].table[0][0].as_py())) for w in code.watches]
    if fatal := [watch.message(count) for watch, count in counts if count and watch.is_fatal]:
        raise PlanError(fatal[0])
    cells = result.slots | {"result": result.cells, "detail": result.shown}
    parts = {
        name: Part(name, output.fields, replace(cells[output.variable], labels=output.labels))
        for name, output in code.outputs.items()
    }
    used = _positions(code, result)
    own = used[plan.table]
    rows = catalog.tables[plan.table].info.rows if own is None else len(own)
    outcome = Outcome(plan, checked, catalog, language, parts, rows)
    cautions = [watch.message(count) for watch, count in counts if count]
    return PlanRun(outcome, code.text, used, cautions, result.seconds)


def rows_behind(
    checked: Plan, place: Place, catalog: Catalog, runner: Runner
) -> dict[str, Positions]:
    """The positions, by table, of the rows that one cell was computed from."""
    code = tracing_code(checked, catalog, place)
    found = _positions(code, _run(code, checked, catalog, runner))
    return {table: rows for table, rows in found.items() if rows is not None}


def _run(code: Code, plan: Plan, catalog: Catalog, runner: Runner) -> Result:
    slots = [output.variable for output in code.outputs.values()]
    slots = [slot for slot in slots if slot not in ("result", "detail")]
    slots += [watch.variable for watch in code.watches] + [v for _, v in code.used if v]
    return runner.run(code.text, catalog.tables[plan.table], catalog.tables, slots)


def _positions(code: Code, result: Result) -> dict[str, Positions | None]:
    found: dict[str, Positions | None] = {}
    for table in dict.fromkeys(table for table, _ in code.used):
        variables = [variable for name, variable in code.used if name == table]
        if None in variables:
            found[table] = None
            continue
        listed = [
            result.slots[variable].table[0].to_numpy() for variable in filter(None, variables)
        ]
        rows = np.concatenate(listed).astype(np.int32)
        found[table] = rows if (rows[1:] > rows[:-1]).all() else np.unique(rows)
    return found
