"""One running Sheetproof: its data folder, its worker processes, and everyone's workspaces."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.agent.endpoint import current_endpoint
from core.workspace import Workspace
from core.workspace.housekeeping import Command, Housekeeper
from core.workspace.installation import Installation
from sandbox import Executor, Pool
from schemas.settings import Settings

LOCAL_USER = "local"


def start_pool(settings: Settings) -> Pool:
    return Pool(
        seconds=settings.run_seconds,
        memory_mb=settings.run_memory_mb,
        require_confinement=settings.require_confinement,
    )


class Service(Installation):
    def __init__(self, settings: Settings, executor: Executor | None = None) -> None:
        super().__init__(settings)
        self._housekeeper = Housekeeper(self)
        self.executor = executor or self._start_executor()

    def has_model(self) -> bool:
        return current_endpoint(self.shelf) is not None

    def create(self, owner: str, name: str = "") -> Workspace:
        self.limits.admit_workspace(owner)
        self.reserve.fill()
        return Workspace(self, self.directory.add(owner, name, scratch=False))

    def open(self, owner: str, workspace: str) -> Workspace:
        return Workspace(self, self.entry(owner, workspace))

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

    def delete(self, owner: str, workspace: str) -> None:
        self._housekeeper.erase(self.entry(owner, workspace))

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
