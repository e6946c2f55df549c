"""From a question to an answer, and what happens to a figure that nothing computed."""

import re
from collections import Counter

import pytest

from core.agent.prompting import prompt
from core.samples.ledger import build_ledger, ledger_rows
from tests.core.agent.programs import (
    BY_REGION_CODE,
    TOTAL,
    TOTAL_CODE,
    TOTAL_QUESTION,
    shown,
    steps,
)
from tests.model_server import call, query

LEDGER_CODE = """
rows = df[(df["部门"] == "研发部") & (df["日期"].dt.month == 5)]
result = rows.groupby("费用类别")["实际支出 (元)"].sum().sort_values(ascending=False)
total, top, most = result.sum(), result.index[0], result.iloc[0]
"""


def test_the_ledger_question_is_right_at_the_first_call(ask, model, workspace):
    workspace.add_file("台账.xlsx", build_ledger())
    spent = Counter()
    for _, day, department, category, *_, amount, _ in ledger_rows():
        if department == "研发部" and day.month == 5:
            spent[category] += amount

    answer = ask(
        "研发部5月的经费主要用在哪些方面？总花费是多少？",
        query(LEDGER_CODE, "研发部5月总花费{total}元，其中{top}最多，为{most}元。"),
        on=workspace,
    )

    assert (answer.status, answer.model_calls) == ("answered", 1)
    assert dict(answer.table.rows) == pytest.approx(spent)
    assert f"{spent.total():,.2f}" in answer.text
    assert spent.most_common(1)[0][0] in answer.text
    assert answer.chart
    assert '"实际支出 (元)" number in "元"' in model.last_said()
    assert '"研发部" is in column "部门"' in model.last_said()


def test_the_prompt_s_own_example_passes_the_gate(ask):
    example = prompt("system").partition("\ncode:\n")[2].replace("Sales", "Units")
    code, answer, understood_as = re.split(r"\nanswer: |\nunderstood_as: |\n\n", example)[:3]
    reply = query(code, answer, understood_as=understood_as)
    answered = ask("Which region sold most in March?", reply)
    assert (answered.text, answered.values) == ("East sold the most in March: 45.", ["East"])
    assert answered.understood_as.splitlines()[0] == understood_as


def test_a_currency_sign_may_stand_before_a_slot(ask):
    answer = ask(TOTAL_QUESTION, query(TOTAL_CODE, "The total is ${result}."))
    assert answer.text.startswith("The total is $18,292")


def test_a_count_that_was_never_computed_is_stopped_and_sent_back(ask, model, workspace, upload):
    districts = ["黄浦区"] * 37 + ["静安区"] * 21
    upload(workspace, {"名称": [f"门店{n}号" for n in range(58)], "区": districts})

    answer = ask(
        "黄浦区有多少个POI？",
        "黄浦区有 1243 个。",
        query("rows = df[df['区'] == '黄浦区']\nresult = len(rows)", "黄浦区有 {result} 个。"),
        on=workspace,
    )

    assert (answer.text, answer.values) == ("黄浦区有 37 个。", [37])
    assert "1243" not in shown(answer)
    assert model.last_said().startswith("[harness]")
    assert "1243" in model.last_said()
    assert "1243" in steps(answer, "interception")[0].summary


def test_a_model_that_never_computes_gets_no_figure_through(ask):
    answer = ask(TOTAL_QUESTION, "The total is 18,292.")
    assert (answer.status, answer.model_calls, answer.values) == ("declined", 3, [])
    assert "18,292" not in shown(answer)


def test_without_a_sentence_the_model_sees_the_result_and_writes_prose(ask, model):
    answer = ask("Amount by region?", query(BY_REGION_CODE), "East has 8,365.50.")
    assert (answer.text, answer.model_calls) == ("East has 8,365.50.", 2)
    assert '["East",8365.5]' in model.last_said()
    assert [claim.text for claim in answer.claims] == ["8,365.50"]


def test_a_false_figure_is_named_to_the_model_which_may_correct_it(ask, model):
    answer = ask(TOTAL_QUESTION, query(TOTAL_CODE), "It is 19,999.", "It is 18,292.")
    assert answer.text == "It is 18,292."
    assert model.last_said().startswith("[harness]")
    assert "19,999" in model.last_said()


