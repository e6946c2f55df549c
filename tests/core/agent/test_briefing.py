"""The first request."""

import io

import pandas as pd
import pytest

from core.agent.recipes import recipes_for
from schemas.taught import TaughtWord
from tests.core.agent.programs import TOTAL, TOTAL_QUESTION
from tests.model_server import call

DECLINE = call("decline", reason="No.")
LONGEST = 24_000  # characters of messages


def size(request):
    return sum(len(message["content"]) for message in request["messages"])


def test_it_holds_the_real_names_types_units_and_values(ask, model):
    ask("How much did okafor spend?", DECLINE)
    said = model.last_said()
    assert '"Amount ($)" number in "$", 1210.5 to 5280' in said
    assert '"Date" date, 2024-03-02 to 2024-05-07' in said
    assert '"Region" text, values ["East","West","North"]' in said
    assert '"Okafor" is in column "Buyer"' in said


def test_a_value_among_thousands_is_found_from_part_of_its_name(ask, model, workspace, upload):
    suppliers = [f"Supplier {n}" for n in range(3000)] + ["Brightwater Trading Ltd"]
    upload(workspace, {"Supplier": suppliers, "Paid": range(3001)})
    ask("What did we pay brightwater?", DECLINE, on=workspace)
    assert '"Brightwater Trading Ltd" in column "Supplier"' in model.last_said()
    assert "Supplier 1500" not in model.wire


def test_a_long_table_shows_its_ends_and_the_row_that_is_asked_about(ask, model, workspace, upload):
    upload(workspace, {"Part": [f"Bolt M{n}" for n in range(200)], "Stock": range(1000, 1200)})
    ask("How many of Bolt M77 are in stock?", DECLINE, on=workspace)
    rows = [line for line in model.last_said().splitlines() if line.startswith('["Bolt')]
    assert rows == [f'["Bolt M{n}",{1000 + n}]' for n in (0, 1, 2, 199, 77)]


def test_it_is_bounded_for_500_columns_and_keeps_the_one_named(ask, model, workspace, upload):
    data = {f"A rather long measure {n}": [n, n + 1, n + 2] for n in range(499)}
    upload(workspace, data | {"Freight": [5, 6, 7]})
    ask("What is the total freight?", DECLINE, on=workspace)
    assert size(model.requests[0]) < LONGEST
    assert '"Freight" integer' in model.last_said()
    assert "more columns" in model.last_said()


def test_it_is_bounded_for_50_sheets_and_keeps_the_one_named(ask, model, workspace):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for sheet in [*(f"Plant {n}" for n in range(49)), "Harbour"]:
            data = {f"{sheet} reading {n}": [n, n + 1] for n in range(20)}
            pd.DataFrame(data).to_excel(writer, sheet_name=sheet, index=False)
    workspace.add_file("plants.xlsx", book.getvalue())
    ask("What is the largest in the Harbour sheet?", DECLINE, on=workspace)
    assert size(model.requests[0]) < LONGEST
    assert '"Harbour reading 19" integer' in model.last_said()


def test_the_same_file_and_question_give_the_same_request(ask, model, workspace, upload):
    upload(workspace)
    ask(TOTAL_QUESTION, TOTAL)
    first = model.requests
    ask(TOTAL_QUESTION, TOTAL, on=workspace)
    assert model.requests == first


def test_taught_words_are_passed_on(ask, model, orders):
    orders.glossary(orders.focus).teach(TaughtWord(word="takings", column="Amount ($)"))
    ask("Total takings?", DECLINE)
    assert "'takings' means the column 'Amount ($)'" in model.last_said()


@pytest.mark.parametrize(
    ("recipe", "english", "chinese"),
    [
        ("export-file-list", "Export a list of files", "把文件列表导出来"),
        ("profile-dataset", "Give me an overview", "介绍一下这张表"),
        ("filter-export", "Save the late orders as CSV", "导出逾期的订单"),
        ("quality-review", "Are there any mistakes?", "数据有什么问题"),
        ("comparison", "East versus West", "5月环比怎么样"),
        ("trend", "Sales by month", "每月的走势"),
        ("join", "Orders by the supplier's country", "按供应商所在国家汇总订单"),
    ],
)
def test_a_recipe_is_matched_in_both_languages(recipe, english, chinese):
    tables = 2 if recipe == "join" else 1
    for question in (english, chinese):
        assert recipe in [found.name for found in recipes_for(question, tables)]


@pytest.mark.parametrize(
    ("question", "compares"),
    [
        ("Is East bigger than West?", True),
        ("Which sold more, East or West?", True),
        ("华东和华南，哪个订单多", True),
        ("华东比华南高吗", True),
        ("How many orders of more than $500?", False),
        ("华东的占比是多少", False),
    ],
)
def test_a_threshold_or_a_share_is_no_comparison(question, compares):
    assert ("comparison" in [found.name for found in recipes_for(question, 1)]) is compares


def test_a_small_number_or_a_word_s_start_is_not_offered_as_a_value(ask, model, workspace, upload):
    names = [f"Porterfield {n}" for n in range(100)]
    upload(workspace, {"Staff ID": range(100), "Name": names, "Age": [41] * 100})
    ask("Is any porter over 41?", DECLINE, on=workspace)
    assert "Values in the question" not in model.last_said()


def test_only_a_matched_recipe_adds_its_steps(ask, model):
    ask("Show the trend of units", DECLINE)
    assert "Recipe trend:" in model.wire
    ask(TOTAL_QUESTION, DECLINE)
    assert "Recipe " not in model.wire
