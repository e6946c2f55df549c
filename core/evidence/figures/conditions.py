"""Numbers that claim nothing: turns of phrase, places in a ranking, the question's terms."""

import re
from math import isclose

from core.evidence.facts.datum import Datum
from core.evidence.facts.ledger import Ledger
from core.evidence.figures.passage import MASK, Figure, Passage, opening, within
from core.evidence.figures.precision import readings
from core.evidence.tags import TOTAL, united
from core.evidence.words import ends_with, plain_name, says, starts_with, words
from core.language.numbers import NumberMention
from core.language.spans import fold

RANGE_BEFORE = re.compile(r"^\D{0,6}?(?:[-–—~到至]|to) ?[$¥€£]?$|between [$¥€£]?$")
RANGE_AFTER = re.compile(r"^\D{0,6}?(?:[-–—~到至]|to) ?[$¥€£]?$|^-[a-z]")
UNIT = re.compile(r"[ -]?([a-z]{1,4}|[一-鿿])")
NOUN = re.compile(r"[ -]?[个家]?([a-z]+?(?=s?\b)|[一-鿿])s?")
KIND = re.compile(r"[ 个家]([a-z]{4,}|[一-鿿]{2})")
AMONG = re.compile(r"[一-鿿]{1,4}[中里]")
SMALL = 12
QUANTILES = {"quantile", "percentile"}


def is_turn_of_phrase(figure: Figure) -> bool:
    number = figure.number
    if number.weak and number.kind != "plain":  # "half" is a figure in "about half"
        told = figure.bound or re.match(rf" (?:of |the |as |that |{MASK})", figure.after)
        return number.ordinal or not told or figure.after.startswith(" an ")
    if number.value == 1 and re.fullmatch(" to |:|比", figure.before):  # "3 to 1"
        return True
    placed = ends_with(figure.before, "figure.place") and number.value <= SMALL
    own_remarks = number.value <= SMALL and starts_with(figure.after, "figure.remarks")
    return number.weak or number.ordinal or placed or own_remarks


def is_a_condition(figure: Figure, passage: Passage, ledger: Ledger) -> bool:
    """A threshold or a limit of the code, or a figure of the question that is not upheld."""
    number = figure.number
    sizes = [number.value, number.fraction, number.value / number.scale]
    sizes += [1 + number.fraction, 1 - number.fraction] if number.percent else []
    coded = any(_is_among(abs(size), ledger) for size in sizes)
    asked = next((each for each in ledger.asked if _same(each, number)), None)
    is_rank = ends_with(figure.before, "figure.ranked") and number.kind == "plain"
    if is_rank and not number.value % 1 and (coded or asked or number.value <= SMALL):
        return True
    if _ends_an_id(figure, ledger):
        return True
    sides = ("figure.over", "figure.under", "figure.between", "direction.more", "direction.less")
    splits = says(figure.after, *sides)
    if number.fraction == 0.5 and splits and any(map(_is_a_median, ledger.figures)):
        return True  # "half are below the median"
    if coded and number.fraction < 1 and any(run.flow.calls & QUANTILES for run in ledger.runs):
        return True  # "90% weigh less than that"
    if ledger.flag is False and figure.bound in ("over", "under") and _are_amounts(ledger):
        return _is_a_true_bound(figure, ledger)  # the code tested this limit, and said no
    # Over 15 may be told as "16 or more".
    next_to = any(_is_among(number.value + step, ledger) for step in (-1, 1))
    if _is_a_limit(figure) and (coded or not number.value or (next_to and _is_in_a_range(figure))):
        return True
    if asked is None:
        return False
    is_asked_so = says(fold(ledger.question), "figure.exactly")
    is_stressed = ends_with(figure.before, "figure.exactly") and not is_asked_so
    if coded and not is_stressed and not _is_only_tested(sizes, ledger):
        return _has_same_unit(figure, asked, ledger) or _is_set_apart(figure, passage, ledger)
    if _is_echoed(figure, asked, ledger):
        return True
    return _is_set_apart(figure, passage, ledger) or _is_a_true_bound(figure, ledger)


def counts_labels(figure: Figure, passage: Passage, ledger: Ledger) -> bool:
    """As in "these two teams" where the reply names two, or "the other four" beside them."""
    number = figure.number
    if number.kind != "plain" or figure.is_money or number.value > SMALL:
        return False
    kind = KIND.match(figure.after)
    alike = [sum(kind[1] in key for key in keys) for keys in ledger.given.values() if kind]
    if number.spelled and number.value in alike:  # "the two sales teams"
        return True
    every = [ledger.lexicon.distinct(c) for c in ledger.given if ledger.lexicon.is_text(c)]
    among = ends_with(figure.before, "figure.among") or AMONG.match(figure.after)
    if among and number.value in every:  # "two of the five"
        return True
    points = number.spelled and says(figure.before + number.text, "figure.pointing")
    others = ends_with(figure.before, "derived.rest")
    for stretch in (figure.sentence, (0, figure.span[0]), (0, len(passage.text))):
        said = united(mention.tags for mention in within(passage.mentions, stretch))
        for dimension, keys in said.items():
            left = ledger.given.get(dimension, frozenset()) - keys - {TOTAL}
            sizes = {len(left)}
            if ledger.lexicon.is_text(dimension):
                sizes.add(ledger.lexicon.distinct(dimension) - len(keys))
            if number.value in sizes if others else points and len(keys) == number.value:
                return True
    return False


