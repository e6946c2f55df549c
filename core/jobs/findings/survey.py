"""A subject's rows, summed by period and by member: all that the tests need."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from core.jobs.findings.dimensions import dimensions_of
from core.jobs.findings.shifts import Floats
from core.jobs.findings.subject import ONE, Subject
from core.jobs.findings.timeline import Timeline, timeline_of
from schemas.expression import Column, Expression, Named, Window
from schemas.plan import Aggregate, Filter, Select, Step
from schemas.trees import call, columns_in


@dataclass(eq=False)
class Survey:
    """Each part is computed when it is first needed."""

    subject: Subject
    by: str | None = None  # the only column to divide the rows by
    _sums: dict[str | None, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def timeline(self) -> Timeline | None:
        return timeline_of(self.subject)

    @cached_property
    def dimensions(self) -> list[str]:
        return [self.by] if self.by else dimensions_of(self.subject)

    @cached_property
    def one_row_each(self) -> tuple[Step, ...]:
        """Of an amount that repeats on each line of its order."""
        measures = filter(None, map(self.subject.meaning.measure, columns_in(self.subject.amount)))
        keys = tuple(Column(name) for m in measures if m.adds == "once" for name in m.per)
        return (Filter(call("=", Window("position", by=keys), 1)),) if keys else ()

    @cached_property
    def amounts(self) -> Floats:
        """Those above zero, of single rows."""
        subject = self.subject
        if subject.kind != "flow" or subject.amount == ONE:
            return np.array([])
        frame = subject.probe(*self.one_row_each, Select((subject.amount,)))
        cells = frame.iloc[:, -1].to_numpy(float)
        return np.asarray(cells[np.isfinite(cells) & (cells > 0)])

    @cached_property
    def tamed(self) -> Expression:
        """One huge row is a story of its own. It must not make a trend, or hide one."""
        amount = self.subject.amount
        if not len(self.amounts):
            return amount
        most = 2 * float(np.quantile(self.amounts, 0.97, method="lower"))
        return call("if", call(">", amount, most), most, call("<", amount, -most), -most, amount)

    def sums(self, by: str | None) -> pd.DataFrame:
        """A row for each `member` and `place` on the timeline, which is -1 for rows off it."""
        if by not in self._sums:
            self._sums[by] = self._summed(by)
        return self._sums[by]

    def over_time(self, by: str | None, column: str) -> pd.DataFrame:
        """A row for each whole period, and a column for each member."""
        assert self.timeline
        sums = self.sums(by)
        codes, members = pd.factorize(sums["member"], use_na_sentinel=False)
        table = np.zeros((len(self.timeline.periods) + 1, len(members)))  # the last is for -1
        np.add.at(table, (sums["place"].to_numpy(), codes), sums[column].to_numpy())
        return pd.DataFrame(table[:-1], columns=members)

    def _summed(self, by: str | None) -> pd.DataFrame:
        subject, timeline, tamed = self.subject, self.timeline, self.tamed
        amounts = {"amount": subject.amount, "tamed": tamed, "rows": ONE, "base": subject.base}
        if subject.kind == "rate":
            amounts["product"] = _times(tamed, subject.base)
            amounts["base_squares"] = _times(subject.base, subject.base)
        amounts["squares"] = _times(tamed, tamed)
        keys = {"place": timeline and timeline.key, "member": by and Column(by)}
        named = {name: key for name, key in keys.items() if key}
        figures = tuple(Named(name, subject.total(each)) for name, each in amounts.items())
        frame = subject.probe(Aggregate(figures, tuple(named.values())))
        # The checker puts any keys of its own first.
        frame = frame.iloc[:, -len(named) - len(amounts) :].set_axis([*named, *amounts], axis=1)
        frame[[*amounts]] = frame[[*amounts]].astype(float).fillna(0)
        places = timeline.places(frame["place"]) if timeline else -1
        return frame.assign(place=places, member=frame["member"] if by else "")


def _times(first: Expression, second: Expression) -> Expression:
    return first if second == ONE else call("times", first, second)
