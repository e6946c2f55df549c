"""The tables and columns that a Plan names."""

from collections.abc import Mapping
from typing import Any

from core.jobs.registry import on_tables, read_call
from schemas.expression import Listed, Other
from schemas.plan import Plan
from schemas.trees import columns_used, parts, rewritten


def names_in(plan: Plan) -> dict[str, list[str]]:
    """The tables that it needs, each with the columns that it names."""
    if plan.job:
        return read_call(plan.job)[1].names()
    found: list[Plan | Listed] = [*parts(plan, Plan, True), *parts(plan, Listed, True)]
    return {each.table: list(dict.fromkeys(columns_used(plan, each.table))) for each in found}


def with_tables(plan: Plan, tables: Mapping[str, str]) -> Plan:
    """On other tables, given by the names of its own."""
    if plan.job:
        return on_tables(plan, tables)

    def moved(part: object) -> object:
        if not isinstance(part, Plan | Other | Listed):
            return None
        inside: dict[str, Any] = {
            name: rewritten(each, moved, True) for name, each in vars(part).items()
        }
        inside["table"] = tables.get(part.table, part.table)
        return type(part)(**inside)

    return rewritten(plan, moved, across_tables=True)
