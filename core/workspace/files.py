"""Adding files to a workspace, and removing them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from core.quality import forget_other_fixes
from core.store.files import DiskFullError
from core.store.table import Table
from core.workspace.originals import Fraction
from core.workspace.stored import Keeping, Overlap
from core.workspace.tables import WorkspaceTables
from schemas.table import FileInfo


class WorkspaceFiles(WorkspaceTables):
    def add_file(
        self, name: str, content: bytes | Path, progress: Fraction = lambda done: None
    ) -> FileInfo:
        """Questions are then about it, unless a chat about another table has begun."""
        size = content.stat().st_size if isinstance(content, Path) else len(content)
        self._installation.limits.admit_upload(self.owner, name, size)
        data = content.read_bytes() if isinstance(content, Path) else content
        with self.locked():
            chatting = self.is_chatting()
            with self.leftovers.none_if_it_fails():
                file = self.library.add(name, data, progress)
            self.library.tables()
        if not self._installation.entry(self.owner, self.id).name:
            self._installation.rename(self.owner, self.id, Path(file.name).stem)
        if not chatting:
            self.focus_on_files([file])
        self._installation.directory.touch(self.id)
        return file

    def offers(self) -> list[Overlap]:
        """For each file that may be a newer copy, the file that it would most likely replace."""
        likely = [each for each in self.library.overlaps() if each.same_name or each.rows]
        ranked = sorted(likely, key=lambda each: (each.rows, each.same_name))
        return list({each.file: each for each in ranked}.values())

    def keep_file(self, name: str, keeping: Keeping) -> None:
        """Decides that a file replaces no other."""
        with self.locked():
            self.library.keep(name, keeping)

    def combine(self, file: str) -> None:
        """If only its name was in doubt, a lookup sheet that it repeats still does not double."""
        repeats = any(offer.rows for offer in self.offers() if offer.file == file)
        self.keep_file(file, "together" if repeats else "name_only")

    def take_together(self, files: Sequence[FileInfo]) -> None:
        """Files that came together and share no rows, like twelve months, replace nothing."""
        names = {file.name for file in files}
        for offer in self.offers():
            if not offer.rows and {offer.file, offer.earlier} <= names:
                self.keep_file(offer.file, "name_only")

    def table_of(self, files: Sequence[FileInfo]) -> str:
        """The first one's main table, or its stack if that holds nothing but these files."""
        main = files[0].tables[0].name
        together = {table.name for file in files for table in file.tables}
        stacks = (
            name
            for name, table in self.library.tables().items()
            if main in table.info.stacked_from and together.issuperset(table.info.stacked_from)
        )
        return next(stacks, main)

    def focus_on_files(self, files: Sequence[FileInfo]) -> None:
        self.take_together(files)
        self.set_focus(self.table_of(files))

    def remove_file(self, name: str) -> None:
        try:
            self._remove_file(name)
        except DiskFullError:
            self._installation.reserve.spend()
            self._remove_file(name)

    def tidy(self) -> None:
        """Erases what nothing refers to. What resists is tried again by the next sweep."""
        with self.locked():
            self.leftovers.erase(release=partial(self._installation.executor.release, self.id))

    def _remove_file(self, name: str) -> None:
        with self.locked():
            self.leftovers.detach(name)
            self.library.stored_files.remove(name)
            infos = [info for file in self.files() for info in file.tables]
            if not infos:
                self._focus.remove("")  # a new file of the same name starts afresh
            forget_other_fixes(self.shelf, [Table(i, self.library.tables_folder) for i in infos])
            self.tidy()
