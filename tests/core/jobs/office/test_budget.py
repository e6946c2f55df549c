import pytest

from core.jobs.budget.job import BUDGET
from schemas.expression import Period

SPENT = {
    "Date": ["2024-12-09", "2025-01-10", "2025-01-20", "2025-02-14", "2025-02-28", "2025-02-03"],
    "Department": ["Sales", "Sales", "sales ", "Sales", "Legal", "Audit"],
    "Category": ["Fuel", "Fuel", "Rent", "Fuel", "Rent", "Fuel"],
    "Amount": [999.0, 60.0, 50.0, 30.0, 10.0, 5.0],
}
DEPARTMENTS = ["Sales", "Legal", "Stores"]
MONTHLY = {"Department": DEPARTMENTS * 3, "Budget": [100, 20, 7, 20, 20, 3, 500, 500, 500]}


def months(*labels):
    return [label for label in labels for _ in DEPARTMENTS]


SHAPES = {
    "labels": MONTHLY | {"Month": months("2025-01", "2025-02", "2025-03")},
    "names": MONTHLY | {"Month": months("Jan", "Feb", "Mar")},
    "numbers": MONTHLY | {"Year": [2025] * 9, "Month": months(1, 2, 3)},
    "dates": MONTHLY | {"Date": months("2025-01-01", "2025-02-01", "2025-03-01")},
    "columns": {"Department": DEPARTMENTS, "Jan": [100, 20, 7], "Feb": [20, 20, 3], "Mar": [9] * 3},
    "year": {"Department": DEPARTMENTS, "Budget 2025": [120, 40, 10]},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_budget_in_any_shape_gives_the_same_comparison(office, shape):
    office.add("spent", SPENT)
    office.add("budget", SHAPES[shape])
    answer = office.run(BUDGET)
    assert [row[:4] for row in answer.table.rows] == [
        ["Audit", 5, None, 5],
        ["Legal", 10, 40, -30],
        ["Sales", 140, 120, 20],
        ["Stores", 0, 10, -10],
        ["Total", 155, 170, -15],
    ]
    assert "have no budget" in answer.text
    assert office.run(BUDGET, show="over").values == ["Sales"]


def test_months_a_department_and_what_is_left(office):
    office.add("spent", SPENT)
    office.add("budget", SHAPES["columns"])
    by_month = office.run(BUDGET, by=(), every="month", where={"Department": ["Sales"]})
    assert [row[:3] for row in by_month.table.rows[:2]] == [
        ["2025-01", 110, 100],
        ["2025-02", 30, 20],
    ]
    left = office.run(BUDGET, by=(), period=Period(2025, (2,)), figure="remaining")
    assert left.values == [-2]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"by": ("Category",)}, "not divided by “Category”"),
        ({"every": "month"}, "not divided by “Month”"),
        ({"period": Period(2025, (2,))}, "is for all of 2025"),
        ({"period": Period(2024)}, "nothing to compare for 2024"),
    ],
)
def test_a_budget_is_never_spread_over_what_it_does_not_know(office, changes, reason):
    office.add("spent", SPENT)
    office.add("budget", SHAPES["year"])
    answer = office.run(BUDGET, **changes)
    assert answer.status == "declined"
    assert reason in answer.text


def test_one_month_is_not_held_against_a_budget_that_has_no_period(office):
    office.add("spent", SPENT)
    office.add("budget", {"Department": DEPARTMENTS, "Budget": [1, 2, 3]})
    assert office.run(BUDGET).table.rows[-1][1:3] == [1154, 6]
    assert office.run(BUDGET, period=Period(2025, (2,))).status == "declined"


def test_several_currencies_need_a_budget_in_each(office):
    office.add("spent", SPENT | {"Currency": ["USD", "USD", "EUR", "USD", "USD", "USD"]})
    office.add("budget", SHAPES["year"])
    assert office.run(BUDGET).status == "declined"
    both = {"Department": ["Sales", "Sales", "Legal"], "Currency": ["USD", "EUR", "USD"]}
    office.add("budget", both | {"Budget 2025": [100.0, 40.0, 10.0]})
    (over,) = office.run(BUDGET, show="over").table.rows
    assert {"Sales", "EUR", 50, 40} <= {*over}


def test_budget_and_actual_rows_of_one_table(office):
    rows = {"Department": DEPARTMENTS * 2, "Scenario": ["Actual"] * 3 + ["Budget"] * 3}
    office.add("plan", rows | {"Amount": [5.0, 9.0, 1.0, 6.0, 8.0, 1.0]})
    assert office.run(BUDGET, show="over").values == ["Legal"]
