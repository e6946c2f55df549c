"""The sentences that explain a change. Members account for it; nothing says that they caused it."""

from dataclasses import dataclass
from typing import Literal

from core.jobs.change_parts import Comparison
from core.jobs.findings.drivers import Drivers
from core.jobs.findings.levels import down_or_up, part_of_it
from core.jobs.findings.story import Figures
from core.jobs.findings.subject import is_one_of, member_name
from core.plan.outcome import Outcome
from core.plan.words import condition
from core.plan.words.citing import cite_rounded
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, clauses, listed, sentences
from schemas.expression import Column, Expression, Named
from schemas.message import msg
from schemas.plan import Aggregate, Plan
from schemas.trees import call

FIGURES, EFFECTS = "figures", "price, volume and mix"


@dataclass(frozen=True)
class Explanation:
    comparison: Comparison
    drivers: Drivers | None
    said: Literal["fell", "rose"] | None  # by the question

    @property
    def figures(self) -> Plan:
        comparison = self.comparison
        wanted = [*comparison.levels, comparison.change, self._growth, *self._parts]
        wanted += [self._share] if self._parts else []
        return comparison.rows.plan(Aggregate(tuple(wanted)))

    def tell(self, outcome: Outcome) -> str:
        figures, subject = Figures(outcome, outcome.parts[FIGURES]), self.comparison.subject
        said = self._movement(figures)
        if figures.number(self.comparison.change):
            said += [self._members(figures), self._effects(outcome)]
        if self.comparison.periods.is_sought:
            said.append(msg("that is the latest sizeable such move; the last period had none"))
        if subject.where:
            test = condition(subject.where, subject.catalog, subject.table)
            said.append(msg("Counted: the rows where {test}.", test=test))
        return sentences(said, outcome.language)

    @property
    def _growth(self) -> Expression:
        return Named(msg("Growth"), call("growth", *reversed(self.comparison.levels)))

    @property
    def _parts(self) -> list[Named]:
        if (drivers := self.drivers) is None:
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
        elif change:
            headline = (
                msg("{what} rose", what=what) if change > 0 else msg("{what} fell", what=what)
            )
        else:
            headline = msg("{what} did not change", what=what)
        both = msg("{headline}: {now}, against {then}", headline=headline, now=late, then=early)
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
        members = listed(
            msg("{figure} ({which})", figure=part.label, which=moved)
            for part in self._parts
            if (moved := down_or_up(figures, part))
        )
        part = part_of_it(figures, self._share)
        if len(drivers.members) == 1:
            said = msg("{member} accounts for {part}", member=members, part=part)
        else:
            said = msg("{members} account for {part}", members=members, part=part)
        return msg("by {column}, {said}", column=naming.name(Column(drivers.by)), said=said)

    def _effects(self, outcome: Outcome) -> Phrase | None:
        if (part := outcome.parts.get(EFFECTS)) is None:
            return None
        names = (msg("volume"), msg("price"), msg("mix"))
        effects = [
            msg("{figure} is {effect}", effect=name, figure=cite_rounded(outcome, part, 0, column))
            for column, name in enumerate(names)
            if abs(float(part.value(0, column) or 0)) > 0.01
        ]
        return msg("of the change, {effects}", effects=listed(effects)) if effects else None
