"""Code that passed the gate, kept so that the same question needs no model next time.

No figure is taken from here: a hit is run and gated again on today's data.
"""

from pydantic import BaseModel

from core.agent import cache_keys
from core.agent.doubts import is_suspiciously_empty
from core.agent.judging import Draft
from core.agent.task import Task
from core.evidence import FalseResultError
from sandbox import RunError
from schemas.answer import Answer, TraceStep
from schemas.program import Program

MAX_ENTRIES = 500


class Entry(BaseModel):
    program: Program
    prose: str | None  # when the reply was not a sentence with slots
    data: str  # what it was computed on
    portable: bool  # to other data
    layout: str | None  # of the whole workspace, when the code reaches beyond the table in focus


class CodeCache:
    def __init__(self, task: Task) -> None:
        self.task = task
        self._drawer = task.workspace.personal_shelf.drawer("code", Entry)
        self._keys = cache_keys.question_keys(task)
        self._data = cache_keys.data_key(task)
        self._layout = cache_keys.layout_key(task)

    def replay(self) -> Answer | None:
        entry = next(filter(None, map(self._drawer.get, self._keys)), None)
        if entry is None or entry.layout not in (None, self._layout):
            return None
        if not entry.portable and entry.data != self._data:
            return None
        answer = self._prove(entry)
        if answer is None:
            self.task.log("cache", "the kept code no longer passes")
        return answer

    def keep(self, draft: Draft) -> None:
        proof = self.task.proof
        runs = draft.runs or proof.runs
        if len(runs) != 1:
            return
        program = runs[0].program
        if proof.downloads:
            program = program.model_copy(update={"export": proof.downloads[-1].name})
        entry = Entry(
            program=program,
            prose=None if draft.runs else draft.text,
            data=self._data,
            portable=cache_keys.is_portable(program, self.task),
            layout=self._layout if cache_keys.reaches_other_tables(program, self.task) else None,
        )
        self._drawer.put(self._keys[0], entry)
        for key in self._drawer.keys()[:-MAX_ENTRIES]:
            self._drawer.remove(key)

    def _prove(self, entry: Entry) -> Answer | None:
        task, same_data = self.task, entry.data == self._data
        program = entry.program
        if entry.layout is None:
            program = program.model_copy(update={"table": task.catalog.focus})
        proof = task.new_proof()
        proof.trace.append(TraceStep(kind="cache", summary="hit"))
        try:
            run = proof.run(program)
        except (RunError, FalseResultError):
            return None
        # Prose was written about one result, so it is not said of another.
        text = run.sentence if entry.prose is None else entry.prose if same_data else None
        if not same_data and is_suspiciously_empty(run, task):
            return None
        if text and not proof.check(text).passed:
            return None
        answer = proof.answer(text, "cache")
        return answer if answer.status == "answered" else None
