from datetime import date

import pytest

from core.agent import consult
from schemas.table import ReadingChoices
from tests.core.agent.conftest import ORDERS
from tests.core.agent.programs import TOTAL, TOTAL_CODE, TOTAL_QUESTION, amount_in
from tests.model_server import call, query
from tests.proofs import task_for

DECLINE = call("decline", reason="The model was asked.")
DOUBLED = ORDERS | {"Amount ($)": [2 * amount for amount in ORDERS["Amount ($)"]]}


@pytest.fixture
def own(workspace, upload):
    upload(workspace)
    return workspace


def test_the_same_question_needs_no_model(ask, model):
    first = ask(TOTAL_QUESTION, TOTAL)
    again = ask("what is the total  amount of all orders", DECLINE)
    assert (again.engine, again.model_calls, model.requests) == ("cache", 0, [])
    assert (again.text, again.values) == (first.text, first.values)


def test_a_hit_is_run_on_today_s_data(ask, own, upload):
    ask(TOTAL_QUESTION, TOTAL, on=own)
    upload(own, DOUBLED)
    again = ask(TOTAL_QUESTION, DECLINE, on=own)
    assert (again.engine, again.values) == ("cache", [36584])
    assert "36,584" in again.text


def test_a_hit_is_gated_again(ask, own, upload):
    code = (
        "result = df.groupby('Region')['Amount ($)'].sum()\n"
        "east, west = result['East'], result['West']"
    )
    reply = query(code, "East sold more than West. East sold {east}, and West {west}.")
    assert ask("Compare East with West on amount", reply, on=own).model_calls == 1
    upload(own, ORDERS | {"Region": ["West", "East", "West", "East", "North", "West"]})
    assert ask("Compare East with West on amount", DECLINE, on=own).text == "The model was asked."


def test_prose_about_old_data_is_not_said_of_new_data(ask, own, upload):
    ask(TOTAL_QUESTION, query(TOTAL_CODE), "A weak showing, at 18,292.", on=own)
    assert ask(TOTAL_QUESTION, DECLINE, on=own).text == "A weak showing, at 18,292."
    upload(own, DOUBLED)
    again = ask(TOTAL_QUESTION, DECLINE, on=own)
    assert again.values == [36584]
    assert "weak" not in again.text


def test_other_columns_or_another_reading_miss(ask, own, upload):
    ask(TOTAL_QUESTION, TOTAL, on=own)
    own.reread("orders.csv", ReadingChoices(kinds={"Units": "text"}))
    assert ask(TOTAL_QUESTION, DECLINE, on=own).engine == "model"
    upload(own, ORDERS | {"Refund": [0] * 6})
    assert ask(TOTAL_QUESTION, DECLINE, on=own).engine == "model"


def test_a_relative_period_is_resolved_in_the_key(orders, model):
    code = (
        "month = today.to_period('M') - 1\n"
        "rows = df[df['Date'].dt.to_period('M') == month]\nresult = rows['Units'].sum()"
    )
    model.script(query(code, "{result} units were sold."))
    question = "How many units were sold last month?"
    days = [date(2024, 4, 10), date(2024, 4, 25), date(2024, 5, 1)]
    answers = [consult(task_for(orders, question, today=day), model.endpoint()) for day in days]
    assert [(a.engine, *a.values) for a in answers] == [
        ("model", 68),
        ("cache", 68),
        ("model", 105),
    ]


def test_a_follow_up_is_keyed_on_what_it_follows(ask):
    units = "rows = df[df['Region'] == {!r}]\nresult = rows['Units'].sum()"
    seen = []
    for chat, region in enumerate(["East", "West", "East"]):
        ask(f"What is the total amount in {region}?", amount_in(region), chat=f"c{chat}")
        answer = ask("And units?", query(units.format(region), "{result}."), chat=f"c{chat}")
        seen.append((answer.engine, *answer.values))
    assert seen == [("model", 111), ("model", 70), ("cache", 111)]


@pytest.mark.parametrize("found", ["df['Buyer'] == 'Tanaka'", "df['Units'] == 66"])
def test_code_that_holds_something_read_off_the_data_is_for_that_data_only(ask, own, upload, found):
    reply = query(f"rows = df[{found}]\nresult = rows['Amount ($)'].max()", "It is {result}.")
    question = "What is the amount of the biggest order?"
    assert ask(question, reply, on=own).values == [5280]
    assert ask(question, DECLINE, on=own).engine == "cache"
    upload(own, DOUBLED)
    assert ask(question, DECLINE, on=own).engine == "model"


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        ("What is the total amount for Harbour?", "harbour 2.csv", "uptown 2.csv"),
        ("What is the total amount in a.csv?", "a.csv", "b.csv"),
    ],
)
def test_a_question_about_one_file_is_not_answered_from_the_next(
    ask, workspace, upload, question, first, second
):
    upload(workspace, ORDERS, first)
    assert ask(question, TOTAL, on=workspace).values == [18292]
    upload(workspace, DOUBLED, second)
    assert ask(question, DECLINE, on=workspace).engine == "model"


def test_code_that_names_a_table_is_not_run_once_another_takes_its_place(ask, own, upload):
    reply = query("result = tables['orders.csv']['Amount ($)'].sum()", "It is {result}.")
    ask(TOTAL_QUESTION, reply, on=own)
    assert ask(TOTAL_QUESTION, DECLINE, on=own).engine == "cache"
    upload(own, DOUBLED)
    assert ask(TOTAL_QUESTION, DECLINE, on=own).engine == "model"


def test_only_what_passed_the_gate_is_kept(ask):
    assert ask(TOTAL_QUESTION, query(TOTAL_CODE, "It is {result}, up 12%.")).notes
    assert ask(TOTAL_QUESTION, DECLINE).engine == "model"


def test_one_person_s_code_is_not_another_s(ask, own):
    ask(TOTAL_QUESTION, TOTAL)
    assert ask(TOTAL_QUESTION, DECLINE, on=own).engine == "model"
