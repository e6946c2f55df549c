"""Snapshots whose periods are labels, from the file to the answer."""

import pytest

from schemas.expression import Column
from schemas.plan import Aggregate, Plan
from schemas.trees import total


@pytest.mark.parametrize(
    ("heading", "periods"),
    [
        ("Month", ["2025-09", "2025-10", "2025-11"]),
        ("Month", ["Nov", "Dec", "Jan"]),
        ("月份", ["9月", "10月", "11月"]),
        ("Quarter", ["Q3 2024", "Q4 2024", "Q1 2025"]),
        ("Year,Month", ["2024,11", "2024,12", "2025,1"]),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_last_period_counts(workspace, heading, periods, order):
    rows = [f"{p},{team},{10 * n + 3}" for n, p in enumerate(periods) for team in "ABC"][:-1]
    workspace.add_file("h.csv", "\n".join([f"{heading},Team,Headcount", *rows[::order]]).encode())
    assert workspace.run_plan(Plan("h.csv", (Aggregate((total("Headcount"),)),))).values == [46]
    if order == 1:
        by = (Column(heading.split(",")[-1]),)
        each = workspace.run_plan(Plan("h.csv", (Aggregate((total("Headcount"),), by),)))
        assert sorted(each.values[1::2]) == [9, 39, 46]
