"""The sentences that explain a change. Members account for it; nothing says that they caused it."""

from dataclasses import dataclass
from typing import Literal

from core.jobs.change_parts import Comparison
from core.jobs.findings.drivers import Drivers
from core.jobs.findings.levels import down_or_up
from core.jobs.findings.story import Figures
from core.jobs.findings.subject import is_one_of, member_name
from core.plan.outcome import Outcome
from core.plan.words import condition
from core.plan.words.citing import cite_rounded
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, clauses, listed, sentences
from schemas.expression import Column, Expression, Named
from schemas.message import counted, msg
from schemas.plan import Aggregate, Plan
from schemas.trees import call

ALL = 0.9995  # of a change
FIGURES, EFFECTS = "figures", "price, volume and mix"


@dataclass(frozen=True)
class Explanation:
    comparison: Comparison
    drivers: Drivers | None
    said: Literal["fell", "rose"] | None  # by the question
    rival: Drivers | None = None  # another column that accounts for it almost as well

    @property
    def figures(self) -> Plan:
        comparison = self.comparison
        wanted = [*comparison.levels, comparison.change, self._growth, *self._parts]
        wanted += [self._share] if self._parts else []
        wanted += self._parts_of(self.rival)
        return comparison.rows.plan(Aggregate(tuple(dict.fromkeys(wanted))))

    def tell(self, outcome: Outcome) -> str:
        figures, subject = Figures(outcome, outcome.parts[FIGURES]), self.comparison.subject
        said = self._movement(figures)
        if figures.number(self.comparison.change):
            members, is_as_said = self._members(figures), self._is_as_said(figures)
            said = [members, *said] if is_as_said and self._parts else [*said, members]
            said += [self._seen_otherwise(figures), self._effects(outcome)]
        if self.comparison.periods.is_sought:
            said.append(msg("that is the latest sizeable such move; the last period had none"))
        if subject.where:
            test = condition(subject.where, subject.catalog, subject.table)
            said.append(msg("Counted: the rows where {test}.", test=test))
        return sentences(said, outcome.language)

    def finding(self, outcome: Outcome) -> Phrase | None:
        """A chart's title, where a few members account for most of the change."""
        figures = Figures(outcome, outcome.parts[FIGURES])
        if not self._parts or (share := figures.number(self._share) or 0) <= 0.5:
            return None
        words = {"move": self._move(figures), "members": listed(part.label for part in self._parts)}
        mostly = msg("{move} came mostly from {members}", **words)
        return mostly if share < ALL else msg("{move} came from {members}", **words)

    def _is_as_said(self, figures: Figures) -> bool:
        return self.said in (
            None,
            "rose" if (figures.number(self.comparison.change) or 0) > 0 else "fell",
        )

    def _move(self, figures: Figures) -> Phrase:
        what, is_up = (
            self.comparison.subject.name,
            (figures.number(self.comparison.change) or 0) > 0,
        )
        return (
            msg("the rise in {what}", what=what) if is_up else msg("the fall in {what}", what=what)
        )

    @property
    def _growth(self) -> Expression:
        return Named(msg("Growth"), call("growth", *reversed(self.comparison.levels)))

    @property
    def _parts(self) -> list[Named]:
        return self._parts_of(self.drivers)

    def _parts_of(self, drivers: Drivers | None) -> list[Named]:
        if drivers is None:
            return []
        return [
            Named(member_name(drivers.by, each), self.comparison.part(is_one_of(drivers.by, each)))
            for each in drivers.members
        ]

    @property
    def _share(self) -> Expression:
        assert self.drivers
        together = self.comparison.part(is_one_of(self.drivers.by, *self.drivers.members))
        return Named(msg("Share of the change"), call("share", together, self.comparison.change))

    def _movement(self, figures: Figures) -> list[Phrase | None]:
        comparison, what = self.comparison, self.comparison.subject.name
        change = figures.number(comparison.change) or 0
        early, late = (
            msg("{amount} {when}", amount=figures.cite(level), when=when(period))
            for level, period in zip(
                comparison.levels,
                (comparison.periods.earlier, comparison.periods.later),
                strict=True,
            )
        )
        if self.said == "fell" and change >= 0:
            headline = msg("{what} did not fall", what=what)
        elif self.said == "rose" and change <= 0:
            headline = msg("{what} did not rise", what=what)
        else:
            headline = msg("{what} did not change", what=what)
        both = msg("{headline}: {now}, against {then}", headline=headline, now=late, then=early)
        if change and self._is_as_said(figures):
            gap: Phrase = figures.cite(comparison.change, signed=False)
            if not comparison.subject.is_percent and not figures.is_empty(self._growth):
                gap = msg(
                    "{said} ({meant})", said=gap, meant=figures.cite(self._growth, signed=False)
                )
            periods = comparison.periods.earlier, comparison.periods.later
            before, now = (
                msg("{value} {when}", value=figures.cite(level), when=when(period))
                for level, period in zip(comparison.levels, periods, strict=True)
            )
            words = {"x": what, "gap": gap, "before": before, "now": now}
            rose = msg("{x} rose by {gap}, from {before} to {now}", **words)
            fell = msg("{x} fell by {gap}, from {before} to {now}", **words)
            whole = rose if change > 0 else fell
            return [msg("overall, {said}", said=whole) if self._parts else whole]
        moved = down_or_up(figures, comparison.change) if change else None
        if moved and not comparison.subject.is_percent and not figures.is_empty(self._growth):
            growth = figures.cite(self._growth, signed=False)
            moved = msg("{figure} ({which})", figure=moved, which=growth)
        return [clauses([both, moved])]

    def _members(self, figures: Figures) -> Phrase | None:
        subject, drivers = self.comparison.subject, self.drivers
        if drivers is None:
            return None
        naming = subject.naming
        if not drivers.members:
            things = naming.things(Column(drivers.by))
            return msg(
                "the change is spread across {things}, and no few account for it", things=things
            )
        members = self._moves(figures, drivers)
        share, move = figures.number(self._share) or 0, self._move(figures)
        if share < ALL:
            part = figures.cite(self._share)
            return counted(
                "{members} accounts for {share} of {move}",
                "{members} account for {share} of {move}",
                len(self._parts),
                share=part,
                move=move,
                members=members,
            )
        whole = counted(
            "{members} accounts for {move}",
            "{members} account for {move}",
            len(self._parts),
            move=move,
            members=members,
        )
        others = naming.things(Column(drivers.by))
        rest = msg("taken together, the other {things} moved the other way", things=others)
        return whole if share < 1.005 else msg("{first}; {then}", first=whole, then=rest)

    def _moves(self, figures: Figures, drivers: Drivers) -> Phrase:
        return listed(
            msg("{figure} ({which})", figure=part.label, which=moved)
            for part in self._parts_of(drivers)
            if (moved := down_or_up(figures, part))
        )

    def _seen_otherwise(self, figures: Figures) -> Phrase | None:
        if self.rival is None:
            return None
        members = self._moves(figures, self.rival)
        return msg("by {column}, it shows most in {members}", column=self.rival.by, members=members)

    def _effects(self, outcome: Outcome) -> Phrase | None:
        if (part := outcome.parts.get(EFFECTS)) is None:
            return None
        rising = (msg("higher volumes"), msg("higher prices"), msg("a shift between products"))
        falling = (msg("lower volumes"), msg("lower prices"), rising[2])
        effects = []
        for column in range(len(rising)):
            effect, size = (
                float(part.value(0, column) or 0),
                cite_rounded(outcome, part, 0, column, False),
            )
            added = msg("{cause} added {size}", cause=rising[column], size=size)
            taken = msg("{cause} took off {size}", cause=falling[column], size=size)
            effects += [added if effect > 0 else taken] * (abs(effect) > 0.01)
        if len(effects) < 2:
            return next(iter(effects), None)
        return msg("{most} and {final}", most=clauses(effects[:-1]), final=effects[-1])
