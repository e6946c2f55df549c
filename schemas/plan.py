"""A question as data: a table, and the steps that lead from its rows to the answer.

Features are compositions. A share is an Aggregate and a Derive over `Overall`; a comparison is an
Aggregate of two figures, each with its own `where`; ageing is a Filter and an Aggregate by `Band`.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from schemas.expression import Expression
from schemas.kinds import ChartKind, Subject
from schemas.message import Message


@dataclass(frozen=True)
class Key:
    """What must be equal in two tables. Text is equal whatever its case and spaces."""

    own: Expression
    other: Expression


@dataclass(frozen=True)
class LookUp:
    """Each row gets the columns of its one match, as `Other`. No row is lost or repeated."""

    source: "Plan"
    on: tuple[Key, ...]
    columns: tuple[Expression, ...] = ()  # to show; any other is brought when a step names it
    kind: Literal["look_up"] = field(default="look_up", repr=False, kw_only=True)


@dataclass(frozen=True)
class Rule:
    on: tuple[Key, ...]
    near: Key | None = None  # dates, at most `days` apart
    days: int = 0


@dataclass(frozen=True)
class Match:
    """Pairs rows one to one, and keeps those left over on both sides. See `Paired`.

    Each rule pairs what the rules before it have left.
    """

    source: "Plan"
    rules: tuple[Rule, ...]
    kind: Literal["match"] = field(default="match", repr=False, kw_only=True)


@dataclass(frozen=True)
class Unpivot:
    """A row for each of these columns, with two new ones: its heading and its cell."""

    columns: tuple[str, ...]
    heading: str
    cell: str
    labels: tuple[str, ...] = ()  # in place of the headings: "March" for "Sales Mar"
    kind: Literal["unpivot"] = field(default="unpivot", repr=False, kw_only=True)


@dataclass(frozen=True)
class Split:
    """A row for each piece of a cell, which goes in the new column `piece`."""

    column: str
    separators: tuple[str, ...]
    piece: str
    kind: Literal["split"] = field(default="split", repr=False, kw_only=True)


@dataclass(frozen=True)
class Derive:
    """Adds columns. Any step can compute on the spot; this is for what is to be seen or kept."""

    columns: tuple[Expression, ...]
    kind: Literal["derive"] = field(default="derive", repr=False, kw_only=True)


@dataclass(frozen=True)
class Filter:
    test: Expression
    kind: Literal["filter"] = field(default="filter", repr=False, kw_only=True)


@dataclass(frozen=True)
class Aggregate:
    """A row for each different `by`, in their order, or one row for all.

    Rows with an empty key are a group too, so that the groups add up; the checker drops it
    before groups are ranked, filtered, counted or averaged. A figure may combine several,
    as `share(sum(a), sum(b))` does. With no figures, it lists what is different.
    """

    figures: tuple[Expression, ...] = ()
    by: tuple[Expression, ...] = ()
    as_listed: bool = False  # groups come in the order of their first rows: months written as text
    kind: Literal["aggregate"] = field(default="aggregate", repr=False, kw_only=True)


@dataclass(frozen=True)
class Sort:
    """Stable, with empty cells last. To sort by two columns, sort by the lesser first."""

    by: Expression
    descending: bool = False
    kind: Literal["sort"] = field(default="sort", repr=False, kw_only=True)


@dataclass(frozen=True)
class Take:
    """The `count` largest or smallest, in order, with all that tie for a place."""

    count: int
    by: Expression | None = None  # None is the rows' order, in which the last is the largest
    largest: bool = True
    nth: bool = False  # only that place
    within: tuple[Expression, ...] = ()
    ties: bool = True
    kind: Literal["take"] = field(default="take", repr=False, kw_only=True)


@dataclass(frozen=True)
class Select:
    columns: tuple[Expression, ...]
    kind: Literal["select"] = field(default="select", repr=False, kw_only=True)


@dataclass(frozen=True)
class Show:
    """The table to show is the one here. The steps that follow narrow it to the direct answer."""

    across: Expression | None = None  # pivots: a column for each value of this key
    totals: bool = False  # worked out again from the rows, so that an average's is right too
    kind: Literal["show"] = field(default="show", repr=False, kw_only=True)


Step = Annotated[
    LookUp | Match | Unpivot | Split | Derive | Filter | Aggregate | Sort | Take | Select | Show,
    Field(discriminator="kind"),
]


@dataclass(frozen=True)
class Extra:
    """More figures for the same answer, from the same run. With a title, their table is shown."""

    name: str
    plan: "Plan"
    title: Message | None = field(default=None, hash=False)


@dataclass(frozen=True)
class JobCall:
    """What a job was asked for, from which it makes its Plan again for next month's file."""

    name: str
    parameters: dict[str, JsonValue] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Plan:
    table: str
    steps: tuple[Step, ...] = ()
    extras: tuple[Extra, ...] = ()
    job: JobCall | None = None
    subject: Subject = "data"  # other than "data", the steps start from an overview of the table
    chart: ChartKind | None = None
    export: Literal["xlsx", "csv"] | None = None
    sheets_by: str | None = None  # a column that is shown: the workbook has a sheet for each value
