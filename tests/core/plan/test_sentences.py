"""What is said, and what is drawn, where a careless sentence or chart would mislead."""

import pandas as pd
import pytest

from core.jobs.answering import answer_any
from core.present.chart_data import chart_data
from schemas.expression import Column, During, Figure, Period, Window
from schemas.meaning import Measure, Status
from schemas.plan import Aggregate, Derive, Filter, Plan, Select, Show, Take
from schemas.trees import call, total

DAY, TEAM, AMOUNT = map(Column, ("Day", "Team", "Amount"))
SUM, MONTH = total(AMOUNT), call("month", DAY)
BY_TEAM, BY_MONTH = Aggregate((SUM,), (TEAM,)), Aggregate((SUM,), (MONTH,))


def of_month(month):
    return total(AMOUNT, During(DAY, Period(2025, (month,))))


def dated(bench, days):
    bench.add({"Day": pd.to_datetime(days), "Amount": [10] * len(days)})


def drawn(bench, *steps):
    return chart_data(bench.answer(*steps), bench.runner.artifacts)


def test_an_asked_for_figure_keeps_its_digits_and_the_others_are_rounded(bench):
    amounts = [1_234_567.89, 250_000.5, 900_000, 7000]
    bench.add(
        {"Team": ["North", "South", "East", "West"], "Amount": amounts},
        measures=[Measure(column="Amount", unit="元")],
    )
    assert bench.answer(Aggregate((SUM,))).text == "Total amount came to 2,391,568.39元."
    answer = answer_any(Plan("t", (BY_TEAM,)), bench.catalog, bench.runner, "zh")
    assert answer.text == "Amount合计为239.2万元。其中North最高，为123.5万元，超过其余各项之和。"
    assert [fact.value for fact in answer.facts] == [2_391_568.39, 1_234_567.89]


def test_figures_that_differ_never_read_the_same(bench):
    bench.add({"Team": ["North", "South"], "Amount": [1_230_001, 1_230_002]})
    assert "1,230,002, followed by North at 1,230,001" in bench.answer(BY_TEAM).text


def test_a_tie_has_no_single_winner(bench):
    bench.add({"Team": ["North", "South", "South", "West"], "Amount": [3.3, 1.1, 2.2, 1]})
    said = bench.answer(BY_TEAM, Take(1, SUM)).text
    assert said == "North and South tie for the highest amount, at 3.3 each."
    assert bench.answer(BY_TEAM).chart.title == "North and South tie for the highest amount"


def test_groups_that_are_counted_are_not_called_rows(bench):
    bench.add(
        {"Team": ["North", "North", "North", "South"], "Customer": ["Ash", "Ash", "Elm", "Oak"]}
    )
    pairs, count = Aggregate((), (TEAM, Column("Customer"))), Figure("count")
    said = bench.answer(pairs, Aggregate((count,), (TEAM,))).text
    assert said == "North has the highest number of customers, at 2, followed by South at 1."


def test_two_rates_are_points_apart(bench):
    bench.add({"Team": ["North"] * 4 + ["South"] * 2, "Amount": [9, 9, 9, 1, 9, 1]})
    north, south = (
        Figure("mean", call(">", AMOUNT, 5), call("=", TEAM, name)) for name in ("North", "South")
    )
    said = bench.answer(Aggregate((north, south, call("minus", south, north)))).text
    assert said.startswith("South came in 25 percentage points below North")


def test_a_side_over_no_rows_says_so(bench):
    dated(bench, ["2025-01-01", "2025-03-01", "2025-03-31"])
    sides = of_month(3), of_month(2)
    said = bench.answer(Aggregate((*sides, call("minus", *sides)))).text
    assert said == "No row matched for February 2025; amount for March 2025 came to 20."


def test_currencies_are_never_ranked_or_drawn_together(bench):
    data = {
        "Team": ["North", "South", "West"],
        "Amount": [5, 900, 2],
        "Currency": ["EUR", "JPY", "EUR"],
    }
    bench.add(data, measures=[Measure(column="Amount", unit_column="Currency")])
    assert bench.answer(Aggregate((SUM,))).text == "Total amount came to 7 EUR and 900 JPY."
    answer = bench.answer(BY_TEAM)
    assert answer.text.endswith("North (5 EUR) and South (900 JPY).")
    assert (answer.chart, answer.understood_as) == (
        None,
        "Total Amount by Team, one figure for each Currency",
    )


