"""The messages exchanged with the model over one question, and their record in the trace."""

from collections.abc import Sequence
from functools import partial
from time import perf_counter

from core.agent.arguments import tool_schemas
from core.agent.briefing import TIGHT_ROOM, first_messages
from core.agent.endpoint import Endpoint, EndpointError
from core.agent.faults import ContextFullError, StoppedError
from core.agent.planner import Part
from core.agent.prompting import clip
from core.agent.replies import Call, Reply, as_message
from core.agent.task import Task
from schemas.message import msg


class Conversation:
    def __init__(
        self, task: Task, parts: list[Part], readings: Sequence[str], endpoint: Endpoint
    ) -> None:
        self.task, self.endpoint = task, endpoint
        self._opening = partial(first_messages, task, parts, readings)
        self.chat = self._opening()
        self.calls = 0
        self._tokens_read = 0  # of this chat, when it was last sent

    def next_reply(self) -> Reply:
        try:
            reply = self._ask()
        except ContextFullError:
            self._shorten()
            reply = self._ask()
        self.chat.append(as_message(reply))
        return reply

    def tell(self, said: str) -> None:
        self.chat.append({"role": "user", "content": said})

    def report(self, calls: list[Call], outputs: list[str]) -> None:
        if calls[0].id is None:  # written as text, so the server may know no tool messages
            self.tell("\n\n".join(outputs))
            return
        for call, output in zip(calls, outputs, strict=True):
            self.chat.append({"role": "tool", "tool_call_id": call.id, "content": output})

    def _ask(self) -> Reply:
        from core.agent.client import client_for  # LangChain takes seconds to load

        task = self.task
        if task.runner.cancel.is_set():
            raise StoppedError.plain()
        task.progress(msg("Asking the model again") if self.calls else msg("Asking the model"))
        client, sent = client_for(self.endpoint), list[str]()
        step, started = self.task.log("model", self.endpoint.model), perf_counter()
        self.calls += 1
        try:
            reply = client.ask(
                self.chat, tool_schemas(), sent, task.runner.cancel, self._tokens_read
            )
        except EndpointError as error:
            step.detail["error"] = error.detail or str(error)
            raise
        finally:
            step.seconds, step.detail["requests"] = perf_counter() - started, list(sent)
        step.tokens, self._tokens_read = reply.tokens, reply.prompt_tokens
        step.detail["reply"] = clip(reply.text, 6000)
        step.detail["calls"] = [{"name": c.name, "arguments": c.arguments} for c in reply.calls]
        return reply

    def _shorten(self) -> None:
        """Keeps a brief description, and the last exchange only."""
        replies = [n for n, message in enumerate(self.chat) if message["role"] == "assistant"]
        last = self.chat[replies[-1] :] if replies else []
        self.chat, self._tokens_read = self._opening(TIGHT_ROOM), 0
        self.chat += [message | {"content": clip(message["content"], 1000)} for message in last]