def _is_echoed(figure: Figure, asked: NumberMention, ledger: Ledger) -> bool:
    """The question's own "twelve months", said again: it names them, and claims nothing."""
    question = fold(ledger.question)
    ours, theirs = NOUN.match(figure.after), NOUN.match(question, asked.span[1])
    is_plain = asked.kind == "plain" and not (asked.percent or figure.is_money)
    if not (is_plain and ours and theirs and ours[1] == theirs[1]) or ledger.checks_a_guess:
        return False
    if starts_with(figure.after, "question.spanning"):
        return True
    if figure.bound or says(question[: asked.span[0]][-12:], "figure.over", "figure.under"):
        return False
    lexicon = ledger.lexicon
    held = [
        lexicon.distinct(c)
        for c in lexicon.columns
        if lexicon.is_text(c) and ours[1] in plain_name(c)
    ]
    if held:  # "our twelve stores" stands only if there are twelve
        return asked.value in held
    return asked.spelled and not says(ours[0], "figure.records")


def _ends_an_id(figure: Figure, ledger: Ledger) -> bool:
    """As in "#5131" for RB-5131."""
    if not (ends_with(figure.before, "figure.place") or figure.after.startswith("号")):
        return False
    ids = (keys for column, keys in ledger.given.items() if ledger.lexicon.is_text(column))
    return any(key.endswith(figure.number.text) for keys in ids for key in keys)


def _is_only_tested(sizes: list[float], ledger: Ledger) -> bool:
    """The code sets the answer against the question's guess, and selects no rows by it."""
    flows = [datum.flow for datum in ledger.figures if datum.flow.from_data]
    # An amount or a count stays one when the guess is taken from it, but not under a rate.
    terms = [flow.numbers - flow.typed if flow.form else flow.numbers for flow in flows]
    is_a_term = any(each.intersection(sizes) for each in terms)
    return ledger.checks_a_guess and bool(flows) and not is_a_term


def _are_amounts(ledger: Ledger) -> bool:
    return bool(ledger.figures) and all(datum.flow.form != "count" for datum in ledger.figures)


def _is_a_median(datum: Datum) -> bool:
    return "median" in datum.statistics or datum.name == "50%"


def _same(one: NumberMention, other: NumberMention) -> bool:
    return isclose(abs(one.value), abs(other.value)) and one.percent == other.percent


def _is_among(value: float, ledger: Ledger) -> bool:
    return any(isclose(value, constant) for constant in ledger.constants)


def _is_in_a_range(figure: Figure) -> bool:
    open_ended = words("figure.open_ended").search(figure.after[:16])
    return bool(
        open_ended or RANGE_BEFORE.search(figure.before) or RANGE_AFTER.search(figure.after)
    )


def _is_a_limit(figure: Figure) -> bool:
    equals = ends_with(figure.before, "figure.equal")
    return figure.bound in ("over", "under") or equals or _is_in_a_range(figure)


def _has_same_unit(figure: Figure, asked: NumberMention, ledger: Ledger) -> bool:
    """Not "100 orders" for a question about orders of over 100 units."""
    question = fold(ledger.question)
    before, after = question[: asked.span[0]], question[asked.span[1] :]
    if says(before[-12:], "figure.over", "figure.under") or says(after[:12], "figure.open_ended"):
        ours, theirs = UNIT.match(figure.after), UNIT.match(after)
        return figure.is_money or not ours or (theirs is not None and ours[1] == theirs[1])
    return True


def _is_set_apart(figure: Figure, passage: Passage, ledger: Ledger) -> bool:
    """Denied, or given as someone's target or guess."""
    clause = passage.plain[figure.clause[0] : figure.span[0]]
    near = clause[-24:] + MASK + figure.after[:24]
    compared = says(clause[-16:], "direction.than") and figure.bound is None
    denied = says(clause[-32:], "sentence.negation") and figure.bound not in ("over", "under")
    wrong = says(figure.after, "sentence.mistaken")
    if denied or compared or wrong or says(near, "sentence.supposing") or ledger.has_premise(near):
        return True
    # "As you said, 150" upholds it; "62, and you said 150" does not.
    corrected = len(passage.figures) > 1 and not opening(passage.plain)
    return corrected and says(near, "figure.hearsay")


def _is_a_true_bound(figure: Figure, ledger: Ledger) -> bool:
    """As in "well below 250,000", of a result that is."""
    cells = [datum for datum in ledger.figures if datum.role in ("cell", "quoted")]
    values = [value for datum in cells for value in readings(figure, datum)]
    said = figure.number.value
    if figure.bound == "over":
        return any(value >= said for value in values)
    return figure.bound == "under" and any(value <= said for value in values)
