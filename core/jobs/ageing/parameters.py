"""What an ageing is asked for."""

from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Parameters, Setting, TableName, Where
from core.jobs.pieces import AsOf, By, Lowest, Top
from schemas.message import msg

Give = Literal["bands", "amount", "count", "both", "share", "days", "list", "names", "how_many"]
GIVES = {
    "bands": msg("Amounts by age"),
    "amount": msg("The amount"),
    "count": msg("How many"),
    "both": msg("How many, and the amount"),
    "share": msg("The share of all that is unpaid"),
    "days": msg("The average days overdue"),
    "list": msg("The rows"),
}


class Ageing(Parameters, frozen=True):
    """What is unpaid or overdue as of a date, in bands of days past the due date.

    Unpaid is `amount` less `paid`, or less the payments of another table. With no `due` date,
    days count from `issued` plus `terms`.
    """

    amount: Annotated[str, ColumnName(msg("Amount"), "numbers")]
    paid: Annotated[str | None, ColumnName(msg("Paid so far"), "numbers")] = None
    due: Annotated[str | None, ColumnName(msg("Due date"), "dates")] = None
    as_of: AsOf = None
    by: By = ()
    edges: Annotated[tuple[int, ...], Setting(msg("Bands end at"))] = (30, 60, 90)
    give: Annotated[Give, Setting(msg("Show"), choices=GIVES)] = "bands"
    over: Annotated[int | None, Setting(msg("More days overdue than"), is_rare=True)] = None
    up_to: Annotated[int | None, Setting(msg("No more days overdue than"), is_rare=True)] = None
    issued: Annotated[str | None, ColumnName(msg("Invoice date"), "dates", is_rare=True)] = None
    terms: Annotated[str | None, ColumnName(msg("Days of credit"), is_rare=True)] = None
    paid_on: Annotated[str | None, ColumnName(msg("Payment date"), "dates", is_rare=True)] = None
    status: Annotated[str | None, ColumnName(msg("Status"), "labels", is_rare=True)] = None
    payments: Annotated[str | None, TableName(msg("Table of payments"), is_rare=True)] = None
    top: Top = None
    lowest: Lowest = False
    where: Where = None
    oldest: bool = False  # `top` goes by the days overdue, and not by the amount
