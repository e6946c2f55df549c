from datetime import date

import pandas as pd
import pytest

from core.plan.errors import PlanError
from schemas.expression import (
    Band,
    Column,
    During,
    Figure,
    Listed,
    Other,
    Overall,
    Paired,
    Period,
    Window,
)
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    Key,
    LookUp,
    Match,
    Plan,
    Rule,
    Select,
    Show,
    Sort,
    Split,
    Take,
    Unpivot,
)
from schemas.trees import call, total

DAY, REGION, AMOUNT, REF = map(Column, ("Day", "Region", "Amount", "Ref"))
MONTH, SUM, COUNT = call("month", DAY), total("Amount"), Figure("count")


def days(*texts):
    return pd.to_datetime(list(texts))


@pytest.fixture
def sales(bench):
    bench.add(
        {
            "Day": days("2025-01-05", "2025-01-20", "2025-02-03", "2025-04-01", "2025-04-02"),
            "Region": ["North", "South", "north ", "North", None],
            "Amount": [1.1, 2.2, 10.0, 4.0, 50.0],
        }
    )
    return bench


def test_groups_match_whatever_their_case_and_add_up_to_the_total(sales):
    assert sales.rows(Aggregate((SUM,), (REGION,))) == [["North", 15.1], ["South", 2.2], [None, 50]]
    assert sales.rows(Filter(call("=", REGION, "NORTH")), Aggregate((COUNT,))) == [[3]]
    assert sales.rows(Aggregate((Figure("distinct", REGION),))) == [[2]]


def test_the_rows_with_no_name_win_no_ranking_and_are_no_group_to_count(sales):
    assert sales.rows(Aggregate((SUM,), (REGION,)), Take(1, SUM)) == [["North", 15.1]]
    assert sales.rows(Aggregate((SUM,), (REGION,)), Aggregate((COUNT,))) == [[2]]
    assert sales.rows(Aggregate((SUM,), (REGION,)), Aggregate((total(SUM),))) == [[67.3]]


def test_a_missing_month_is_a_gap_and_not_the_month_before(sales):
    growth = call("growth", SUM, Window("previous", SUM, MONTH))
    moving, running = Window("moving", SUM, MONTH, steps=2), Window("running", SUM, MONTH)
    rows = sales.rows(Aggregate((SUM,), (MONTH,)), Derive((growth, moving, running)))
    assert rows == [
        ["2025-01", 3.3, None, None, 3.3],
        ["2025-02", 10, pytest.approx(6.7 / 3.3), 6.65, 13.3],
        ["2025-04", 54, None, None, 67.3],
    ]


def test_each_figure_has_its_own_rows(sales):
    share = call("share", SUM, Overall(total(SUM)))
    outcome = sales.run(Plan("t", (Aggregate((SUM,), (REGION,)), Derive((share,)), Sort(SUM))))
    assert [sales.behind(outcome, row, 1)["t"] for row in range(3)] == [[1], [0, 2, 3], [4]]
    assert sales.behind(outcome, 0, 2)["t"] == [0, 1, 2, 3, 4]
    windows = [
        Window(f, SUM, MONTH, steps=n) for f, n in [("previous", 1), ("running", 1), ("moving", 2)]
    ]
    outcome = sales.run(Plan("t", (Aggregate((SUM,), (MONTH,)), Select(tuple(windows)))))
    assert [sales.behind(outcome, 1, n)["t"] for n in range(3)] == [[0, 1], [0, 1, 2], [0, 1, 2]]


def test_a_comparison_rests_on_the_rows_of_its_two_sides(sales):
    first, second = (total(AMOUNT, During(DAY, Period(2025, (month,)))) for month in (2, 1))
    answer = sales.answer(
        Aggregate((first, second)), Show(), Select((call("minus", first, second),))
    )
    assert (answer.values, answer.table.rows, answer.sources[0].used_rows) == (
        [6.7],
        [[10, 3.3]],
        3,
    )


def test_a_total_of_no_rows_says_so_and_a_count_is_zero(sales):
    nowhere = Filter(call("=", REGION, "West"))
    answer = sales.answer(nowhere, Aggregate((SUM,)))
    assert (answer.status, answer.text.startswith("No row matched")) == ("declined", True)
    assert sales.answer(nowhere, Aggregate((COUNT,))).values == [0]


def test_periods_count_from_today_or_from_the_last_date(sales):
    def of(period):
        return sales.answer(Filter(During(DAY, period)), Aggregate((SUM,)))

    assert of(Period(unit="month", steps=(-2, -2))).values == [10]
    assert of(Period(unit="day", from_latest=True)).values == [50]
    beyond = of(Period(2024))
    assert beyond.status == "declined"
    assert sales.run(beyond.options[0].plan).result.rows == [[67.3]]


