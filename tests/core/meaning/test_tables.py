"""What a table is, apart from how its figures add up."""

import pandas as pd
import pytest

from core.meaning import infer_meaning
from core.meaning.formulas import formulas
from schemas.trees import columns_in


def test_dates_have_roles_and_one_is_the_default(read):
    names = ["Due date", "Invoice date", "Paid on", "出生日期", "入职日期", "离职日期"]
    meaning = infer_meaning(read({name: ["2025-01-13", "2025-02-20"] for name in names}))
    assert [d.role for d in meaning.dates] == ["due", "booked", "paid", "birth", "start", "end"]
    assert (meaning.calendar.default, meaning.calendar.basis) == ("Invoice date", "guessed")


@pytest.mark.parametrize(
    ("start", "months", "labelled", "expected"),
    [
        ("2023-02-15", 20, True, (7, "shown")),
        ("2023-04-15", 12, False, (4, "guessed")),
        ("2023-04-15", 9, False, (1, "guessed")),
    ],
)
def test_the_first_month_of_the_year(read, start, months, labelled, expected):
    dates = pd.date_range(start, periods=months, freq=pd.DateOffset(months=1))
    labels = {"FY": [f"FY{day.year + (day.month >= 7)}" for day in dates]} if labelled else {}
    year = infer_meaning(read({"Date": dates, "Sales": 5} | labels)).fiscal_year
    assert (year.first_month, year.basis) == expected


def test_void_rows_and_scenarios(read):
    meaning = infer_meaning(read("版本,状态,金额 / 预算,已完成,5 / 实际,已作废,7 / 实际,已完成,2"))
    assert meaning.scenario.column == "版本"
    assert [(s.column, s.void, s.left_out) for s in meaning.statuses] == [
        ("状态", ("已作废",), False)
    ]
    stages = "Stage,Cost / Plan,5 / Build,7 / Forecast,2 / Test,4 / Ship,1"
    assert infer_meaning(read(stages)).scenario.column is None


def test_numbers_that_name_things_are_no_measures(read):
    meaning = infer_meaning(read("Order no,Year,Store,Visits / 7,2024,101,5 / 9,2025,205,8"))
    assert (meaning.codes, meaning.grain.key) == (("Order no", "Year", "Store"), ("Order no",))
    assert [measure.column for measure in meaning.measures] == ["Visits"]


def test_links_ignore_case_and_spaces_but_not_chance(read):
    orders = read("ID,Client,Amount / 1,ab 1,5 / 2,AB1,7 / 3,Ab2,2 / 4,ab3,4", "orders.csv")
    clients = read("ID,Code,Town / 1,AB1,Hull / 2,AB2,York / 3,AB3,Bath", "clients.csv")
    [link] = infer_meaning(orders, [clients]).links
    assert (link.column, link.other_column, link.cardinality) == ("Client", "Code", "many_to_one")


def test_everyday_formulas_take_only_the_columns_that_fit(read):
    def parts(text):
        found = formulas(infer_meaning(read(text)))
        return {concept: [columns_in(way) for way in ways] for concept, ways in found.items()}

    assert parts("Sales,Cost / 5,3 / 9,4") == {
        "profit": [["Sales", "Cost"]],
        "margin": [["Sales", "Cost"]],
    }
    assert "profit" not in parts("Sales,Unit cost / 5,3 / 9,4")
    assert parts("金额,已付金额 / 5,3 / 9,4")["unpaid"] == [["金额", "已付金额"]]


@pytest.mark.parametrize(
    "text", ["A,Balance,Date / x,,", "Date,Stock / 2025-01-02,5", "Rate / 0 / 0"]
)
def test_tables_with_next_to_nothing_in_them(read, text):
    assert {measure.adds for measure in infer_meaning(read(text)).measures} <= {"freely", "never"}
