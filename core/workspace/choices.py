"""The corrections of a file's reading, carried to a newer copy whose rows may have moved."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from core.quality.matching import Matching
from core.quality.table_data import TableData
from core.store.table import Table
from core.workspace.originals import Originals
from core.workspace.stored import StoredFile
from schemas.message import Message, msg
from schemas.table import ReadingChoices, SetAsideRow, TableInfo

HEADER_MOVES_AT_MOST = 40  # rows
BY_COLUMN = ("kinds", "day_first", "decimal_comma")
NO_ROWS: dict[str, list[int]] = {"keep_rows": [], "set_aside_rows": []}


def counterparts(
    old: Sequence[TableInfo], new: Sequence[TableInfo]
) -> Iterator[tuple[TableInfo, TableInfo]]:
    """Tables pair by their sheet; then by their columns; then if they are the only two left."""
    ours, theirs = list(old), list(new)
    tests: list[Callable[[TableInfo, TableInfo], bool]] = [
        lambda a, b: a.part == b.part,
        lambda a, b: [t for t in ours + theirs if t.family == a.family] == [a, b],
        lambda a, b: len(old) == len(new) == 1,
    ]
    for is_same in tests:
        for table in list(ours):
            if found := next((other for other in theirs if is_same(table, other)), None):
                ours.remove(table)
                theirs.remove(found)
                yield table, found


@dataclass
class ChoiceCarrier:
    originals: Originals
    old: StoredFile
    new: StoredFile
    lost: list[Message] = field(default_factory=list)

    def read(self, name: str) -> StoredFile:
        """The new file under `name`. A choice that was made for the new file itself stands."""
        parts = {a.part: b for a, b in counterparts(self.old.info.tables, self.new.info.tables)}
        chosen = {part: c for part, c in self.old.choices.items() if c != ReadingChoices()}
        carried = {}
        for part, choices in chosen.items():
            if part not in parts:
                self.lost.append(
                    msg("How {sheet} was read: it is not in the new file.", sheet=part)
                )
            elif self.new.choices.get(parts[part].part, ReadingChoices()) == ReadingChoices():
                carried[part] = self._without_rows(part, choices, parts[part])
            else:
                self.lost.append(msg("How the old file was read: your newer choices stand."))
        choices_now = self.new.choices | {parts[part].part: c for part, c in carried.items()}
        plain = self.originals.read(self.new, choices_now, name)
        tables = {table.part: table for table in plain.info.tables}
        for part, choices in carried.items():
            if table := tables.get(parts[part].part):
                rows = self._rows(part, chosen[part], table)
                self._mention_lost_columns(choices, table)
                choices_now = choices_now | {table.part: choices.model_copy(update=rows)}
        same = choices_now == plain.choices
        return plain if same else self.originals.read(self.new, choices_now, name)

    def _without_rows(self, part: str, choices: ReadingChoices, new: TableInfo) -> ReadingChoices:
        changes: dict[str, object] = {**NO_ROWS}
        if choices.header_rows:
            changes["header_rows"] = self._header(self._table(part), choices.header_rows, new)
        if choices.encoding and _is_utf8(self.originals.path(self.new).read_bytes()):
            changes["encoding"] = None  # it was saved again, in a way that leaves no doubt
        return choices.model_copy(update=changes)

    def _header(self, old: TableInfo, rows: list[int], new: TableInfo) -> list[int] | None:
        """Where the header's last row now is: the nearest row with most of the same cells."""
        last = max(rows)
        cells = {*self.originals.raw_top(self.old, old.sheet, last)[-1]} - {""}
        lines = self.originals.raw_top(self.new, new.sheet, last + HEADER_MOVES_AT_MOST)
        shared = {row: len(cells.intersection(line)) for row, line in enumerate(lines, 1)}
        best = max(shared, key=lambda row: (shared[row], -abs(row - last)))
        if 2 * shared[best] <= len(cells) or min(rows) + best - last < 1:
            self.lost.append(msg("The header in row {row}: it was not found.", row=str(min(rows))))
            return None
        return [row + best - last for row in rows]

    def _rows(self, part: str, choices: ReadingChoices, new: TableInfo) -> dict[str, list[int]]:
        if not choices.keep_rows and not choices.set_aside_rows:
            return NO_ROWS
        plain = self.old.choices | {part: choices.model_copy(update=NO_ROWS)}
        read = self.originals.read(self.old, plain).info.tables
        old = next((table for table in read if table.part == part), self._table(part))
        moves = self._moves(old, new, [*choices.keep_rows, *choices.set_aside_rows])
        for row in sorted({*choices.keep_rows, *choices.set_aside_rows} - moves.keys()):
            self.lost.append(
                msg("Your choice for row {row}: that row is not in the new file.", row=str(row))
            )
        return {key: [moves[r] for r in getattr(choices, key) if r in moves] for key in NO_ROWS}

    def _moves(self, old: TableInfo, new: TableInfo, rows: list[int]) -> dict[int, int]:
        """The new numbers of rows, whether the reader takes them as data or sets them aside."""
        before, after = (Table(info, self.originals.tables_folder) for info in (old, new))
        later = Matching(TableData(before), TableData(after)).later
        found = np.flatnonzero(np.isin(before.row_numbers, rows) & (later >= 0))
        moves = {int(before.row_numbers[at]): int(after.row_numbers[later[at]]) for at in found}
        for key in (_words, lambda row: row.text):
            for aside in (aside for aside in old.set_aside if aside.row in rows):
                ours, theirs = (
                    [each.row for each in table.set_aside if key(each) == key(aside)]
                    for table in (old, new)
                )
                if len(ours) == len(theirs):
                    moves[aside.row] = theirs[ours.index(aside.row)]
        return moves

    def _mention_lost_columns(self, choices: ReadingChoices, new: TableInfo) -> None:
        named = dict.fromkeys(name for each in BY_COLUMN for name in getattr(choices, each))
        self.lost += [
            msg("How “{column}” was read: it is not in the new file.", column=name)
            for name in named
            if name not in (column.name for column in new.columns)
        ]

    def _table(self, part: str) -> TableInfo:
        return next(table for table in self.old.info.tables if table.part == part)


def _words(row: SetAsideRow) -> str:
    """A row whose figure was corrected is still the same row."""
    return re.sub(r"[\d\W]", "", row.text)


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="replace").encode() == content
