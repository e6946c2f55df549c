"""The door to the model agent."""

from collections.abc import Sequence

from core.agent.cache import CodeCache
from core.agent.endpoint import Endpoint
from core.agent.loop import Loop
from core.agent.task import Task
from core.present.translations import translate
from schemas.answer import Answer
from schemas.message import SheetproofError


def consult(task: Task, endpoint: Endpoint, readings: Sequence[str] = ()) -> Answer:
    """From the code cache, or else the model. Trouble with the endpoint is a `failed` Answer.

    `readings` are the ways in which the built-in analyst could take the question.
    """
    cache = CodeCache(task)
    if answer := cache.replay():
        return answer
    loop = Loop(task, endpoint, readings)
    try:
        answer = loop.run()
    except SheetproofError as error:
        text = translate(error.message, task.question.language)
        answer = task.question.reply("failed", "model", text)
    if loop.accepted and answer.status == "answered" and not loop.tracker.impossible:
        cache.keep(loop.accepted)
    answer.trace = answer.trace or task.proof.trace
    answer.model_calls = loop.conversation.calls
    return answer