def test_a_closing_balance_is_not_called_a_total(bench):
    data = {"Day": pd.to_datetime(["2025-01-05", "2025-01-09"]), "Balance": [70, 40]}
    bench.add(
        data,
        measures=[
            Measure(column="Balance", adds="latest", date="Day", running=True, basis="shown")
        ],
    )
    answer = bench.answer(Aggregate((total("Balance"),)))
    assert answer.text == "Closing balance came to 40."
    assert answer.understood_as == "Closing Balance, taking the last figure in time, not a sum"


def test_void_rows_are_told_of_only_where_there_are_some(bench):
    data = {
        "Team": ["North", "North", "South"],
        "Amount": [5, 2, 9],
        "Status": ["Paid", "Void", "Paid"],
    }
    bench.add(data, statuses=[Status(column="Status", void=("Void",))])
    north, south = (
        bench.answer(Filter(call("=", TEAM, name)), Aggregate((SUM,))).text
        for name in ("North", "South")
    )
    assert north == "Total amount for North came to 7. That includes 2 from rows marked Void."
    assert south == "Total amount for South came to 9."


@pytest.mark.parametrize(
    ("days", "incomplete"),
    [
        (pd.date_range("2025-01-01", "2025-04-12"), ["2025-04"]),
        (pd.date_range("2025-01-20", "2025-04-30"), ["2025-01"]),
        (pd.bdate_range("2025-02-01", "2025-05-31"), []),  # it starts and ends at a weekend
        (pd.date_range("2025-01-01", periods=3, freq="MS"), []),
        (pd.date_range("2025-01-31", periods=4, freq="ME"), []),
        (pd.date_range("2025-01-03", "2025-04-30", freq="W-FRI"), []),
    ],
)
def test_a_period_is_incomplete_only_where_the_data_stops_short(bench, days, incomplete):
    dated(bench, days)
    answer = bench.answer(BY_MONTH)
    assert ("incomplete" in answer.text) == bool(incomplete)
    assert (answer.chart.incomplete if answer.chart else []) == incomplete


def test_an_incomplete_month_is_not_the_low_and_is_named_in_a_comparison(bench):
    dated(bench, pd.date_range("2025-01-01", "2025-04-12"))
    assert "a low in February 2025 (280)" in bench.answer(BY_MONTH).text
    sides = of_month(4), of_month(3)
    assert bench.answer(Aggregate(sides), Show(), Select((call("growth", *sides),))).text == (
        "Amount fell by 61.3%, from 310 in March 2025 to 120 in April 2025. "
        "April 2025 is incomplete: it runs only to 12 April."
    )


def test_a_missing_month_is_a_gap_in_the_line(bench):
    dated(bench, ["2025-01-01", "2025-02-01", "2025-02-01", "2025-04-01"])
    chart = drawn(bench, BY_MONTH)
    assert (chart.categories, chart.series[0].values) == (
        ["Jan 2025", "Feb", "Mar", "Apr"],
        [10, 20, None, 10],
    )


def test_months_across_a_table_are_drawn_as_a_line_for_each_row(bench):
    days = pd.to_datetime(["2025-01-01", "2025-02-01", "2025-03-01", "2025-03-01"])
    bench.add({"Day": days, "Team": ["North", "North", "North", "South"], "Amount": [1, 2, 3, 4]})
    chart = drawn(bench, Aggregate((SUM,), (TEAM, MONTH)), Show(MONTH, totals=True))
    assert [(each.name, each.values) for each in chart.series] == [
        ("North", [1, 2, 3]),
        ("South", [None, None, 4]),
    ]
    assert chart.series[1].cells[2] == [(1, 3)]


