"""Whether the label that a reply calls highest or lowest is so in the result."""

import re
from collections.abc import Iterator

from core.evidence.code.flow import Flow
from core.evidence.figures.passage import within
from core.evidence.statements.comparing import Lineup, Reading, lineups
from core.evidence.statements.ends import HIGH, LOW, is_from_the_other_end
from core.evidence.tags import CALENDAR, Mention, Tags, agrees, shares
from core.evidence.verdict import Refusal
from core.evidence.words import ends_with, says, starts_with, words
from core.language.spans import Span, fold

RANKS = ("rank.either", "rank.high", "rank.low")
LARGEST = {"idxmax", "argmax", "nlargest"}
SMALLEST = {"idxmin", "argmin", "nsmallest"}
MISPLACED = "The result does not put this label in that place."
HAS_THE = re.compile(r"(?:has|had|with|is|was) the $")


def wrong_winners(reading: Reading) -> Iterator[Refusal]:
    passage = reading.passage
    yield from _wrong_bare_answer(reading)
    for word in words(*RANKS, "rank.next", "rank.nth").finditer(passage.bare):
        clause, sentence = passage.clause_at(word.start()), passage.sentence_at(word.start())
        lead = passage.bare[sentence[0] : clause[1]]
        if says(lead, "sentence.unasserted", "rank.loose"):
            continue
        if says(passage.words_in(clause), "sentence.negation") or _names_a_measure(reading, word):
            continue
        if _is_false(reading, word, clause):
            yield Refusal(passage.text[slice(*clause)].strip(), MISPLACED, *clause)


def _wrong_bare_answer(reading: Reading) -> Iterator[Refusal]:
    """The one label in a reply to "who sold most?" is the winner, in whatever words."""
    passage, ledger = reading.passage, reading.ledger
    question = fold(ledger.question)
    asked = words(*RANKS).findall(question)
    if len(asked) != 1 or not says(question, "rank.asking"):
        return
    hedges = ("sentence.negation", "sentence.unasserted", "rank.loose", "rank.next", "rank.nth")
    if ledger.asked or says(question, *hedges) or says(passage.bare, *RANKS, *hedges):
        return
    named = [m for m in passage.mentions if m.tags and passage.said(m).lower() not in question]
    if len(named) == 1 and not passage.is_aside(named[0]):
        sentence = passage.sentence_at(named[0].span[0])
        ends = _ends(asked[0], question, reading)
        if _holds(reading, named[0].tags, ends, range(1, 2), sentence) is False:
            yield Refusal(passage.text[slice(*sentence)].strip(), MISPLACED, *sentence)


def _is_false(reading: Reading, word: re.Match[str], clause: Span) -> bool:
    passage = reading.passage
    if says(word[0], "rank.next"):
        return _is_false_runner_up(reading, word)
    ends, (nth, count) = _ends(word[0], passage.words_in(clause), reading), _places(reading, clause)
    if says(word[0], "rank.nth", "rank.placing"):
        # Places count from the top, unless the ranking may start at its other end.
        asked = fold(reading.ledger.question) + passage.bare[: word.start()]
        other_way = [] if ends == {LOW} else ["rank.low"]
        ends = {HIGH, LOW} if says(asked, "rank.either", *other_way) else ends
    verdicts = []
    for mention in _subjects(reading, word, clause):
        listed = passage.listed_with(mention)
        places = range(nth, nth + max(count, len(listed)))
        each = [_holds(reading, member.tags, ends, places, clause) for member in listed]
        verdicts.append(False if False in each else each[0])
    if not within(passage.mentions, clause):
        for datum in reading.stated_in(clause):
            places = range(nth, nth + count)
            own = [{d: keys} for d, keys in datum.tags.items() if datum.role == "cell"]
            verdicts += [_holds(reading, tags, ends, places, clause) for tags in own]
    return False in verdicts and True not in verdicts


def _is_false_runner_up(reading: Reading, word: re.Match[str]) -> bool:
    """As in "A is highest, followed by B": nobody stands between the two."""
    passage = reading.passage
    sentence = passage.sentence_at(word.start())
    earlier = within(passage.mentions, (0, word.start()))
    later = within(passage.mentions, (word.end(), min(sentence[1], word.end() + 12)))
    if not later or "紧随" in word[0] or "次之" in word[0]:
        own = within(earlier, passage.clause_at(word.start()))
        later, earlier = own[:1], [m for m in earlier if m not in own]
    leaders = [m for m in earlier if later and m.tags.keys() == later[0].tags.keys()]
    if not leaders:
        either_end = says(fold(reading.ledger.question), "rank.low", "rank.either")
        ends = {HIGH, LOW} if either_end else {HIGH}
        is_second = (_holds(reading, m.tags, ends, range(2, 3), sentence) for m in later[:1])
        return word[0] == "runner-up" and False in is_second
    gaps = [
        sum(
            min(a, b) < value < max(a, b)
            for tags, value in lineup.entries
            if not any(agrees(tags, m.tags) for m in leaders)
        )
        for lineup in lineups(reading, later[0].tags, sentence)
        for a in lineup.values_of(leaders[-1].tags)
        for b in lineup.values_of(later[0].tags)
    ]
    return bool(gaps) and min(gaps) > 0


