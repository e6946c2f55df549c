"""The workspace's stacked tables, kept in step with its files."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from core.ingest import stack_alike
from core.store.shelf import Shelf
from core.store.table import Table
from core.workspace.overlaps import find_overlaps
from core.workspace.stored import Overlap, Stacks, StoredFile
from schemas.table import TableInfo


class Stacker:
    def __init__(self, shelf: Shelf, folder: Path) -> None:
        self._drawer, self._folder = shelf.drawer("stacks", Stacks), folder

    def stored(self) -> Stacks:
        return self._drawer.get("") or Stacks()

    def current(self, files: Sequence[StoredFile], own: Mapping[str, Table]) -> Stacks | None:
        """None if they were made from other tables, or one is damaged."""
        stacks = self.stored()
        intact = (Table(info, self._folder).is_intact() for info in stacks.tables)
        return stacks if stacks.basis == _basis(files, own) and all(intact) else None

    def restack(self, files: Sequence[StoredFile], own: Mapping[str, Table]) -> Stacks:
        overlaps, held = find_overlaps(files, own), self.files_ever_held(files)
        tables = self.stack(own, overlaps)
        for stack in tables:
            held.setdefault(stack.name, set()).update(own[n].info.file for n in stack.stacked_from)
        stacks = Stacks(tables=tables, overlaps=overlaps, basis=_basis(files, own), files=held)
        self._drawer.put("", stacks)
        return stacks

    def stack(self, own: Mapping[str, Table], overlaps: Sequence[Overlap]) -> list[TableInfo]:
        """Tables that repeat an earlier file's stack only with the sheets of their own file."""
        groups: dict[str | None, list[Table]] = {None: []}
        held = {(overlap.file, family) for overlap in overlaps for family in overlap.families}
        for table in own.values():
            file = table.info.file
            groups.setdefault(file if (file, table.info.family) in held else None, []).append(table)
        stacks: dict[str, TableInfo] = {}
        for group in groups.values():
            for stack in stack_alike(group, self._folder):
                stacks.setdefault(stack.name, stack)
        return list(stacks.values())

    def files_ever_held(self, files: Sequence[StoredFile]) -> dict[str, set[str]]:
        stacks = self.stored()
        file_of = {table.name: file.name for file in files for table in file.info.tables}
        for stack in stacks.tables:
            present = (file_of[name] for name in stack.stacked_from if name in file_of)
            stacks.files.setdefault(stack.name, set()).update(present)
        return stacks.files

    def forget(self, file: str, files: Sequence[StoredFile]) -> None:
        """Drops the stacks that hold the file's rows."""
        held = {
            name: ever for name, ever in self.files_ever_held(files).items() if file not in ever
        }
        tables = [stack for stack in self.stored().tables if stack.name in held]
        self._drawer.put("", Stacks(tables=tables, files=held))


def _basis(files: Sequence[StoredFile], own: Mapping[str, Table]) -> str:
    parts = [file.keeping for file in files], [table.info.digest for table in own.values()]
    return hashlib.sha256(repr(parts).encode()).hexdigest() if own else ""
