"""The model calls a job, and the job's own Plan answers."""

import pytest

from core.agent.job_descriptions import _WORDS, in_full
from core.agent.privacy import Privacy, save_privacy
from core.jobs.registry import JOBS
from tests.core.agent.programs import TOTAL, TOTAL_QUESTION
from tests.model_server import call

CUMULATIVE = "Cumulative amount by month"


def series(**parameters):
    given = {"measure": "Amount ($)", "show": "running"} | parameters
    return call("run_job", job="series", parameters=given)


def figures(answer):
    return [row[-1] for row in answer.table.rows]


def test_a_job_that_the_question_suggests_takes_one_call(ask, model):
    answer = ask(CUMULATIVE, series())
    assert 'series(table="orders.csv"' in model.last_said()
    assert (answer.engine, answer.model_calls, answer.program.plan.job.name) == (
        "model",
        1,
        "series",
    )
    assert figures(answer) == [5425.75, 13012, 18292]


def test_any_other_job_is_described_before_it_runs(ask, model):
    answer = ask("How has the amount built up?", series(), series())
    assert "not run yet" in model.last_said()
    assert (answer.model_calls, figures(answer)[-1]) == (2, 18292)


def test_a_job_that_drops_a_value_of_the_question_is_queried(ask):
    answer = ask(f"{CUMULATIVE} in West", series(), series(where={"Region": ["West"]}))
    assert figures(answer) == [2340.25, 6761]


@pytest.mark.parametrize("bad", [series(measure="Takings"), call("run_job", job="forecast")])
def test_a_bad_call_is_repaired(ask, bad):
    answer = ask(CUMULATIVE, bad, series())
    assert (answer.status, answer.model_calls) == ("answered", 2)


def test_a_hidden_column_is_not_named_as_a_default(ask, orders, model):
    save_privacy(orders.personal_shelf, Privacy(hidden=("Amount ($)",)))
    ask("Cumulative units by month", series(measure="Units"))
    assert "series(" in model.wire
    assert "Amount ($)" not in model.wire


def test_a_plain_question_is_told_only_the_names_of_jobs(ask, model):
    ask(TOTAL_QUESTION, TOTAL)
    assert all(f"\n{name}: " in model.last_said() for name in JOBS)


def test_every_job_has_words_and_a_description():
    assert _WORDS.keys() == JOBS.keys()
    assert not [name for name, job in JOBS.items() if "object" in in_full(job, {}).split("): ")[0]]