def _ends(word: str, clause: str, reading: Reading) -> set[int]:
    """The largest fall is the lowest change, and "best" may be either end."""
    is_a_speed = reading.ledger.is_timed and not says(clause, "direction.up", "direction.down")
    if is_a_speed and says(word, "direction.fast", "direction.slow"):
        return {LOW} if says(word, "direction.fast") else {HIGH}
    is_a_merit = reading.ledger.is_gain and says(word, "direction.good", "direction.bad")
    is_open = says(word, "rank.either") and not is_a_merit
    if is_open or says(clause, "direction.down", "rank.negative"):
        return {HIGH, LOW}
    return {LOW} if says(word, "rank.low", "direction.bad") else {HIGH}


def _places(reading: Reading, clause: Span) -> tuple[int, int]:
    """The first place meant, and how many: (2, 1) for "second highest", (1, 3) for "top three"."""
    nth = count = 1
    for figure in within(reading.passage.figures, clause):
        number = figure.number
        if number.ordinal:
            nth = int(number.value)
        elif number.kind == "plain" and 1 < number.value <= 50 and not figure.is_money:
            datum = reading.proven.get(figure)
            count = max(count, int(number.value) if not datum or datum.role == "length" else 1)
    return nth, count


def _names_a_measure(reading: Reading, word: re.Match[str]) -> bool:
    """As in "its largest order was 500", which names no winner."""
    passage = reading.passage
    clause = passage.clause_at(word.start())
    if starts_with(passage.plain[word.end() :], "rank.standing"):  # "the highest priority"
        return True
    wanted = "min" if says(word[0], "rank.low") else "max"
    stated = reading.stated_in((word.start(), clause[1]))[:1]
    named = any(wanted in datum.statistics for datum in stated)
    return named and not HAS_THE.search(passage.bare, clause[0], word.start())


def _subjects(reading: Reading, word: re.Match[str], clause: Span) -> list[Mention]:
    passage = reading.passage
    subjects = [m for m in passage.mentions if m.tags and not passage.is_aside(m)]
    if own := within(subjects, clause):
        # In "the most cancelled is A" and "A has the most cancelled", A is the one ranked.
        named = [
            m
            for m in own
            if m.span[0] > word.start() and ends_with(passage.plain[: m.span[0]], "rank.naming")
        ]
        has = HAS_THE.search(passage.bare, clause[0], word.start())
        if chosen := named[:1] or (within(own, (clause[0], word.start()))[-1:] if has else []):
            return chosen
        is_setting = len(own) > 1 and own[0].period and own[0].span[0] - clause[0] < 5
        return own[1:] if is_setting and not own[1].period else own
    sentence = passage.sentence_at(word.start())
    place = passage.clauses.index(clause)
    has_figure = bool(reading.stated_in(clause))
    for near in [
        *passage.clauses[max(place - 1, 0) : place],
        *passage.clauses[place + 1 : place + 2],
    ]:
        inside = sentence[0] <= near[0] < sentence[1]
        plain = not says(passage.words_in(near), *RANKS, "rank.next", "label.elsewhere")
        settled = within(passage.figures, near) and (has_figure or near[0] > clause[0])
        if inside and plain and not settled and (found := within(subjects, near)):
            return [] if has_figure and near[0] < clause[0] else found
    return []


def _holds(
    reading: Reading, tags: Tags, ends: set[int], places: range, clause: Span
) -> bool | None:
    """None when the result says nothing either way."""
    if any(len(keys) > 1 for keys in tags.values()):
        return None
    if len(ends) == 1 and 1 in places and is_from_the_other_end(reading.ledger, tags, min(ends)):
        return False
    if found := lineups(reading, tags, clause):
        if says(reading.passage.words_in(clause), "direction.up", "direction.down"):
            found = [
                lineup for lineup in found if lineup.sample.flow.signed or _is_a_change(lineup)
            ]
            if not found:
                return None
        return any(_is_placed(lineup, tags, ends, places) for lineup in found)
    named = [each for run in reading.ledger.runs for each in run.named]
    if same := [each.flow for each in named if agrees(each.tags, tags)]:
        return any(_end_of(flow) in (None, *ends) for flow in same)
    if any(shares(tags, run.constants) for run in reading.ledger.runs):
        return None
    finest = [d for d in CALENDAR if d in tags][-1:] or list(tags)
    return False if any(d in each.tags for each in named for d in finest) else None


def _is_a_change(lineup: Lineup) -> bool:
    return says(lineup.sample.name, "direction.up", "direction.down", "direction.change")


def _is_placed(lineup: Lineup, tags: Tags, ends: set[int], places: range) -> bool:
    values = [value for _, value in lineup.entries]
    if says(lineup.sample.name, "rank.standing") or max(values) <= 0:
        ends = {HIGH, LOW}
    for own in lineup.values_of(tags):
        for end in ends:
            ahead = [value for value in values if end * value > end * own]
            tied = range(len(set(ahead)) + 1, len(ahead) + values.count(own) + 1)
            if set(tied) & set(places):
                return True
    return False


def _end_of(flow: Flow) -> int | None:
    largest, smallest = bool(flow.calls & LARGEST), bool(flow.calls & SMALLEST)
    standing = any(says(text.lower(), "rank.standing") for text in flow.texts)
    return None if largest == smallest or standing else HIGH if largest else LOW
