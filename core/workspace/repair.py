"""Damaged tables, and those that an older reader made, are made again from the upload."""

from time import monotonic

from core.store.checksums import checksum
from core.store.shelf import Drawer
from core.store.table import Table, is_readable, seal
from core.workspace.originals import Originals
from core.workspace.stored import READER_VERSION, StoredFile
from schemas.message import Message, SheetproofError

RETRY_SECONDS = 600  # a reading that fails must not be tried at every click

_failures: dict[tuple[str, str | None], tuple[float, Message]] = {}


class Repair:
    def __init__(self, originals: Originals, files: Drawer[StoredFile]) -> None:
        self._originals, self._files = originals, files

    def is_due(self, stored: StoredFile) -> bool:
        if stored.reader >= READER_VERSION and self.is_whole(stored):
            return False
        failure = _failures.get(self._key(stored))
        return failure is None or monotonic() - failure[0] > RETRY_SECONDS

    def is_whole(self, stored: StoredFile) -> bool:
        return all(table.is_intact() for table in self._tables(stored))

    def run(self, stored: StoredFile) -> None:
        """If the file cannot be read now, whatever is sound of its tables stays in use."""
        try:
            self._files.put(stored.name, self._originals.read_as_before(stored))
        except SheetproofError as error:
            _failures[self._key(stored)] = monotonic(), error.message
            for table in self._tables(stored):
                if is_readable(table.path):
                    seal(table.path)

    def fault(self, stored: StoredFile) -> Message | None:
        """Why some of its tables are out of use."""
        failure = None if self.is_whole(stored) else _failures.get(self._key(stored))
        return failure[1] if failure else None

    def allow_retry(self, stored: StoredFile) -> None:
        _failures.pop(self._key(stored), None)

    def _tables(self, stored: StoredFile) -> list[Table]:
        return [Table(info, self._originals.tables_folder) for info in stored.info.tables]

    def _key(self, stored: StoredFile) -> tuple[str, str | None]:
        path = self._originals.folder / stored.original
        return f"{path} {stored.name}", checksum(path)
