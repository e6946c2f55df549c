"""A server that cuts a prompt in silence, as Ollama does."""

import pytest

from tests.core.agent.programs import TOTAL, TOTAL_CODE, TOTAL_QUESTION
from tests.model_server import count_tokens, error, ollama, query

NOTES = [f"n{row}" + "-a" * 14 for row in range(50)]
GUESS = query("result = df.iloc[0, 3]", "The total is {result}.")  # made without the question


def tokens_of(ask, model, *replies, **more):
    """The size of each request, where nothing is cut."""
    ask(TOTAL_QUESTION, *replies, **more)
    workspace = more["on"]
    workspace.clear_chat()
    workspace.personal_shelf.clear()
    return [count_tokens(request["messages"]) for request in model.requests]


def test_a_prompt_that_fits_is_answered(ask):
    answer = ask(TOTAL_QUESTION, ollama(lambda kept: TOTAL))
    assert (answer.values, answer.model_calls) == ([18292], 1)


@pytest.mark.parametrize(
    "server",
    [{}, {"cut_to": 2050}, {"fingerprint": None}, {"context": 3000}],
    ids=["to the context", "to half", "behind a gateway", "an odd context"],
)
def test_a_reply_to_a_cut_prompt_is_dropped_for_a_shorter_prompt(ask, workspace, upload, server):
    upload(workspace, dict.fromkeys("ABC", NOTES) | {"Amount ($)": [1] * 50})

    def reply(kept):
        return TOTAL if count_tokens(kept) < 2000 else GUESS

    answer = ask(TOTAL_QUESTION, ollama(reply, **server), on=workspace)
    assert (answer.values, answer.model_calls) == ([50], 2)
    assert "dropped part of the prompt" in str(answer.trace)


@pytest.mark.parametrize("spare", [-500, -5, 5], ids=["far over", "just over", "no room to reply"])
def test_a_context_that_stays_too_small_says_what_to_set(ask, model, workspace, upload, spare):
    upload(workspace, {"Amount ($)": [20, 30]})
    too_long = error(400, "Your input exceeds the context window of this model.")
    _, needed = tokens_of(ask, model, too_long, TOTAL, on=workspace)
    answer = ask(TOTAL_QUESTION, ollama(lambda kept: TOTAL, needed + spare), on=workspace)
    assert (answer.status, answer.values) == ("failed", [])
    assert "OLLAMA_CONTEXT_LENGTH" in answer.text


@pytest.mark.parametrize("fingerprint", ["fp_ollama", None])
def test_a_question_dropped_on_a_later_turn_is_noticed(ask, model, orders, fingerprint):
    long_step = query(TOTAL_CODE) | {"content": "Let me see. " * 20}
    first, second = tokens_of(ask, model, long_step, "It is 18,292.", on=orders)
    context = second - 10
    assert context > first + 40

    def reply(kept):
        if TOTAL_QUESTION not in kept[0]["content"]:
            return GUESS
        return long_step if len(kept) == 1 else "It is 18,292."

    answer = ask(TOTAL_QUESTION, ollama(reply, context, fingerprint=fingerprint))
    assert answer.values in ([], [18292])
    assert "dropped part of the prompt" in str(answer.trace)


def test_another_server_s_prompt_may_happen_to_be_as_long_as_a_usual_context(ask):
    serve, counts = ollama(lambda kept: TOTAL, fingerprint=None), []

    def counting_from_4096(request):
        response = serve(request)
        counts.append(response.body["usage"]["prompt_tokens"])
        response.body["usage"]["prompt_tokens"] += 4096 - counts[0]
        return response

    answer = ask(TOTAL_QUESTION, counting_from_4096)
    assert (answer.values, answer.model_calls) == ([18292], 1)
