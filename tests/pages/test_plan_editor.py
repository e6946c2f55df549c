import os
import random
from datetime import date

import pytest

from core.analyst.plan import Bound, Filter, Measure, Period, Pick, Plan, Rank, Term
from tests.core.analyst.random_plans import add_tables, random_plan
from tests.pages.controls import add_condition, control, enter, press, select

SALES = """Day,Region,Qty,Price,Discount
2024-03-01,North,2,5.5,10%
2024-04-02,South,3,4,25%
2024-05-03,East,1,9,5%
"""
REGION, QTY, DAY = Term.of("Region"), Term.of("Qty"), Term.of("Day")
TOTAL = Plan(table="sales.csv", measures=[Measure(aggregate="sum", term=QTY)])
BY_REGION = TOTAL.but(groups=(REGION,))


def editor(plan):
    import streamlit as st

    from pages.widgets.ask.plan_editor import edit_plan

    st.session_state["edited"] = edit_plan(plan, "one")


@pytest.fixture
def edit(show, workspace):
    workspace.add_file("sales.csv", SALES.encode())
    return lambda plan: show(editor, plan and plan.model_dump(mode="json"))


def edited(page):
    assert not page.exception
    plan = page.session_state["edited"]
    return plan and Plan.model_validate(plan)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_PLANS", "14"))))
def test_a_plan_is_unchanged_until_a_control_is_and_then_it_computes(show, workspace, seed):
    add_tables(workspace)
    page, rng = show(editor, random_plan(seed).model_dump(mode="json")), random.Random(seed)
    assert edited(page) is None
    while edited(page) is None:
        box = rng.choice([box for box in page.selectbox if len(box.options) > 1])
        box.set_value(rng.randrange(len(box.options))).run()
        if edited(page) is None and any(each.label == "Remove" for each in page.button):
            press(page, "Remove")  # the change may have left a condition unfinished
    answer = workspace.run_plan(page.session_state["edited"])
    assert answer.status != "failed", (answer.text, edited(page))


def test_a_change_is_handed_over_once(edit):
    page = edit(TOTAL)
    select(page, "Work out", "The average")
    assert edited(page) == TOTAL.but(measures=(Measure(aggregate="mean", term=QTY),))
    assert edited(page.run()) is None


def test_a_pivot_with_totals_is_built_from_nothing(edit):
    page = edit(None)
    select(page, "Work out", "The total")
    select(page, "For each", "Region")
    select(page, "And across", "Day, by quarter")
    enter(page, "toggle", "With totals", True)
    select(page, "Chart", "Stacked bars")
    assert edited(page) is None
    press(page, "Work it out")
    groups = (REGION, DAY.but(op="quarter"))
    assert edited(page) == TOTAL.but(groups=groups, subtotals=True, chart="stacked_bar")


def test_two_columns_are_combined(edit):
    page = edit(None)
    select(page, "Work out", "The total")
    select(page, "Of", "A calculation on two columns")
    select(page, "First column", "Discount")
    press(page, "Work it out")
    assert edited(page).measures[0].term == Term(columns=["Discount", "Price"], op="times")


def test_what_rests_on_a_grouping_goes_with_it(edit):
    having = Bound(test=">", values=[1])
    page = edit(BY_REGION.but(rank=Rank(), having=having, subtotals=True, chart="pie"))
    select(page, "For each", "No grouping")
    assert edited(page) == TOTAL


def test_the_order_is_turned_round_and_keeps_its_count(edit):
    page = edit(BY_REGION.but(rank=Rank(count=2)))
    select(page, "Order", "Smallest first")
    assert edited(page).rank == Rank(largest=False, count=2)


def test_a_figure_becomes_the_rows_behind_it(edit):
    north = Filter(term=REGION, values=["North"])
    page = edit(BY_REGION.but(filters=(north,), rank=Rank()))
    select(page, "Work out", "A list of the rows")
    assert edited(page) == Plan(table="sales.csv", filters=[north])


def test_rows_are_sorted(edit):
    page = edit(Plan(table="sales.csv"))
    select(page, "Sort by", "Qty")
    assert edited(page).pick == Pick(by=QTY, rank=Rank(count=None))


def test_nothing_is_computed_while_a_condition_is_unfinished(edit):
    page = edit(TOTAL)
    add_condition(page, "Region", "is not")
    select(page, "For each", "Region")
    assert edited(page) is None
    enter(page, "multiselect", "Any of", ["East"])
    east = Filter(term=REGION, values=["East"], negated=True)
    assert edited(page) == BY_REGION.but(filters=(east,))


def test_a_percentage_is_typed_as_it_is_shown(edit):
    page = edit(TOTAL.but(filters=(Filter(term=Term.of("Discount"), test=">", values=[0.07]),)))
    assert control(page, "number_input", "This number (%)").value == 7
    enter(page, "number_input", "This number (%)", 20)
    assert edited(page).filters[0].values == (0.2,)


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("Last month", Period(unit="month", steps=(-1, -1))),
        ("2024 Q2", Period(year=2024, months=(4, 5, 6))),
        ("2024-03", Period(year=2024, months=(3,))),
    ],
)
def test_a_period_is_chosen_by_name(edit, name, period):
    page = edit(TOTAL)
    add_condition(page, "Day")
    select(page, "Period", name)
    assert edited(page).filters == (Filter(term=DAY, test="period", period=period),)


def test_dates_the_wrong_way_round_are_not_computed(edit):
    since = Filter(term=DAY, test="period", period=Period(start=date(2024, 4, 1)))
    page = edit(TOTAL.but(filters=(since,)))
    enter(page, "date_input", "To", date(2024, 3, 1))
    assert edited(page) is None
    assert "first date is after" in page.caption[0].value


def test_a_condition_with_no_controls_is_kept_until_it_is_removed(edit):
    above = TOTAL.but(filters=(Filter(term=QTY, test=">", overall="mean"),))
    page = edit(above)
    select(page, "For each", "Region")
    assert edited(page) == above.but(groups=(REGION,))
    page = edit(above)
    press(page, "Remove")
    assert edited(page) == TOTAL


def test_a_typed_value_must_be_in_the_column(show, workspace):
    workspace.add_file("ids.csv", "\n".join(["Code", *(f"K-{n}" for n in range(1200))]).encode())
    page = show(editor, Plan(table="ids.csv").model_dump(mode="json"))
    add_condition(page, "Code")
    enter(page, "multiselect", "Any of", ["K-5000"])
    assert edited(page) is None
    assert "is not in this column" in page.caption[0].value
    enter(page, "multiselect", "Any of", ["K-1100"])
    assert edited(page).filters[0].values == ("K-1100",)


def test_a_table_that_is_gone_is_said_to_be(edit):
    page = edit(TOTAL.but(table="gone.csv"))
    assert edited(page) is None
    assert "has been removed" in page.caption[0].value


def test_only_an_answered_change_replaces_the_answer_before_it(edit, workspace):
    first = workspace.run_plan(TOTAL.model_dump(mode="json"))
    second = workspace.run_plan(BY_REGION.model_dump(mode="json"), replacing=first.id)
    misfit = TOTAL.but(groups=(Term.of("Nowhere"),))
    third = workspace.run_plan(misfit.model_dump(mode="json"), replacing=second.id)
    assert third.status != "answered"
    assert workspace.chat().keys() == [second.id, third.id]
