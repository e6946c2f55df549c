"""What a table is: what a row stands for, how its columns add up, and how we know."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from schemas.expression import Expression
from schemas.kinds import Cell

# By a person or a template; proved by the data; from a name alone.
Basis = Literal["confirmed", "shown", "guessed"]
Adding = Literal[
    "freely",
    "once",  # it repeats on each row of a parent, as an order's total does on its lines
    "latest",  # it holds at a point in time: a balance, stock, a headcount
    "never",  # a price, a rate, an age
]
DateRole = Literal["booked", "due", "paid", "start", "end", "birth", "snapshot", "other"]


class Known(BaseModel, frozen=True):
    basis: Basis = "guessed"


class Grain(Known, frozen=True):
    kind: Literal["grain"] = "grain"
    key: tuple[str, ...] = ()  # no two rows have the same
    noun: str | None = None  # what one row is, as a concept of the vocabulary
    # One row is a line of what this column names, such as an order.
    parent: str | None = None


class Ratio(BaseModel, frozen=True):
    """Of each row's own cells: (Sales - Cost) over Sales."""

    numerator: Expression
    denominator: Expression
    scale: float = 1  # 100 where 12.5 stands for 12.5%


class Sign(BaseModel, frozen=True):
    """Amounts are written without their sign, and this column says which way they go."""

    column: str
    negative: tuple[Cell, ...]  # money out, goods out
    positive: tuple[Cell, ...] = ()


class Measure(Known, frozen=True):
    """A column of quantities. Numbers that name things, such as ids and years, have none."""

    kind: Literal["measure"] = "measure"
    column: str
    adds: Adding = "freely"
    # "once": the parent's key. "latest": what tells one series from another, such as Account.
    per: tuple[str, ...] = ()
    date: str | None = None  # "latest": None where only the rows' order tells
    moment: Expression | None = None  # rises with time, where `date` is a label such as "Jan"
    running: bool = False  # "latest": the last row counts; otherwise all rows of the last date
    newest_first: bool = False  # "running": within a day, the first row is the last in time
    opening: bool = False  # "latest": it holds at the start, so the first counts and not the last
    ratio: Ratio | None = None  # "never"
    money: bool = False
    unit: str | None = None
    unit_column: str | None = None  # each row's currency or unit, where they differ
    sign: Sign | None = None


class Dated(Known, frozen=True):
    kind: Literal["date"] = "date"
    column: str
    role: DateRole = "other"


class Calendar(Known, frozen=True):
    kind: Literal["calendar"] = "calendar"
    default: str | None = None  # the date that "in March" is about


class FiscalYear(Known, frozen=True):
    kind: Literal["fiscal_year"] = "fiscal_year"
    first_month: int = Field(1, ge=1, le=12)
    column: str | None = None  # that names each row's fiscal year


class Status(Known, frozen=True):
    kind: Literal["status"] = "status"
    column: str
    void: tuple[Cell, ...] = ()  # "Cancelled"
    left_out: bool = False  # of every answer that does not ask about this column


class Scenario(Known, frozen=True):
    """Rows are versions of the same figures, such as Budget and Actual, and never add up."""

    kind: Literal["scenario"] = "scenario"
    column: str | None = None


class Link(Known, frozen=True):
    kind: Literal["link"] = "link"
    column: str
    table: str
    other_column: str
    cardinality: Literal["one_to_one", "many_to_one", "one_to_many", "many_to_many", "none"]


class Code(Known, frozen=True):
    """As a correction: these numbers name things, and are no measure."""

    kind: Literal["code"] = "code"
    column: str


Item = Annotated[
    Grain | Measure | Code | Dated | Calendar | FiscalYear | Status | Scenario | Link,
    Field(discriminator="kind"),
]
Corrections = dict[str, list[Item]]  # by table: items that take the place of what was inferred


class Meaning(BaseModel, frozen=True):
    grain: Grain = Grain()
    measures: tuple[Measure, ...] = ()
    dates: tuple[Dated, ...] = ()
    calendar: Calendar = Calendar()
    fiscal_year: FiscalYear = FiscalYear()
    statuses: tuple[Status, ...] = ()
    scenario: Scenario = Scenario()
    links: tuple[Link, ...] = ()
    codes: tuple[str, ...] = ()  # columns that name things: ids, phones, postcodes, years
    concepts: dict[str, tuple[str, ...]] = {}  # what each header says, in the vocabulary's terms

    def measure(self, column: str) -> Measure | None:
        return next((each for each in self.measures if each.column == column), None)

    def date(self, role: DateRole) -> str | None:
        return next((each.column for each in self.dates if each.role == role), None)

    def about(self, concept: str) -> list[str]:
        return [column for column, concepts in self.concepts.items() if concept in concepts]
