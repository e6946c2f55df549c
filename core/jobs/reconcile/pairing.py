"""How the rows of two lists pair up, and the one group that each line then falls in."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import pyarrow.compute as pc

from core.jobs.pieces import only
from core.jobs.reconcile.parameters import Reconcile
from core.meaning import Catalog
from schemas.expression import Column, During, Expression, Figure, Other, Overall, Paired
from schemas.plan import Derive, Key, Match, Plan, Rule, Step
from schemas.trees import call, total

PAIRED = call(">", Paired(), 0)
UNPAIRED = call("<=", Paired(), 0)
IN_FIRST = call(">=", Paired(), 0)
IN_SECOND = call("not", call("=", Paired(), 0))


class Group(IntEnum):
    ONLY_FIRST = 1
    ONLY_SECOND = 2
    DIFFERENT = 3
    DUPLICATE = 4
    DOUBTFUL = 5
    IN_PARTS = 6  # one reference in several rows, whose totals agree
    MATCHED = 7


@dataclass(frozen=True)
class Pairing:
    asked: Reconcile
    catalog: Catalog
    is_opposite: bool

    @cached_property
    def amounts(self) -> Key | None:
        asked = self.asked
        if not (asked.amount and asked.other_amount):
            return None
        own = self._signed(asked.table, asked.amount, asked.less)
        other = self._signed(asked.other_table, asked.other_amount, asked.other_less)
        return Key(own, call("negative", other) if self.is_opposite else other)

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        pairs = zip(self.asked.key, self.asked.other_key, strict=True)
        return tuple(Key(Column(own), Column(other)) for own, other in pairs)

    @cached_property
    def dates(self) -> Key | None:
        own, other = self.asked.date, self.asked.other_date
        return Key(Column(own), Column(other)) if own and other else None

    def theirs(self, expression: Expression) -> Expression:
        return Other(self.asked.other_table, expression)

    def either(self, key: Key) -> Expression:
        return call("first_filled", key.own, self.theirs(key.other))

    @cached_property
    def rules_by_key(self) -> tuple[Rule, ...]:
        exact = (Rule((*self.keys, self.amounts)),) if self.amounts else ()
        return (*exact, Rule(self.keys)) if self.keys else ()

    @cached_property
    def rules_by_amount(self) -> tuple[Rule, ...]:
        if not self.amounts or (self.keys and not self.dates):
            return ()
        same = (self.amounts, *self._currencies)
        if not self.dates:
            return (Rule(same),)
        days = Key(call("day", self.dates.own), call("day", self.dates.other))
        return Rule((*same, days)), Rule(same, days, self.asked.days)

    def matched(self) -> tuple[Step, ...]:
        source = Plan(self.asked.other_table, self._entries("other"))
        return *self._entries("own"), Match(source, (*self.rules_by_key, *self.rules_by_amount))

    def grouped(self) -> tuple[Step, ...]:
        shared = [*self.keys, *filter(None, [self.amounts, self.dates])]
        return *self.matched(), Derive(tuple(map(self.either, shared))), Derive((self.group,))

    @cached_property
    def group(self) -> Expression:
        cases = [
            (self._is_in_parts, Group.IN_PARTS),
            (self._is_duplicate, Group.DUPLICATE),
            (call("=", Paired(), 0), Group.ONLY_FIRST),
            (call("=", Paired(), -1), Group.ONLY_SECOND),
            (self._is_doubtful, Group.DOUBTFUL),
            (self._is_different, Group.DIFFERENT),
        ]
        listed = [part for test, group in cases if test for part in (test, int(group))]
        return call("if", *listed, int(Group.MATCHED))

    def is_in(self, *groups: Group) -> Expression:
        return call("in", self.group, *map(int, groups))

    @cached_property
    def has_other_key(self) -> Expression | None:
        """Paired by amount and date, though each side has a reference of its own."""
        if not (self.keys and self.rules_by_amount):
            return None
        sides = (self.keys[0].own, self.theirs(self.keys[0].other))
        return call("and", self._is_by_amount, *map(_filled, sides))

    @property
    def _is_by_amount(self) -> Expression:
        return call(">", Paired(), len(self.rules_by_key))

    @property
    def _is_in_parts(self) -> Expression | None:
        own = self.catalog.meaning(self.asked.table).measure(self.asked.amount or "")
        if not (self.keys and self.amounts) or (own and (own.unit_column or own.adds == "never")):
            return None
        by, left = tuple(map(self.either, self.keys)), call("not", self._is_by_amount)
        sides = (self.amounts.own, self.theirs(self.amounts.other))
        agree = call("=", *(Overall(total(side, left), by) for side in sides))
        return call("and", _filled(by[0]), left, call("not", call("=", Paired(), 1)), agree)

    @property
    def _is_duplicate(self) -> Expression | None:
        """Left over, where another row just like it found its match."""
        alike = self.keys or tuple(filter(None, [self.amounts, self.dates]))
        if not (self.keys or self.dates):
            return None
        by = tuple(map(self.either, alike))
        found = call("and", PAIRED, call("not", self._is_by_amount)) if self.keys else PAIRED
        has_twin = call(">", Overall(Figure("count", where=found), by), 0)
        return call("and", UNPAIRED, _filled(by[0]), has_twin)

    @property
    def _is_doubtful(self) -> Expression | None:
        """A row that is left over could have taken its place."""
        if not (self.rules_by_amount and self.amounts):
            return None
        by = (self.either(self.amounts),)
        has_rival: Expression = call(">", Overall(Figure("count", where=UNPAIRED), by), 0)
        if self.dates:
            day, reach = self.either(self.dates), 2 * self.asked.days
            first, last = (Overall(Figure(end, day, UNPAIRED), by) for end in ("min", "max"))
            ends = call("add_days", first, -reach), call("add_days", last, reach)
            has_rival = call("between", day, *ends)
        doubt = call("and", self._is_by_amount, has_rival)
        return call("or", doubt, self.has_other_key) if self.has_other_key else doubt

    @property
    def _is_different(self) -> Expression | None:
        named = [Key(Column(name), Column(name)) for name in self.asked.compared]
        pairs = [*filter(None, [self.amounts]), *self._currencies, *named]
        tests = [
            call(
                "and", call("not", call("=", k.own, self.theirs(k.other))), _filled(self.either(k))
            )
            for k in pairs
        ]
        return call("or", *tests) if tests else None

    @property
    def _currencies(self) -> tuple[Key, ...]:
        sides = (
            (self.asked.table, self.asked.amount),
            (self.asked.other_table, self.asked.other_amount),
        )
        measures = [self.catalog.meaning(table).measure(column or "") for table, column in sides]
        names = [Column(each.unit_column) for each in measures if each and each.unit_column]
        return (Key(*names),) if len(names) == 2 else ()

    def _entries(self, side: str) -> tuple[Step, ...]:
        """A row with no amount and no reference, such as a balance brought forward, is no entry."""
        said = [getattr(key, side) for key in (*self.keys[:1], self.amounts) if key]
        period = self.asked.period
        within = During(getattr(self.dates, side), period) if period and self.dates else None
        return only(call("or", *map(_filled, said)), within)

    def _signed(self, table: str, amount: str, less: str | None) -> Expression:
        if less:
            is_negative = (pc.mean(self.catalog.tables[table].arrow[less]).as_py() or 0) < 0
            return call("plus" if is_negative else "minus", Column(amount), Column(less))
        measure = self.catalog.meaning(table).measure(amount)
        if not (measure and measure.sign):
            return Column(amount)
        is_out = call("in", Column(measure.sign.column), *measure.sign.negative)
        return call("if", is_out, call("negative", Column(amount)), Column(amount))


def _filled(expression: Expression) -> Expression:
    return call("not", call("empty", expression))
