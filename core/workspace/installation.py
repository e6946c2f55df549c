"""What all workspaces share: the data folder, the limits and the worker processes."""

from core.ingest import Reader
from core.store.database import Database
from core.store.directory import Directory, WorkspaceEntry
from core.store.erasing import Reserve
from core.store.locks import Lock
from core.store.shelf import Shelf
from core.workspace.limits import Limits
from sandbox import Executor
from schemas.message import SheetproofError, msg
from schemas.settings import Settings

NAME_CHARACTERS = 80


class NoSuchWorkspaceError(SheetproofError):
    pass


class Installation:
    executor: Executor

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.home / "sheetproof.db")
        self.directory = Directory(self.database)
        self.shelf = Shelf(self.database, "installation")
        self.workspaces_folder = settings.home.resolve() / "workspaces"
        self.limits = Limits(settings, self.directory, self.workspaces_folder)
        self.reserve = Reserve(settings.home / "reserve")
        self.reader = Reader(settings.max_bytes)

    def personal_shelf(self, owner: str) -> Shelf:
        return Shelf(self.database, f"person:{owner}")

    def lock(self, name: str) -> Lock:
        return Lock(self.workspaces_folder.with_name("locks") / name)

    def entry(self, owner: str, workspace: str) -> WorkspaceEntry:
        """Someone else's workspace is as absent as one that never was."""
        entry = self.directory.find(owner, workspace)
        if entry is None:
            raise NoSuchWorkspaceError(msg("There is no such workspace."))
        return entry

    def rename(self, owner: str, workspace: str, name: str) -> None:
        self.directory.rename(self.entry(owner, workspace).id, name.strip()[:NAME_CHARACTERS])
