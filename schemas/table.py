"""What is known about a file and the tables read from it."""

from collections.abc import Collection, Mapping
from typing import Literal

from pydantic import BaseModel

from schemas.message import Message

ColumnKind = Literal["text", "id", "integer", "number", "date", "datetime", "duration", "boolean"]
Reason = Literal[
    "title",
    "header",
    "repeated_header",
    "section",
    "total",
    "subtotal",
    "side_total",
    "note",
    "blank",
    "continued",
    "overlap",
    "struck",
    "chosen",
]
Replies = dict[str, dict[str, str]]  # by table, then by `Doubt.key`: the reading that is meant


class Column(BaseModel):
    """In a frame: text and id are `str`, dates `datetime64`, durations `timedelta64`."""

    name: str
    kind: ColumnKind
    unit: str | None = None  # from the header, the cells or the title: "元", "万元", "$", "kg"
    unit_column: str | None = None  # names each row's unit, where the cells had different ones
    percent: bool = False  # the values are fractions, to be shown as percentages
    misfits: int = 0  # cells that do not fit the kind: empty in the data, text in `Table.misfits`
    added: bool = False  # not a column of the file: it names each row's section or source
    hidden: bool = False  # in Excel

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "number")

    @property
    def is_date(self) -> bool:
        return self.kind in ("date", "datetime")


class SetAsideRow(BaseModel):
    """A row of the sheet that is not data."""

    row: int  # as Excel numbers it
    reason: Reason
    text: str
    label: str = ""  # of a chosen row: its first text, if no data row has the same
    figures: dict[str, float] = {}  # a total's own numbers, by column


class ReadingChoices(BaseModel):
    """What a person or a template decided, overriding what the reader would work out."""

    header_rows: list[int] | None = None  # Excel's numbers; empty for "there is no header"
    kinds: dict[str, ColumnKind] = {}
    day_first: dict[str, bool] = {}
    decimal_comma: dict[str, bool] = {}
    keep_rows: list[int] = []
    set_aside_rows: list[int] = []
    encoding: str | None = None  # of a text file
    replies: dict[str, str] = {}  # by `Doubt.key`, the name of the reading that is meant


def chosen_encoding(choices: Mapping[str, ReadingChoices]) -> str | None:
    """Chosen for one of a file's tables, it holds for the whole file."""
    return next(filter(None, (each.encoding for each in choices.values())), None)


class Doubt(BaseModel):
    """The file can be read in more than one way. No figure that depends on it is given."""

    key: str  # the same in next month's file, so that the reply carries over
    question: Message
    readings: dict[str, Message]  # by name, likeliest first; none if only the file can be mended
    columns: list[str] = []  # those that it bears on; none for all
    rows: dict[int, str] = {}  # the text of a few rows in question, by Excel's number
    taken: str = ""  # the reading that the table holds
    reply: str | None = None

    def bears_on(self, used: Collection[str]) -> bool:
        """An answer that uses these columns."""
        return not self.columns or any(column in used for column in self.columns)


class ReadingNote(BaseModel):
    """Something the person should know about how the table, or one column, was read."""

    message: Message
    column: str | None = None
    affects_answers: bool = False  # repeated under every answer that uses the column or table
    # Notes with a topic are also findings of the data-quality review.
    topic: Literal["mixed_units", "mixed_date_formats", "template_change"] | None = None


class TableInfo(BaseModel):
    name: str  # unique in a workspace; what `tables["name"]` takes
    digest: str  # changes whenever the data or its reading does; names the table's files
    family: str  # shared by next month's export, so taught words and rules carry over
    file: str
    file_digest: str
    sheet: str | None = None
    encoding: str | None = None  # of a text file
    part: str = ""  # tells the tables of one file apart, and keys their `ReadingChoices`
    rows: int
    columns: list[Column]
    places: dict[str, int] = {}  # Excel's number for each column of the sheet
    title: str | None = None
    unit: str | None = None
    header_rows: list[int] = []
    set_aside: list[SetAsideRow] = []
    kept_labels: list[str] = []  # the first texts of rows kept as data against the reader's view
    notes: list[ReadingNote] = []
    doubts: list[Doubt] = []
    hidden: bool = False  # its sheet is hidden in Excel
    template: str | None = None
    stacked_from: list[str] = []  # the names of the tables that this one stacks
    fixes: int = 0  # cleaning steps applied on top of the file as read

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.reply is None]

    def column(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]


class FileInfo(BaseModel):
    name: str
    digest: str
    format: str
    bytes: int
    sheets: list[str] = []
    tables: list[TableInfo]  # the main table first
