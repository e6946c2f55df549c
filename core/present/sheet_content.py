"""What one sheet of a workbook is to hold, and how much it can."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.present.numbers import Style
from schemas.message import SheetproofError, msg

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384

Tone = Literal["error", "warning", "note", "good"]


class TooLargeForExcelError(SheetproofError):
    pass


@dataclass(frozen=True)
class Mark:
    """A cell's highlight, and the comment that pops up over it."""

    tone: Tone
    comment: str = ""


@dataclass(frozen=True)
class Formula:
    """The only way to write one: text is always written as text."""

    code: str
    value: object  # which previews show


Marks = Mapping[tuple[int, int], Mark]  # by position of row and column in the data, from 0
Hidden = tuple[Collection[int], Collection[int]]  # the positions of rows, and of columns


@dataclass(frozen=True)
class SheetContent:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]
    heading: Sequence[str] = ()
    percents: Collection[str] = ()
    units: Mapping[str, str] = field(default_factory=dict)
    marks: Marks = field(default_factory=dict)
    styles: Sequence[Style] = ()
    hidden: Hidden = ((), ())
    wrap: bool = False


def check_size(rows: int, columns: int) -> None:
    if rows >= MOST_ROWS or columns > MOST_COLUMNS:
        raise TooLargeForExcelError(
            msg(
                "An Excel sheet holds at most {rows} rows and {columns} columns, and this table"
                " is larger. Save it as CSV instead.",
                rows=MOST_ROWS - 1,
                columns=MOST_COLUMNS,
            )
        )
