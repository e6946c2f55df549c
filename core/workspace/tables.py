"""A workspace's tables: as read, as fixed, and the one in focus."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import BaseModel

from core.ingest import Templates
from core.meaning import Catalog
from core.profile import profile_dataset
from core.quality import Review
from core.store.artifacts import Artifacts
from core.store.directory import WorkspaceEntry
from core.store.files import DiskFullError
from core.store.shelf import Drawer, Shelf
from core.store.table import Table, open_table
from core.workspace.installation import Installation
from core.workspace.leftovers import Leftovers
from core.workspace.library import Library
from core.workspace.meanings import Meanings
from core.workspace.originals import Originals
from schemas.answer import Answer
from schemas.meaning import Corrections, Meaning
from schemas.message import Message, SheetproofError, msg
from schemas.profile import Profile
from schemas.settings import Settings
from schemas.table import FileInfo, ReadingChoices, Replies, TableInfo

MAIN_CHAT = "main"


class Focus(BaseModel):
    table: str
    since: datetime  # what was asked before was about another table, and is not followed up


class NoTableError(SheetproofError):
    pass


class WorkspaceTables:
    def __init__(self, installation: Installation, entry: WorkspaceEntry) -> None:
        self.entry, self.id, self.owner = entry, entry.id, entry.owner
        self.shown: str | None = None  # the table on a person's screen, whatever other tabs chose
        self.folder = installation.workspaces_folder / entry.id
        self.shelf = Shelf(installation.database, f"workspace:{entry.id}")
        self.personal_shelf = installation.personal_shelf(entry.owner)
        self.artifacts = Artifacts(self.folder / "artifacts")
        self.templates = Templates(self.personal_shelf)
        originals = Originals(self.folder, installation.reader, self.templates)
        self.library = Library(originals, self.shelf, self.locked)
        self.meanings = Meanings(self.personal_shelf, self.shelf if entry.scratch else None)
        self._installation = installation
        self._focus = self.shelf.drawer("focus", Focus)
        self.leftovers = Leftovers(self.shelf, self.library, self.artifacts)

    @property
    def settings(self) -> Settings:
        return self._installation.settings

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One change to the files at a time, among all threads and processes."""
        with self._installation.lock(self.id).held():
            self._installation.entry(self.owner, self.id)  # it may have been deleted meanwhile
            yield

    def chat(self, chat: str = MAIN_CHAT) -> Drawer[Answer]:
        return self.shelf.drawer(f"answer:{chat}", Answer)

    def files(self) -> list[FileInfo]:
        return self.library.files()

    def faults(self) -> list[Message]:
        """Why some files cannot be asked about."""
        self.library.tables()
        return self.library.faults()

    def tables(self) -> dict[str, Table]:
        """With their fixes applied."""
        return self._fixed(self.library.tables())

    @property
    def focus(self) -> str | None:
        """The table that questions are about, unless they name another."""
        names, chosen = list(self.library.tables()), self._focus.get("")
        wanted = (self.shown, chosen.table if chosen else None, *names)
        return next((name for name in wanted if name in names), None)

    def set_focus(self, table: str) -> None:
        self.shown = self.shown and table
        self._remember_focus(table)
        self._installation.directory.touch(self.id)
        self.warm()

    def is_chatting(self) -> bool:
        return bool(self.chat().keys()) and self.focus is not None

    def warm(self) -> None:
        with suppress(DiskFullError):  # a fixed table may need saving; a question will say so
            self._installation.executor.warm(self.id, {n: t.path for n, t in self.tables().items()})

    def profile(self, name: str) -> Profile:
        table = self.tables()[name]
        return profile_dataset(table, self._file_of(table), self.settings.sample_size)

    def meaning(self, name: str) -> Meaning:
        self._info(name)
        return self.meanings.of(self.tables(), name)

    def catalog(self, focus: str | None = None) -> Catalog:
        """The tables as they are now. Each one's Meaning is worked out when it is first wanted."""
        if (focus := focus or self.focus) is None:
            raise NoTableError(msg("Add a file first, then ask about it."))
        catalog = self.meanings.catalog(self.tables(), focus)
        return replace(catalog, faults=lambda name: self.review(name).moving_totals())

    def correct(self, corrections: Corrections) -> None:
        """For next month's file too."""
        tables = self.tables()
        with self.locked():
            self.meanings.correct(tables, corrections)

    def choices(self, name: str) -> ReadingChoices:
        return self.library.choices(self._info(name))

    def reread(self, name: str, choices: ReadingChoices) -> FileInfo:
        with self.locked():
            return self.library.reread(self._info(name), choices)

    def reply(self, replies: Replies) -> None:
        """Settles doubts about a reading, for next month's file too."""
        with self.locked():
            self.library.reply(replies)
        for name, table in self.library.tables().items():
            if name in replies and not self.entry.scratch:
                self.templates.keep_replies(table.info)

    def raw_top(self, name: str, rows: int) -> list[list[str]]:
        return self.library.raw_top(self._info(name), rows)

    def review(self, name: str) -> Review:
        return self._review(name, self.library.tables())

    def _remember_focus(self, table: str) -> None:
        chosen = self._focus.get("")
        if chosen is None or chosen.table != table:
            self._focus.put("", Focus(table=table, since=datetime.now(UTC)))

    def _info(self, name: str) -> TableInfo:
        if (table := self.library.tables().get(name)) is None:
            raise NoTableError(msg("{name} is no longer in this workspace.", name=name))
        return table.info

    def _fixed(self, originals: dict[str, Table]) -> dict[str, Table]:
        fixed = (self._review(name, originals).table for name in originals)
        return {table.name: open_table(table.folder, table.info) for table in fixed}

    def _review(self, name: str, originals: dict[str, Table]) -> Review:
        others = [table for table in originals.values() if table.name != name]
        return Review(
            originals[name],
            others,
            self.shelf,
            self.personal_shelf,
            meaning_of=lambda table: self.meanings.of({name: table}, name),
            upload_of=lambda table: self.library.originals.path(
                self.library.stored(table.info.file)
            ),
        )

    def _file_of(self, table: Table) -> FileInfo:
        first = next(iter(table.info.stacked_from), table.name)
        return next(f for f in self.files() if any(info.name == first for info in f.tables))
