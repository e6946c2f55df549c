import pandas as pd
import pytest

from core.jobs.customers.concentration import CONCENTRATION, Concentration
from core.jobs.customers.loyalty import LOYALTY
from core.jobs.series.job import SERIES
from core.jobs.spread import SPREAD
from schemas.expression import Period

ORDERS = {
    "Order ID": ["O-1", "O-1", "O-2", "O-3", "O-4", "O-5", "O-6"],
    "Date": ["2024-02-01"] * 2
    + ["2024-06-01", "2025-01-05", "2025-03-01", "2025-03-02", "2025-05-01"],
    "Customer": ["Ash", "Ash", "Box", "Box", "Cog", None, "Cog"],
    "Sales": [30.0, 20.0, 10.0, 20.0, 4.0, 10.0, 6.0],
}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"kind": "new"}, ["Cog"]),
        ({"kind": "lapsed"}, ["Ash"]),
        ({"kind": "lapsed", "quiet_days": 100}, ["Ash", "Box"]),
        ({"kind": "returning", "give": "share"}, [0.5]),
        ({"kind": "repeat"}, ["Box", "Cog"]),  # two lines are one order
        ({"kind": "repeat", "period": Period(2025), "give": "count"}, [1]),
    ],
)
def test_kinds_of_customer(office, changes, expected):
    office.add("orders", ORDERS)
    assert office.run(LOYALTY, **changes).values == expected


def test_the_customer_who_reaches_the_share_is_the_last(office):
    office.add("orders", ORDERS)
    asked = Concentration(table="orders", who="Customer", amount="Sales")
    assert office.run(CONCENTRATION, asked).values == ["Ash", "Box"]
    assert office.run(CONCENTRATION, asked, percent=81).values == ["Ash", "Box", "Cog"]
    assert office.run(CONCENTRATION, asked, top=1, give="share").values == [0.5]


@pytest.fixture
def daily(office):
    days = pd.date_range("2024-01-01", "2025-04-10")
    days = days[(days.year == 2024) | (days.month != 2)]
    office.add("sales", {"Date": days, "Sales": (days.year - 2023) * 1.0})
    return office


def test_an_unfinished_period_is_compared_like_for_like(daily):
    answer = daily.run(SERIES, show="year_ago", period=Period(2025))
    assert answer.table.rows == [
        ["2025-01", 62, 31, 1],
        ["2025-03", 62, 31, 1],
        ["2025-04", 20, 30, None],
    ]
    assert "up 100% on 1 April 2024 to 10 April 2024" in answer.text
    assert "incomplete" in answer.text
    assert daily.run(SERIES, show="like_for_like").values[:2] == [144, 101]


def test_a_missing_month_is_a_gap_and_a_year_starts_afresh(daily):
    answer = daily.run(SERIES, show="previous", period=Period(2025))
    assert [row[2] for row in answer.table.rows] == [31, None, 62]
    assert "gaps" in answer.text
    so_far = daily.run(SERIES, show="year_to_date").table.rows
    assert [row[2] for row in so_far[-4:]] == [366, 62, 124, 144]
    assert daily.run(SERIES, show="moving").table.rows[2][2] == pytest.approx(91 / 3)


def test_the_spread_of_a_figure(office):
    office.add(
        "marks", {"Amount": [1.0, 2.0, 3.0, 4.0, 10.0], "Cost": [-1.0, -2.0, -3.0, -4.0, -10.0]}
    )
    answer = office.run(SPREAD, of="Amount", against="Cost")
    assert answer.values == pytest.approx([5, 4, 12.5**0.5, 1, 2, 3, 4, 7.6, 10, -1])
