"""The steps of a series, the two periods that it compares, and its sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from core.jobs.periods import (
    DAY,
    Days,
    around,
    during,
    each_period,
    in_words,
)
from core.jobs.pieces import (
    MONTHS_IN,
    TOTALS,
    UNITS,
    columns,
    only,
)
from core.jobs.series.parameters import VIEWS, Series
from core.jobs.telling import Figures
from core.jobs.timeline import Timeline
from core.language.period import add_months
from core.plan.outcome import Outcome
from core.plan.words.periods import day_name
from schemas.expression import Expression, Figure, Named, Window
from schemas.message import Message, msg
from schemas.plan import Aggregate, Derive, Select, Show, Step
from schemas.trees import call, total


@dataclass(frozen=True)
class Course:
    asked: Series
    line: Timeline
    days: Days
    first_month: int
    stops: date  # the last day that the file covers

    @property
    def name(self) -> Message | str:
        return self.asked.measure or msg("Rows")

    @property
    def key(self) -> Expression:
        fiscal = [self.first_month] * (self.asked.every != "month" and self.first_month > 1)
        return Named(UNITS[self.asked.every], call(self.asked.every, self.line.day, *fiscal))

    @property
    def latest(self) -> Days:
        """The last period, as far as the file covers it."""
        months = (
            12
            if self.asked.show in ("like_for_like", "year_to_date")
            else MONTHS_IN[self.asked.every]
        )
        whole = around(self.days[1], months, self.first_month)
        start = max(whole[0], self.days[0]) if self.asked.period else whole[0]
        return start, self.days[1] if self.days[1] < self.line.days[1] else min(
            whole[1], self.stops
        )

    @property
    def earlier(self) -> Days:
        back = (
            MONTHS_IN[self.asked.every]
            if self.asked.show in ("previous", "running", "moving")
            else 12
        )
        start, end = self.latest
        is_month_end = (end + DAY).day == 1
        return add_months(start, -back), add_months(
            end + DAY, -back
        ) - DAY if is_month_end else add_months(end, -back)

    def figure(self, days: Days | None = None) -> Figure:
        where = days and during(self.line.day, days)
        return (
            total(self.asked.measure, where) if self.asked.measure else Figure("count", where=where)
        )

    def compared(self) -> tuple[Expression, ...]:
        now, before = self.figure(self.latest), self.figure(self.earlier)
        return (
            Named(in_words(self.latest), now),
            Named(in_words(self.earlier), before),
            Named(msg("Change"), call("minus", now, before)),
            Named(msg("Change %"), call("growth", now, before)),
        )

    def steps(self) -> tuple[tuple[Step, ...], tuple[Expression, ...]]:
        """And the figures to draw. Earlier periods are dropped last, since windows look back."""
        asked, by, key, figure = self.asked, columns(self.asked.by), self.key, self.figure()
        if asked.show == "like_for_like":
            return (Aggregate(self.compared(), by), Show(totals=True)), self.compared()[:2]
        since = self.days[0] if asked.show == "running" else self.line.days[0]
        rows = only(during(self.line.day, (since, self.days[1])))
        first_day = Figure("min", self.line.day)
        added: tuple[Expression, ...]
        if asked.show in ("previous", "year_ago"):
            back = 1 if asked.show == "previous" else 12 // MONTHS_IN[asked.every]
            before = Window("previous", figure, key, by, steps=back)
            growth: Expression = call("growth", figure, before)
            if self.is_unfinished:  # a part against a whole is no change
                growth = call("if", call("<", first_day, self.latest[0]), growth, None)
            label = msg("The period before") if back == 1 else msg("A year before")
            added = Named(label, before), Named(msg("Change %"), growth, percent=True)
        elif asked.show == "moving":
            added = (Named(VIEWS["moving"], Window("moving", figure, key, by, steps=asked.steps)),)
        else:
            year = [call("year", first_day, self.first_month)] * (asked.show == "year_to_date")
            added = (Named(VIEWS[asked.show], Window("running", figure, key, (*by, *year))),)
        start = around(self.days[0], MONTHS_IN[asked.every], self.first_month)[0]
        grouped = Aggregate((figure, first_day), (key, *by))
        steps = (
            *rows,
            grouped,
            Derive(added),
            *only(call(">=", first_day, start)),
            Select((key, *by, figure, *added)),
        )
        drawn = {
            "previous": (figure,),
            "year_ago": (figure, added[0]),
            "moving": (figure, added[0]),
        }
        return steps, drawn.get(asked.show, added)

    @property
    def is_unfinished(self) -> bool:
        return (
            self.latest[1]
            < around(self.latest[1], MONTHS_IN[self.asked.every], self.first_month)[1]
        )

    def sentences(self, outcome: Outcome, present: Expression) -> Iterator[Message]:
        totals = Figures.of(outcome, TOTALS)
        now, before, _, growth = self.compared()
        if self.asked.show == "running":
            yield msg(
                "{figure} came to {amount} for {period}.",
                figure=self.name,
                amount=totals.about(self.figure(self.days)),
                period=in_words(self.days),
            )
        else:
            yield msg(
                "{figure} came to {amount} for {period}.",
                figure=self.name,
                amount=totals.about(now),
                period=in_words(self.latest),
            )
            if self.earlier[0] < around(self.line.days[0], 1)[0] or totals.value(growth) is None:
                yield msg(
                    "The file has no figure for all of {period} to compare that with.",
                    period=in_words(self.earlier),
                )
            else:
                cited = {
                    "share": totals.cite(growth, signed=False),
                    "amount": totals.about(before),
                    "period": in_words(self.earlier),
                }
                yield (
                    msg("That is down {share} on {period} ({amount}).", **cited)
                    if totals.number(growth) < 0
                    else msg("That is up {share} on {period} ({amount}).", **cited)
                )
        if self.is_unfinished:
            yield msg(
                "The last period is incomplete: it stops on {day}.", day=day_name(self.latest[1])
            )
        if self.first_month == 1 and totals.count(present) < len(
            [*each_period(self.days, self.asked.every)]
        ):
            yield msg(
                "Some periods have no rows. They are gaps, and nothing is compared with them."
            )
