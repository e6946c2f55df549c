import pandas as pd
import pytest

from core.plan.errors import PlanError
from schemas.expression import Column, During, Figure, Other, Overall, Period, Window
from schemas.meaning import Grain, Measure, Ratio, Scenario, Sign, Status
from schemas.plan import Aggregate, Derive, Filter, Key, LookUp, Plan, Select, Show, Take
from schemas.trees import call, total

DAY, ACCOUNT, ORDER, PRODUCT, AMOUNT = map(Column, ("Day", "Account", "Order", "Product", "Amount"))
MONTH = call("month", DAY)


@pytest.fixture
def lines(bench):
    data = {"Order": ["a", "a", "b"], "Customer": ["X", "X", "Y"], "Product": ["p", "q", "p"]}
    repeated = Measure(column="Total", adds="once", per=("Order",), basis="shown")
    bench.add(
        data | {"Amount": [4, 6, 30], "Total": [10, 10, 30]},
        measures=[repeated, Measure(column="Amount")],
    )
    return bench


@pytest.mark.parametrize("newest_first", [False, True])
def test_a_running_balance_gives_its_last_row(bench, newest_first):
    days = pd.to_datetime(["2025-01-01", "2025-01-09", "2025-02-02", "2025-02-02"])
    frame = pd.DataFrame(
        {"Day": days, "Account": [*"ABAA"], "Text": [*"wxyz"], "Balance": [5, 100, 9, 7]}
    )
    balance = Measure(
        column="Balance",
        adds="latest",
        per=("Account",),
        date="Day",
        running=True,
        newest_first=newest_first,
        basis="shown",
    )
    bench.add(frame[:: -1 if newest_first else 1], measures=[balance])
    closing = total("Balance")
    assert bench.rows(Aggregate((closing,))) == [[107]]
    assert bench.rows(Aggregate((closing,), (MONTH,))) == [
        ["A", "2025-01", 5],
        ["A", "2025-02", 7],
        ["B", "2025-01", 100],
    ]
    with pytest.raises(PlanError, match="running balance"):
        bench.rows(Aggregate((closing,), (Column("Text"),)))
    with pytest.raises(PlanError, match="no running total"):
        bench.rows(Derive((Window("running", Column("Balance")),)))


def test_snapshots_give_the_last_date_of_each_period(bench):
    days = pd.to_datetime(["2025-01-15", "2025-01-31", "2025-01-31", "2025-02-28"])
    stock = Measure(column="Stock", adds="latest", per=("Account",), date="Day", basis="shown")
    bench.add({"Day": days, "Account": [*"AABA"], "Stock": [1, 2, 30, 400]}, measures=[stock])
    held = total("Stock")
    assert bench.rows(Aggregate((held,))) == [[400]]
    assert bench.rows(Aggregate((held,), (MONTH,))) == [["2025-01", 32], ["2025-02", 400]]
    assert bench.rows(Aggregate((total("Stock", During(DAY, Period(2025, (1,)))),))) == [[32]]
    assert bench.answer(Aggregate((held,), (MONTH,)), Show(totals=True)).table.rows[-1] == [
        "Total",
        400,
    ]
    with pytest.raises(PlanError, match="more than once"):
        bench.rows(Aggregate((held,), (MONTH,)), Aggregate((total(held),)))


def test_a_parents_figure_counts_once(lines):
    once, share = total("Total"), call("share", total("Total"), Overall(total(total("Total"))))
    assert lines.rows(Aggregate((once, Figure("mean", Column("Total"))))) == [[40, 20]]
    assert lines.rows(Aggregate((total(call("minus", AMOUNT, Column("Total"))),))) == [[0]]
    assert lines.rows(Select((Overall(once),)), Take(1)) == [[40]]
    assert lines.rows(Aggregate((once,), (Column("Customer"),)), Select((share,))) == [
        [0.25],
        [0.75],
    ]
    with pytest.raises(PlanError, match="more than once"):
        lines.rows(Aggregate((once,), (PRODUCT,)), Select((share,)))


def test_a_looked_up_figure_counts_once_for_each_match(lines):
    measures = [Measure(column="Stock"), Measure(column="Price", adds="never")]
    lines.add(
        {"Product": ["p", "q"], "Stock": [500, 50], "Price": [2, 3]}, "goods", measures=measures
    )
    stock, price = (Other("goods", Column(name)) for name in ("Stock", "Price"))
    figures = total(stock), total(call("times", AMOUNT, price))
    assert lines.rows(LookUp(Plan("goods"), (Key(PRODUCT, PRODUCT),)), Aggregate(figures)) == [
        [550, 86]
    ]


