"""The figures of a reconciliation, and what its groups are called."""

from dataclasses import dataclass
from pathlib import PurePath

from core.jobs.reconcile.pairing import Group, Pairing
from core.meaning import Catalog
from schemas.expression import Expression, Figure, Named
from schemas.message import Message, msg
from schemas.trees import call, total


def short_name(table: str, catalog: Catalog) -> str:
    """A sheet's name or a file's, where no other table goes by it."""

    def short(name: str) -> str:
        info = catalog.tables[name].info
        return info.sheet if info.sheet and name != info.file else PurePath(name).stem

    return short(table) if [*map(short, catalog.tables)].count(short(table)) == 1 else table


@dataclass(frozen=True)
class Sums:
    pairing: Pairing

    @property
    def names(self) -> dict[str, str]:
        asked, catalog = self.pairing.asked, self.pairing.catalog
        return {
            "first": short_name(asked.table, catalog),
            "second": short_name(asked.other_table, catalog),
        }

    @property
    def labels(self) -> dict[Group, Message]:
        is_of_amounts = not self.pairing.asked.compared
        return {
            Group.ONLY_FIRST: msg("Only in {table}", table=self.names["first"]),
            Group.ONLY_SECOND: msg("Only in {table}", table=self.names["second"]),
            Group.DIFFERENT: msg("Amounts differ") if is_of_amounts else msg("Details differ"),
            Group.DUPLICATE: msg("Duplicate"),
            Group.DOUBTFUL: msg("Doubtful match"),
            Group.IN_PARTS: msg("Matched in parts"),
            Group.MATCHED: msg("Matched"),
        }

    @property
    def add_up(self) -> bool:
        """Prices, and amounts in several currencies, can be compared but have no total."""
        asked, catalog = self.pairing.asked, self.pairing.catalog
        sides = (asked.table, asked.amount), (asked.other_table, asked.other_amount)
        measures = [catalog.meaning(table).measure(column or "") for table, column in sides]
        is_mixed = any(each.adds == "never" or each.unit_column for each in measures if each)
        return bool(self.pairing.amounts) and not is_mixed

    def of_a_line(self) -> tuple[Named, ...]:
        """The first list's amount, the second's, and the step from one to the other."""
        if not (amounts := self.pairing.amounts):
            return ()
        own, other = amounts.own, self.pairing.theirs(amounts.other)
        first, second = self.names.values()
        reversed_sign = msg("{table}, sign reversed", table=second)
        return (
            Named(first, own),
            Named(reversed_sign if self.pairing.is_opposite else second, other),
            Named(msg("Difference"), call("minus", other, own)),
        )

    def totals(self, where: Expression | None = None) -> tuple[Named, ...]:
        if not self.add_up:
            return ()
        first, second, difference = self.of_a_line()
        own, other = total(first.of, where), total(second.of, where)
        return (
            Named(first.label, own),
            Named(second.label, other),
            Named(difference.label, call("minus", other, own)),
        )

    def count(self, *groups: Group) -> Expression:
        return Named(self.labels[groups[-1]], Figure("count", where=self.pairing.is_in(*groups)))

    def move(self, group: Group) -> Expression:
        label = msg("{who}: {kinds}", who=self.labels[group], kinds=msg("Difference"))
        return Named(label, self.totals(self.pairing.is_in(group))[2].of)
