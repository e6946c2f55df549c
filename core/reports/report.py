"""A workspace's saved report: pinned answers, computed again on whichever table is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from pydantic import BaseModel

from core.reports.additions import Additions
from core.reports.changes import column_changes
from core.reports.matching import alike, likeness, stand_ins, tables_of
from core.reports.pins import Pin
from core.reports.rerun import NotComputedError, Rerun
from core.store.table import Table
from core.workspace import Workspace
from schemas.answer import Answer
from schemas.message import Message, SheetproofError, msg
from schemas.table import FileInfo, TableInfo

MOST_PINS = 50


class CannotPinError(SheetproofError):
    pass


class Setup(BaseModel):
    title: str = ""
    table: str | None = None  # None shows the answers as they were pinned
    files: list[str] = []  # that were dropped in together with it
    order: list[str] = []


class Computed(BaseModel):
    stamp: list[str]  # the day and the data that it holds for
    answer: Answer


@dataclass(frozen=True)
class Entry:
    """One question of the report. Without an answer, `warnings` say why there is none."""

    id: str
    question: str
    answer: Answer | None
    warnings: list[Message] = field(default_factory=list)
    comment: str = ""
    pinned: Answer | None = None  # where `answer` is computed on other data


class Report(Additions):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shelf)
        self.workspace = workspace
        self._pins = workspace.shelf.drawer("pin", Pin)
        self._computed = workspace.shelf.drawer("pin-computed", Computed)
        self._setups = workspace.shelf.drawer("report", Setup)

    @property
    def title(self) -> str:
        return self._setup().title or self.workspace.entry.name

    @property
    def table(self) -> str | None:
        chosen = self._setup().table
        return chosen if chosen in self.workspace.tables() else None

    @property
    def data_key(self) -> str:
        """Comments belong to the file that they were written on: May's would be false of June."""
        info = self._infos().get(self._setup().table or "")
        return (
            f"{info.name} {info.digest if info.stacked_from else info.file_digest}" if info else ""
        )

    def rename(self, title: str) -> None:
        self._save(title=title.strip())

    def use_table(self, table: str | None) -> None:
        self._save(table=table, files=[])

    def use_files(self, *files: FileInfo) -> None:
        """Takes their table that is most like those the questions were pinned on."""
        pinned, names = [pin.table for pin in self.pins()], [file.name for file in files]
        tables = tables_of(names, self._infos().values())
        if not any(old.stacked_from for old in pinned):
            tables = [table for table in tables if not table.stacked_from]
        best = max(tables, key=lambda new: sum(likeness(old, new) for old in pinned))
        self._save(table=best.name, files=names)

    def has(self, answer_id: str) -> bool:
        return answer_id in self._pins.keys()  # noqa: SIM118 - a drawer is no dict

    def pins(self) -> list[Pin]:
        place = {key: number for number, key in enumerate(self._setup().order)}
        return sorted(self._pins.all(), key=lambda pin: place.get(pin.answer.id, len(place)))

    def pin(self, answer: Answer) -> None:
        tables = self.workspace.tables()
        if answer.status != "answered" or answer.program is None:
            raise CannotPinError(msg("Only a computed answer can be pinned."))
        if answer.program.table not in tables:
            raise CannotPinError(msg("This answer's file was removed. Add it and ask again."))
        if len(self._pins.keys()) >= MOST_PINS:
            raise CannotPinError(
                msg("A report holds {limit} answers. Unpin one first.", limit=MOST_PINS)
            )
        self._pins.put(answer.id, Pin.of(answer, tables))

    def repin(self, pin: Pin, names: Mapping[str, str]) -> bool:
        """Moves a pin for good to the tables that replace its own, if it can be computed there."""
        tables = self.workspace.tables()
        try:
            answer = Rerun(self.workspace, tables, pin, names, is_a_copy=True).answer()
        except NotComputedError:
            return False
        if answer.status == "answered":
            answer.id = pin.answer.id
            self._pins.put(answer.id, Pin.of(answer, tables))
        return answer.status == "answered"

    def unpin(self, answer_id: str) -> None:
        self._pins.remove(answer_id)
        self._forget_comments(answer_id)
        self._computed.remove(answer_id)

    def move(self, answer_id: str, by: int) -> None:
        order = [pin.answer.id for pin in self.pins()]
        if answer_id in order:
            place = order.index(answer_id)
            order.insert(max(0, place + by), order.pop(place))
            self._save(order=order)

    def forget(self, answer_id: str) -> None:
        """Has the question computed afresh, as after a passing fault."""
        self._computed.remove(answer_id)

    def changes(self) -> list[Message]:
        """How the chosen table's columns differ from those the questions were pinned on."""
        told = {
            str(change.message): change.message
            for pin, moved in self._moves(self._infos())
            if moved and alike(pin.table, moved[pin.table.name])
            for change in column_changes(pin.table.columns, moved[pin.table.name].columns)
        }
        return list(told.values())

    def entries(self) -> list[Entry]:
        comments = self._commented()
        return [replace(entry, comment=comments.get(entry.id, "")) for entry in self._entries()]

    def _entries(self) -> list[Entry]:
        """Results are kept until the data or the day changes, since "last month" moves."""
        tables = self.workspace.tables()
        if self._setup().table not in tables:
            return [Entry(pin.answer.id, pin.answer.question, pin.answer) for pin in self.pins()]
        infos = {name: table.info for name, table in tables.items()}
        return [self._entry(pin, moved, tables) for pin, moved in self._moves(infos)]

    def _moves(self, infos: dict[str, TableInfo]) -> list[tuple[Pin, dict[str, TableInfo]]]:
        setup, pins = self._setup(), self.pins()
        if (chosen := infos.get(setup.table or "")) is None:
            return []
        files = setup.files or ([] if chosen.stacked_from else [chosen.file])
        offered = [chosen, *tables_of(files, infos.values())]
        pinned = [pin.table for pin in pins]
        return [(pin, stand_ins(pin.tables, offered, pinned)) for pin in pins]

    def _entry(self, pin: Pin, moved: dict[str, TableInfo], tables: dict[str, Table]) -> Entry:
        key, question = pin.answer.id, pin.answer.question
        if (target := moved.get(pin.table.name)) is None:
            told = msg(
                "Not computed: nothing in the new data matches {table}.", table=pin.table.name
            )
            return Entry(key, question, None, [told])
        try:
            rerun = Rerun(self.workspace, tables, pin, {old: t.name for old, t in moved.items()})
            answer = self._answer(key, rerun)
            pinned = pin.answer if target.name != pin.table.name else None
            return Entry(key, answer.question, answer, rerun.warnings, pinned=pinned)
        except NotComputedError as error:
            headline = msg("Not computed on {table}.", table=target.name)
            return Entry(key, question, None, [headline, *error.reasons])

    def _answer(self, key: str, rerun: Rerun) -> Answer:
        stamp = [date.today().isoformat(), rerun.stamp]
        computed = self._computed.get(key)
        if computed is None or computed.stamp != stamp:
            computed = Computed(stamp=stamp, answer=rerun.answer())
            self._computed.put(key, computed)
        return computed.answer

    def _infos(self) -> dict[str, TableInfo]:
        return {name: table.info for name, table in self.workspace.tables().items()}

    def _setup(self) -> Setup:
        return self._setups.get("") or Setup()

    def _save(self, **changed: object) -> None:
        self._setups.put("", self._setup().model_copy(update=changed))
