"""What an ageing is asked for, and how the Meaning fills it in."""

from collections.abc import Iterator
from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Parameters, Setting, TableName, Where
from core.jobs.pieces import AsOf, By, Lowest, Top
from core.jobs.roles import amounts, called, different, focus_first, holder, named_by, values_of
from core.meaning import Catalog
from core.meaning.headers import header
from core.meaning.hints import says
from core.meaning.vocabulary import cell_senses, senses_of
from core.store.table import Table
from schemas.meaning import Link, Meaning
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
MOST_STATES = 12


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


def propose(catalog: Catalog) -> list[Ageing]:
    return [found for table in focus_first(catalog) for found in filled_in(catalog, table)]


def filled_in(catalog: Catalog, name: str) -> Iterator[Ageing]:
    table, meaning = catalog.tables[name], catalog.meaning(name)
    money = [each.column for each in meaning.measures if each.money and each.adds != "never"]
    due, issued, paid_on = meaning.date("due"), meaning.date("booked"), meaning.date("paid")
    paid = holder(meaning, "paid") or next(
        (c for c in money if "paid" in meaning.concepts[c]), None
    )
    balances = [c for c in meaning.about("balance") if (m := meaning.measure(c)) and not m.running]
    left = holder(meaning, "unpaid") or next(iter(balances if due else ()), None)
    owed = holder(meaning, "receivable", "payable")
    amount = owed or next(
        (c for c in amounts(meaning) if c in money and c not in (paid, left)), None
    )
    status = next((c.name for c in table.info.columns if settled(table, meaning, c.name)), None)
    payments = next((t for t in catalog.tables if payments_in(catalog, name, t)), None)
    is_of_debts = (
        owed
        or meaning.grain.noun == "invoice"
        or called(table) & {"receivable", "payable", "unpaid"}
    )
    is_open = left or paid or paid_on or status or payments or (due and is_of_debts)
    if not (is_open and (left or amount) and (due or issued)):
        return
    party = named_by(meaning, "customer", "supplier", "company")
    is_net = bool(left) and not (amount and payments)
    yield Ageing(
        table=name,
        amount=(left if is_net else amount) or "",
        paid=None if is_net or payments else paid,
        due=due,
        issued=issued,
        terms=None if due else next(iter(meaning.about("terms") + meaning.about("term")), None),
        paid_on=None if is_net or payments else paid_on,
        status=None if left or paid or paid_on or payments else status,
        payments=None if is_net else payments,
        by=(party,) if party else (),
    )


def settled(table: Table, meaning: Meaning, column: str) -> list[str | bool]:
    """The cells of a status column that say that nothing is owed."""
    kind, said = table.info.column(column).kind, header(column).mentioned
    is_question = "paid" in said or says(column, "paid_date")
    if kind == "boolean":
        return [True] if is_question else []
    if kind != "text" or different(table, column) > MOST_STATES:
        return []
    values = values_of(table, column)
    yes = [value for value in values if is_question and "yes" in senses_of(value)]
    return [*yes, *(value for value in values if "settled" in cell_senses(value))]


def payments_in(catalog: Catalog, debts: str, other: str) -> tuple[Link, str] | None:
    """The link to a table of payments that name their invoice, and its column of amounts."""
    own, theirs = catalog.meaning(debts), catalog.meaning(other)
    is_of_payments = (
        theirs.grain.noun == "payment"
        or theirs.date("paid")
        or holder(theirs, "paid")
        or called(catalog.tables[other]) & {"payment", "paid"}
    )
    amount = holder(theirs, "paid") or next(iter(amounts(theirs)), None)
    links = [
        k
        for k in own.links
        if k.table == other and (k.column,) == own.grain.key and k.cardinality != "none"
    ]
    return (
        (links[0], amount)
        if links and amount and is_of_payments and not theirs.date("due")
        else None
    )
