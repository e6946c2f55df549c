import os
import random
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import takewhile

import pytest

from core.workspace.plan_names import with_tables
from schemas.expression import Column, During, Figure, Named, Overall, Period
from schemas.plan import Aggregate, Derive, Filter, Plan, Select, Show, Sort, Take
from schemas.trees import call, columns_in, total
from tests.core.plan.random_plans import random_frames, random_plan
from tests.pages.controls import add_condition, control, enter, press, select

SALES = """Day,Region,Qty,Price,Discount
2024-03-01,North,2,5.5,10%
2024-04-02,South,3,4,25%
2024-05-03,East,1,9,5%
"""
REGION, QTY, PRICE, DAY = map(Column, ("Region", "Qty", "Price", "Day"))
SUM, MEAN, COUNT = total(QTY), Figure("mean", QTY), Figure("count")
TOTAL, BY_REGION = Aggregate((SUM,)), Aggregate((SUM,), (REGION,))
MARCH, APRIL = (During(DAY, Period(2024, (month,))) for month in (3, 4))
# The only controls that make a step, and the kind that each names.
MAKES = {
    "Work out": "aggregate",
    "Sort by": "sort",
    "With totals": "show",
    "As a pivot table": "show",
    "With shares of the total": "derive",
}


def editor(plan):
    import streamlit as st

    from pages.widgets.ask.plan_editor import edit_plan

    st.session_state["edited"] = edit_plan(plan, "one")


@pytest.fixture
def edit(show, workspace):
    workspace.add_file("sales.csv", SALES.encode())
    return lambda *steps, **more: show(editor, Plan("sales.csv", steps, **more))


def edited(page):
    assert not page.exception
    return page.session_state["edited"]


def steps(page):
    return edited(page).steps


def change_one(page, rng):
    """Returns the control, and the words of what was chosen."""
    boxes = [box for box in page.selectbox if len(box.options) > 1]
    removals = [button for button in page.button if button.label == "Remove"]
    chosen = rng.choice([*boxes, *page.toggle, *removals])
    if chosen.type == "selectbox":
        place = rng.choice([n for n in range(len(chosen.options)) if n != chosen.value])
        chosen.set_value(place).run()
        return chosen, chosen.options[place]
    (chosen.click() if chosen.type == "button" else chosen.set_value(not chosen.value)).run()
    return chosen, ""


def test_any_plan_is_unchanged_until_a_control_is_and_then_only_by_what_that_shows(show, workspace):
    for name, frame in random_frames(random.Random(1)).items():
        workspace.add_file(f"{name}.csv", frame.to_csv(index=False).encode())
    names = {name.removesuffix(".csv"): name for name in workspace.tables()}
    for seed in range(int(os.environ.get("RANDOM_PLANS", "25"))):
        rng = random.Random(seed)
        plan = with_tables(random_plan(rng), names)
        page = show(editor, plan)
        assert edited(page) is None, seed
        chosen, words = change_one(page, rng)
        if (new := edited(page)) is None:
            continue  # a condition waits for its value
        told = (seed, chosen.label, words, new)
        made = Counter(s.kind for s in new.steps) - Counter(s.kind for s in plan.steps)
        assert list(made.elements()) in ([], [MAKES.get(chosen.label)]), told
        if chosen.label not in ("Work out", "Of") or words in ("How many", "A list of the rows"):
            assert all(c in words for c in {*columns_in(new)} - {*columns_in(plan)}), told
        if chosen.label in (*MAKES, "Of", "For each", "And for each", "Chart", "Order"):
            assert row_tests(new) == row_tests(plan), told
        assert workspace.planned(new, "en").status != "failed", told


def row_tests(plan):
    return list(takewhile(lambda step: isinstance(step, Filter), plan.steps))


def test_a_change_is_handed_over_once(edit):
    page = edit(TOTAL)
    select(page, "Work out", "The average")
    assert steps(page) == (Aggregate((MEAN,)),)
    assert edited(page.run()) is None


