"""A typed question: to the built-in analyst first, and to a model if that is not sure."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from core.agent import Task, consult
from core.agent.endpoint import current_endpoint
from core.analyst import understand
from core.evidence import Question
from core.evidence.runner import Runner
from core.language import detect_language
from core.meaning import Catalog
from core.workspace.answering import attempt, with_the_model
from core.workspace.lessons import WorkspaceLessons
from core.workspace.tables import NoTableError
from schemas.answer import Answer, EngineChoice, Option
from schemas.message import Message, SheetproofError, msg
from schemas.plan import Plan
from schemas.taught import TaughtWord

Progress = Callable[[Message], None]


class WorkspaceQuestions(WorkspaceLessons):
    def _admit(self, question: str) -> None:
        self._installation.limits.admit_question(self.owner, question)
        self._remember_focus(self._asked_about())

    def _answer(
        self, question: str, engine: EngineChoice, chat: str, tell: Progress, cancel: Event | None
    ) -> Answer:
        language, runner = detect_language(question), self.runner(cancel)
        catalog = self.catalog(self._asked_about())
        by_model = partial(self._consult, question, catalog, runner, chat, progress=tell)

        def by_analyst(tables: Catalog) -> Answer:
            work = partial(self._understand, question, runner, chat, tables)
            return attempt("builtin", language, work)

        if engine == "model":
            answer = attempt("model", language, lambda: by_model(()))
        else:
            tell(msg("Reading the question"))
            answer = by_analyst(catalog)
            is_settled = answer.status == "answered" or runner.cancel.is_set()
            if engine == "auto" and not is_settled and current_endpoint(self._installation.shelf):
                answer = with_the_model(answer, by_model, language)
        answer.question = question
        return self._qualify(answer, catalog, runner, by_analyst)

    def _understand(self, question: str, runner: Runner, chat: str, catalog: Catalog) -> Answer:
        language = detect_language(question)

        def taught(table: str) -> list[TaughtWord]:
            return self.glossary(table).all()

        found = understand(question, language, catalog, runner, taught, self.history(chat))
        return (
            self.answer_for(found, catalog, runner, language) if isinstance(found, Plan) else found
        )

    def _consult(
        self,
        question: str,
        catalog: Catalog,
        runner: Runner,
        chat: str,
        readings: Sequence[Option],
        progress: Progress,
    ) -> Answer:
        if (endpoint := current_endpoint(self._installation.shelf)) is None:
            raise SheetproofError(
                msg("No model is set up. Set SHEETPROOF_MODEL, or choose one on the Settings page.")
            )
        asked = Question(question, detect_language(question), self.history(chat))
        task = Task(asked, catalog, runner, self, progress)
        return consult(task, endpoint, [option.label for option in readings if option.plan])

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