def test_the_row_after_another_is_not_called_by_its_name(bench):
    bench.add({"Team": ["North", "South"], "Amount": [1, 2]})
    said = bench.answer(Filter(call("=", Window("previous", TEAM), "North")), Select((TEAM,))).text
    assert said == "The team after North is South."


def test_a_chart_of_some_groups_does_not_pass_for_the_whole(bench):
    bench.add({"Team": ["North", "South", "East", "West"], "Amount": [9, 5, 3, 2]})
    assert bench.answer(BY_TEAM, chart="pareto").chart.kind == "pareto"
    assert bench.answer(BY_TEAM, Take(3, SUM), chart="pareto").chart.kind == "bar"
    assert bench.answer(BY_TEAM, chart="waterfall").chart.kind == "bar"


def test_the_only_group_to_fall_is_not_the_one_that_fell_most(bench):
    days = pd.to_datetime(["2025-01-01"] * 3 + ["2025-02-01"] * 3)
    bench.add({"Day": days, "Team": ["North", "South", "West"] * 2, "Amount": [9, 1, 1, 4, 5, 4]})
    assert bench.answer(Aggregate((of_month(2), of_month(1)), (TEAM,))).text == (
        "Overall, amount rose from January 2025 to February 2025 (from 11 to 13). "
        "Only North fell (from 9 to 4); South rose most (from 1 to 5)."
    )


def test_a_place_in_a_ranking_names_the_field_and_has_no_chart(bench):
    bench.add({"Team": ["North", "South", "West"], "Amount": [9, 5, 3]})
    rank, south = Window("rank", order=SUM, descending=True), call("=", TEAM, "South")
    answer = bench.answer(BY_TEAM, Derive((rank,)), Show(), Filter(south), Select((rank,)))
    assert (answer.text, answer.chart) == ("South ranks 2nd of 3 by amount, at 5.", None)


def test_an_either_beside_another_test_stays_apart_from_it(bench):
    bench.add({"Team": ["North", "South"], "Amount": [9, 5], "Cost": [1, 2]})
    one_of, cheap = (
        call("or", call("=", TEAM, "North"), call(">", AMOUNT, 4)),
        call("<", Column("Cost"), 2),
    )
    count = Aggregate((Figure("count"),))
    assert (
        bench.answer(Filter(one_of), count).text
        == "There are 2 rows with team North or amount over 4."
    )
    said = bench.answer(Filter(one_of), Filter(cheap), count).text
    assert said == "There is 1 row with cost under 2 and where team is North or amount is over 4."


def test_whether_any_group_passes_names_the_groups_and_the_test(bench):
    bench.add({"Team": ["North", "South"]})
    count = Figure("count")
    repeated = Aggregate((count,), (TEAM,)), Filter(call(">", count, 1)), Show()
    said = bench.answer(*repeated, Aggregate((count,)), Select((call(">", count, 0),))).text
    assert said == "No: there are no teams with more than 1 row."


def test_a_difference_is_no_third_bar(bench):
    bench.add({"Team": ["North", "South"], "Sales": [5, 9], "Target": [7, 4], "Cost": [1, 8]})
    sales, target, cost = map(total, ("Sales", "Target", "Cost"))
    against = drawn(bench, Aggregate((sales, target, call("minus", sales, target)), (TEAM,)))
    assert [(each.name, each.mark) for each in against.series] == [
        ("Sales", "bar"),
        ("Target", "tick"),
    ]
    left = drawn(bench, Aggregate((sales, cost, call("minus", sales, cost)), (TEAM,)))
    assert (left.kind, [each.values for each in left.series]) == ("variance", [[4, 1]])


def test_only_what_adds_up_is_folded_into_other(bench):
    bench.add({"Team": [f"Team {n}" for n in range(30)], "Amount": [n**3 for n in range(30)]})
    sums = drawn(bench, BY_TEAM)
    assert (sums.categories[0], sums.categories[-1]) == ("Team 29", "Other (15)")
    assert sum(sums.series[0].values) == sum(n**3 for n in range(30))
    assert drawn(bench, Aggregate((Figure("mean", AMOUNT),), (TEAM,))).notes == [
        "The first 20 of 30"
    ]
