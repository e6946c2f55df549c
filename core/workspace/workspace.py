"""Questions about a workspace's tables, and the chat that keeps their answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

from core.agent.endpoint import current_endpoint
from core.analyst import Plan, compile_plan
from core.evidence import prove
from core.evidence.inquiry import Inquiry, Progress
from core.language import detect_language
from core.quality.caveats import used_positions
from core.store.source_rows import coverage_notes
from core.store.table import Table
from core.workspace import overviews
from core.workspace.answering import answer_question, attempt
from core.workspace.chat import WorkspaceChat
from core.workspace.doubts import unless_in_doubt
from core.workspace.overlaps import held_back_notes
from core.workspace.tables import MAIN_CHAT, NoTableError
from schemas.answer import Answer, EngineChoice, Option
from schemas.kinds import Subject
from schemas.message import Language, msg
from schemas.table import Replies


class Workspace(WorkspaceChat):
    """Its state is in the store, so any number of tabs, threads and processes may each have one."""

    def inquiry(self, question: str, chat: str = MAIN_CHAT) -> Inquiry:
        blank = self._blank_inquiry(detect_language(question), self._asked_about())
        return replace(blank, question=question, history=self.history(chat))

    def ask(
        self,
        question: str,
        engine: EngineChoice = "auto",
        chat: str = MAIN_CHAT,
        progress: Progress = lambda step: None,
        cancel: Event | None = None,
    ) -> Answer:
        self._service.limits.admit_question(self.owner, question)
        self._remember_focus(self._asked_about())
        inquiry = replace(self.inquiry(question, chat), progress=progress, cancel=cancel or Event())
        endpoint = None if engine == "builtin" else current_endpoint(self._service.shelf)
        return self._keep(self._qualify(answer_question(inquiry, engine, endpoint), inquiry), chat)

    def run_plan(
        self,
        plan: dict[str, Any],
        language: Language = "en",
        replacing: str | None = None,
        chat: str = MAIN_CHAT,
    ) -> Answer:
        """Answers a question built with the controls. Its restatement stands as the question."""
        self._service.limits.admit_question(self.owner, "plan")
        self._remember_focus(self._asked_about())
        inquiry = self._blank_inquiry(language, self._asked_about())
        answer = attempt(inquiry, "builtin", partial(_prove_plan, inquiry, plan))
        answer.question = answer.understood_as
        answer = self._keep(self._qualify(answer, inquiry), chat)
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
        """What a click on one of the answer's options gives."""
        if option.replies:
            self.reply(option.replies)
        if option.old_plan:
            return self.run_plan(option.old_plan, answer.language, chat=chat)
        question = answer.question if option.replies else option.label
        return self.ask(question, engine, chat, progress, cancel)

    def rerun(self, answer: Answer, table: str) -> Answer:
        """An earlier answer's Program on another table, with no model. It joins no chat."""
        inquiry = self._blank_inquiry(answer.language, table)
        program = answer.program
        work: Callable[[], Answer]
        if program is None:
            return answer
        if program.old_plan is not None:
            work = partial(_prove_plan, inquiry, program.old_plan | {"table": table})
        else:
            inquiry = replace(inquiry, question=answer.question)
            work = partial(prove, inquiry, program.model_copy(update={"table": table}), "cache")
        again = attempt(inquiry, answer.engine, work)
        again.question = answer.question
        return self._qualify(again, inquiry)

    def _asked_about(self) -> str:
        """Never another table in place of the one that the person has in mind."""
        focus, chosen = self.focus, self._focus.get("")
        if self.shown and self.shown != focus:
            gone = msg("{name} is no longer in this workspace.", name=self.shown)
            raise NoTableError(next(iter(self.faults()), gone))
        if (focus is None or (chosen and not self.shown and chosen.table != focus)) and (
            faults := self.faults()
        ):
            raise NoTableError(faults[0])
        if focus is None:
            raise NoTableError(msg("Add a file first, then ask about it."))
        return focus

    def _blank_inquiry(self, language: Language, focus: str) -> Inquiry:
        return Inquiry(
            question="",
            language=language,
            workspace=self.id,
            tables=self.tables(),
            focus=focus,
            files=self.files(),
            shelf=self.shelf,
            personal_shelf=self.personal_shelf,
            artifacts=self.artifacts,
            executor=self._service.executor,
            overview=partial(self._overview, language),
            raw_top=self.raw_top,
            settings=self._service.settings,
        )

    def _tables_if(self, replies: Replies) -> dict[str, Table]:
        with self.locked():
            return self._fixed(self.library.tables_if(replies))

    def _qualify(self, answer: Answer, inquiry: Inquiry) -> Answer:
        answer = unless_in_doubt(answer, inquiry, self._tables_if)
        if answer.program and answer.program.subject == "data":
            originals, overlaps = self.library.tables(), self.library.overlaps()
            for source in (source for source in answer.sources if source.table in originals):
                answer.notes += coverage_notes(source, originals)
                answer.notes += held_back_notes(originals[source.table].info, overlaps)
                answer.notes += self.faults() if originals[source.table].info.stacked_from else []
                used = used_positions(source, self.artifacts)
                answer.notes += self._review(source.table, originals).caveats(source.columns, used)
        return answer

    def _overview(self, language: Language, subject: Subject, name: str) -> Table:
        table = self.tables()[name]
        if subject == "files":
            return overviews.files_overview(self.files(), table)
        if subject == "profile":
            return overviews.profile_overview(table, self._file_of(table), language)
        return overviews.findings_overview(self.review(name), language)


def _prove_plan(inquiry: Inquiry, plan: dict[str, Any]) -> Answer:
    return prove(inquiry, compile_plan(Plan.model_validate(plan), inquiry), "builtin")
