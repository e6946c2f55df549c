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


def test_a_stock_sheet_by_month_has_a_figure_for_each_month(workspace):
    rows = ["1月,甲,100,50,150", "1月,乙,80,-10,70", "2月,甲,150,-35,115", "2月,乙,70,65,135"]
    rows += ["10月,甲,115,-22,93", "10月,乙,135,-52,83"]
    workspace.add_file("s.csv", "\n".join(["月份,物料,期初库存,变动,期末库存", *rows]).encode())
    plan = Plan("s.csv", (Aggregate((total("期初库存"), total("期末库存"))),))
    assert workspace.run_plan(plan).values == [180, 176]
    by_month = Plan("s.csv", (Aggregate((total("期末库存"),), (Column("月份"),)),))
    assert sorted(workspace.run_plan(by_month).values[1::2]) == [176, 220, 250]
