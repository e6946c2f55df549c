"""The gate: every figure of a text is matched to a fact, and what fails is left out."""

from collections.abc import Iterable, Iterator, Sequence

from core.evidence.facts.datum import Datum
from core.evidence.facts.ledger import Ledger
from core.evidence.figures.binding import Binder
from core.evidence.figures.conditions import counts_labels, is_a_condition, is_turn_of_phrase
from core.evidence.figures.derived import COMPARISONS, Deriver
from core.evidence.figures.measures import is_other_measure
from core.evidence.figures.passage import Figure, Passage, opening, within
from core.evidence.figures.precision import fits, is_telling, matching
from core.evidence.figures.titles import from_a_title
from core.evidence.figures.units import mistakes_money
from core.evidence.run import Run
from core.evidence.slots import Filling
from core.evidence.statements.assertions import wrong_assertions
from core.evidence.statements.comparing import Reading
from core.evidence.statements.directions import wrong_directions
from core.evidence.statements.winners import wrong_winners
from core.evidence.verdict import Refusal, Verdict
from core.evidence.words import says
from core.language.numbers import find_numbers
from core.language.spans import Span, overlap
from schemas.answer import Claim

MOST_CHARACTERS = 12_000
MOST_OPERANDS = 12  # of a derived fact, listed in the evidence
# Checking is slow on a large result, so a reply that has failed this often is refused whole.
MOST_MISSES = 6
MOST_DERIVED = 60
OTHER_MEASURE = "It is not the measure that it is told as."
NO_SUCH_FIGURE = "No computed figure has this value, to the precision shown."


def check(text: str, ledger: Ledger) -> Verdict:
    if len(text) > MOST_CHARACTERS:
        return Verdict("", refusals=[Refusal(text[:40], "The reply is too long.", 0, len(text))])
    gate = _Gate(text, ledger)
    refusals = gate.refuse_figures()
    reading = Reading(gate.passage, ledger, gate.proven)
    if len(refusals) > MOST_MISSES:
        return Verdict("", refusals=refusals)
    refusals += [*wrong_winners(reading), *wrong_directions(reading), *wrong_assertions(reading)]
    return _verdict(reading, list(dict.fromkeys(refusals)))


def check_terms(text: str, ledger: Ledger) -> bool:
    """For the account of how a question was understood, which may quote any number of the code."""
    known = ledger.constants | {number.value for number in ledger.asked}
    if all(number.value in known for number in find_numbers(text)):
        return True
    gate = _Gate(text[:MOST_CHARACTERS], ledger)
    starts = {refusal.start for refusal in gate.refuse_figures()}
    refused = [figure for figure in gate.passage.figures if figure.span[0] in starts]
    return all(known & {abs(f.number.value), f.number.fraction} for f in refused)


