"""What the tools share while one question is worked on."""

import re
from collections.abc import Callable
from typing import Any, Literal, Protocol

from rapidfuzz import fuzz, process, utils

from core.agent.mentions import find_mentions
from core.agent.privacy import privacy_in_force
from core.agent.prompting import harness, quoted
from core.analyst.taught_words import Glossary
from core.evidence import Proof, Question
from core.evidence.runner import Runner
from core.meaning import Catalog
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.answer import TraceStep
from schemas.kinds import Subject
from schemas.message import Language, Message
from schemas.settings import Settings
from schemas.table import FileInfo

Progress = Callable[[Message], None]


class SentBackError(Exception):
    """The model must go round again. `said` is what it is told."""

    def __init__(self, kind: Literal["repair", "interception"], summary: str, said: str) -> None:
        super().__init__(summary)
        self.kind, self.summary, self.said = kind, summary, said


class WorkspaceView(Protocol):
    """All that the agent needs of a workspace besides its tables."""

    personal_shelf: Shelf

    @property
    def settings(self) -> Settings: ...

    def files(self) -> list[FileInfo]: ...

    def glossary(self, table: str) -> Glossary: ...

    def raw_top(self, name: str, rows: int) -> list[list[str]]: ...

    def overview(self, subject: Subject, name: str, language: Language) -> Table: ...


class Task:
    def __init__(
        self,
        question: Question,
        catalog: Catalog,
        runner: Runner,
        workspace: WorkspaceView,
        progress: Progress = lambda step: None,
    ) -> None:
        self.question, self.catalog, self.runner = question, catalog, runner
        self.workspace, self.progress = workspace, progress
        self.privacy = privacy_in_force(workspace.personal_shelf, workspace.settings)
        self.mentions = find_mentions(question.text, catalog.tables, catalog.focus)
        self.taught = workspace.glossary(catalog.focus).all()
        self.proof = self.new_proof()
        self.focus = catalog.focus  # until the model reads another table
        self.called: set[str] = set()
        self.jobs_described: set[str] = set()
        self.observed = False  # a tool other than the code has given facts

    def new_proof(self) -> Proof:
        return Proof(self.question, self.catalog, self.runner, self.workspace.overview)

    @property
    def shows_results(self) -> bool:
        return self.privacy.shows_all(table.info for table in self.catalog.tables.values())

    def log(self, kind: Any, summary: str, seconds: float = 0.0, **detail: Any) -> TraceStep:
        step = TraceStep(kind=kind, summary=summary, seconds=seconds, detail=detail)
        self.proof.trace.append(step)
        return step

    def table(self, name: str | None, sheet: str | None = None) -> Table:
        """Only ever one of this workspace's: a name is looked up, never opened as a path."""
        tables = self.catalog.tables
        name = name or (tables[self.focus].info.file if sheet else self.focus)
        bare = re.split(r"[/\\]", name)[-1].strip().casefold()
        in_sheet = [t for t in tables.values() if not sheet or sheet == t.info.sheet]
        if not in_sheet and name in tables and tables[name].info.sheet is None:
            return tables[name]  # a CSV file has no sheets to get wrong
        found = (
            [t for t in in_sheet if t.name == name]
            or [t for t in in_sheet if t.info.file.casefold() == bare]
            or [t for t in in_sheet if t.info.sheet == name]
        )
        if found:
            return found[0]
        wanted = f"{name} / {sheet}" if sheet else name
        said = harness("unknown_table", table=quoted(wanted), tables=nearest(wanted, list(tables)))
        raise SentBackError("repair", "unknown table", said)


def nearest(word: str, names: list[str], limit: int = 5) -> str:
    found = process.extract(
        word, names, scorer=fuzz.WRatio, processor=utils.default_process, limit=limit
    )
    return quoted([name for name, _, _ in found])
