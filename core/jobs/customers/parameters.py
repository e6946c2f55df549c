"""What a look at customers' loyalty is asked for, and how the Meaning fills it in."""

from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.pieces import AsOf, By, Every, Within
from core.jobs.roles import amounts, different, focus_first, named_by
from core.meaning import Catalog
from schemas.expression import Period
from schemas.message import Message, msg

Kind = Literal["all", "new", "returning", "repeat", "once", "lapsed"]
KINDS: dict[str, Message] = {
    "all": msg("All"),
    "new": msg("New ones"),
    "returning": msg("Returning"),
    "repeat": msg("Ordered again"),
    "once": msg("Ordered once"),
    "lapsed": msg("Lapsed"),
}


class Loyalty(Parameters, frozen=True):
    """Customers who are new in a period, returning from before it, repeat buyers, or lapsed.

    Lapsed ones bought in `earlier` (or at any time before) but not in `period`; or, with
    `quiet_days`, not for more than that many days.
    """

    who: Annotated[str, ColumnName(msg("Customer"), "labels")]
    date: Annotated[str, ColumnName(msg("Date"), "dates")]
    kind: Annotated[Kind, Setting(msg("Show"), choices=KINDS)] = "all"
    period: Within = None
    by: By = ()
    quiet_days: Annotated[int | None, Setting(msg("Lapsed after (days)"), least=1, most=36_500)] = (
        None
    )
    as_of: AsOf = None
    amount: Annotated[str | None, ColumnName(msg("Figure"), "numbers", is_rare=True)] = None
    order: Annotated[str | None, ColumnName(msg("Order number"), "labels", is_rare=True)] = None
    orders: Annotated[int, Setting(msg("Orders that count as again"), is_rare=True, least=2)] = 2
    earlier: Annotated[Period | None, Setting(msg("Earlier period"), is_rare=True)] = None
    where: Where = None
    every: Every = None  # new customers by the period of their first order
    give: Literal["list", "count", "share", "amount"] = "list"


def propose(catalog: Catalog) -> list[Loyalty]:
    found = [
        filled_in(catalog, name, named_by(catalog.meaning(name), "customer"))
        for name in focus_first(catalog)
    ]
    return [
        each
        for each in found
        if each
        and different(catalog.tables[each.table], each.who) < catalog.tables[each.table].info.rows
    ]


def filled_in(catalog: Catalog, name: str, who: str | None) -> Loyalty | None:
    meaning = catalog.meaning(name)
    if not (who and meaning.calendar.default):
        return None
    order = meaning.grain.parent or next(
        (c for c in meaning.about("order") + meaning.about("invoice") if c in meaning.codes), None
    )
    in_one_unit = (c for c in amounts(meaning) if (m := meaning.measure(c)) and not m.unit_column)
    amount = next(in_one_unit, None)
    return Loyalty(table=name, who=who, date=meaning.calendar.default, amount=amount, order=order)
