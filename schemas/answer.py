"""A reply and its evidence, as it is stored, shown and printed."""

from datetime import UTC, datetime
from typing import Any, Literal
from uuid import uuid4

from pydantic import BaseModel, Field

from schemas.kinds import Cell
from schemas.meaning import Corrections
from schemas.message import Language, Message
from schemas.plan import Plan
from schemas.program import ChartSpec, Program
from schemas.taught import Lessons

Status = Literal["answered", "needs_clarification", "declined", "failed"]
Engine = Literal["builtin", "model", "cache"]
EngineChoice = Literal["auto", "builtin", "model"]


class Origin(BaseModel):
    file_digest: str | None = None
    sheet: str | None = None
    run: str | None = None


class Place(BaseModel, frozen=True):
    """A cell of what a Plan gave, before any pivot."""

    part: str  # "result", "detail" or the name of an extra
    row: int
    column: int


class Fact(BaseModel):
    key: str  # readable: "dataset:data.csv:rows=2473"
    value: Cell
    labels: list[str] = []
    column: str | None = None
    unit: str | None = None
    percent: bool = False
    formula: str | None = None  # how a derived fact was computed from others
    origin: Origin = Origin()
    place: Place | None = None  # from which its own source rows can be traced


class Claim(BaseModel):
    """A figure in the reply, at `Answer.text[start:end]`, and the key of its fact."""

    text: str
    start: int
    end: int
    fact: str


class ResultTable(BaseModel):
    """The first rows of a result. `file` holds all of them when there are more."""

    columns: list[str]
    rows: list[list[Cell]]
    total_rows: int
    labels: int = 0
    percents: list[str] = []
    units: dict[str, str] = {}
    decimals: dict[str, int] = {}  # of the cells that a column came from, where more than two
    file: str | None = None
    title: str | None = None
    part: str | None = None  # of a Plan's outcome, whose rows and columns these are...
    places: list[list[Place | None]] = []  # ...or, pivoted or with totals, each cell's own

    def place(self, row: int, column: int) -> Place | None:
        if self.part:
            return Place(part=self.part, row=row, column=column)
        return self.places[row][column] if row < len(self.places) else None


class Hidden(BaseModel):
    """What Excel hides of a table."""

    columns: list[str] = []
    rows: bool = False
    sheet: bool = False

    def __bool__(self) -> bool:
        return bool(self.columns or self.rows or self.sheet)


class Source(BaseModel):
    """A table that an answer rests on, as it was then."""

    table: str
    digest: str
    file: str
    sheet: str | None = None
    columns: list[str] = []
    total_rows: int
    used_rows: int | None = None  # None when the code did not say
    positions_file: str | None = None  # the used rows' positions, in a column "position"
    fixes: int = 0
    hidden: Hidden | None = None  # None when it was not recorded


class Download(BaseModel):
    name: str
    file: str
    rows: int
    left_out: int | None = None  # hidden rows; None for a file that was written with all it had


MOST_OPTIONS = 3  # buttons under one reply


class Option(BaseModel):
    """A likely reading, offered as a button. With a plan it runs as it is; else it is asked."""

    label: str
    plan: Plan | None = None
    corrections: Corrections = {}  # to the Meaning, which the click also makes
    teaches: Lessons = {}  # words that the click adds to the glossary
    # How to read the file: by table, replies to its doubts. The question is then taken up again.
    replies: dict[str, dict[str, str]] = {}


class Learned(BaseModel):
    """What the click that gave an answer taught for good, and what that took the place of."""

    label: str
    lines: list[Message] = []  # what the Meaning now says that it did not
    words: Lessons = {}
    corrections: Corrections = {}
    words_before: Lessons = {}
    corrections_before: Corrections = {}
    is_undone: bool = False


class TraceStep(BaseModel):
    kind: Literal["analyst", "cache", "model", "tool", "run", "repair", "interception", "gate"]
    summary: str
    seconds: float = 0.0
    tokens: int = 0
    detail: dict[str, Any] = {}


class Answer(BaseModel):
    id: str = Field(default_factory=lambda: uuid4().hex)
    asked_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    question: str
    language: Language
    status: Status
    engine: Engine
    text: str
    understood_as: str = ""
    values: list[Cell] = []
    table: ResultTable | None = None
    more_tables: list[ResultTable] = []
    chart: ChartSpec | None = None
    program: Program | None = None
    claims: list[Claim] = []
    facts: list[Fact] = []
    sources: list[Source] = []
    notes: list[Message] = []  # caveats: unreadable cells, a join that dropped rows, open findings
    options: list[Option] = []
    offers: list[Option] = []  # ways on from an answer that stands, such as leaving out void rows
    learned: Learned | None = None
    downloads: list[Download] = []
    trace: list[TraceStep] = []
    model_calls: int = 0
    seconds: float = 0.0

    @property
    def is_typed(self) -> bool:
        """With the controls or a form, the restatement stands as the question."""
        return self.question != self.understood_as
