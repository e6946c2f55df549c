"""What a removed file or a cleared chat leaves behind: in stored answers, and on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from core.store.artifacts import Artifacts
from core.store.erasing import erase
from core.store.files import DiskFullError
from core.store.shelf import Drawer, Shelf
from core.workspace.library import Library
from core.workspace.stored import Untidy
from schemas.answer import Answer, ResultTable, Source
from schemas.message import SheetproofError, msg

PINNED_KINDS = ("pin", "pin-computed")


class Pinned(BaseModel, extra="allow"):
    """Any document of the saved report that holds an answer."""

    answer: Answer | None = None


def without_rows(answer: Answer, is_gone: Callable[[Source], bool]) -> Answer:
    """Its words, figures and first rows stay. It lets go of all that is in files."""
    if not any(map(is_gone, answer.sources)):
        return answer
    bare = answer.model_copy(deep=True, update={"downloads": []})
    for source in filter(is_gone, bare.sources):
        source.digest, source.positions_file = "", None
    for table in (table for table in _tables_of(bare) if table.file):
        table.file = None
        counts = {"kept": len(table.rows), "total": table.total_rows}
        bare.notes.append(
            msg("Only the first {kept} of its {total} rows are still kept.", **counts)
        )
    return bare


def artifacts_of(answer: Answer) -> list[str]:
    files = [*(t.file for t in _tables_of(answer)), *(d.file for d in answer.downloads)]
    return [file for file in (*files, *(s.positions_file for s in answer.sources)) if file]


def _tables_of(answer: Answer) -> list[ResultTable]:
    return [*filter(None, [answer.table]), *answer.more_tables]


class Leftovers:
    def __init__(self, shelf: Shelf, library: Library, artifacts: Artifacts) -> None:
        self._shelf, self._library, self._artifacts = shelf, library, artifacts
        self._untidy = shelf.drawer("untidy", Untidy)

    def are_likely(self) -> bool:
        return self._untidy.get("") is not None

    def detach(self, file: str) -> None:
        """Makes the answers and stacks let go of a file, so that its rows become leftovers."""
        self._untidy.put("", Untidy())
        stacker, files = self._library.stacker, self._library.stored_files.all()
        held = stacker.files_ever_held(files)
        self._detach(lambda source: file == source.file or file in held.get(source.table, ()))
        stacker.forget(file, files)

    def erase(self, release: Callable[[], None]) -> None:
        """`release` ends the worker that has the tables mapped."""
        self._untidy.put("", Untidy())
        if found := self._find():
            release()
            erase(found)
        self._untidy.remove("")

    @contextmanager
    def none_if_it_fails(self) -> Iterator[None]:
        """Nor if the process is killed: the mark is then still there for the next sweep."""
        folders = self._library.originals.folder, self._library.tables_folder
        before = {path for folder in folders for path in folder.glob("*")}
        marked_before = self.are_likely()
        self._untidy.put("", Untidy())
        fault = None
        try:
            yield
        except SheetproofError as error:
            fault = error
            erase({path for folder in folders for path in folder.glob("*")} - before)
        if not marked_before:
            with suppress(DiskFullError):
                self._untidy.remove("")
        if fault:
            raise fault

    def _find(self) -> list[Path]:
        """The files that nothing refers to. Fixed tables are among them: they are made again."""
        files = self._library.stored_files.all()
        names = {stored.name for stored in files}
        self._detach(lambda source: source.file not in names)
        answers = [answer for answer, _ in self.answers()]
        tables = [table for stored in files for table in stored.info.tables]
        digests = {table.digest for table in (*tables, *self._library.stacker.stored().tables)}
        digests |= {source.digest for answer in answers for source in answer.sources} - {""}
        used = {
            self._library.tables_folder: digests,
            self._library.originals.folder: {stored.original for stored in files},
            self._artifacts.folder: {_stem(file) for a in answers for file in artifacts_of(a)},
        }
        return [
            path
            for folder, stems in used.items()
            for path in folder.glob("*")
            if _stem(path.name) not in stems
        ]

    def _detach(self, is_gone: Callable[[Source], bool]) -> None:
        for answer, store in self.answers():
            if (bare := without_rows(answer, is_gone)) != answer:
                store(bare)

    def answers(self) -> Iterator[tuple[Answer, Callable[[Answer], None]]]:
        """Each stored answer, and how to store another in its place."""
        for kind in self._shelf.kinds():
            if kind.startswith("answer:"):
                chat = self._shelf.drawer(kind, Answer)
                for key, answer in chat.items():
                    yield answer, partial(chat.put, key)
            elif kind in PINNED_KINDS:
                pins = self._shelf.drawer(kind, Pinned)
                for key, pinned in pins.items():
                    if pinned.answer:
                        yield pinned.answer, partial(_repin, pins, key, pinned)


def _repin(pins: Drawer[Pinned], key: str, pinned: Pinned, answer: Answer) -> None:
    pins.put(key, pinned.model_copy(update={"answer": answer}))


def _stem(name: str) -> str:
    return name.partition(".")[0]
