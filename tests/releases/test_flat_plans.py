"""Flat Plans, as 0.1.0 stored them, with the rows that their own compiler gave.

They are a sample of random ones, chosen to have every field and operation. Never write them again.
"""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from core.evidence.plan_run import run_plan
from core.store.format_1.plans import converted
from schemas.meaning import Meaning
from schemas.plan import Plan

FOLDER = Path(__file__).with_name("flat_plans")


def in_any_order(rows):
    """Groups that tie may come in another order."""
    return sorted(rows, key=lambda row: [cell for cell in row if isinstance(cell, str)])


def test_each_gives_the_same_rows_as_steps(workspace):
    for path in FOLDER.glob("*.csv"):
        workspace.add_file(path.name, path)
    catalog = replace(workspace.catalog(), meaning=lambda name: Meaning())  # which corrects no sum
    runner = replace(workspace.runner(), today=date(2025, 2, 14))
    columns = {
        name: {column.name: column.model_dump() for column in table.info.columns}
        for name, table in catalog.tables.items()
    }
    cases = [*map(json.loads, (FOLDER / "plans.jsonl").read_text("utf-8").splitlines())]
    assert cases
    for case in cases:
        plan = TypeAdapter(Plan).validate_python(converted(case["plan"], columns, "en"))
        rows = run_plan(plan, catalog, runner).outcome.result.rows
        assert in_any_order(rows) == [*map(pytest.approx, in_any_order(case["rows"]))], case