def test_a_rate_is_the_ratio_of_totals_and_a_price_has_no_total(bench):
    rate = Measure(
        column="Rate",
        adds="never",
        ratio=Ratio(numerator=Column("Done"), denominator=Column("Aim")),
    )
    data = {
        "Shop": ["a", "b"],
        "Done": [1, 90],
        "Aim": [10, 90],
        "Rate": [0.1, 1.0],
        "Price": [1, 2],
    }
    bench.add(
        data, measures=[rate, Measure(column="Price", adds="never")], grain=Grain(key=("Shop",))
    )
    assert bench.rows(Aggregate((total("Rate"),))) == [[0.91]]
    assert bench.rows(Filter(call("=", Column("Shop"), "b")), Aggregate((total("Price"),))) == [[2]]
    refused = bench.answer(Aggregate((total("Price"),)))
    assert refused.status == "needs_clarification"
    assert bench.run(refused.options[0].plan).result.rows == [[1.5]]
    assert refused.options[1].corrections["t"][0].adds == "freely"


def test_currencies_and_scenarios_stay_apart(bench):
    data = {
        "Order": [*"abcd"],
        "Currency": ["EUR", "JPY", "EUR", "JPY"],
        "Amount": [1, 100, 2, 300],
        "Rate": [1, 0.01, 1, 0.01],
    }
    bench.add(
        data,
        measures=[
            Measure(column="Amount", money=True, unit_column="Currency"),
            Measure(column="Rate", adds="never"),
        ],
    )
    amount = total("Amount")
    assert bench.rows(Aggregate((amount,))) == [["EUR", 3], ["JPY", 400]]
    assert bench.rows(Filter(call("=", Column("Currency"), "EUR")), Aggregate((amount,))) == [[3]]
    assert bench.rows(Aggregate((amount,), (ORDER,)), Take(1, amount), Select((ORDER,))) == [
        ["EUR", "c"],
        ["JPY", "d"],
    ]
    assert bench.rows(Take(1, AMOUNT), Select((ORDER,))) == [["EUR", "c"], ["JPY", "d"]]
    assert bench.rows(Aggregate((total(call("times", AMOUNT, Column("Rate"))),))) == [[7]]
    over, count = Filter(call(">", AMOUNT, 1.5)), Aggregate((Figure("count"),))
    assert bench.rows(over, count) == [["EUR", 1], ["JPY", 2]]
    assert bench.rows(over, Filter(call("=", Column("Currency"), "JPY")), count) == [[2]]
    bench.add(data, measures=[Measure(column="Amount")], scenario=Scenario(column="Currency"))
    assert bench.rows(Aggregate((amount,))) == [["EUR", 3], ["JPY", 400]]


def test_money_in_and_out_are_netted_unless_asked_apart(bench):
    signed = Measure(column="Amount", sign=Sign(column="Type", negative=("Debit",)))
    bench.add({"Type": ["Debit", "Credit"], "Amount": [30, 100]}, measures=[signed])
    assert bench.rows(Aggregate((total("Amount"),))) == [[70]]
    assert bench.rows(
        Filter(call("=", Column("Type"), "Debit")), Aggregate((total("Amount"),))
    ) == [[30]]


def test_void_rows_stay_in_a_total_until_a_click_leaves_them_out(bench):
    data, status = (
        {"State": ["Paid", "Void"], "Amount": [30, 5]},
        Status(column="State", void=("Void",)),
    )
    bench.add(data, statuses=[status])
    plan = Plan("t", (Aggregate((total("Amount"),)),))
    assert [part.rows for part in bench.run(plan).parts.values()] == [[[35]], [[5, 1]]]
    bench.add(data, statuses=bench.answer(*plan.steps).offers[0].corrections["t"])
    assert bench.rows(*plan.steps) == [[30]]
    assert bench.rows(Filter(call("=", Column("State"), "Void")), *plan.steps) == [[5]]


def test_an_id_is_not_an_amount(bench):
    bench.add({"Order": [1001, 1002]}, codes=["Order"])
    with pytest.raises(PlanError, match="names things"):
        bench.rows(Aggregate((total("Order"),)))
