"""What a Plan computes with: a small tree over the columns of a table.

Results have no names. A later step refers to one by repeating its expression, as SQL's
`ORDER BY sum(x)` does, so that replacing an expression changes every use of it.
"""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from schemas.kinds import Cell
from schemas.message import Message

Arithmetic = Literal[
    "plus",  # of any number of arguments. An empty cell counts as nothing, as in Excel...
    "minus",  # ...but a missing average, or a missing earlier period, leaves the result empty
    "times",
    "over",  # empty where the divisor is 0
    "share",  # `over`, as a percentage; an empty part is 0
    "growth",  # (new, old): the change as a percentage of the old figure's size
    "absolute",
    "negative",
    "round",  # (x, decimals), halves away from zero
    "least",  # of the arguments, in one row
    "greatest",
    "hours",  # a length of time as a number
]
Comparison = Literal["=", ">", ">=", "<", "<="]  # false where either side is empty
Test = Literal[
    Comparison,
    "between",  # (x, low, high), with both ends
    "in",  # (x, value, value...)
    "empty",
    "contains",  # (x, text, text...): any of them, in any case
    "starts",
    "ends",
    "and",
    "or",
    "not",  # true for the rows that the test leaves out, those with an empty cell included
]
# The period that a date falls in. "year" and "quarter" take the year's first month as an optional
# second argument; such a year is named for the calendar year in which it ends.
Grain = Literal["year", "quarter", "month", "week", "day"]
Calendar = Literal[
    Grain,
    "weekday",  # "Monday"
    "month_number",  # 1 to 12
    "day_number",
    "hour",
    "days",  # (from, to)
    "years",  # (from, to): completed years, as an age is counted
    "add_days",  # (date, days)
    "today",
]
Text = Literal[
    "length",
    "part",  # (text, separator, n): the nth piece, from 1; -1 is the last
    "rest",  # (text, separator, n): all that follows the first n pieces
    "number",  # the first number in a text: 43 in "43 m (141 ft)"
]
Choice = Literal["if", "first_filled"]  # "if" is (test, value, test, value..., otherwise)
Function = Literal[Arithmetic, Test, Calendar, Text, Choice]
Statistic = Literal[
    "count",  # of rows or, with `of`, of filled cells
    "distinct",
    "sum",  # empty, not 0, where there is nothing to add
    "mean",
    "median",
    "min",
    "max",
    "std",
    "percentile",  # `fraction`, interpolated as by PERCENTILE.INC
    "correlation",  # of `of` with `second`
    "first",  # filled cell, in the rows' order
    "last",
]
Ordered = Literal[
    "running",  # the total of `of` so far
    "previous",  # `of`, `steps` earlier. Ordered by a period, a missing period is a gap
    "moving",  # the average of `of` over the last `steps`; empty until there are that many
    "rank",  # by `order`; ties share the best place
    "position",  # from 1; ties go by the rows' order, reversed when descending
]


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["column"] = field(default="column", repr=False, kw_only=True)


@dataclass(frozen=True)
class Value:
    value: Cell
    kind: Literal["value"] = field(default="value", repr=False, kw_only=True)


@dataclass(frozen=True)
class Day:
    """Compared with a date and time, it stands for the whole day."""

    value: date
    kind: Literal["day"] = field(default="day", repr=False, kw_only=True)


@dataclass(frozen=True)
class Call:
    function: Function
    arguments: "tuple[Expression, ...]" = ()
    kind: Literal["call"] = field(default="call", repr=False, kw_only=True)


@dataclass(frozen=True)
class Period:
    """Calendar parts (any may be left out), fixed dates (either may be), or steps from now.

    Last month is `unit="month", steps=(-1, -1)`; with `unit="year"`, `months` narrows it further.
    """

    year: int | None = None
    months: tuple[int, ...] = ()
    start: date | None = None
    end: date | None = None
    unit: Grain | None = None
    steps: tuple[int, int] = (0, 0)
    until_today: bool = False  # "this year so far"
    from_latest: bool = False  # steps count from the column's last date, not from today


@dataclass(frozen=True)
class During:
    of: "Expression"
    period: Period
    kind: Literal["during"] = field(default="during", repr=False, kw_only=True)


@dataclass(frozen=True)
class Band:
    """The range that a number falls in. There is one more band than there are edges."""

    of: "Expression"
    edges: tuple[float, ...]
    upper_included: bool = False  # an edge belongs to the band below it
    labels: tuple[str, ...] = ()
    kind: Literal["band"] = field(default="band", repr=False, kw_only=True)


@dataclass(frozen=True)
class Listed:
    """Whether the value occurs in a column of another table."""

    of: "Expression"
    table: str
    column: str
    kind: Literal["listed"] = field(default="listed", repr=False, kw_only=True)


@dataclass(frozen=True)
class Figure:
    """One value from many rows. An Aggregate step computes it; later steps refer to it."""

    statistic: Statistic
    of: "Expression | None" = None
    where: "Expression | None" = None
    second: "Expression | None" = None
    fraction: float | None = None
    kind: Literal["figure"] = field(default="figure", repr=False, kw_only=True)


@dataclass(frozen=True)
class Overall:
    """A figure over all the rows, or those with the same `by`, set beside each of them."""

    figure: Figure
    by: "tuple[Expression, ...]" = ()
    kind: Literal["overall"] = field(default="overall", repr=False, kw_only=True)


@dataclass(frozen=True)
class Window:
    """A value that depends on the order of the rows with the same `by`."""

    function: Ordered
    of: "Expression | None" = None
    order: "Expression | None" = None  # None is the order that the rows are in
    by: "tuple[Expression, ...]" = ()
    descending: bool = False
    steps: int = 1  # negative looks ahead
    kind: Literal["window"] = field(default="window", repr=False, kw_only=True)


@dataclass(frozen=True)
class Other:
    """A column that a LookUp or a Match brought from the Plan over `table`."""

    table: str
    of: "Expression"
    kind: Literal["other"] = field(default="other", repr=False, kw_only=True)


@dataclass(frozen=True)
class Paired:
    """After a Match: the number of the rule that paired the row, from 1.

    It is 0 for a row that is only in the first table, and -1 for one only in the second.
    """

    kind: Literal["paired"] = field(default="paired", repr=False, kw_only=True)


@dataclass(frozen=True)
class Named:
    """The same value under the name that people know it by: "Profit" for sales minus cost."""

    label: Message | str = field(hash=False)
    of: "Expression"
    unit: str | None = None
    percent: bool | None = None
    kind: Literal["named"] = field(default="named", repr=False, kw_only=True)


@dataclass(frozen=True)
class Corrected:
    """What the checker put in place of `asked`, by which later steps still know it."""

    asked: "Expression"
    of: "Expression"
    how: Literal["once", "latest", "ratio", "signed", "apart", "dated"]
    kind: Literal["corrected"] = field(default="corrected", repr=False, kw_only=True)


Expression = Annotated[
    Column
    | Value
    | Day
    | Call
    | During
    | Band
    | Listed
    | Figure
    | Overall
    | Window
    | Other
    | Paired
    | Named
    | Corrected,
    Field(discriminator="kind"),
]
