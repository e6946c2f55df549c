import numpy as np
import pytest

from tests.core.quality.reading import faults

RNG = np.random.default_rng(3)


def one_among(common, rare):
    return [common] * 119 + [rare]


INNOCENT = {
    "a numbered department": ("部门", one_among("销售1部", "销售2部")),
    "a workshop in a series": ("部门", one_among("生产一车间", "生产二车间")),
    "another province": ("省份", one_among("山西省", "陕西省")),
    "another city": ("城市", one_among("杭州", "苏州")),
    "another country": ("Country", one_among("Iceland", "Ireland")),
    "a lettered team": ("Team", one_among("Team A", "Team B")),
    "another person": ("姓名", one_among("王建国", "王建华")),
    "padding that the export always adds": ("Channel", ["Web\t", "Shop\t"] * 60),
    "a long tail of amounts": ("Spend", RNG.lognormal(6, 1.8, 120).round(-1) + 10),
    "a bulk order": ("Boxes", [1, 1, 2, 1] * 29 + [1, 1, 2, 10]),
    "one loss among profits": ("Profit", [*np.linspace(1, 900, 119).round(), -300]),
    "an optional note": ("Comments", one_among("Checked", None)),
    "a column often left empty": ("Rating", [None, 3, 4, 5, 4] * 24),
    "a dash for none": ("Rebate", ["-", 30, 40, 50, 45] * 24),
    "a date that means never": ("Valid to", ["9999-12-31", *["2026-05-01", "2026-06-01"] * 2] * 24),
    "a last term that has not ended": ("Until", one_among("2026-05-01", "Present")),
    "a word where there is no ID": ("Cheque No", ["cash"] * 3 + [f"C{n:04}" for n in range(117)]),
}


@pytest.mark.parametrize(("name", "cells"), INNOCENT.values(), ids=INNOCENT)
def test_what_only_looks_like_a_fault(orders, review_of, name, cells):
    assert faults(review_of(orders.assign(**{name: cells}))) == []


def test_the_lines_of_one_order_share_its_number(orders, review_of):
    for line in (11, 31, 51):
        shared = ["Order ID", "Ordered", "Shipped", "Region"]
        orders.loc[line, shared] = orders.loc[line - 1, shared]
    assert faults(review_of(orders)) == []


def test_a_refund_is_meant_to_be_negative(orders, review_of):
    orders["Type"] = one_among("Sale", "Refund")
    orders.loc[119, "Postage"] = -20
    assert faults(review_of(orders)) == []


def test_an_order_not_yet_shipped_has_no_shipping_date(orders, review_of):
    orders["Status"] = "Sent"
    orders.loc[[20, 60, 90], ["Status", "Shipped"]] = ["Waiting", None]
    assert faults(review_of(orders)) == []


def test_paying_after_the_due_date_is_not_a_mistake(orders, review_of):
    dates = orders.rename(columns={"Ordered": "Paid", "Shipped": "Due"})
    dates.loc[10, "Paid"] = "2024-03-01"
    assert faults(review_of(dates)) == []


def test_the_year_not_yet_over_is_not_missing(review_of):
    months = {month: RNG.uniform(20, 30, 50).round(1) for month in ("Jan", "Feb", "Mar", "Apr")}
    months["Mar"][-1] = months["Apr"][-1] = np.nan
    assert faults(review_of({"Year": range(1975, 2025), **months})) == []


def test_equal_rows_are_ordinary_where_rows_have_little_to_differ_in(review_of):
    survey = {
        name: RNG.choice(["Agree", "Neutral", "Disagree"], 200) for name in ("Q1", "Q2", "Q3")
    }
    assert faults(review_of(survey)) == []


def test_money_in_is_not_missing_where_money_went_out(review_of):
    amounts = np.linspace(20, 900, 60).round(2)
    sides = {"Money in": [np.nan, *amounts[1:]], "Money out": [amounts[0], *[np.nan] * 59]}
    assert faults(review_of({"Reference": [f"T{n:03}" for n in range(60)], **sides})) == []
