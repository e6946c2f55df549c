"""Plans through the workspace's door: clicks that finish the job, overviews and traced rows."""

import io
from dataclasses import replace

import openpyxl
import pytest

from schemas.answer import Answer, Option, Place
from schemas.expression import Column, Figure
from schemas.meaning import Measure, Status
from schemas.message import SheetproofError, msg
from schemas.plan import Aggregate, Extra, Plan, Select, Show
from schemas.taught import TaughtWord
from schemas.trees import call, total
from tests.core.test_doubts import PLACES

ORDERS = b"""Region,Status,Unit price,Amount
North,Paid,2.5,10
South,Paid,4,25
North,Cancelled,3,7
North,Paid,9,110
"""
BY_REGION = Plan("orders.csv", (Aggregate((total("Amount"),), (Column("Region"),)),))


def of(table, *figures):
    return Plan(table, (Aggregate(figures),))


@pytest.fixture
def orders(workspace):
    workspace.add_file("orders.csv", ORDERS)
    return workspace


def unclear(workspace, *options):
    """As the analyst gives it, and as the workspace passes it on."""
    asked = Answer(
        question="How much?",
        language="en",
        status="needs_clarification",
        engine="builtin",
        text="Which?",
        options=list(options),
    )
    return workspace._qualify(asked, workspace.catalog(), workspace.runner())


def test_a_figure_has_its_own_rows_with_excels_numbers(orders):
    answer = orders.run_plan(BY_REGION)
    assert answer.table.rows == [["North", 127], ["South", 25]]
    [rows] = orders.rows_behind(answer, answer.table.place(0, 1)).values()
    assert (rows["Excel #"].to_pylist(), rows["Amount"].to_pylist()) == ([2, 4, 5], [10, 7, 110])


def test_the_rows_are_those_of_the_time_or_else_a_message(orders):
    answer, north = orders.run_plan(BY_REGION), Place(part="result", row=0, column=1)
    choices = orders.choices("orders.csv")
    orders.reread("orders.csv", choices.model_copy(update={"set_aside_rows": [2]}))
    assert orders.run_plan(BY_REGION).table.rows[0] == ["North", 117]
    assert orders.rows_behind(answer, north)["orders.csv"]["Amount"].to_pylist() == [10, 7, 110]
    orders.remove_file("orders.csv")
    with pytest.raises(SheetproofError, match="has been removed"):
        orders.rows_behind(answer, north)


def test_an_offer_corrects_the_meaning_from_then_on(orders):
    orders.correct({"orders.csv": [Status(column="Status", void=("Cancelled",))]})
    plan = of("orders.csv", total("Amount"))
    answer = orders.run_plan(plan)
    assert answer.values == [152]
    assert orders.choose(answer, answer.offers[0]).values == orders.run_plan(plan).values == [145]


def test_an_option_takes_in_the_way_past_a_refusal(orders):
    orders.correct({"orders.csv": [Measure(column="Unit price", adds="never")]})
    asked = unclear(orders, Option(label="Price", plan=of("orders.csv", total("Unit price"))))
    chosen = orders.choose(asked, asked.options[0])
    assert (chosen.question, chosen.values) == ("How much?", [4.625])


def test_an_option_takes_in_the_reply_to_a_doubt_that_it_would_meet(workspace):
    workspace.add_file("places.csv", PLACES)
    sales, least = total("Sales"), Figure("min", Column("Sales"))
    options = [Option(label=f.statistic, plan=of("places.csv", f)) for f in (sales, least)]
    asked = unclear(workspace, *options)
    assert [bool(option.replies) for option in asked.options] == [True, True, False]
    assert workspace.choose(asked, asked.options[0]).values == [5026]


def test_a_plan_from_the_controls_waits_for_a_doubt_and_then_runs(workspace):
    workspace.add_file("places.csv", PLACES)
    asked = workspace.run_plan(of("places.csv", total("Sales")))
    assert (asked.status, asked.values) == ("needs_clarification", [])
    chosen = workspace.choose(asked, asked.options[1])
    assert (chosen.values, chosen.is_typed) == ([10052], False)


def test_overviews(orders):
    profile = orders.run_plan(Plan("orders.csv", subject="profile"))
    assert profile.text == (
        "This table has 4 rows and 4 columns: Region, Status, Unit price, Amount."
    )
    assert profile.values == [4, 4]
    files = orders.run_plan(Plan("orders.csv", subject="files", export="csv"), "zh")
    assert (files.values, files.text) == (["orders.csv"], "工作区里共有1个文件。")
    assert files.downloads[0].name == "files.csv"
    assert orders.run_plan(Plan("orders.csv", subject="findings")).values == [0]
    assert orders.rerun(profile, "orders.csv").text == profile.text


def test_what_a_click_taught_is_undone_and_what_it_replaced_comes_back(orders):
    was, now = (TaughtWord(word="takings", column=name) for name in ("Unit price", "Amount"))
    orders.glossary("orders.csv").teach(was)
    kept = Status(column="Status", void=("Cancelled",), basis="confirmed")
    orders.correct({"orders.csv": [kept]})
    option = Option(
        label="Amount",
        plan=of("orders.csv", total("Amount")),
        teaches={"orders.csv": [now]},
        corrections={"orders.csv": [kept.model_copy(update={"left_out": True})]},
    )
    chosen = orders.choose(unclear(orders, option), option)
    assert (chosen.values, orders.glossary("orders.csv").all()) == ([145], [now])
    orders.unlearn(chosen)
    assert orders.glossary("orders.csv").all() == [was]
    assert orders.meaning("orders.csv").statuses == (kept,)
    assert orders.answers()[-1].learned.is_undone


def test_there_is_no_verdict_on_a_figure_that_is_missing(orders):
    north, west = (total("Amount", call("=", Column("Region"), n)) for n in ("North", "West"))
    steps = Aggregate((north, west)), Show(), Select((call(">", north, west),))
    assert orders.run_plan(Plan("orders.csv", steps)).values == []


def test_a_further_tables_rows_outlive_a_tidying_but_not_their_file(orders):
    orders.add_file(
        "long.csv", "\n".join(["Part,Cost", *(f"P{n},5" for n in range(30_000))]).encode()
    )
    listing = Extra("parts", Plan("long.csv"), msg("Rows"))
    answer = orders.run_plan(replace(of("long.csv", total("Cost")), extras=(listing,)))
    path = orders.artifacts.path(answer.more_tables[0].file)
    orders.tidy()
    assert path.exists()
    orders.remove_file("long.csv")
    assert (path.exists(), orders.answers()[-1].more_tables[0].file) == (False, None)


def test_an_exported_overview_leaves_out_what_is_hidden(workspace):
    book = openpyxl.Workbook()
    for row in [("Name", "Hours", "Salary"), ("Ada", 3, 51000), ("Bo", 4, 62000)]:
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = True
    book.save(stream := io.BytesIO())
    [table] = workspace.add_file("staff.xlsx", stream.getvalue()).tables
    [download] = workspace.run_plan(Plan(table.name, subject="profile", export="csv")).downloads
    text = workspace.artifacts.path(download.file).read_text("utf-8-sig")
    assert ("Hours" in text, "Salary" in text) == (True, False)
