"""A change as parts that add up to it: one for each member of a column."""

from dataclasses import dataclass, replace

from core.jobs.change_periods import Periods
from core.jobs.findings.drivers import Drivers, drivers_of
from core.jobs.findings.subject import Subject, is_one_of
from core.plan.words.periods import period_name
from schemas.expression import Column, Day, During, Expression, Function, Named, Overall, Period
from schemas.message import msg
from schemas.plan import Aggregate, Derive, Plan, Show, Sort
from schemas.trees import all_of, call, columns_in, total

MOST_BARS = 8


@dataclass(frozen=True)
class Comparison:
    subject: Subject
    periods: Periods

    @property
    def tests(self) -> tuple[Expression, Expression]:
        return self._during(self.periods.earlier), self._during(self.periods.later)

    @property
    def rows(self) -> Subject:
        return replace(self.subject, side=all_of(self.subject.side, call("or", *self.tests)))

    @property
    def levels(self) -> tuple[Expression, Expression]:
        periods = self.periods.earlier, self.periods.later
        then, now = (Named(period_name(p), self._level(self._during(p))) for p in periods)
        return then, now

    @property
    def change(self) -> Expression:
        return Named(msg("Change"), call("minus", *reversed(self.levels)))

    def part(self, members: Expression | None = None) -> Expression:
        """That of some members in one row for all; with none, that of each row's own member."""
        subject = self.subject
        then, now = (all_of(test, members) for test in self.tests)
        if subject.kind != "rate":
            return call("minus", subject.filled(now), subject.filled(then))

        def whole(amount: Expression, test: Expression) -> Expression:
            figure = subject.total(amount, test)
            return figure if members else Overall(total(figure))

        # How far its rows pull the rate from the earlier one, now less then.
        earlier = call("over", *(whole(e, self.tests[0]) for e in (subject.amount, subject.base)))
        pulls = []
        for own, test in zip((then, now), self.tests, strict=True):
            above, below = (
                call("first_filled", subject.total(each, own), 0)
                for each in (subject.amount, subject.base)
            )
            excess = call("minus", above, call("times", earlier, below))
            divide: Function = "share" if subject.is_percent else "over"
            pulls.append(call(divide, excess, whole(subject.base, test)))
        return call("minus", *reversed(pulls))

    def drivers(self, by: str) -> Drivers:
        subject = self.subject
        size = Named("size", subject.total(subject.base if self._is_rate else subject.amount))
        frame = self.rows.probe(*self._by(Column(by), size))
        frame = frame.iloc[:, -2:].set_axis(frame.iloc[:, -5]).astype(float).fillna(0)
        return drivers_of(by, frame.iloc[:, 1], frame.iloc[:, 0])

    def table(self, drivers: Drivers, others: str, fell: bool) -> Plan:
        """The largest parts, and the rest as one, so that they still add up."""
        by, shown = drivers.by, [*dict.fromkeys(drivers.members + drivers.largest)]
        key: Expression = Column(by)
        last = []
        if len(shown) > MOST_BARS:
            key = Named(by, call("if", is_one_of(by, *shown[: MOST_BARS - 1]), key, others))
            last = [Sort(call("=", key, others))]
        order = Sort(self._part_column, descending=not fell)
        return self.rows.plan(*self._by(key), order, *last, Show(totals=True))

    @property
    def _is_rate(self) -> bool:
        return self.subject.kind == "rate"

    @property
    def _part_column(self) -> Expression:
        return Named(msg("Part of the change") if self._is_rate else msg("Change"), self.part())

    def _level(self, test: Expression) -> Expression:
        """An average is written with its number of rows, which its parts need."""
        subject = self.subject
        if subject.is_average:
            return call("over", *(subject.total(e, test) for e in (subject.amount, subject.base)))
        return subject.filled(test)

    def _by(self, key: Expression, *more: Expression) -> tuple[Aggregate, Derive]:
        return Aggregate((*self.levels, *more), (key,)), Derive((self._part_column,))

    def _during(self, period: Period) -> Expression:
        """An account with no entry in the period still has its balance."""
        assert self.subject.day and period.end  # noqa: PT018
        measures = map(self.subject.meaning.measure, columns_in(self.subject.amount))
        if any(measure and measure.running for measure in measures):
            return call("<=", self.subject.day, Day(period.end))
        return During(self.subject.day, period)
