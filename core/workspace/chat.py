"""A workspace's stored answers, and the rows that they rest on."""

from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from core.store.files import read_arrow
from core.store.source_rows import source_rows
from core.store.table import Table, is_readable, is_sealed
from core.workspace.files import WorkspaceFiles
from core.workspace.leftovers import artifacts_of, without_rows
from core.workspace.tables import MAIN_CHAT
from schemas.answer import Answer, Source

REMEMBERED_TURNS = 20


class WorkspaceChat(WorkspaceFiles):
    def clear_chat(self) -> None:
        self.shelf.clear(self.chat().kind)
        self.tidy()
        self.warm()

    def answers(self, last: int = -1) -> list[Answer]:
        """One whose files are damaged is given without them."""
        return [self._sound(answer) for answer in self.chat().all(last)]

    def history(self, chat: str = MAIN_CHAT, last: int = REMEMBERED_TURNS) -> list[Answer]:
        """The answers that can be followed up: those since this table came into focus."""
        chosen = self._focus.get("")
        if chosen is None or chosen.table != self.focus:
            return []
        return [self._sound(a) for a in self.chat(chat).all(last) if a.asked_at >= chosen.since]

    def has_changed_since(self, answer: Answer) -> bool:
        if answer.program is None or answer.program.subject != "data":
            return False
        now = self.tables()
        return not all(s.table in now and _is_as_it_was(now[s.table], s) for s in answer.sources)

    def retitle(self, answer: Answer, title: str | None) -> None:
        """Gives its chart the person's own title, in the chat and on the report alike."""
        with self.locked():
            for stored, store in self.leftovers.answers():
                if stored.id == answer.id and stored.chart:
                    stored.chart.edited_title = title
                    store(stored)

    def source_rows(self, source: Source, limit: int | None = None) -> pa.Table | None:
        self.tables()  # which mends those still in use
        if not is_readable(self.library.tables_folder / f"{source.digest}.arrow"):
            return None
        return source_rows(source, self.library.tables_folder, self.artifacts, limit)

    def _sound(self, answer: Answer) -> Answer:
        if all(map(self.artifacts.is_intact, artifacts_of(answer))):
            return answer
        return without_rows(answer, lambda source: True)

    def _keep(self, answer: Answer, chat: str) -> Answer:
        with self._installation.database.transaction():
            self._installation.entry(self.owner, self.id)  # it may have been deleted meanwhile
            self.chat(chat).put(answer.id, answer)
            self._installation.directory.touch(self.id)
        if {source.file for source in answer.sources} - {file.name for file in self.files()}:
            self.tidy()  # its file was removed while it was being computed
        return answer


def _is_as_it_was(table: Table, source: Source) -> bool:
    """Read again after an upgrade, a table has another digest though its cells may be the same."""
    then = table.path.with_stem(source.digest or "erased")
    return then == table.path or (not is_sealed(then) and _same_cells(then, table.path))


@lru_cache(maxsize=256)
def _same_cells(then: Path, now: Path) -> bool:
    return is_readable(then) and bool(read_arrow(then).equals(read_arrow(now)))