def test_when_tries_run_out_the_person_gets_the_verified_part_and_a_note(ask):
    answer = ask("Amount by region?", query(BY_REGION_CODE), "East has 8,365.50. West has 7,777.")
    assert answer.status == "answered"
    assert "8,365.50" in answer.text
    assert "7,777" not in shown(answer)
    assert answer.notes


def test_a_figure_typed_into_the_code_is_no_result(ask):
    answer = ask(TOTAL_QUESTION, query("result = 18292", "The total is {result}."))
    assert (answer.status, answer.values, answer.table) == ("declined", [], None)


@pytest.mark.parametrize(
    "reply",
    [
        query(TOTAL_CODE, "The total is {result}.", understood_as="Sum over 4,321 orders"),
        query(BY_REGION_CODE, "By region: {result}.", chart={"kind": "bar", "title": "Up 4,321"}),
        call("decline", reason="The table only has 4,321 orders."),
        call("ask_back", question="Do you mean the 4,321 orders?"),
        call("ask_back", question="Which orders?", options=["All", "The 4,321 late ones"]),
    ],
    ids=["understood_as", "chart", "decline", "ask_back", "option"],
)
def test_no_other_field_carries_a_figure_past_the_gate(ask, reply):
    assert "4,321" not in shown(ask("Amount, in total or by region?", reply))


def test_the_model_may_decline(ask):
    answer = ask("What was the freight?", call("decline", reason="There is no freight column."))
    assert (answer.status, answer.text) == ("declined", "There is no freight column.")


def test_the_model_may_ask_back(ask):
    asking = call("ask_back", question="Best by what?", options=["By units", "By amount"])
    answer = ask("Best region?", asking)
    assert answer.status == "needs_clarification"
    assert [option.label for option in answer.options] == ["By units", "By amount"]


def test_a_misspelt_value_is_not_reported_as_zero(ask, model):
    code = "rows = df[df['Buyer'] == {!r}]\nresult = len(rows)"
    answer = ask(
        "How many orders did Mr Tanka place?",
        query(code.format("Tanka"), "He placed {result} orders."),
        query(code.format("Tanaka"), "Tanaka placed {result} orders."),
    )
    assert answer.values == [2]
    assert "matched no rows" in model.last_said()


def test_a_true_zero_costs_no_second_call(ask):
    code = "rows = df[(df['Region'] == 'North') & (df['Buyer'] == 'Okafor')]\nresult = len(rows)"
    answer = ask("How many orders has Okafor in North?", query(code, "There are {result}."))
    assert (answer.values, answer.model_calls) == ([0], 1)


def test_a_look_at_the_data_is_not_an_answer(ask):
    answer = ask(TOTAL_QUESTION, query(TOTAL_CODE, explore=True), "It is 18,292.")
    assert answer.status == "declined"


@pytest.mark.parametrize("look", ["list_files", "profile_dataset", "inspect_file"])
@pytest.mark.parametrize("said", ["West sold the most.", "West sold 6 units.", "Yes, it did."])
def test_looking_at_the_file_proves_nothing_about_its_rows(ask, look, said):
    assert ask("Did West sell the most units?", call(look), said).status == "declined"


def test_a_model_that_only_looks_is_stopped_in_the_end(ask):
    answer = ask(TOTAL_QUESTION, call("list_files"))
    assert (answer.status, answer.model_calls) == ("declined", 4)


def test_the_trace_has_each_step_with_its_cost(ask):
    answer = ask(TOTAL_QUESTION, "It is 5.", query("result = df['Amt'].sum()"), TOTAL)
    kinds = [step.kind for step in answer.trace]
    assert kinds[:6] == ["model", "interception", "model", "tool", "repair", "model"]
    assert "run" in kinds
    assert [step.tokens for step in steps(answer, "model")] == [120] * 3
    assert all(step.seconds > 0 for step in steps(answer, "model") + steps(answer, "tool"))
    assert answer.facts
