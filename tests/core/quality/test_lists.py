"""The faults of real lists: conflicts, patterns, slips, units, spills, twins and zeros."""

import numpy as np
import pandas as pd
import pytest
from stdnum.cn import ric

from benchmarks.quality_slips import spoil
from benchmarks.quality_tables import KEPT_BACK, sound_table
from core.quality import proposals
from schemas.meaning import Code
from tests.core.quality.reading import faults, the

FIRMS = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper"]
TOWNS = ["Leeds", "York", "Derby", "Bath", "Luton"]


@pytest.fixture
def sales(orders):
    """Ten customers in turn, each with one name, town and fee."""
    who = orders.index % 10
    return orders[["Order ID", "Ordered"]].assign(
        Account=[f"C-{n + 101}" for n in who],
        Customer=[f"{FIRMS[n]} Trading" for n in who],
        Town=[TOWNS[n % 5] for n in who],
        Fee=[round(20 * 2**n * (1 + at % 7 / 50), 2) for at, n in enumerate(who)],
    )


def proposal(review):
    """Every fault, as {(kind, column, position): the value proposed}."""
    return {
        (f.kind, f.column, position): (f.suggested or [None] * len(f.positions))[index]
        for f in review.findings()
        if f.severity != "note" and f.status == "open"
        for index, position in enumerate(f.positions)
    }


def test_the_odd_cell_is_flagged_whichever_column_it_is_in(sales, review_of):
    sales.loc[10, "Town"], sales.loc[21, "Customer"] = "Bath", "Elm Trading"
    sales.loc[32, "Account"], sales.loc[43, "Town"] = "C-109", None
    assert proposal(review_of(sales)) == {
        ("conflict", "Town", 10): "Leeds",
        ("conflict", "Customer", 21): "Birch Trading",
        ("conflict", "Account", 32): "C-103",
        ("missing", "Town", 43): "Bath",
    }


def test_with_no_majority_the_conflict_is_shown_and_nothing_proposed(sales, review_of):
    sales.loc[[5, 60], ["Account", "Customer"]] = ["C-111", "Kale Trading"]
    sales.loc[[5, 60], "Town"] = ["Bath", "York"]
    finding = the(review_of(sales.drop(columns="Fee")), "conflict")
    assert (finding.severity, finding.suggested) == ("note", [])
    assert {*finding.positions, *finding.twins} == {5, 60}


def test_a_customer_who_moved_is_no_fault(sales, review_of):
    sales.loc[[90, 100, 110], "Town"] = "Bath"
    assert [f for f in review_of(sales).findings() if f.kind == "conflict"] == []


def test_a_conflict_called_fine_is_fine_in_next_months_rows(sales, review_of):
    first = review_of(sales.assign(Town=sales["Town"].mask(sales.index == 10, "Bath")))
    first.decisions.accept(the(first, "conflict"))
    sales.loc[[30, 41], "Town"] = "Bath"
    assert faults(review_of(sales, "next.csv")) == [("conflict", "Town", [43])]


def resident_id(n):
    stem = f"3301061985{n % 12 + 1:02}15{n:03}"
    return stem + ric.calc_check_digit(stem + "0")


def street(n):
    return f"{n + 1} {FIRMS[n % 10]} {('Avenue', 'Street')[n % 3 == 0]}"


# A column's name, its sound cells, the cell put in, and the kind and proposal expected.
ODD_CELLS = [
    ("Ref", lambda n: f"INV-{n * 37 + 1000}", "INV-12O4", "broken_pattern", None),
    ("Ref", lambda n: f"INV-{n * 37 + 1000}", "inv 1205", "broken_pattern", "INV-1205"),
    ("Ref", lambda n: f"INV-{n + 1000}", "INV-7050", "broken_pattern", "INV-1050"),
    ("Ref", lambda n: f"INV-{n * 4 + 999}", "INV-1201", None, None),
    ("手机", lambda n: f"138{n * 7919:08}", "1380571123", "broken_pattern", None),
    ("手机", lambda n: f"138{n * 7919:08}", "0571-87951234", None, None),
    ("Email", lambda n: f"user{n}@example.org", "ann.example.org", "broken_pattern", None),
    ("身份证号", resident_id, "330106198503150501", "invalid_id", None),
    ("Address", street, "9 Elm Avneue", "variant_spelling", "9 Elm Avenue"),
    ("Address", street, "9 Elm Avenues", None, None),
    ("Pet", lambda n: ("Cat", "Horse")[n % 2], "House", None, None),
    ("部门", lambda n: ("财务部", "销售部")[n % 2], "财物部", "variant_spelling", "财务部"),
    ("Team", lambda n: ("Audit", "Legal")[n % 2], "N/A", "missing", None),
    ("Venue", lambda n: f"Café {n}", "CafÃ© Rouge", "garbled_text", "Café Rouge"),
    ("城市", lambda n: ("上海", "广州")[n % 2], "鍖椾含", "garbled_text", "北京"),
    ("Size", lambda n: f"{n % 9 + 8} oz", "12 Ounces", "mixed_units", "12 oz"),
    ("Weight", lambda n: f"{n + 8} kg", "12 公斤", "mixed_units", "12"),
    ("Discount", lambda n: (n % 9 + 2) / 100, "6", "mixed_units", "0.06"),
    ("Share", lambda n: (n % 9 + 2) / 100, "0.06%", "mixed_units", "0.06"),
    ("Due", lambda n: f"2024-03-{n % 28 + 1:02}", "2024/03/09", "mixed_date_formats", "2024-03-09"),
]


