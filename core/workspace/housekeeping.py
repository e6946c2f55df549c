"""Erasing workspaces: when asked, when they expire, and when their command was killed."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from time import time
from uuid import uuid4

from pydantic import BaseModel

from core.store.directory import HOUR, WorkspaceEntry
from core.store.erasing import NotErasedError, erase
from core.store.files import DiskFullError
from core.store.shelf import Shelf
from core.workspace import Workspace
from core.workspace.installation import Installation
from schemas.message import SheetproofError

DAY = 24 * HOUR

log = logging.getLogger(__name__)


class Command(BaseModel):
    """Whose a scratch workspace is. Its lock is free once the command has ended."""

    lock: str


class Housekeeper:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._until_closed = ExitStack()

    def close(self) -> None:
        self._until_closed.close()

    def sweep(self, now: float | None = None) -> None:
        """Deletes what has expired, and what a kill in mid-delete or mid-write left behind."""
        now = now or time()
        for entry in self._installation.directory.everything():
            with _logged():
                self._sweep_one(entry, now)
        # Folders are listed first: a workspace made meanwhile is then known but not listed.
        folders = list(self._installation.workspaces_folder.glob("*"))
        known = {entry.id for entry in self._installation.directory.everything()}
        for folder in folders:
            if folder.name not in known:
                with _logged():
                    erase([folder])
        for draft in self._installation.workspaces_folder.glob("*/*/.*.part"):
            if now - draft.stat().st_mtime > HOUR:
                draft.unlink(missing_ok=True)
        self._installation.reserve.fill()

    @cached_property
    def command(self) -> Command:
        """A command also erases what killed ones left, since no server may ever sweep here."""
        for entry in filter(self._is_abandoned, self._installation.directory.everything()):
            with suppress(NotErasedError):
                self.erase(entry)
        lock = self._installation.lock(f"command-{uuid4().hex}")
        self._until_closed.callback(lock.discard)
        self._until_closed.enter_context(lock.held())
        return Command(lock=lock.path.name)

    def erase(self, entry: WorkspaceEntry) -> None:
        """The rows go first: a folder that is left behind is found by the next sweep."""
        workspace, lock = Workspace(self._installation, entry), self._installation.lock(entry.id)
        shelves: dict[Shelf, str | None] = {workspace.shelf: None}
        if not entry.scratch:
            shelves[workspace.personal_shelf] = "code"  # cached code quotes cell values
        try:
            with lock.held(), self._installation.database.transaction():
                for shelf, kind in shelves.items():
                    shelf.clear(kind)
                self._installation.directory.remove(entry.id)
        except DiskFullError:
            self._installation.reserve.spend()
            with lock.held():
                self._installation.executor.release(entry.id)
                erase([workspace.folder])
                for shelf, kind in shelves.items():
                    shelf.clear_one_by_one(kind)
                self._installation.directory.remove(entry.id)
        lock.discard()
        self._installation.executor.release(entry.id)
        erase([workspace.folder])

    def _is_abandoned(self, entry: WorkspaceEntry) -> bool:
        shelf = Workspace(self._installation, entry).shelf
        command = shelf.drawer("command", Command).get("") if entry.scratch else None
        if command is None or self._installation.lock(command.lock).is_held():
            return False
        self._installation.lock(command.lock).discard()
        return True

    def _sweep_one(self, entry: WorkspaceEntry, now: float) -> None:
        if now - entry.used_at > self._seconds_kept(entry) or self._is_abandoned(entry):
            self.erase(entry)
            visitor = self._installation.settings.access == "demo" and not entry.scratch
            if visitor and not self._installation.directory.owned_by(entry.owner):
                self._installation.personal_shelf(entry.owner).clear()
            return
        workspace = Workspace(self._installation, entry)
        if workspace.leftovers.are_likely() and not self._installation.lock(entry.id).is_held():
            workspace.tidy()

    def _seconds_kept(self, entry: WorkspaceEntry) -> float:
        if entry.scratch:
            return DAY
        if entry.owner.startswith("demo:"):
            return self._installation.settings.demo_hours * HOUR
        return (self._installation.settings.keep_days or float("inf")) * DAY


@contextmanager
def _logged() -> Iterator[None]:
    """One workspace that cannot be swept must not spare the others."""
    try:
        yield
    except SheetproofError as error:
        log.warning("%s", error)
