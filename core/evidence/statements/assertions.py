"""What a reply asserts with no figure: a yes or a no, a name, a date, the order of a list."""

from collections.abc import Iterator

from core.evidence.facts.coverage import date_ranges
from core.evidence.facts.ledger import Ledger
from core.evidence.figures.passage import Passage, opening, within
from core.evidence.statements.comparing import Reading, lineups
from core.evidence.tags import CALENDAR, DAY, Mention, Tags, agrees, calendar_tags, united
from core.evidence.verdict import Refusal
from core.evidence.words import says, starts_with, words
from core.language.periods import find_periods
from core.language.spans import fold, outside

NEAR_ENOUGH = 0.1


def wrong_assertions(reading: Reading) -> Iterator[Refusal]:
    passage = reading.passage
    if not reading.ledger.runs or not passage.sentences:
        return
    if _is_wrong_opening(reading):
        first = passage.sentences[0]
        yield Refusal(
            passage.text[slice(*first)].strip(), "The result does not bear this out.", *first
        )
    for mention in _unfounded(reading):
        yield Refusal(passage.said(mention), "The result does not give this.", *mention.span)
    yield from _wrong_order(reading)


def _is_wrong_opening(reading: Reading) -> bool:
    ledger, said = reading.ledger, opening(reading.passage.plain)
    grid = ledger.runs[-1].direct
    if says(fold(ledger.question), "sentence.negation"):
        return False
    if said is None:
        return _denies_a_count(reading)
    if grid.is_scalar and isinstance(grid.rows[0][0], bool):
        return grid.rows[0][0] is not said
    if said and ledger.flag is False:
        return True
    return said and grid.is_scalar and _upholds_a_false_guess(reading.ledger)


def _denies_a_count(reading: Reading) -> bool:
    """As in "there are none", when some were counted."""
    figures = reading.ledger.figures
    if reading.proven or not starts_with(reading.passage.bare, "sentence.nothing"):
        return False
    counts = [datum for datum in figures if datum.flow.form == "count"]
    rows = reading.ledger.runs[-1].table.info.rows
    return (
        len(counts) == 1
        and not counts[0].tags.keys() - counts[0].flow.scope.keys()
        and 0 < counts[0].value < rows
    )


def _upholds_a_false_guess(ledger: Ledger) -> bool:
    """A bare yes to "we spent 250,000, right?" upholds that figure."""
    question = ledger.question
    numbers = outside(ledger.asked, find_periods(question, ledger.today))
    numbers = outside(numbers, ledger.lexicon.values_in(question))
    guessed = [n for n in numbers if not (n.weak or n.ordinal or n.value in ledger.constants)]
    bounded = says(
        fold(question), "figure.over", "figure.under", "figure.open_ended", "figure.reaching"
    )
    if bounded or len(guessed) != 1 or not ledger.figures or ledger.has_premise(fold(question)):
        return False
    guess, datum = guessed[0].value, ledger.figures[0]
    values = (datum.value, datum.value * 100, *(datum.value * each for each in datum.scales))
    return all(abs(abs(value) - guess) > NEAR_ENOUGH * guess for value in values)


def _unfounded(reading: Reading) -> Iterator[Mention]:
    """A name or a day that stands where the result's own should."""
    passage, ledger = reading.passage, reading.ledger
    named = [each.tags for run in ledger.runs for each in run.named]
    asked = united(mention.tags for mention in ledger.lexicon.values_in(ledger.question))
    for mention in passage.mentions:
        if mention.everyday or passage.is_aside(mention) or not mention.tags:
            continue
        if says(
            passage.words_in(passage.sentence_at(mention.span[0])),
            "sentence.negation",
            "sentence.unasserted",
            "sentence.absent",
        ):
            continue
        if mention.period:
            if DAY in mention.tags and _is_unknown_day(reading, mention, named):
                yield mention
        elif mention.tags.keys() & ledger.given.keys() - set(CALENDAR) and not ledger.concerns(
            mention
        ):
            answered = any(
                agrees(m.tags, tags)
                for m in passage.mentions
                for tags in named
                if m.tags.keys() & mention.tags.keys()
            )
            if not (answered and agrees(mention.tags, asked)):
                yield mention


def _is_unknown_day(reading: Reading, mention: Mention, named: list[Tags]) -> bool:
    ledger = reading.ledger
    days = [tags for tags in named if DAY in tags]
    if not days or mention.period is None or mention.period.grain != "day":
        return False
    ends = [day for run in ledger.runs for span in date_ranges(run) for day in span]
    known = [*days, *(calendar_tags(d.year, d.month, d.day) for d in (*ends, ledger.today))]
    spelt = any(mention.tags[DAY] & run.constants.get(DAY, frozenset()) for run in ledger.runs)
    asked = mention.period.text in ledger.question
    return not (spelt or asked or any(agrees(mention.tags, tags) for tags in known))


def _ranking(passage: Passage, question: str) -> list[Mention]:
    if passage.items:
        heads = [within(passage.mentions, (start, start + 4))[:1] for start in passage.items]
        lead = question + passage.bare[: passage.items[0]]
        is_ranked = all(heads) and says(
            lead, "rank.high", "rank.low", "rank.ordered", "rank.sorted"
        )
        return [head[0] for head in heads] if is_ranked else []
    told = words("rank.sorted").search(passage.bare)
    following = within(passage.mentions, (told.end(), told.end() + 24)) if told else []
    return passage.listed_with(following[0]) if following else []


def _wrong_order(reading: Reading) -> Iterator[Refusal]:
    """A ranking runs one way."""
    passage = reading.passage
    listed = _ranking(passage, fold(reading.ledger.question))
    if len(listed) < 3:
        return
    orders = []
    for lineup in lineups(reading, listed[0].tags, (0, 0)):
        values = [lineup.values_of(mention.tags) for mention in listed]
        if all(len(each) == 1 for each in values):
            orders.append(values in (sorted(values), sorted(values, reverse=True)))
    if orders and not any(orders):
        span = listed[0].span[0], listed[-1].span[1]
        yield Refusal(passage.text[slice(*span)], "The result has these in another order.", *span)
