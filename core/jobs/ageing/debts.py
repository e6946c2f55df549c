"""Each row's unpaid part and its days overdue, as they stood on a date."""

from dataclasses import dataclass
from datetime import date

from core.jobs.ageing.parameters import Ageing
from core.jobs.ageing.proposal import payments_in, settled
from core.jobs.periods import last_day
from core.jobs.pieces import only
from core.meaning import Catalog
from core.plan.errors import PlanError
from schemas.expression import Column, Expression, Figure, Named, Other
from schemas.message import msg
from schemas.plan import Aggregate, Key, LookUp, Plan, Step
from schemas.trees import call, total


@dataclass(frozen=True)
class Debts:
    day: date
    steps: tuple[Step, ...]  # that leave the rows with something unpaid
    unpaid: Named
    days: Named
    is_undated: bool  # payments made after the day cannot be told from those before


def debts(asked: Ageing, catalog: Catalog, today: date) -> Debts:
    table, meaning = catalog.tables[asked.table], catalog.meaning(asked.table)
    last = last_day(table, [asked.issued, asked.paid_on], today)
    received_on = _received_on(asked, catalog)
    if asked.payments and received_on:
        last = max(last, last_day(catalog.tables[asked.payments], [received_on], today))
    day = asked.as_of or last
    looked_up, unpaid = _unpaid(asked, catalog, day)
    tests = [call("not", call("in", Column(s.column), *s.void)) for s in meaning.statuses if s.void]
    tests += [call("not", call(">", Column(asked.issued), day))] if asked.issued else []
    is_open = call(">", call("absolute", unpaid), 0)
    is_dated = asked.paid_on or received_on
    return Debts(
        day,
        (*only(asked.where, *tests), *looked_up, *only(is_open)),
        Named(msg("Unpaid"), unpaid),
        Named(
            msg("Days overdue") if asked.due or asked.terms else msg("Days old"),
            _days(asked, catalog, day),
        ),
        is_undated=not is_dated and bool(asked.issued) and (last - day).days > 31,
    )


def _received_on(asked: Ageing, catalog: Catalog) -> str | None:
    meaning = catalog.meaning(asked.payments) if asked.payments else None
    return meaning.date("paid") or meaning.calendar.default if meaning else None


def _unpaid(asked: Ageing, catalog: Catalog, day: date) -> tuple[tuple[Step, ...], Expression]:
    amount = Column(asked.amount)
    if asked.payments:
        if not (found := payments_in(catalog, asked.table, asked.payments)):
            raise PlanError(
                msg("{table} does not say which row each payment is for.", table=asked.payments)
            )
        link, column = found
        on = _received_on(asked, catalog)
        received: Figure = total(column, call("not", call(">", Column(on), day)) if on else None)
        source = Plan(asked.payments, (Aggregate((received,), (Column(link.other_column),)),))
        step = LookUp(source, (Key(Column(link.column), Column(link.other_column)),))
        return (step,), call("minus", amount, Other(asked.payments, received))
    rest = call("minus", amount, Column(asked.paid)) if asked.paid else amount
    if asked.paid_on and asked.paid:
        return (), call("if", call(">", Column(asked.paid_on), day), amount, rest)
    if asked.paid_on:
        return (), call("if", call("<=", Column(asked.paid_on), day), 0, amount)
    if asked.status:
        cells = settled(catalog.tables[asked.table], catalog.meaning(asked.table), asked.status)
        return (), call("if", call("in", Column(asked.status), *cells), 0, rest) if cells else rest
    return (), rest


def _days(asked: Ageing, catalog: Catalog, day: date) -> Expression:
    if not (start := asked.due or asked.issued):
        raise PlanError(msg("Fill in “{setting}” first.", setting=msg("Due date")))
    days = call("days", call("day", Column(start)), day)
    if asked.due or not asked.terms:
        return days
    is_number = catalog.tables[asked.table].info.column(asked.terms).is_numeric
    terms = Column(asked.terms) if is_number else call("number", Column(asked.terms))
    return call("minus", days, call("first_filled", terms, 0))