def test_a_pivot_with_totals_is_built_from_nothing(edit, show):
    page = show(editor, None)
    select(page, "Work out", "The total")
    select(page, "For each", "Region")
    select(page, "And for each", "Day, by quarter")
    enter(page, "toggle", "As a pivot table", True)
    enter(page, "toggle", "With totals", True)
    select(page, "Chart", "Stacked bars")
    assert edited(page) is None
    press(page, "Work it out")
    quarter = call("quarter", DAY)
    pivot = (Aggregate((SUM,), (REGION, quarter)), Show(quarter, totals=True))
    assert edited(page) == Plan("sales.csv", pivot, chart="stacked_bar")


def test_two_columns_are_combined(edit):
    page = edit(TOTAL)
    select(page, "Of", "A calculation on two columns")
    assert steps(page) == (Aggregate((total(call("times", QTY, PRICE)),)),)


def test_a_changed_figure_follows_through_the_later_steps(edit):
    page = edit(BY_REGION, Filter(call(">", SUM, 1)), Take(2, SUM))
    select(page, "Work out", "The average")
    assert steps(page) == (Aggregate((MEAN,), (REGION,)), Filter(call(">", MEAN, 1)), Take(2, MEAN))


def test_an_average_has_no_shares(edit):
    page = edit(BY_REGION, Derive((call("share", SUM, Overall(total(SUM))),)))
    select(page, "Work out", "The average")
    assert steps(page) == (Aggregate((MEAN,), (REGION,)),)


def test_a_name_goes_when_what_it_stood_for_changes(edit):
    page = edit(Aggregate((Named("Units sold", SUM),), (REGION,)), Sort(SUM))
    select(page, "Of", "Price")
    assert steps(page) == (Aggregate((total(PRICE),), (REGION,)), Sort(total(PRICE)))


def test_a_test_of_one_key_is_not_made_of_another(edit):
    page = edit(BY_REGION, Filter(call("=", REGION, "North")))
    select(page, "For each", "Day, by month")
    assert steps(page) == (Aggregate((SUM,), (call("month", DAY),)),)


def test_a_threshold_on_groups_is_added_and_changed(edit):
    page = edit(BY_REGION, Sort(SUM))
    press(page, "Add a condition on the groups")
    select(page, "Only groups where", "Total Qty")
    enter(page, "number_input", "This number", 2)
    assert steps(page) == (BY_REGION, Filter(call(">", SUM, 2)), Sort(SUM))
    page = edit(*steps(page))
    select(page, "Condition", "is at most")
    assert steps(page)[1] == Filter(call("<=", SUM, 2))


def comparison(of=QTY, first=APRIL, way="minus", by=()):
    sides = total(of, first), total(of, MARCH)
    return Aggregate(sides, by), Show(), Select((*by, call(way, *sides)))


def test_a_comparison_changes_its_figure_its_sides_and_its_outcome(edit):
    page = edit(*comparison())
    select(page, "Of", "Price")
    assert steps(page) == comparison(of=PRICE)
    page = edit(*comparison())
    period = next(box for box in page.selectbox if box.label == "Period")
    period.set_value(period.options.index("2024-05")).run()
    assert steps(page) == comparison(first=During(DAY, Period(2024, (5,))))
    page = edit(*comparison())
    control(page, "selectbox", "Compare them as").set_value(1).run()
    assert steps(page) == comparison(way="growth")
    page = edit(*comparison())
    select(page, "For each", "Region")
    assert steps(page) == comparison(by=(REGION,))


def test_what_rests_on_a_grouping_goes_with_it(edit):
    later = Filter(call(">", SUM, 1)), Take(1, SUM), Show(totals=True), Aggregate((COUNT,))
    page = edit(BY_REGION, *later, chart="pie")
    select(page, "For each", "No grouping")
    assert edited(page) == Plan("sales.csv", (TOTAL,))


