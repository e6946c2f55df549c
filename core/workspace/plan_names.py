"""The tables and columns that a Plan names."""

from collections.abc import Mapping
from dataclasses import replace

from core.jobs.registry import on_tables, read_call
from schemas.expression import Listed, Other
from schemas.plan import Plan
from schemas.trees import columns_used, parts, rewritten


def names_in(plan: Plan) -> dict[str, list[str]]:
    """The tables that it needs, each with the columns that it names."""
    if plan.job:
        return read_call(plan.job)[1].names()
    found = (*parts(plan, Plan, across_tables=True), *parts(plan, Listed, across_tables=True))
    return {each.table: list(dict.fromkeys(columns_used(plan, each.table))) for each in found}


def with_tables(plan: Plan, tables: Mapping[str, str]) -> Plan:
    """On other tables, given by the names of its own."""
    if plan.job:
        return on_tables(plan, tables)

    def moved(part: object) -> object:
        if not isinstance(part, Plan | Other | Listed):
            return None
        inside = {name: rewritten(each, moved, True) for name, each in vars(part).items()}
        return replace(part, **inside | {"table": tables.get(part.table, part.table)})

    return rewritten(plan, moved, across_tables=True)
