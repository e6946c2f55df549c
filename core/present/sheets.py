"""Workbooks in which numbers stay numbers and text stays text, whatever it starts with."""

import io
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import xlsxwriter

from core.present.numbers import Style
from core.present.sheet_cells import cut
from core.present.sheet_content import Hidden, Marks, SheetContent, check_size
from core.present.sheet_writer import SheetWriter

Write = Callable[[Any, str], None]  # given XlsxWriter's workbook and the sheet's name


class Book:
    """Add sheets, then take `content()`. Rows are streamed, so memory stays flat.

    >>> from core.present.sheet_content import Mark
    >>> book = Book()
    >>> book.add_rows("Notes", ["Cell"], [["=1+1"]], marks={(0, 0): Mark("error", "Why?")})
    'Notes'
    >>> book.content()[:2]
    b'PK'
    """

    def __init__(self) -> None:
        self._sheets: dict[str, Write] = {}

    def add_table(self, name: str, table: pa.Table, **options: Any) -> str:
        """Takes the options of `add_rows`."""
        check_size(table.num_rows + len(options.get("heading", ())), table.num_columns)
        return self.add_rows(name, table.column_names, table_rows(table), **options)

    def add_rows(
        self,
        name: str,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        *,
        heading: Sequence[str] = (),
        percents: Collection[str] = (),
        units: Mapping[str, str] | None = None,
        marks: Marks | None = None,
        styles: Sequence[Style] = (),
        hidden: Hidden = ((), ()),
        wrap: bool = False,
    ) -> str:
        """Returns the sheet's name, made legal and unique.

        `heading` is a title and lines of text above the table. `styles` round each column as an
        answer does (the cell still holds every digit). `wrap` folds long text in its cell.
        `units` show beside each figure of a column, and `hidden` rows and columns are hidden.
        """
        looks = heading, percents, units or {}, marks or {}, styles, hidden, wrap

        def write(workbook: Any, name: str) -> None:
            SheetWriter(workbook, SheetContent(name, columns, rows, *looks)).write()

        return self.add_sheet(name, write)

    def add_sheet(self, name: str, write: Write) -> str:
        name = self._legal_name(name)
        self._sheets[name] = write
        return name

    def put_first(self, names: Sequence[str]) -> None:
        self._sheets = {name: self._sheets[name] for name in (*names, *self._sheets)}

    def add_notes(self, notes: Sequence[str]) -> None:
        """A sheet named for the first line, which leaves the data's own sheet plain."""
        if notes:
            self.add_rows(notes[0], [], [], heading=notes)

    def content(self) -> bytes:
        stream = io.BytesIO()
        options = {"constant_memory": True, "remove_timezone": True, "use_zip64": True}
        with xlsxwriter.Workbook(stream, options) as workbook:
            for name, write in self._sheets.items():
                write(workbook, name)
        return stream.getvalue()

    def _legal_name(self, wanted: str) -> str:
        taken = {name.casefold() for name in self._sheets} | {"history"}  # Excel's own
        stem = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", wanted).split())
        name, copy = cut(stem, 31).strip("' ") or "Sheet", 1
        while name.casefold() in taken:
            copy += 1
            name = f"{cut(stem, 25).strip(chr(39)) or 'Sheet'} ({copy})"
        return name


def table_rows(table: pa.Table) -> Iterable[Sequence[object]]:
    for batch in table.to_batches(max_chunksize=10_000):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)
