"""A table as a file: Excel, Parquet, or CSV that Excel opens right."""

import io
import re
from collections.abc import Collection, Mapping, Sequence

import pyarrow as pa
from pyarrow import csv, parquet

from core.present.columns import with_unit
from core.present.csv_cells import csv_column, kept_as_text, mixed_column
from core.present.results import mixed_cells, typed_rows
from core.present.sheet_content import TooLargeForExcelError, check_size
from core.present.sheets import Book
from core.present.translations import translate
from sandbox.cells import cell_rows
from schemas.message import Language, SheetproofError, msg
from schemas.program import Cells

BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # without it Excel reads Chinese in the wrong encoding
MOST_SHEETS = 250  # each is an open file while the workbook is written


class UnknownFormatError(SheetproofError):
    pass


def table_bytes(
    table: pa.Table | Cells,
    suffix: str,
    percents: Collection[str] = (),
    units: Mapping[str, str] | None = None,
    notes: Sequence[str] = (),
) -> bytes:
    """The header, with its `units`, and the rows. A workbook has the `notes` on a second sheet."""
    cells = table if isinstance(table, Cells) else Cells(table)
    names = cells.table.column_names
    headings = [with_unit(name, (units or {}).get(name)) for name in names]
    match suffix.lower():
        case ".csv":
            return _csv(cells, headings, percents)
        case ".xlsx":
            return workbook_bytes([("Sheet1", cells)], percents, units, notes)
        case ".parquet":
            stream = io.BytesIO()
            parquet.write_table(cells.table.rename_columns(headings), stream)
            return stream.getvalue()
    raise UnknownFormatError(msg("Choose a file name that ends in .csv, .xlsx or .parquet."))


def workbook_bytes(
    sheets: Sequence[tuple[str, Cells]],
    percents: Collection[str] = (),
    units: Mapping[str, str] | None = None,
    notes: Sequence[str] = (),
) -> bytes:
    book = Book()
    for title, cells in sheets:
        check_size(*cells.table.shape)
        headings = {
            name: with_unit(name, (units or {}).get(name)) for name in cells.table.schema.names
        }
        shares = [heading for name, heading in headings.items() if name in percents]
        book.add_rows(title, [*headings.values()], typed_rows(cells), percents=shares)
    book.add_notes(notes)
    return book.content()


def sheet_for_each(cells: Cells, column: str, language: Language) -> list[tuple[str, Cells]]:
    """Values that differ only in case or spaces share a sheet, as they share a group."""
    sheets: dict[str, tuple[str, list[int]]] = {}
    for position, [cell] in enumerate(cell_rows(Cells(cells.table.select([column])))):
        title = translate(msg("(empty)"), language) if cell is None else str(cell)
        sheets.setdefault("".join(title.lower().split()), (title, []))[1].append(position)
    if len(sheets) > MOST_SHEETS:
        reason = msg(
            "“{column}” has {count} values, and a workbook is made with at most {limit} sheets.",
            column=column,
            count=len(sheets),
            limit=MOST_SHEETS,
        )
        raise TooLargeForExcelError(reason)
    parts = [(title, Cells(cells.table.take(rows))) for title, rows in sheets.values()]
    return parts or [("Sheet1", cells)]


def file_stem(text: str) -> str:
    """A name that every system accepts, in the text's own language.

    >>> file_stem("研发部5月花了多少？"), file_stem("Sales: A/B test?")
    ('研发部5月花了多少', 'Sales A B test')
    """
    return " ".join(re.findall(r"[\w\-]+", text))[:60].strip() or "Sheetproof"


def _csv(cells: Cells, headings: list[str], percents: Collection[str]) -> bytes:
    columns = [
        mixed_column(mixed_cells(cells.mixed[name]), name in percents)
        if name in cells.mixed
        else csv_column(column, name in percents)
        for name, column in zip(cells.table.column_names, cells.table.columns, strict=True)
    ]
    stream = io.BytesIO()
    stream.write(BYTE_ORDER_MARK)
    names = kept_as_text(pa.array(headings, pa.string())).to_pylist()
    csv.write_csv(pa.table(columns, names), stream)
    return stream.getvalue()