def test_one_odd_cell_in_a_column(orders, review_of):
    rng, expected = np.random.default_rng(0), {}
    frame = orders[["Order ID"]].copy()
    for number, (name, sound, odd, kind, meant) in enumerate(ODD_CELLS):
        order = range(120) if odd == "INV-7050" else rng.permutation(120).tolist()
        column = f"{chr(65 + number)} {name}"
        frame[column] = [odd if at == 50 else sound(n) for at, n in enumerate(order)]
        expected |= {(kind, column, 50): meant} if kind else {}
    assert proposal(review_of(frame)) == expected


def test_a_zero_is_judged_against_the_rows_own_group(sales, review_of):
    fees = sales["Fee"].copy()
    sales.loc[[10, 28], "Fee"] = round(fees[10] * 10, 2), round(fees[28] / 10, 3)
    assert proposal(review_of(sales)) == {
        ("outlier", "Fee", 10): f"{fees[10]:g}",
        ("outlier", "Fee", 28): f"{fees[28]:g}",
    }


def test_a_corrected_meaning_changes_what_is_checked(orders, review_of, workspace, again):
    orders.loc[10, "Postage"] = -21
    review = review_of(orders)
    assert the(review, "outlier").rows == [12]
    workspace.correct({"data.csv": [Code(column="Postage")]})
    assert "outlier" not in [kind for kind, _, _ in faults(again(review))]


def test_a_spilled_value_is_moved_back_in_one_decision(sales, review_of, again):
    sales.loc[[7, 8], ["Customer", "Town"]] = [
        ["Hazel Trading, Derby", None],
        ["Ivy Trading Bath", None],
    ]
    review = review_of(sales)
    assert faults(review) == [("spilled_value", name, [9, 10]) for name in ("Customer", "Town")]
    finding = review.findings()[0]
    chosen = {7: finding.suggested[0]}
    review.fixes.apply(*proposals.moving_back(review, finding, chosen))
    fixed = again(review)
    assert list(fixed.table.frame.loc[7, ["Customer", "Town"]]) == ["Hazel Trading", "Derby"]
    assert [rows for _, _, rows in faults(fixed)] == [[10], [10]]


def test_twins_are_merged_into_the_earlier_record(review_of, again):
    names = [f"{first} {last} Ltd" for first in FIRMS for last in ("Foods", "Motors", "Print")]
    people = pd.DataFrame({"ID": [f"K{n + 100}" for n in range(30)], "Company": names})
    people["Email"] = [f"{name.replace(' ', '').lower()}@example.org" for name in names]
    people["Town"] = TOWNS * 6
    people.loc[30] = ["K130", "BIRCH Motros", people.loc[4, "Email"], "Luton"]
    people.loc[4, "Town"] = None
    review = review_of(people)
    finding = the(review, "near_duplicate")
    assert (finding.severity, finding.positions, finding.twins) == ("warning", [30], [4])
    review.fixes.apply(*proposals.merging(review, finding, [30]))
    merged = again(review).table.frame
    assert (len(merged), *merged.loc[4, ["Company", "Town"]]) == (30, "Birch Motors Ltd", "Luton")


def test_a_cause_in_several_columns_is_fixed_and_undone_as_one(sales, review_of, again):
    sales.loc[10, "Town"], sales.loc[21, "Customer"] = "Bath", "Elm Trading"
    review = review_of(sales)
    [group] = proposals.by_cause(review.findings())
    steps = proposals.setting_all(review, proposals.proposed(group))
    assert {change.after for change in review.fixes.preview(*steps).changes} == {
        "Leeds",
        "Birch Trading",
    }
    review.fixes.apply(*steps)
    assert faults(again(review)) == []
    [decision] = proposals.decisions_in(again(review).fixes.steps)
    review.fixes.undo(*decision)
    assert len(faults(again(review))) == 2


@pytest.mark.parametrize("trade", KEPT_BACK)
def test_most_slips_of_any_shape_are_found_and_little_else(trade, review_of):
    dirty, slips = spoil(sound_table(trade, 3, 400), 3, 0.03)
    raised = {(column, row) for _, column, rows in faults(review_of(dirty)) for row in rows}
    found = len(raised & slips.keys())
    assert found >= 0.75 * len(slips)
    assert found >= 0.9 * len(raised)


def test_a_makes_second_model_is_no_conflict(orders, review_of):
    makes = {"Transit": "Ford", "Sprinter": "Mercedes", "Crafter": "Volkswagen", "Ranger": "Ford"}
    orders["Model"] = np.resize([*makes][:3], 120)
    orders.loc[40, "Model"] = "Ranger"
    assert (
        faults(review_of(orders[["Order ID", "Model"]].assign(Make=orders["Model"].map(makes))))
        == []
    )