def test_the_order_is_turned_round_and_keeps_its_count(edit):
    page = edit(BY_REGION, Take(2, SUM))
    select(page, "Order", "Smallest first")
    assert steps(page) == (BY_REGION, Take(2, SUM, largest=False))


def test_a_figure_becomes_the_rows_behind_it(edit):
    north = Filter(call("=", REGION, "North"))
    page = edit(north, BY_REGION, Take(1, SUM))
    select(page, "Work out", "A list of the rows")
    assert steps(page) == (north,)


def test_rows_are_sorted_and_the_first_are_kept(edit):
    page = edit()
    select(page, "Sort by", "Qty")
    page = edit(*steps(page))
    enter(page, "number_input", "Keep the first", 2)
    assert steps(page) == (Take(2, QTY),)


def test_nothing_is_computed_while_a_condition_is_unfinished(edit):
    page = edit(TOTAL)
    add_condition(page, "Region", "is not")
    select(page, "For each", "Region")
    assert edited(page) is None
    enter(page, "multiselect", "Any of", ["East"])
    assert steps(page) == (Filter(call("not", call("=", REGION, "East"))), BY_REGION)


def test_a_percentage_is_typed_as_it_is_shown(edit):
    page = edit(Filter(call(">", Column("Discount"), 0.07)), TOTAL)
    assert control(page, "number_input", "This number (%)").value == 7
    enter(page, "number_input", "This number (%)", 20)
    assert steps(page)[0] == Filter(call(">", Column("Discount"), 0.2))


@pytest.mark.parametrize(
    ("name", "period"),
    [("Last month", Period(unit="month", steps=(-1, -1))), ("2024 Q2", Period(2024, (4, 5, 6)))],
)
def test_a_period_is_chosen_by_name(edit, name, period):
    page = edit(TOTAL)
    add_condition(page, "Day")
    select(page, "Period", name)
    assert steps(page) == (Filter(During(DAY, period)), TOTAL)


def test_dates_the_wrong_way_round_are_not_computed(edit):
    page = edit(Filter(During(DAY, Period(start=date(2024, 4, 1)))), TOTAL)
    enter(page, "date_input", "To", date(2024, 3, 1))
    assert edited(page) is None
    assert "first date is after" in page.caption[0].value


def test_a_part_with_no_controls_is_told_and_kept_until_it_is_removed(edit):
    above = Filter(call(">", QTY, Overall(MEAN)))
    page = edit(above, TOTAL)
    assert "average" in page.text[0].value
    select(page, "For each", "Region")
    assert steps(page) == (above, BY_REGION)
    page = edit(above, TOTAL)
    press(page, "Remove")
    assert steps(page) == (TOTAL,)


def test_a_typed_value_must_be_in_the_column(show, workspace):
    workspace.add_file("ids.csv", "\n".join(["Code", *(f"K-{n}" for n in range(1200))]).encode())
    page = show(editor, Plan("ids.csv"))
    add_condition(page, "Code")
    enter(page, "multiselect", "Any of", ["K-5000"])
    assert edited(page) is None
    assert "is not in this column" in page.caption[0].value
    enter(page, "multiselect", "Any of", ["K-1100"])
    assert steps(page) == (Filter(call("=", Column("Code"), "K-1100")),)


def test_a_table_that_is_gone_is_said_to_be(edit, show):
    page = show(editor, Plan("gone.csv", (TOTAL,)))
    assert edited(page) is None
    assert "has been removed" in page.caption[0].value


def test_only_an_answered_change_replaces_the_answer_before_it(edit, workspace):
    first = workspace.run_plan(Plan("sales.csv", (TOTAL,)))
    second = workspace.run_plan(Plan("sales.csv", (BY_REGION,)), replacing=first.id)
    misfit = Plan("sales.csv", (replace(TOTAL, by=(Column("Nowhere"),)),))
    third = workspace.run_plan(misfit, replacing=second.id)
    assert third.status != "answered"
    assert workspace.chat().keys() == [second.id, third.id]
