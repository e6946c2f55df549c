import pytest

from core.agent.planner import plan_parts
from tests.core.agent.programs import BY_REGION_CODE, TOTAL, TOTAL_CODE, TOTAL_QUESTION
from tests.model_server import call, query
from tests.proofs import task_for

COMPOUND = "What is the total amount? What is the average of units?"
BOTH = query(
    "total, mean = df['Amount ($)'].sum(), df['Units'].mean()\n"
    "result = {'total amount': total, 'average units': mean}",
    "The total amount is {total}. The average of units is {mean}.",
)


@pytest.mark.parametrize(
    ("question", "exports"),
    [
        ("Total amount in East and West?", [False]),
        ("Which country exports the most?", [False]),
        ("Is East ahead? Reply in one word.", [False]),
        ("总金额是多少？保留两位小数", [False]),
        ("下载量最高的是哪个？", [False]),
        ("Total the units, then find the top buyer and export it to Excel", [False, False, True]),
        ("先按地区汇总金额，然后找出最大的一笔，并导出", [False, False, True]),
        ("What is the total amount? Exclude the orders from West.", [False]),
        ("Average units; only East, highest first", [False]),
        ("Total amount? It is for the board pack", [False]),
        ("总金额是多少？West 的不算", [False]),
        ("Total amount? For West, what are the units?", [False, False]),
        ("1. Total amount\n2. Average units", [False, False]),
    ],
)
def test_a_request_is_split_only_where_another_begins(orders, question, exports):
    parts = plan_parts(task_for(orders, question))
    assert [part.is_export for part in parts] == exports


def test_planning_costs_no_call(ask, model):
    assert ask(TOTAL_QUESTION, TOTAL).model_calls == 1
    assert "several parts" not in model.wire
    assert ask(COMPOUND, BOTH).model_calls == 1
    assert '2. "What is the average of units"' in model.last_said()


def test_the_answer_is_held_until_every_part_has_a_fact(ask, model):
    answer = ask(COMPOUND, TOTAL, BOTH)
    assert 'Still open:\n2. "What is the average of units"' in model.last_said()
    assert "18,292" in answer.text
    assert "39.83" in answer.text


def test_the_open_part_may_be_answered_on_its_own(ask):
    mean = query("result = df['Units'].mean()", "The average of units is {result}.")
    answer = ask(COMPOUND, TOTAL, mean)
    assert (answer.model_calls, answer.notes) == (2, [])
    assert answer.values == pytest.approx([18292, 239 / 6])
    assert "18,292" in answer.text
    assert "39.83" in answer.text


def test_saying_that_a_part_is_done_does_not_tick_it_off(ask):
    answer = ask(COMPOUND, query(TOTAL_CODE), "The total is 18,292. The average is done too.")
    assert "This part was not answered: What is the average of units" in map(str, answer.notes)


def test_a_part_may_be_declared_impossible(ask):
    declining = call("decline", part=2, reason="There is no column for discounts.")
    answer = ask("What is the total amount? What is the average discount?", TOTAL, declining)
    assert (answer.status, answer.model_calls) == ("answered", 2)
    assert "18,292" in answer.text
    assert answer.text.endswith("There is no column for discounts.")


def test_the_answer_is_held_until_the_file_is_made(ask, model):
    by_region = query(BY_REGION_CODE, "By region: {result}.")
    writing = call("create_excel", filename="regions")
    answer = ask("Sum the amount by region and export it to Excel", by_region, writing)
    assert "has not been made" in model.last_said()
    assert [download.name for download in answer.downloads] == ["regions.xlsx"]
    assert answer.text.startswith("By region: East")
