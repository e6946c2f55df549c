"""Each customer's orders before a period and in it, and the kinds of customer that follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from core.jobs.customers.parameters import KINDS, Loyalty
from core.jobs.periods import (
    Days,
    days_of,
    during,
)
from core.jobs.pieces import ROWS, TOTALS, UNITS, columns, only
from core.jobs.telling import Figures
from core.plan.outcome import Outcome
from core.plan.words import Naming
from core.plan.words.periods import day_name, when
from core.plan.words.phrases import Phrase, listed
from schemas.expression import Column, Expression, Figure, Named, Period
from schemas.message import Message, msg
from schemas.plan import Aggregate, Select, Show, Sort, Step
from schemas.trees import call, total


@dataclass(frozen=True)
class History:
    asked: Loyalty
    days: Days
    held: Days  # the file's
    today: date

    @property
    def when(self) -> Phrase:
        if self.asked.quiet_days:
            return msg(
                "in the {days} days to {day}",
                days=self.asked.quiet_days,
                day=day_name(self.days[1]),
            )
        return when(Period(start=self.days[0], end=self.days[1]))

    @property
    def earlier(self) -> Days | None:
        return days_of(self.asked.earlier, self.held, self.today) if self.asked.earlier else None

    @property
    def _now(self) -> Expression:
        return self._orders(during(Column(self.asked.date), self.days))

    @property
    def _before(self) -> Expression:
        day = Column(self.asked.date)
        return self._orders(
            during(day, self.earlier) if self.earlier else call("<", day, self.days[0])
        )

    def _orders(self, where: Expression) -> Figure:
        order = self.asked.order
        return Figure("distinct", Column(order), where) if order else Figure("count", where=where)

    def _amount(self, kind: str) -> Figure:
        """What lapsed customers used to buy, and what the others bought in the period."""
        counted = self._before if kind == "lapsed" else self._now
        return total(self.asked.amount or "", getattr(counted, "where", None))

    def each_customer(self, is_grouped: bool = True) -> Aggregate:
        asked, day = self.asked, Column(self.asked.date)
        figures = [
            Named(msg("First order"), Figure("min", day)),
            Named(msg("Last order"), Figure("max", day)),
            Named(msg("Orders"), self._now),
            Named(msg("Earlier orders"), self._before),
        ]
        if asked.amount:
            figures.append(Named(asked.amount, self._amount(asked.kind)))
        by = columns(asked.by) if is_grouped else ()
        return Aggregate(tuple(figures), (*by, Column(asked.who)))

    def test(self, kind: str) -> Expression:
        now, before = call(">", self._now, 0), call(">", self._before, 0)
        return {
            "new": call("and", now, call("not", before)),
            "returning": call("and", now, before),
            "repeat": call(">=", self._now, self.asked.orders),
            "once": call("=", self._now, 1),
            "lapsed": call("and", before, call("not", now)),
        }[kind]

    def count(self, kind: str) -> Named:
        return Named(KINDS[kind], Figure("count", where=self.test(kind)))

    def base(self, kind: str) -> Named:
        """Retention and loss are shares of the earlier customers."""
        orders = self._before if kind in ("lapsed", "returning") else self._now
        everyone = kind == "lapsed" and self.asked.quiet_days
        return Named(
            msg("Out of"), ROWS if everyone else Figure("count", where=call(">", orders, 0))
        )

    def share(self, kind: str) -> Named:
        return Named(msg("Share"), call("share", self.count(kind).of, self.base(kind).of))

    def spent(self, kind: str) -> Named:
        return Named(self.asked.amount or "", total(self._amount(kind), self.test(kind)))

    def view(self, kinds: list[str]) -> tuple[Step, ...]:
        asked, by, kind = self.asked, columns(self.asked.by), kinds[0]
        if asked.every:
            first = call(asked.every, Figure("min", Column(asked.date)))
            by = (Named(UNITS[asked.every], first), *by)
            return *only(self.test("new")), Aggregate((self.count("new"),), by)
        if kinds[1:]:
            return (Aggregate(tuple(map(self.count, kinds)), by),)
        if asked.give == "share":
            figures = Aggregate((self.share(kind), self.count(kind), self.base(kind)), by)
            return figures, Show(), Select((*by, self.share(kind)))
        figure = self.spent(kind) if asked.give == "amount" and asked.amount else self.count(kind)
        if by and asked.give != "list":
            return (Aggregate((figure,), by),)
        order = (Sort(self._amount(kind), descending=True),) if asked.amount else ()
        direct = Select((Column(asked.who),)) if asked.give == "list" else Aggregate((figure,))
        return *only(self.test(kind)), *order, Show(), direct

    def sentences(self, kinds: list[str], outcome: Outcome) -> Iterator[Message]:
        asked, totals, kind = self.asked, Figures.of(outcome, TOTALS), kinds[0]
        things = Naming(outcome.catalog, asked.table, True, outcome.language).things(
            Column(asked.who)
        )
        if kinds[1:] or not totals.count(self.count(kind)):
            found = listed(self._phrase(each, totals.cite(self.count(each))) for each in kinds)
            yield msg("{when}, of the {who}, {found}.", who=things, when=self.when, found=found)
        else:
            some = msg(
                "{number} of {all} {who} ({share})",
                number=totals.cite(self.count(kind)),
                all=totals.cite(self.base(kind)),
                who=things,
                share=totals.cite(self.share(kind)),
            )
            yield msg("{when}, {found}.", when=self.when, found=self._phrase(kind, some))
            if asked.give == "amount" and asked.amount:
                yield msg("They come to {amount}.", amount=totals.cite(self.spent(kind)))
            if asked.give == "list" and not asked.every:
                shown = Figures.of(outcome)
                yield msg("they are {names}", names=shown.named(shown.rows))
        if "new" in kinds and not self.earlier and self.days[0] <= self.held[0]:
            yield msg("The file has no earlier orders, so each counts as new when first seen.")

    def _phrase(self, kind: str, number: Phrase) -> Message:
        before = (
            when(Period(start=self.earlier[0], end=self.earlier[1]))
            if self.earlier
            else msg("before")
        )
        return {
            "new": msg("{number} ordered, but not {before}", number=number, before=before)
            if self.earlier
            else msg("{number} ordered for the first time", number=number),
            "returning": msg(
                "{number} came back, having ordered {before}", number=number, before=before
            ),
            "repeat": msg(
                "{number} ordered {times} times or more", number=number, times=self.asked.orders
            ),
            "once": msg("{number} ordered only once", number=number),
            "lapsed": msg(
                "{number} placed no order, having ordered {before}", number=number, before=before
            ),
        }[kind]