def test_a_pivots_totals_are_worked_out_from_the_rows(sales):
    average = Figure("mean", AMOUNT)
    steps = Filter(call("<", AMOUNT, 20)), Aggregate((average,), (REGION, MONTH)), Show(MONTH, True)
    table = sales.answer(*steps).table
    assert table.columns == ["Region", "2025-01", "2025-02", "2025-04", "Total"]
    assert table.rows == [
        ["North", 1.1, 10, 4, pytest.approx(15.1 / 3)],
        ["South", 2.2, None, None, 2.2],
        ["Total", pytest.approx(1.65), 10, 4, pytest.approx(4.325)],
    ]
    assert (table.place(0, 2).row, table.place(2, 4).part) == (1, "total")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (call("year", DAY, 4), ["2025", "2025", "2025", "2026", "2026"]),
        (call("week", DAY), ["2024-12-30", "2025-01-20", "2025-02-03", "2025-03-31", "2025-03-31"]),
        (call("weekday", DAY), ["Sunday", "Monday", "Monday", "Tuesday", "Wednesday"]),
        (call("years", date(2000, 2, 3), DAY), [24, 24, 25, 25, 25]),
        (call("days", DAY, call("today")), [95, 80, 66, 9, 8]),
        (call("round", call("over", AMOUNT, 4), 0), [0, 1, 3, 1, 13]),
        (
            call("if", call(">", AMOUNT, 20), "big", call(">", AMOUNT, 3), "fair", None),
            [None, None, "fair", "fair", "big"],
        ),
        (call("if", call(">", AMOUNT, 5), AMOUNT, None), [None, None, 10, None, 50]),
        (call("first_filled", REGION, "?"), ["North", "South", "north ", "North", "?"]),
        (call("part", REGION, "r", 1), ["No", "South", "no", "No", None]),
        (call("greatest", AMOUNT, 3), [3, 3, 10, 4, 50]),
        (call("=", MONTH, "2025-04"), [False, False, False, True, True]),
        (call("starts", REGION, "no"), [True, False, True, True, False]),
        (Band(AMOUNT, (4, 10), labels=("a", "b", "c")), ["a", "a", "c", "b", "c"]),
        (Window("rank", order=AMOUNT, by=(REGION,), descending=True), [3, 1, 1, 2, 1]),
        (Window("previous", AMOUNT, steps=-1), [2.2, 10, 4, 50, None]),
    ],
)
def test_functions(sales, expression, expected):
    assert [cell for (cell,) in sales.rows(Select((expression,)))] == expected
    assert sales.rows(Filter(call("<", AMOUNT, 0)), Select((expression,))) == []


def test_money_is_compared_at_its_own_precision(bench):
    bench.add({"Quantity": [3, 1, 2], "Price": [1.10, 3.30, 9.0], "Cost": [0.8, 3.0, 9.0]})
    quantity, price, cost = map(Column, ("Quantity", "Price", "Cost"))
    over, least = (
        call(">", call("times", quantity, price), 3.3),
        call(">=", call("minus", price, cost), 0.3),
    )
    assert bench.rows(Aggregate((Figure("count", where=over), Figure("count", where=least)))) == [
        [1, 2]
    ]


def test_text_has_no_total(sales):
    with pytest.raises(PlanError, match="does not hold amounts"):
        sales.rows(Aggregate((total(REGION),)))


def test_a_look_up_keeps_every_row_and_tells_of_those_with_no_match(sales):
    sales.add({"Name": ["NORTH", "West"], "Head": ["A", "B"]}, "heads")
    look_up, head = (
        LookUp(Plan("heads"), (Key(REGION, Column("Name")),)),
        Other("heads", Column("Head")),
    )
    answer = sales.answer(look_up, Aggregate((SUM,), (head,)))
    assert answer.table.rows == [["A", 15.1], [None, 52.2]]
    assert [str(note) for note in answer.notes] == ["2 rows had no match in heads."]
    assert {s.table: s.columns for s in answer.sources} == {
        "t": ["Region", "Amount"],
        "heads": ["Name", "Head"],
    }
    assert sales.rows(Filter(Listed(REGION, "heads", "Name")), Aggregate((COUNT,))) == [[3]]
    sales.add({"Name": ["North", "north"], "Head": ["A", "B"]}, "heads")
    assert "several rows" in sales.answer(look_up, Aggregate((SUM,), (head,))).text


def test_a_match_uses_each_row_once_and_keeps_both_sides(bench):
    bench.add(
        {"Ref": ["a", "b", "b", None], "Amount": [1, 2, 2, 7], "Day": days(*["2025-01-05"] * 4)}
    )
    bench.add(
        {
            "Ref": ["B", "x", "y"],
            "Amount": [2.0, 7.0, 1.0],
            "Day": days("2025-01-05", "2025-01-07", "2025-02-01"),
        },
        "bank",
    )
    rules = Rule((Key(REF, REF),)), Rule((Key(AMOUNT, AMOUNT),), Key(DAY, DAY), 3)
    plan = Plan("t", (Match(Plan("bank"), rules), Select((REF, Other("bank", REF), Paired()))))
    outcome = bench.run(plan)
    assert outcome.result.rows == [
        ["a", None, 0],
        ["b", "B", 1],
        ["b", None, 0],
        [None, "x", 2],
        [None, "y", -1],
    ]
    assert bench.behind(outcome, 3, 2) == {"t": [3], "bank": [1]}
    assert bench.behind(outcome, 4, 1) == {"bank": [2]}


def test_columns_and_pieces_become_rows(bench):
    bench.add(
        {"Name": ["A", "B"], "May": [1, 2], "Jun": [3.5, None], "Wants": ["Gym; bus;gym", "Bus"]}
    )
    name, month, piece = map(Column, ("Name", "Month", "Want"))
    unpivot = Unpivot(("May", "Jun"), "Month", "Sales")
    assert bench.rows(unpivot, Select((name, month, Column("Sales")))) == [
        ["A", "May", 1],
        ["A", "Jun", 3.5],
        ["B", "May", 2],
        ["B", "Jun", None],
    ]
    assert bench.rows(unpivot, Aggregate((total("Sales"),), (month,))) == [["May", 3], ["Jun", 3.5]]
    outcome = bench.run(Plan("t", (Split("Wants", (";",), "Want"), Aggregate((COUNT,), (piece,)))))
    assert outcome.result.rows == [["Bus", 2], ["Gym", 1]]
    assert bench.behind(outcome, 1, 1) == {"t": [0]}
    with pytest.raises(PlanError, match="more than once"):
        bench.rows(Split("Wants", (";",), "Want"), Aggregate((total("May"),)))
