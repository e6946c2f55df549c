from datetime import date

import numpy as np
import pandas as pd
import pytest

from core.jobs.change import CHANGE, Change
from core.jobs.findings.choosing import average
from schemas.expression import Column
from schemas.trees import call

ORDERS = """Date,Store,Product,Quantity,Sales
2025-01-01,North,Tea,10,100
2025-01-31,South,Tea,10,100
2025-01-15,North,Cake,5,100
2025-01-20,South,Cake,5,100
2025-02-01,North,Tea,10,110
2025-02-28,South,Tea,2,22
2025-02-15,North,Cake,5,100
2025-02-20,South,Cake,1,20
"""


def explain(workspace, content, **asked):
    workspace.add_file("t.csv", content.encode())
    return workspace.planned(CHANGE.plan(Change(table="t.csv", **asked)), "en")


def random_orders(seed):
    rng, size = np.random.default_rng(seed), 120
    quantity = rng.integers(1, 9, size)
    return pd.DataFrame(
        {
            "Date": pd.Timestamp("2025-01-01") + pd.to_timedelta(np.arange(size) % 59, "D"),
            "Customer": rng.choice([None, *(f"Firm {n}" for n in range(3 + 5 * seed))], size),
            "Product": rng.choice([None, *(f"Item {n}" for n in range(25))], size),
            "Quantity": np.where(rng.random(size) < 0.05, np.nan, quantity),
            "Sales": (quantity * rng.normal(30, 20, size)).round(2),
            "Cost": rng.uniform(5, 90, size).round(2),
        }
    )


def test_it_names_the_member_and_splits_volume_price_and_mix(workspace):
    answer = explain(workspace, ORDERS, said="fell")
    assert "by 148 (37%), from 400 in January 2025 to 252 in February 2025" in answer.text
    assert answer.text.startswith("South (down 158) accounts for the fall in sales")
    # 12 fewer at 400/30 each; 12 teas dearer by 1; the share of cakes is the same.
    assert answer.more_tables[0].rows == [[-160, 12, 0, -148]]
    assert answer.chart.kind == "waterfall"


@pytest.mark.parametrize("seed", range(4))
def test_the_parts_add_up_to_the_change(workspace, seed):
    frame = random_orders(seed)
    months = frame.groupby(frame["Date"].dt.month)[["Sales", "Cost"]].sum()
    answer = explain(workspace, frame.to_csv(index=False), by="Customer", measure="Sales")
    *bars, total = answer.table.rows
    change = months["Sales"].diff()[2]
    assert len(bars) <= 9
    assert [sum(bar[n] for bar in bars) for n in (1, 2, 3)] == pytest.approx(total[1:])
    assert total[1:] == pytest.approx([*months["Sales"], change])
    assert sum(answer.more_tables[0].rows[0][:3]) == pytest.approx(change)

    rates = [
        (call("over", *map(Column, months)), months["Sales"] / months["Cost"]),
        (average(Column("Sales")), frame.groupby(frame["Date"].dt.month)["Sales"].mean()),
    ]
    formula, expected = rates[seed % 2]
    rate = CHANGE.plan(Change(table="t.csv", by="Customer", formula=formula))
    *bars, _ = workspace.planned(rate, "en").table.rows
    assert sum(bar[3] for bar in bars) == pytest.approx(expected.diff()[2])


def test_a_figure_that_went_the_other_way_is_said_to_have(workspace):
    assert explain(workspace, ORDERS, said="rose").text.startswith("Sales did not rise: 252")


def test_a_part_month_is_set_against_the_same_days(workspace):
    days = pd.date_range("2025-01-01", "2025-03-10")
    frame = pd.DataFrame({"Date": days, "Store": "North", "Sales": 10 + (days.month == 3)})
    answer = explain(workspace, frame.to_csv(index=False), start=date(2025, 3, 1), said="fell")
    assert "did not fall: 110 from 1 March 2025 to 10 March 2025, against 100" in answer.text
    assert "same days" in str(answer.notes[0])


def test_a_missing_month_is_a_gap_and_not_a_fall_to_nothing(workspace):
    answer = explain(workspace, ORDERS.replace("2025-02-2", "2025-03-2").replace("-02-", "-03-"))
    assert (answer.status, answer.text) == ("declined", "The file has no rows for February 2025.")


def test_currencies_are_not_added_together(workspace):
    header, *rows = ORDERS.splitlines()
    lines = [
        f"{header},Currency",
        *(f"{row},USD" for row in rows),
        "2025-02-09,North,Tea,1,900,JPY",
    ]
    text = explain(workspace, "\n".join(lines)).text
    assert "252" in text
    assert "Currency is USD" in text


def test_with_no_period_given_it_moves_on_with_next_months_file(workspace):
    answer = explain(workspace, ORDERS)
    workspace.add_file("later.csv", ORDERS.replace("2025-", "2026-").encode())
    assert "252 in February 2026" in workspace.rerun(answer, "later.csv").text
