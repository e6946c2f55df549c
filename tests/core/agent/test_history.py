import pytest

from core.agent import consult
from tests.core.agent.programs import amount_in
from tests.model_server import call, query
from tests.proofs import task_for

DECLINE = call("decline", reason="No.")


def test_a_follow_up_is_shown_the_filters_it_follows(ask, model):
    ask("What is the total amount in East?", amount_in("East"))
    ask("And units?", DECLINE)
    assert "rows = df[df['Region'] == 'East']" in model.last_said()


@pytest.mark.parametrize("sentence", ["{result} units.", None])
def test_a_follow_up_that_drops_an_earlier_filter_is_sent_back(ask, model, sentence):
    ask("What is the total amount in East?", amount_in("East"))
    answer = ask(
        "And units?",
        query("rows = df\nresult = rows['Units'].sum()", sentence),
        query("rows = df[df['Region'] == 'East']\nresult = rows['Units'].sum()", "{result} units."),
    )
    assert answer.values == [111]
    assert 'filtered on ["Region"]' in model.last_said()


def test_a_follow_up_may_change_or_lift_a_filter(ask):
    ask("What is the total amount in East?", amount_in("East"))
    assert ask("And West?", amount_in("West")).model_calls == 1
    everywhere = query("rows = df\nresult = rows['Amount ($)'].sum()", "It is {result}.")
    assert ask("And in all regions?", everywhere).model_calls == 1


def test_a_long_chat_is_bounded_and_keeps_its_oldest_facts(ask, orders, model):
    oldest = ask("What is the total amount in North?", amount_in("North"))
    later = ask("What is the total amount in East? " + "Please be exact. " * 40, amount_in("East"))
    history = [oldest, *(later.model_copy() for _ in range(19))]
    sizes = []
    for turns in ([], history):
        model.script(DECLINE)
        consult(task_for(orders, "And units?", turns), model.endpoint())
        sizes.append(len(model.last_said()))
    assert sizes[1] - sizes[0] < 6500
    assert "Sum in North" in model.last_said()
    assert "3165.5" in model.last_said()
    assert "== 'North'" not in model.last_said()
