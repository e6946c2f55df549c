"""One question, with everything that an engine may consult to answer it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from threading import Event

from core.evidence.proof import Proof
from core.evidence.question import Question
from core.evidence.runner import Runner
from core.meaning import Catalog
from core.store.artifacts import Artifacts
from core.store.shelf import Shelf
from core.store.table import Table
from sandbox import Executor
from schemas.answer import Answer, Engine, Option, Status
from schemas.kinds import Subject
from schemas.meaning import Meaning
from schemas.message import Language, Message
from schemas.program import Job, Program, Result
from schemas.settings import Settings
from schemas.table import FileInfo

Progress = Callable[[Message], None]


@dataclass(frozen=True)
class Inquiry:
    question: str
    language: Language  # the question's, and so the reply's
    workspace: str
    tables: Mapping[str, Table]  # with their fixes applied
    focus: str
    files: Sequence[FileInfo]
    shelf: Shelf  # the workspace's own documents
    personal_shelf: Shelf  # the person's, across workspaces: templates, taught words, rules
    artifacts: Artifacts
    executor: Executor
    overview: Callable[[Subject, str], Table]  # see `core.workspace.overviews`
    raw_top: Callable[[str, int], list[list[str]]]  # a table's sheet from row 1, as text
    settings: Settings = field(default_factory=Settings)
    history: Sequence[Answer] = ()  # this chat, oldest first
    today: date = field(default_factory=date.today)
    progress: Progress = lambda step: None
    cancel: Event = field(default_factory=Event)

    def table_for(self, program: Program) -> Table:
        """The table that the program sees as `df`."""
        if program.subject == "data":
            return self.tables[program.table]
        return self.overview(program.subject, program.table)

    def run(self, program: Program, slots: Sequence[str] = ()) -> Result:
        """Raises `sandbox.RunError`. Engines go through `core.evidence.Proof`, not here."""
        focus = self.table_for(program)
        paths = {name: table.path for name, table in self.tables.items()}
        job = Job(
            workspace=self.workspace,
            code=program.code,
            tables=paths | {focus.name: focus.path},
            focus=focus.name,
            slots=tuple(slots),
            today=self.today.isoformat(),
        )
        return self.executor.run(job, self.cancel)

    def unanswered(
        self, status: Status, engine: Engine, text: str, options: Sequence[Option] = ()
    ) -> Answer:
        """A reply that states no figure: a refusal, a question back or a fault."""
        return Answer(
            question=self.question,
            language=self.language,
            status=status,
            engine=engine,
            text=text,
            options=list(options),
        )


def prove(inquiry: Inquiry, program: Program, engine: Engine) -> Answer:
    question = Question(inquiry.question, inquiry.language, inquiry.history)
    catalog = Catalog(inquiry.tables, inquiry.focus, lambda name: Meaning())
    runner = Runner(
        inquiry.workspace, inquiry.executor, inquiry.artifacts, inquiry.today, inquiry.cancel
    )
    proof = Proof(question, catalog, runner, lambda kind, name, _: inquiry.overview(kind, name))
    return proof.prove(program, engine)
