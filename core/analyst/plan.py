"""A question as data: what the reader composes, the controls edit and the compiler turns to code.

The steps apply in this order: `join`, `filters`, `pick`; then either the rows are shown (`show`)
or `measures` are taken for each of `groups`, kept by `having` and ordered by `rank`; last,
`check` turns the outcome into a yes or a no.
"""

from collections.abc import Iterator
from datetime import date
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from schemas.kinds import Cell, ChartKind, Subject

Grain = Literal["year", "quarter", "month", "week", "day", "weekday"]
Arithmetic = Literal["plus", "minus", "times", "over", "days"]
Aggregate = Literal["count", "distinct", "sum", "mean", "median", "min", "max", "std", "range"]
Order = Literal[">", ">=", "<", "<=", "between"]
Test = Literal[
    Order, "is", "contains", "starts", "ends", "empty", "repeated", "period", "listed", "having"
]
Outcome = Literal[
    "both",
    "difference",  # first minus second
    "gap",  # the same without its sign
    "growth",  # from the second to the first, as a fraction of the second
    "fall",
    "ratio",
    "share",
    "larger",  # the name of the larger side
    "smaller",
    "is_larger",
    "is_smaller",
    "is_equal",
]


Wanted = TypeVar("Wanted", bound="Part")


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def parts(self, kind: type[Wanted]) -> Iterator[Wanted]:
        """Every part of that kind, at any depth."""
        if isinstance(self, kind):
            yield self
        for value in vars(self).values():
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, Part):
                    yield from each.parts(kind)


class Term(Part):
    """Something that each row has: a column, a part of a date, or arithmetic on columns.

    "days" counts from the first column to the second. "heading" groups by the columns themselves,
    for a sheet with a column for each month.
    """

    columns: tuple[str, ...] = Field(min_length=1)
    op: Literal["column", "heading", Grain, Arithmetic] = "column"

    @classmethod
    def of(cls, column: str) -> "Term":
        return cls(columns=(column,))

    @property
    def column(self) -> str:
        return self.columns[0]


class Period(Part):
    """Calendar parts (any may be left out), fixed dates with both ends, or steps from today.

    Last month is `unit="month", steps=(-1, -1)`; with `unit="year"`, `months` narrows it further.
    """

    year: int | None = None
    months: tuple[int, ...] = ()
    start: date | None = None
    end: date | None = None
    unit: Literal["year", "quarter", "month", "week", "day"] | None = None
    steps: tuple[int, int] = (0, 0)
    until_today: bool = False  # "this year so far"


class Filter(Part):
    """`values` holds what "is" any of, or the bounds. Without `term`, whole rows are tested.

    On a "heading" term it selects columns, not rows: `values` names those that are kept.
    "having" keeps every row of a customer, say, that has some row among those of `like`.
    """

    term: Term | None = None
    test: Test = "is"
    values: tuple[Cell, ...] = ()  # for "listed": another table's name and its column
    negated: bool = False
    period: Period | None = None
    other: Term | None = None  # compare with this, in the same row
    overall: Aggregate | None = None  # compare with this figure of the term ("above average")
    like: "tuple[Filter, ...]" = ()  # compare with the term in the rows that these select


class Measure(Part):
    aggregate: Aggregate = "count"
    term: Term | None = None  # None counts rows
    per: Term | None = None  # total for each of these first: the average per person
    over: Term | None = None  # divide by the total of this: a margin, an attendance rate
    part: tuple[Filter, ...] = ()  # the share of the figure that these rows hold
    scale: float = 1.0  # to the unit asked for
    unit: str | None = None


class Rank(Part):
    """The `count` largest or smallest, ties included; with `nth`, only that place."""

    largest: bool = True
    count: int | None = Field(default=1, ge=1)  # None orders them all
    nth: bool = False


class Pick(Part):
    """Rows by their rank in `by` (or in the file, where the last is largest), or by a neighbour."""

    by: Term | None = None
    rank: Rank = Rank()
    within: Term | None = None  # rank the rows of each of these apart
    near: float | None = None  # rank by the distance of `by` from this
    beside: tuple[Filter, ...] = ()
    step: int = 0  # 1 is the row after those of `beside`, -1 the row before
    onward: bool = False  # every row in that direction


class Bound(Part):
    test: Literal[Order, "is"]
    values: tuple[Cell, ...] = Field(min_length=1)


class Side(Part):
    filters: tuple[Filter, ...] = ()
    measure: Measure | None = None  # in place of the plan's own


class Comparison(Part):
    first: Side
    second: Side
    outcome: Outcome = "both"


class Join(Part):
    """Each row gets the columns of its one match in `table`."""

    table: str
    key: str
    other_key: str


class Plan(Part):
    """
    >>> pivot = Plan(
    ...     table="sales.csv",
    ...     measures=[Measure(aggregate="sum", term=Term.of("Revenue"))],
    ...     groups=[Term.of("Region"), Term(columns=["Date"], op="quarter")],
    ...     subtotals=True,
    ...     chart="stacked_bar",
    ... )
    >>> Plan.model_validate(pivot.model_dump(mode="json")) == pivot
    True
    """

    table: str
    subject: Subject = "data"
    join: Join | None = None
    filters: tuple[Filter, ...] = ()
    pick: Pick | None = None
    show: tuple[Term, ...] = ()  # with no measure; none shows whole rows
    distinct: bool = False  # each shown value once
    measures: tuple[Measure, ...] = ()
    groups: tuple[Term, ...] = Field(default=(), max_length=2)
    comparison: Comparison | None = None
    having: Bound | None = None
    rank: Rank | None = None
    rank_within: bool = False  # rank the second group inside each of the first
    pooled: bool = False  # the figures of the ranked groups as one
    count_groups: bool = False  # how many groups or rows are left, not which
    shares: bool = False  # each group's part of the total
    subtotals: bool = False  # the total too; with two groups, each row's and column's as well
    check: Bound | None = None
    chart: ChartKind | None = None
    export: Literal["xlsx", "csv"] | None = None

    @property
    def is_pooled(self) -> bool:
        """A later change may leave `pooled` with nothing that adds up."""
        is_several = self.rank is not None and (self.rank.count or 1) > 1 and not self.rank.nth
        adds_up = all(m.aggregate in ("sum", "count") and not m.over for m in self.measures)
        return self.pooled and is_several and adds_up

    @model_validator(mode="after")
    def groups_have_a_measure(self) -> Self:
        if (self.groups or self.comparison) and not self.measures:
            raise ValueError("groups and comparisons need a measure")
        return self
