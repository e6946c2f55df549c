"""Where the key may go: to its own address, and nowhere else."""

import logging

import pytest

from core.agent import consult
from core.agent.endpoint import (
    EndpointError,
    current_endpoint,
    forget_endpoint,
    save_endpoint,
)
from tests.core.agent.programs import TOTAL, TOTAL_CODE, TOTAL_QUESTION
from tests.model_server import KEY, ModelServer, Raw, call, error, query
from tests.proofs import task_for


@pytest.fixture
def shelf(service):
    yield service.shelf
    forget_endpoint(service.shelf)


@pytest.fixture
def other():
    with ModelServer(TOTAL) as server:
        yield server


def test_with_no_model_named_none_is_called(ask, model, monkeypatch):
    monkeypatch.delenv("SHEETPROOF_MODEL")
    assert "No model is set up" in ask(TOTAL_QUESTION, TOTAL).text
    assert not model.requests


def test_the_environment_wins_over_what_was_saved(shelf, model, other):
    save_endpoint(shelf, other.endpoint(key="sk-saved"))
    assert current_endpoint(shelf) == model.endpoint()


def test_the_environment_s_key_never_goes_to_a_saved_address(ask, shelf, other, monkeypatch):
    monkeypatch.delenv("SHEETPROOF_MODEL")
    save_endpoint(shelf, other.endpoint(key=""))
    assert ask(TOTAL_QUESTION).values == [18292]
    assert KEY not in str(other.headers)


def test_a_saved_key_is_kept_for_its_own_address_only(shelf, other):
    save_endpoint(shelf, other.endpoint())
    save_endpoint(shelf, other.endpoint(model="another", key=""))
    assert current_endpoint(shelf) == other.endpoint(model="another")
    save_endpoint(shelf, other.endpoint(base_url=f"{other.url}/elsewhere", key=""))
    assert not current_endpoint(shelf).key


def test_a_redirect_is_not_followed(ask, other):
    moved = Raw(307, headers={"Location": f"{other.url}/chat/completions"})
    assert "not followed" in ask(TOTAL_QUESTION, moved).text
    assert not other.headers


@pytest.mark.parametrize(
    "replies",
    [
        [TOTAL],
        [error(401, f"Incorrect API key provided: {KEY}")],
        [error(400, f"Bad header: Bearer {KEY}")],
        [error(500, f"Crashed on {KEY}")],
        [Raw(200, f"You sent {KEY}")],
        [f"Your key is {KEY}", query(f"{TOTAL_CODE} # {KEY}"), call("decline", reason=KEY)],
    ],
    ids=["answer", "401", "400", "500", "not JSON", "echoed in a reply"],
)
def test_the_key_is_in_no_answer_trace_or_log(ask, model, caplog, replies):
    caplog.set_level(logging.INFO)
    answer = ask(TOTAL_QUESTION, *replies)
    assert KEY in model.headers[0]["authorization"]
    assert KEY not in answer.model_dump_json() + caplog.text + repr(model.endpoint())


@pytest.mark.parametrize(
    "fields",
    [
        {"base_url": "127.0.0.1/v1"},
        {"base_url": "ftp://127.0.0.1/v1"},
        {"base_url": "http://me:secret@127.0.0.1/v1"},
        {"base_url": "http://127.0.0.1/v1?key=secret"},
        {"base_url": "http://127.0.0.1:port/v1"},
        {"key": "secret\n密钥"},
        {"model": " "},
    ],
)
def test_settings_that_cannot_work_are_refused_without_quoting_them(shelf, orders, other, fields):
    endpoint = other.endpoint(**fields)
    with pytest.raises(EndpointError):
        save_endpoint(shelf, endpoint)
    answer = consult(task_for(orders, TOTAL_QUESTION), endpoint)
    assert answer.status == "failed"
    assert "secret" not in answer.model_dump_json()
