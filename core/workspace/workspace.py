"""Questions about a workspace's tables: typed, built with the controls, or chosen by a click."""

from functools import partial
from threading import Event

from core.evidence import Proof, Question
from core.present.titles import keep_edited_title
from core.workspace.answering import attempt
from core.workspace.doubts import corrected
from core.workspace.plan_names import with_tables
from core.workspace.questions import Progress, WorkspaceQuestions
from core.workspace.tables import MAIN_CHAT
from schemas.answer import Answer, EngineChoice, Option
from schemas.meaning import Corrections
from schemas.message import Language
from schemas.plan import Plan

UNSETTLED = ("needs_clarification", "failed")  # a model that fails passes the readings on


class Workspace(WorkspaceQuestions):
    """Its state is in the store, so any number of tabs, threads and processes may each have one."""

    def ask(
        self,
        question: str,
        engine: EngineChoice = "auto",
        chat: str = MAIN_CHAT,
        progress: Progress = lambda step: None,
        cancel: Event | None = None,
    ) -> Answer:
        self._admit(question)
        return self._keep(self._answer(question, engine, chat, progress, cancel), chat)

    def run_plan(
        self,
        plan: Plan,
        language: Language = "en",
        replacing: str | None = None,
        chat: str = MAIN_CHAT,
    ) -> Answer:
        """Answers a question built with the controls. Its restatement stands as the question."""
        self._admit("plan")
        answer = self._keep(self.planned(plan, language), chat)
        if replacing and answer.status == "answered":
            self.chat(chat).remove(replacing)
        return answer

    def choose(
        self,
        answer: Answer,
        option: Option,
        engine: EngineChoice = "auto",
        chat: str = MAIN_CHAT,
        progress: Progress = lambda step: None,
        cancel: Event | None = None,
    ) -> Answer:
        """What a click on one of the answer's options or offers gives."""
        self._admit("plan")
        learned = self._learn(option)
        if option.replies:
            self.reply(option.replies)
        chosen = self._chosen(answer, option, engine, chat, progress, cancel)
        chosen.learned = learned
        return self._keep(chosen, chat)

    def rerun(self, answer: Answer, table: str, assuming: Corrections | None = None) -> Answer:
        """An earlier answer's Plan or code on another table, with no model. It joins no chat."""
        program, language, assuming = answer.program, answer.language, assuming or {}
        if program is None:
            return answer
        if program.plan is not None:
            plan = with_tables(program.plan, {program.plan.table: table})
            again = self.planned(plan, language, assuming=assuming)
        else:
            catalog, runner = corrected(self.catalog(table), assuming), self.runner()
            proof = Proof(Question(answer.question, language), catalog, runner, self.overview)
            work = partial(proof.prove, program.model_copy(update={"table": table}), "cache")
            again = self._qualify(attempt(answer.engine, language, work), catalog, runner)
        again.question = answer.question if answer.is_typed else again.question or answer.question
        keep_edited_title(answer, again)
        return again

    def _chosen(
        self,
        answer: Answer,
        option: Option,
        engine: EngineChoice,
        chat: str,
        progress: Progress,
        cancel: Event | None,
    ) -> Answer:
        if option.plan is None:
            is_a_question = not (option.replies or option.corrections or option.teaches)
            question = option.label if is_a_question else answer.question
            return self._answer(question, engine, chat, progress, cancel)
        # What is offered after a decline or an answer may be another question, and must say so.
        is_the_same = answer.program is not None and option.plan == answer.program.plan
        keeps_question = answer.is_typed and (answer.status in UNSETTLED or is_the_same)
        if option.replies and keeps_question:  # read differently, the file may need another Plan
            again = self._answer(answer.question, "builtin", chat, progress, cancel)
            if again.status == "answered":
                return again
        chosen = self.planned(option.plan, answer.language, cancel)
        chosen.question = answer.question if keeps_question else chosen.question or option.label
        return chosen
