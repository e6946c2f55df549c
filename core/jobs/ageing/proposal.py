"""Which columns say what is owed. Where the names do not tell, each way is proposed."""

from collections.abc import Iterator

from core.jobs.ageing.parameters import Ageing
from core.jobs.roles import (
    amounts,
    called,
    different,
    focus_first,
    holder,
    named_by,
    sizes,
    values_of,
)
from core.meaning import Catalog
from core.meaning.headers import header
from core.meaning.hints import says
from core.meaning.vocabulary import cell_senses, is_a, senses_of
from core.store.table import Table
from schemas.meaning import Link, Meaning

MOST_STATES = 12
OFTEN = 0.1  # of the rows


def propose(catalog: Catalog) -> list[Ageing]:
    return [found for table in focus_first(catalog) for found in filled_in(catalog, table)]


def filled_in(catalog: Catalog, name: str) -> Iterator[Ageing]:
    table, meaning = catalog.tables[name], catalog.meaning(name)
    due, issued, paid_on = meaning.date("due"), meaning.date("booked"), meaning.date("paid")
    if not (due or issued):
        return
    status = next((c.name for c in table.info.columns if settled(table, meaning, c.name)), None)
    payments = next((t for t in catalog.tables if payments_in(catalog, name, t)), None)
    is_of_debts = meaning.grain.noun == "invoice" or bool(holder(meaning, "receivable", "payable"))
    is_of_debts |= bool(called(table) & {"receivable", "payable", "unpaid"})
    party = named_by(meaning, "customer", "supplier", "company")
    for amount, paid, is_net in _ways(table, meaning, is_dated=bool(due)):
        if is_net or paid or paid_on or status or payments or (due and is_of_debts):
            yield Ageing(
                table=name,
                amount=amount,
                paid=paid,
                due=due,
                issued=issued,
                terms=None
                if due
                else next(iter(meaning.about("terms") + meaning.about("term")), None),
                paid_on=None if is_net else paid_on,
                status=None if is_net or paid or paid_on or payments else status,
                payments=None if is_net or paid else payments,
                by=(party,) if party else (),
            )


def _ways(table: Table, meaning: Meaning, is_dated: bool) -> Iterator[tuple[str, str | None, bool]]:
    """An amount, what was paid of it, and whether it is net of payments already."""
    figures = [m.column for m in meaning.measures[:20] if m.adds != "never" and not m.running]
    figures = [name for name in figures if table.info.column(name).is_numeric]
    left = holder(meaning, "unpaid") or next(
        (c for c in figures if says(c, "left_to_pay") and is_dated), None
    )
    if left:
        yield left, None, True
        return
    paid = holder(meaning, "paid") or next((c for c in figures if says(c, "paid_so_far")), None)
    money = [c for c in amounts(meaning) if c != paid and (m := meaning.measure(c)) and m.money]
    money = [
        c
        for c in money
        if not any(is_a(k, "secondary") or k == "cost" for k in meaning.concepts[c])
    ]
    bare = [c for c in amounts(meaning) if {*meaning.concepts[c]} <= {"amount"}]  # "Invoice total"
    plain = [c for c in bare if c != paid and is_dated]
    wholes = sorted(money or plain, key=lambda name: -sizes(table, name).sum())  # with its tax
    if not (amount := holder(meaning, "receivable", "payable") or next(iter(wholes), None)):
        return
    parts = [c for c in figures if c != amount and _is_a_part(table, c, amount)]
    yield amount, paid or next(iter(parts if is_dated else ()), None), False
    if parts and is_dated and not paid:  # it may as well be what is left, or neither
        yield parts[0], None, True
        yield amount, None, False


def _is_a_part(table: Table, column: str, whole: str) -> bool:
    """It is often nothing, and never more."""
    part, amount = sizes(table, column), sizes(table, whole)
    return bool(
        part.any()
        and (part <= amount).mean() > 1 - OFTEN
        and ((part == 0) | (part == amount)).mean() > OFTEN
        and (part >= amount / 2).any()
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
