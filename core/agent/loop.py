"""Ask the model, run what it calls, judge what it says; go round again a few times at most."""

from collections.abc import Sequence
from time import perf_counter

from pydantic import ValidationError

from core.agent import computing
from core.agent.arguments import ARGUMENTS, Arguments, AskBack, Decline, Export, Look, Query, RunJob
from core.agent.conversation import Conversation
from core.agent.doubts import doubts_about
from core.agent.endpoint import Endpoint
from core.agent.job_recipes import run_job, unused_values
from core.agent.judging import Draft, Judge
from core.agent.looking import look
from core.agent.planner import Tracker, plan_parts
from core.agent.prompting import clip, harness, quoted
from core.agent.replies import Call, Reply
from core.agent.task import SentBackError, Task
from core.evidence import Run
from schemas.answer import Answer
from schemas.message import msg

MAX_SENT_BACK = 2  # repairs and interceptions together
MAX_LOOKS = 3  # replies that do nothing wrong, but are no answer yet
MAX_CALLS_AT_ONCE = 6


class Loop:
    def __init__(self, task: Task, endpoint: Endpoint, readings: Sequence[str]) -> None:
        self.task = task
        self.tracker = Tracker(plan_parts(task))
        self.judge = Judge(task, self.tracker)
        self.conversation = Conversation(task, self.tracker.parts, readings, endpoint)
        self.accepted: Draft | None = None
        self._draft: Draft | None = None
        self._sent_back = 0
        self._last_code_failed = False
        self._doubted: set[str] = set()
        self._held: list[Run] = []  # proven, but for some parts of the request only

    def run(self) -> Answer:
        """Raises `EndpointError`, or `RunError` for a run that no repair would cure."""
        while self._sent_back <= MAX_SENT_BACK:
            if self.conversation.calls - self._sent_back > MAX_LOOKS:
                return self.judge.salvage(self._draft) if self._draft else self.judge.give_up()
            reply = self.conversation.next_reply()
            if answer := self._on_calls(reply.calls) if reply.calls else self._on_prose(reply):
                return answer
        # An earlier result is only a step on the way if the model went on to other code.
        if self._last_code_failed:
            return self.judge.give_up()
        return self.judge.salvage(self._draft)

    def _on_prose(self, reply: Reply) -> Answer | None:
        try:
            if reply.cut_off or reply.garbled or not reply.text:
                fault = "cut_off" if reply.cut_off else "garbled" if reply.text else "empty"
                raise SentBackError("repair", f"reply {fault.replace('_', ' ')}", harness(fault))
            self._draft = Draft(reply.text)
            return self._accept(self._draft)
        except SentBackError as back:
            self.conversation.tell(self._count(back))
            return None

    def _on_calls(self, calls: list[Call]) -> Answer | None:
        outputs = [harness("skipped")] * len(calls)
        runs_before, position = len(self.task.proof.runs), 0
        try:
            for position, call in enumerate(calls[:MAX_CALLS_AT_ONCE]):
                outputs[position] = ""
                outcome = self._call(call)
                if isinstance(outcome, Answer):
                    return outcome
                outputs[position] = outcome
            if draft := self._drafted(self.task.proof.runs[runs_before:], calls):
                return self._accept(draft)
        except SentBackError as back:
            outputs[position] = f"{self._count(back)}\n{outputs[position]}".strip()
        self.conversation.report(calls, outputs)
        return None

    def _drafted(self, runs: list[Run], calls: list[Call]) -> Draft | None:
        """The new runs' sentences, or the reply that was held for what has just been done."""
        if runs:
            self._draft = None
            self._raise_once(doubts_about(runs[-1], self.task))
        if said := [run for run in runs if run.sentence]:
            said = self.tracker.still_needed(self._held, said) + said
            self._draft = Draft(" ".join(dict.fromkeys(run.sentence or "" for run in said)), said)
            return self._draft
        closes_a_part = ARGUMENTS[calls[0].name] in (Export, Decline)
        return self._draft if closes_a_part else None

    def _raise_once(self, doubts: dict[str, str]) -> None:
        """The same call again is the model's reply that it meant it."""
        if new := {doubt: said for doubt, said in doubts.items() if doubt not in self._doubted}:
            self._doubted |= new.keys()
            self._last_code_failed = True
            raise SentBackError("interception", "; ".join(new), "\n".join(new.values()))

    def _job(self, wanted: RunJob) -> Answer | str:
        if sum(not part.is_export for part in self.tracker.parts) > 1:
            raise SentBackError("repair", "a job for several parts", harness("job_for_parts"))
        if wanted.job in self.task.jobs_described and (unused := unused_values(self.task, wanted)):
            self._raise_once({"a value was left out": harness("job_filter", values=quoted(unused))})
        if self.tracker.parts[-1].is_export and not wanted.export:
            wanted.export = "xlsx"
        self._last_code_failed = True
        return run_job(self.task, wanted)

    def _accept(self, draft: Draft) -> Answer:
        self.task.progress(msg("Checking every figure"))
        self.judge.vet_draft(draft)
        self._held = draft.runs or []
        answer = self.judge.accept(draft)
        self.accepted = draft
        return answer

    def _call(self, call: Call) -> Answer | str:
        arguments = _checked(call)
        step, started = self.task.log("tool", call.name, arguments=call.arguments), perf_counter()
        try:
            outcome = self._dispatch(call.name, arguments)
        finally:
            step.seconds = perf_counter() - started
        self.task.called.add(call.name)
        return outcome

    def _dispatch(self, tool: str, arguments: Arguments) -> Answer | str:
        match arguments:
            case Query():
                self.task.progress(msg("Running the model's code"))
                self._last_code_failed = True
                run, shown = computing.execute(self.task, arguments)
                self._last_code_failed = run is None
                return shown
            case RunJob():
                return self._job(arguments)
            case Export():
                suffix = ".csv" if tool == "write_csv" else ".xlsx"
                return computing.export(self.task, arguments, suffix)
            case Decline():
                return self._decline(arguments)
            case AskBack(question=question, options=options):
                return self.judge.without_answer("needs_clarification", question, options)
        assert isinstance(arguments, Look)
        return look(self.task, tool, arguments)

    def _decline(self, decline: Decline) -> Answer | str:
        left = {part.number for part in self.tracker.parts} - self.tracker.impossible.keys()
        if decline.part in left and len(left) > 1:
            self.judge.vet(decline.reason)
            self.tracker.impossible[decline.part] = decline.reason
            return harness("part_declined")
        reasons = dict.fromkeys([*self.tracker.impossible.values(), decline.reason])
        return self.judge.without_answer("declined", "\n".join(reasons), [])

    def _count(self, back: SentBackError) -> str:
        self._sent_back += 1
        self.task.log(back.kind, clip(back.summary, 1000), said=back.said)
        return back.said


def _checked(call: Call) -> Arguments:
    if call.name not in ARGUMENTS:
        said = harness("unknown_tool", tool=quoted(call.name), tools=", ".join(ARGUMENTS))
        raise SentBackError("repair", "unknown tool", said)
    faults = "its arguments are not valid JSON"
    if call.arguments is not None:
        try:
            return ARGUMENTS[call.name].model_validate(call.arguments)
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
    said = harness("bad_arguments", tool=call.name, faults=clip(faults, 400))
    raise SentBackError("repair", "unusable arguments", said)
