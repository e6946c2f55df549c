"""One running Sheetproof: its data folder, its worker processes, and everyone's workspaces."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.agent.endpoint import current_endpoint
from core.ingest import Reader
from core.store.database import Database
from core.store.directory import Directory
from core.store.erasing import Reserve
from core.store.locks import Lock
from core.store.shelf import Shelf
from core.workspace import Workspace
from core.workspace.housekeeping import Command, Housekeeper
from core.workspace.limits import Limits
from sandbox import Executor, Pool
from schemas.message import SheetproofError, msg
from schemas.settings import Settings

LOCAL_USER = "local"
NAME_CHARACTERS = 80


class NoSuchWorkspaceError(SheetproofError):
    pass


def start_pool(settings: Settings) -> Pool:
    return Pool(
        seconds=settings.run_seconds,
        memory_mb=settings.run_memory_mb,
        require_confinement=settings.require_confinement,
    )


class Service:
    def __init__(self, settings: Settings, executor: Executor | None = None) -> None:
        self.settings = settings
        self.database = Database(settings.home / "sheetproof.db")
        self.directory = Directory(self.database)
        self.shelf = Shelf(self.database, "installation")
        self.workspaces_folder = settings.home.resolve() / "workspaces"
        self.limits = Limits(settings, self.directory, self.workspaces_folder)
        self.reserve = Reserve(settings.home / "reserve")
        self._housekeeper = Housekeeper(self)
        self.reader = Reader(settings.max_bytes)
        self.executor = executor or self._start_executor()

    def personal_shelf(self, owner: str) -> Shelf:
        return Shelf(self.database, f"person:{owner}")

    def lock(self, name: str) -> Lock:
        return Lock(self.workspaces_folder.with_name("locks") / name)

    def has_model(self) -> bool:
        return current_endpoint(self.shelf) is not None

    def create(self, owner: str, name: str = "") -> Workspace:
        self.limits.admit_workspace(owner)
        self.reserve.fill()
        return Workspace(self, self.directory.add(owner, name, scratch=False))

    def open(self, owner: str, workspace: str) -> Workspace:
        """Someone else's workspace is as absent as one that never was."""
        entry = self.directory.find(owner, workspace)
        if entry is None:
            raise NoSuchWorkspaceError(msg("There is no such workspace."))
        return Workspace(self, entry)

    def resume(self, owner: str) -> Workspace:
        """Where the person left off."""
        entries = self.directory.owned_by(owner)
        return Workspace(self, entries[0]) if entries else self.create(owner)

    @contextmanager
    def scratch(self) -> Iterator[Workspace]:
        """For one command: it has the local user's templates and words, and leaves no files."""
        command = self._housekeeper.command
        with self.database.transaction():
            workspace = Workspace(self, self.directory.add(LOCAL_USER, "", scratch=True))
            workspace.shelf.drawer("command", Command).put("", command)
        try:
            yield workspace
        finally:
            self._housekeeper.erase(workspace.entry)

    def rename(self, owner: str, workspace: str, name: str) -> None:
        self.directory.rename(self.open(owner, workspace).id, name.strip()[:NAME_CHARACTERS])

    def delete(self, owner: str, workspace: str) -> None:
        self._housekeeper.erase(self.open(owner, workspace).entry)

    def sweep(self, now: float | None = None) -> None:
        self._housekeeper.sweep(now)

    def close(self) -> None:
        self.executor.close()
        self.reader.close()
        self.database.close()
        self._housekeeper.close()

    def _start_executor(self) -> Executor:
        url, token = self.settings.executor_url, self.settings.executor_token
        if url is None:
            return start_pool(self.settings)
        from sandbox.client import RemoteExecutor  # an HTTP client that most never need

        return RemoteExecutor(url, token.get_secret_value() if token else "")
