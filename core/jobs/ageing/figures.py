"""The figures of an ageing."""

from dataclasses import dataclass

from core.jobs.ageing.debts import Debts
from core.jobs.ageing.parameters import Ageing
from schemas.expression import Expression, Figure, Named
from schemas.message import Message, msg
from schemas.trees import all_of, call, total


@dataclass(frozen=True)
class Aged:
    asked: Ageing
    debts: Debts
    edges: tuple[int, ...]

    @property
    def test(self) -> Expression | None:
        over, up_to, days = self.asked.over, self.asked.up_to, self.debts.days
        low = None if over is None else call(">", days, over)
        return all_of(low, None if up_to is None else call("<=", days, up_to))

    @property
    def state(self) -> Message:
        over, up_to = self.asked.over, self.asked.up_to
        if over is None:
            if up_to is None:
                return msg("unpaid")
            return msg("at most {days} days overdue", days=up_to) if up_to else msg("not yet due")
        if over < 0:
            return msg("due within {days} days", days=-over - 1)
        if up_to is not None:
            return msg("{first} to {last} days overdue", first=over + 1, last=up_to)
        return msg("more than {days} days overdue", days=over) if over else msg("overdue")

    @property
    def all_unpaid(self) -> Named:
        return Named(msg("Unpaid"), self._sum(None))

    @property
    def amount(self) -> Named:
        is_late = self.asked.over is not None and self.asked.over >= 0
        return Named(msg("Overdue") if is_late else msg("Unpaid"), self._sum(self.test))

    @property
    def late(self) -> Expression:
        return Named(msg("Overdue"), self._sum(call(">", self.debts.days, 0)))

    @property
    def oldest(self) -> Expression:
        label = msg("Over {days} days", days=self.edges[-1])
        return Named(label, self._sum(call(">", self.debts.days, self.edges[-1])))

    @property
    def count(self) -> Named:
        return Named(msg("How many"), Figure("count", where=self._is_owed))

    @property
    def share(self) -> Named:
        return Named(msg("Share"), call("share", self.amount.of, self.all_unpaid.of))

    @property
    def mean(self) -> Named:
        return Named(msg("Average days"), Figure("mean", self.debts.days, self._is_owed))

    @property
    def ranked(self) -> Named:
        figures = {"count": self.count, "share": self.share, "days": self.mean}
        longest = Named(self.debts.days.label, Figure("max", self.debts.days, self._is_owed))
        return figures.get(self.asked.give, longest if self.asked.oldest else self.amount)

    @property
    def _is_owed(self) -> Expression | None:
        """A credit note lowers the amount, but is not a debt to count."""
        return all_of(call(">", self.debts.unpaid, 0), self.test)

    def _sum(self, where: Expression | None) -> Expression:
        return call("first_filled", total(self.debts.unpaid, where), 0)
