"""What a reconciliation is asked for."""

from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Parameters, Setting, TableName
from schemas.expression import Period
from schemas.message import msg

View = Literal[
    "exceptions",
    "only_first",
    "only_second",
    "unmatched",
    "different",
    "duplicates",
    "doubtful",
    "matched",
    "both",
    "all",
    "totals",
]
VIEWS = {
    "exceptions": msg("All that does not agree"),
    "only_first": msg("Only in the first list"),
    "only_second": msg("Only in the second list"),
    "unmatched": msg("Only in one of the lists"),
    "different": msg("In both, but different"),
    "duplicates": msg("Duplicates"),
    "doubtful": msg("Doubtful matches"),
    "matched": msg("Matched"),
    "both": msg("In both lists"),
    "all": msg("Every row"),
    "totals": msg("The two totals"),
}
OTHER = "other_table"


class Reconcile(Parameters, frozen=True):
    """Reconciles two lists row by row: by a key, or else by amount and a date within some days.

    Where money in and out have a column each, `less` is the one to subtract from `amount`.
    """

    table: Annotated[str, TableName(msg("First list"))]
    other_table: Annotated[str, TableName(msg("Second list"))]
    key: Annotated[tuple[str, ...], ColumnName(msg("Reference in the first"), "labels")] = ()
    other_key: Annotated[
        tuple[str, ...], ColumnName(msg("Reference in the second"), "labels", OTHER)
    ] = ()
    amount: Annotated[str | None, ColumnName(msg("Amount in the first"), "numbers")] = None
    other_amount: Annotated[
        str | None, ColumnName(msg("Amount in the second"), "numbers", OTHER)
    ] = None
    less: Annotated[str | None, ColumnName(msg("Less, in the first"), "numbers")] = None
    other_less: Annotated[str | None, ColumnName(msg("Less, in the second"), "numbers", OTHER)] = (
        None
    )
    show: Annotated[View, Setting(msg("Show"), choices=VIEWS)] = "exceptions"
    days: Annotated[int, Setting(msg("Days apart, at most"), least=0, most=366)] = 3
    date: Annotated[str | None, ColumnName(msg("Date in the first"), "dates", is_rare=True)] = None
    other_date: Annotated[
        str | None, ColumnName(msg("Date in the second"), "dates", OTHER, is_rare=True)
    ] = None
    compared: Annotated[
        tuple[str, ...], ColumnName(msg("Other columns that must agree"), is_rare=True)
    ] = ()
    opposite: Annotated[bool | None, Setting(msg("Signs are opposite"), is_rare=True)] = None
    period: Annotated[Period | None, Setting(msg("Period"), is_rare=True)] = None
    give: Literal["list", "count", "total"] = "list"
    listing: str | None = None  # the column that names the rows in the direct answer
