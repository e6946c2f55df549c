"""What the data-quality review finds, and what people decide and do about it."""

from datetime import datetime
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel, Field

from schemas.message import Message

Severity = Literal["error", "warning", "note"]  # a note is doubtful, or only worth knowing
FindingStatus = Literal["open", "fixed", "accepted"]
Action = Literal["set", "remove", "convert"]
Remedy = Action | Literal["merge"]
Kind = Literal[  # in order of importance
    "total_mismatch",
    "duplicate_row",
    "broken_formula",
    "wrong_type",
    "duplicate_key",
    "broken_rule",
    "invalid_id",
    "near_duplicate",
    "outlier",
    "spilled_value",
    "conflict",
    "mixed_units",
    "implausible_date",
    "date_order",
    "unmatched_key",
    "garbled_text",
    "variant_spelling",
    "broken_pattern",
    "missing",
    "mixed_date_formats",
    "template_change",
    "personal_data",
    "empty_column",
    "constant_column",
]


class Effect(BaseModel, frozen=True):
    """How far a finding's fix would move the total of a column."""

    column: str
    total: float  # as it stands
    change: float

    @property
    def share(self) -> float:
        return abs(self.change) / (abs(self.total) or abs(self.change))


class Finding(BaseModel):
    kind: Kind
    column: str | None  # None for whole rows
    rows: list[int]  # as Excel numbers them; empty when it is about a whole column
    severity: Severity
    headline: Message
    message: Message  # the headline, and an example
    advice: Message
    remedy: Remedy | None = None
    reach: Message | None = None  # how much of the rows, and of the total, it touches
    effect: Effect | None = None
    status: FindingStatus = "open"
    note: str = ""
    owner: str = ""
    id: str  # the same in the next version of the file
    positions: list[int] = Field(default=[], exclude=True)  # in `Review.table`; none once fixed
    suggested: list[str | None] = Field(default=[], exclude=True)  # for each of `positions`
    twins: list[int] = Field(default=[], exclude=True)  # the earlier row that each one repeats
    related: list[str] = Field(default=[], exclude=True)  # the columns it was checked against


class Edit(BaseModel):
    """Rows of one sheet, by Excel's numbers, which hold however the sheet is read or stacked."""

    origin: str
    rows: list[int]
    values: list[str | None] = []  # what "set" writes in each row


class Step(BaseModel):
    """One fix. It rests on no other, so any step can be undone alone."""

    id: str = Field(default_factory=lambda: uuid4().hex)
    batch: str = ""  # shared by the steps of one decision, which are undone together
    action: Action
    column: str | None = None
    edits: list[Edit]
    summary: Message
    made_at: datetime = Field(default_factory=datetime.now)


class Remark(BaseModel):
    note: str = ""
    owner: str = ""


class Acceptance(BaseModel):
    """What people called fine in one finding. Cells are known by their content, not their place."""

    marks: list[int] = []
    whole: bool = False  # the finding as such, whichever cells it has
    remark: Remark = Remark()


class Rule(BaseModel, frozen=True):
    """A person's own check on a column."""

    column: str
    demand: Literal["required", "unique", "range", "allowed"]
    least: str | None = None  # a number or an ISO date
    most: str | None = None
    allowed: tuple[str, ...] = ()
