"""The rows of figures in which one label can be set against another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from core.evidence.facts.datum import Datum
from core.evidence.facts.ledger import Ledger
from core.evidence.figures.measures import best_named
from core.evidence.figures.passage import Figure, Passage, within
from core.evidence.tags import CALENDAR, TOTAL, Mention, Tags, agrees, in_time, united
from core.evidence.words import says, statistics_in, words
from core.language.spans import Span, fold


@dataclass(frozen=True)
class Reading:
    """A reply, with the datum that proves each of its figures."""

    passage: Passage
    ledger: Ledger
    proven: Mapping[Figure, Datum]

    def stated_in(self, span: Span) -> list[Datum]:
        return [self.proven[figure] for figure in within(self.proven, span)]


@dataclass(frozen=True)
class Lineup:
    """One measure, for each label of one dimension, all else being equal."""

    sample: Datum
    entries: list[tuple[Tags, float]]

    @property
    def is_ranked(self) -> bool:
        values = [value for _, value in self.entries]
        return len(set(values)) > 1 and values in (sorted(values), sorted(values, reverse=True))

    def values_of(self, tags: Tags) -> list[float]:
        return [value for own, value in self.entries if agrees(own, tags)]


def lineups(reading: Reading, about: Tags, span: Span) -> list[Lineup]:
    """Those that the words in `span` may mean, for the dimensions of `about`."""
    varying = set(CALENDAR) if about.keys() & set(CALENDAR) else set(about)
    others: list[Mention] = within(reading.passage.mentions, span)
    fixed = {d: keys for d, keys in united(m.tags for m in others).items() if d not in varying}
    found = [
        lineup
        for members in reading.ledger.series.values()
        for lineup in _lineups(members, about, varying, fixed)
        if len(lineup.entries) > 1 and lineup.values_of(about)
    ]
    said = words("rank.high", "rank.low").sub(
        _unless_a_count, reading.passage.plain[slice(*span)], 1
    )
    names = best_named(said, (lineup.sample for lineup in found))
    stated = {datum.series for datum in reading.stated_in(span)}
    return (
        [lineup for lineup in found if lineup.sample.name in names]
        or [lineup for lineup in found if lineup.sample.series in stated]
        or [lineup for lineup in found if lineup.sample.flow.cut and lineup.is_ranked]
        or _asked_about(found, reading)
    )


def _asked_about(found: list[Lineup], reading: Reading) -> list[Lineup]:
    """The one measure that the question names; else all, but for a column of places."""
    question = fold(reading.ledger.question)
    measures = [each for each in found if not says(each.sample.name, "rank.standing")] or found
    named = [each for each in measures if best_named(question, [each.sample])]
    return named if len({each.sample.name for each in named}) == 1 else measures


def _unless_a_count(word: re.Match[str]) -> str:
    """The word "highest" would name a column of maximums, while "most orders" does name a count."""
    return " " if statistics_in(word[0]) else word[0]


def _lineups(members: list[Datum], about: Tags, varying: set[str], fixed: Tags) -> Iterator[Lineup]:
    rows: dict[object, list[Datum]] = defaultdict(list)
    for datum in members:
        own = [datum.tags[d] for d in varying if d in datum.tags]
        wanted = all(datum.tags.get(d, keys) & keys for d, keys in fixed.items())
        if own and wanted and not any(TOTAL in keys for keys in own):
            rows[_beside(datum, varying)].append(datum)
    every = [datum for row in rows.values() for datum in row]
    if not every:
        return
    if all(len(row) == 1 for row in rows.values()):  # records, not a cross-table
        yield Lineup(every[0], [(datum.tags, datum.value) for datum in every])
    else:
        yield from (Lineup(row[0], [(d.tags, d.value) for d in row]) for row in rows.values())
        for year in about.get(CALENDAR[0], ()):  # the highest month of one year
            entries = [(d.tags, d.value) for d in every if year in d.tags.get(CALENDAR[0], ())]
            yield from [Lineup(every[0], entries)] if len(rows) == 1 and len(about) > 1 else []
    totals: dict[object, tuple[Tags, float]] = {}
    for datum in every:
        if not any(TOTAL in keys for keys in datum.tags.values()):
            own_tags = {d: datum.tags[d] for d in about if d in datum.tags}
            key = frozenset(own_tags.items())
            totals[key] = own_tags, totals.get(key, ({}, 0))[1] + datum.value
    if every[0].is_additive and len(totals) < len({frozenset(d.tags.items()) for d in every}):
        yield Lineup(every[0], list(totals.values()))


def _beside(datum: Datum, varying: set[str]) -> object:
    return frozenset((d, keys) for d, keys in datum.tags.items() if d not in varying)


def compared(reading: Reading, one: Tags, other: Tags, span: Span, clause: Span) -> set[int]:
    if any(len(keys) > 1 for keys in (*one.values(), *other.values())):
        return set()
    found = lineups(reading, one, clause)
    if len(found) > 1:  # the rest of the sentence may say which is meant
        wider = {(each.sample, len(each.entries)) for each in lineups(reading, one, span)}
        found = [each for each in found if (each.sample, len(each.entries)) in wider] or found
    signs = {
        sign_of(a - b)
        for lineup in found
        if not lineup.sample.flow.signed
        for a in lineup.values_of(one)
        for b in lineup.values_of(other)
    }
    for datum in reading.ledger.figures if not signs else ():
        if datum.flow.signed and (sides := datum.flow.sides):
            for left, right, turn in ((*sides, 1), (sides[1], sides[0], -1)):
                if agrees(left, one) and agrees(right, other):
                    signs.add(turn * sign_of(datum.value))
        elif datum.flow.signed and datum.flow.calls & {"diff", "pct_change"}:
            for new, old, turn in ((one, other, 1), (other, one, -1)):
                if agrees(datum.tags, new) and _follows(new, old):
                    signs.add(turn * sign_of(datum.value))
    return signs


def _follows(new: Tags, old: Tags) -> bool:
    earlier = in_time(old)
    return bool(earlier) and in_time(new) == (*earlier[:-1], earlier[-1] + 1)


def is_a_level(reading: Reading, figure: Figure) -> bool:
    datum = reading.proven[figure]
    return datum.role in ("cell", "quoted") and not datum.flow.signed


def sign_of(value: float) -> int:
    return (value > 0) - (value < 0)