class _Gate:
    def __init__(self, text: str, ledger: Ledger) -> None:
        self.ledger = ledger
        self.fillings = list(_fillings(text, ledger.runs))
        quoted = [span for span, run, filling in self.fillings if _is_quoted(run, filling)]
        self.passage = Passage(text, ledger, quoted)
        self.binder = Binder(self.passage, ledger)
        self.proven: dict[Figure, Datum] = {}

    def refuse_figures(self) -> list[Refusal]:
        """Facts first, since a sum may come before the figures that it adds up."""
        doubtful = [each for each in self.passage.figures if self._fault(each, derive=False)]
        refusals: list[Refusal] = []
        for place, figure in enumerate(doubtful):
            derive = len(refusals) < MOST_MISSES and place < MOST_DERIVED
            if reason := self._fault(figure, derive):
                refusals.append(Refusal(figure.number.text, reason, *figure.span))
        return refusals

    def _fault(self, figure: Figure, derive: bool) -> str | None:
        filled = next((each for each in self.fillings if overlap(each[0], figure.span)), None)
        if filled and (data := self._data_of(figure, *filled[1:])) is not None:
            return self._check_slot(figure, filled[0], filled[2], data) if data else None
        return self._check_typed(figure, derive)

    def _data_of(self, figure: Figure, run: Run, filling: Filling) -> list[Datum] | None:
        """What a slot's figure stands for: nothing in a quoted text, None where it was typed."""
        if filling.row is None:
            return []
        data = run.cells.get((filling.slot, filling.row, filling.column), [])
        if data and data[0].role == "cell":
            return data
        return [d for d in data if fits(figure, d)] or ([] if _is_quoted(run, filling) else None)

    def _check_slot(
        self, figure: Figure, span: Span, filling: Filling, data: list[Datum]
    ) -> str | None:
        """We wrote its digits, but its label and its unit were written blind."""
        if data[0].role != "cell":
            self.proven[figure] = data[0]
            return None
        untouched = span[0] <= figure.span[0] and figure.span[1] <= span[1]
        doubled = filling.percent and data[0].flow.form == "hundredths"
        is_fitting = untouched or fits(figure, data[0])
        if doubled or not is_fitting or mistakes_money(figure, data[0]):
            return _wrong_unit(data[0])
        return self._prove(figure, data)

    def _check_typed(self, figure: Figure, derive: bool) -> str | None:
        if is_turn_of_phrase(figure):
            return None
        is_term = is_a_condition(figure, self.passage, self.ledger)
        if is_term and (figure.bound or not figure.number.value % 1):
            return None
        data = (d for d in matching(figure, self.ledger) if not self.ledger.is_a_guess(d))
        reason = self._prove(figure, (d for d in data if not self.binder.may_be_chance(figure, d)))
        if reason is None or is_term or counts_labels(figure, self.passage, self.ledger):
            return None
        if derive and (datum := from_a_title(figure, self.passage, self.ledger, self.proven)):
            self.proven[figure] = datum
            return None
        # A long figure of another measure is that one, though a subtraction gives it back.
        if not derive or (reason == OTHER_MEASURE and is_telling(figure)):
            return reason
        stated = [self.proven[each] for each in self.proven if each.span[0] < figure.sentence[1]]
        stated = [datum for datum in reversed(stated) if datum.role not in ("label", "columns")]
        candidates = Deriver(figure, self.passage, self.ledger, stated).candidates()
        derived = self._prove(figure, (datum for datum in candidates if fits(figure, datum)))
        return derived and reason

    def _prove(self, figure: Figure, data: Iterable[Datum]) -> str | None:
        reason = NO_SUCH_FIGURE
        for datum in data:
            if label := self.binder.wrong_label(figure, datum):
                reason = f"It is not the figure for “{self.passage.said(label)}”."
            elif is_other_measure(figure, datum, self.binder):
                reason = OTHER_MEASURE if datum.role == "cell" else reason
            elif self._loses_its_sign(figure, datum):
                reason = "The computed figure is negative."
            else:
                self.proven[figure] = datum
                return None
        return reason

    def _loses_its_sign(self, figure: Figure, datum: Datum) -> bool:
        if datum.value >= 0 or figure.number.value <= 0 or datum.role == "derived":
            return False
        sentence = self.passage.plain[slice(*figure.sentence)]
        return (
            not says(sentence, "direction.shortfall", *COMPARISONS)
            and "(" not in figure.before[-2:]
        )


def _wrong_unit(datum: Datum) -> str:
    expected = f" The table holds it in {datum.known_unit}." if datum.known_unit else ""
    return f"The value of this slot is not in the unit that it is given.{expected}"


def _fillings(text: str, runs: Sequence[Run]) -> Iterator[tuple[Span, Run, Filling]]:
    """Where the text holds a run's filled sentence, and each cell in it."""
    for run in reversed(runs):
        for sentence in (run.filled, run.understood):
            start = text.find(sentence.text.strip()) if sentence else -1
            if sentence and start >= 0:
                start -= len(sentence.text) - len(sentence.text.lstrip())
                yield from (((start + f.start, start + f.end), run, f) for f in sentence.fillings)


def _is_quoted(run: Run, filling: Filling) -> bool:
    """Text that came from the data, not from a string in the code."""
    if filling.row is None:
        return True
    cell = run.slots[filling.slot].rows[filling.row][filling.column]
    flow = run.outputs[filling.slot].flow
    spelt = any(
        len(text) > 1 and text in str(cell) for text in flow.texts - run.lexicon.columns.keys()
    )
    return isinstance(cell, str) and flow.from_data and not spelt


def _verdict(reading: Reading, refusals: list[Refusal]) -> Verdict:
    passage = reading.passage
    kept = [s for s in passage.sentences if not any(overlap(s, (r.start, r.end)) for r in refusals)]
    if refusals:
        kept = [s for s in kept if _stands_alone(reading, s)]
    text, claims, data = "", [], []
    for start, end in kept:
        for figure in within(sorted(reading.proven, key=lambda each: each.span), (start, end)):
            first, last = (len(text) + edge - start for edge in figure.span)
            datum = reading.proven[figure]
            claims.append(
                Claim(text=figure.number.text, start=first, end=last, fact=datum.fact.key)
            )
            data += [datum, *datum.operands[:MOST_OPERANDS]]
        text += passage.text[start:end]
    facts = {datum.fact.key: datum.fact for datum in data if datum.source != "question"}
    return Verdict(text.rstrip(), claims, list(facts.values()), refusals)


def _stands_alone(reading: Reading, sentence: Span) -> bool:
    """Beside a refusal, a sentence is kept for its own proven figures, and never as a bare yes."""
    return bool(reading.stated_in(sentence)) and opening(reading.passage.words_in(sentence)) is None
