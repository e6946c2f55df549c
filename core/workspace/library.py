"""The files of one workspace: how each is read, and the tables that came of it."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import PurePath, PureWindowsPath

from core.store.files import DiskFullError
from core.store.shelf import Shelf
from core.store.table import Table, open_table
from core.workspace.originals import Fraction, Originals
from core.workspace.repair import Repair
from core.workspace.stacks import Stacker
from core.workspace.stored import Keeping, Overlap, StoredFile
from schemas.message import Message, SheetproofError, msg
from schemas.table import FileInfo, ReadingChoices, Replies, TableInfo

Locked = Callable[[], AbstractContextManager[None]]


class Library:
    """Whoever changes it holds the workspace's lock. It takes that itself only to repair."""

    def __init__(self, originals: Originals, shelf: Shelf, locked: Locked) -> None:
        self.originals, self.tables_folder = originals, originals.tables_folder
        self.stored_files = shelf.drawer("file", StoredFile)
        self.stacker = Stacker(shelf, self.tables_folder)
        self._repair = Repair(originals, self.stored_files)
        self._locked = locked

    def files(self) -> list[FileInfo]:
        return [stored.info for stored in self.stored_files.all()]

    def stored(self, name: str) -> StoredFile:
        if (found := self.stored_files.get(name)) is None:
            raise SheetproofError(msg("{name} is no longer in this workspace.", name=name))
        return found

    def tables(self) -> dict[str, Table]:
        """As read, with no fixes: each file's own tables, then the stacked ones. All are intact."""
        files = self.stored_files.all()
        own = self._intact(files)
        stacks = self.stacker.current(files, own)
        if stacks is None or any(map(self._repair.is_due, files)):
            with suppress(DiskFullError), self._locked():  # what is sound can still be used
                for stored in filter(self._repair.is_due, self.stored_files.all()):
                    self._repair.run(stored)
                files = self.stored_files.all()
                own, stacks = self._intact(files), None
                stacks = self.stacker.current(files, own) or self.stacker.restack(files, own)
        return own | self._opened(stacks.tables if stacks else [])

    def faults(self) -> list[Message]:
        """Why the tables of some files are missing."""
        return list(filter(None, map(self._repair.fault, self.stored_files.all())))

    def overlaps(self) -> list[Overlap]:
        """Those that nobody has decided on yet."""
        self.tables()
        undecided = {stored.name for stored in self.stored_files.all() if stored.keeping is None}
        return [each for each in self.stacker.stored().overlaps if each.file in undecided]

    def add(self, name: str, content: bytes, progress: Fraction) -> FileInfo:
        """Other bytes under a name already taken are kept too, as "name (2)"."""
        original = hashlib.sha256(content).hexdigest()
        self.originals.keep(original, content)  # this also mends a damaged copy
        uploaded_as = name = PureWindowsPath(name).name
        for number in count(2):
            taken = self.stored_files.get(name)
            if taken is None:
                break
            if taken.original == original:
                self._repair.allow_retry(taken)
                self.tables()
                return self.stored(name).info
            path = PurePath(name)
            name = f"{path.stem.removesuffix(f' ({number - 1})')} ({number}){path.suffix}"
        stored = self.originals.read_new(name, original, progress)
        self.stored_files.put(name, stored.model_copy(update={"uploaded_as": uploaded_as}))
        return stored.info

    def keep(self, name: str, keeping: Keeping) -> None:
        self.stored_files.put(name, self.stored(name).model_copy(update={"keeping": keeping}))

    def choices(self, table: TableInfo) -> ReadingChoices:
        return self.stored(table.file).choices.get(table.part, ReadingChoices())

    def reread(self, table: TableInfo, choices: ReadingChoices) -> FileInfo:
        stored = self.stored(table.file)
        again = self.originals.read(stored, stored.choices | {table.part: choices})
        self.stored_files.put(again.name, again)
        return again.info

    def reply(self, replies: Replies) -> None:
        for again in self._replied(replies):
            self.stored_files.put(again.name, again)

    def tables_if(self, replies: Replies) -> dict[str, Table]:
        """As they would be after `reply`."""
        files = {stored.name: stored for stored in self.stored_files.all()}
        own = self._intact([*(files | {f.name: f for f in self._replied(replies)}).values()])
        return own | self._opened(self.stacker.stack(own, self.stacker.stored().overlaps))

    def raw_top(self, table: TableInfo, rows: int) -> list[list[str]]:
        return self.originals.raw_top(self.stored(table.file), table.sheet, rows)

    def _intact(self, files: Sequence[StoredFile]) -> dict[str, Table]:
        tables = self._opened([info for stored in files for info in stored.info.tables])
        return {name: table for name, table in tables.items() if table.is_intact()}

    def _opened(self, infos: Sequence[TableInfo]) -> dict[str, Table]:
        return {info.name: open_table(self.tables_folder, info) for info in infos}

    def _replied(self, replies: Replies) -> Iterator[StoredFile]:
        for stored in self.stored_files.all():
            choices = dict(stored.choices)
            for table in (table for table in stored.info.tables if table.name in replies):
                earlier = choices.get(table.part, ReadingChoices())
                given = earlier.replies | replies[table.name]
                choices[table.part] = earlier.model_copy(update={"replies": given})
            if choices != stored.choices:
                yield self.originals.read(stored, choices)
