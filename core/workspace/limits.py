"""What one person may upload and ask. Alone on their own machine, only the sizes apply."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.store.directory import Directory
from schemas.message import SheetproofError, msg
from schemas.settings import Settings

MEGABYTE = 1024**2
QUESTION_CHARACTERS = 2000
WORKSPACES_EACH = 100


class LimitError(SheetproofError):
    pass


@dataclass(frozen=True)
class Limits:
    settings: Settings
    directory: Directory
    workspaces_folder: Path

    @property
    def shared(self) -> bool:
        return self.settings.access != "local"

    def admit_upload(self, owner: str, name: str, size: int) -> None:
        if size > self.settings.max_bytes:
            limit = f"{self.settings.max_bytes / MEGABYTE:.4g}"
            raise LimitError(
                msg(
                    "{name} is larger than the limit of {limit} MB. Split it into smaller files.",
                    name=name,
                    limit=limit,
                )
            )
        if self.shared and self.stored_bytes(owner) + size > self.settings.storage_mb * MEGABYTE:
            raise LimitError(
                msg(
                    "Your workspaces may hold {limit} MB in all. Remove a file to make room.",
                    limit=self.settings.storage_mb,
                )
            )

    def admit_question(self, owner: str, question: str) -> None:
        if not question.strip():
            raise LimitError(msg("Type a question first."))
        if len(question) > QUESTION_CHARACTERS:
            raise LimitError(
                msg("A question may be {limit} characters long at most.", limit=QUESTION_CHARACTERS)
            )
        per_hour = self.settings.questions_per_hour
        if self.shared and not self.directory.admit_question(owner, per_hour):
            raise LimitError(
                msg("You may ask {limit} questions an hour. Try again later.", limit=per_hour)
            )

    def admit_workspace(self, owner: str) -> None:
        if self.shared and len(self.directory.owned_by(owner)) >= WORKSPACES_EACH:
            raise LimitError(
                msg("You may keep {limit} workspaces. Delete one first.", limit=WORKSPACES_EACH)
            )

    def stored_bytes(self, owner: str) -> int:
        total = 0
        for entry in self.directory.owned_by(owner):
            for path in (self.workspaces_folder / entry.id).glob("*/[!.]*"):
                with suppress(FileNotFoundError):  # another tab has just erased it
                    total += path.stat().st_size
        return total
