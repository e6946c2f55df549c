"""Everyday figures that no column holds, but that follow from two that do."""

from collections.abc import Iterator
from itertools import product

from core.meaning.headers import header
from core.meaning.stems import word_file
from core.meaning.vocabulary import is_a
from schemas.expression import Call, Column, Expression, Named
from schemas.meaning import Meaning
from schemas.message import msg
from schemas.trees import columns_in

_FORMULAS = word_file("concepts")["formulas"]
_LABELS = {
    "amount": msg("Amount"),
    "fee": msg("Fee"),
    "profit": msg("Profit"),
    "remaining": msg("Remaining"),
    "unpaid": msg("Outstanding"),
    "price": msg("Unit price"),
    "margin": msg("Margin"),
    "attendance_rate": msg("Attendance rate"),
    "defect_rate": msg("Defect rate"),
    "click_rate": msg("Click rate"),
    "completion": msg("Attainment"),
}


def formulas(meaning: Meaning) -> dict[str, list[Named]]:
    """By concept, each way to work it out from one row's cells. Several ways are a real doubt."""
    found = {concept: _worked_out(concept, meaning) for concept in _FORMULAS}
    return {c: ways for c, ways in found.items() if ways and not holders(c, meaning)}


def holders(concept: str, meaning: Meaning) -> list[str]:
    """The measures that are this figure. "Unit cost" and "Cost %" are not the cost."""
    is_amount = is_a(concept, "amounts")
    found = []
    for measure in meaning.measures:
        said = set(meaning.concepts.get(measure.column, ()))
        is_other = any(is_a(c, "secondary", "parts_of_amounts") for c in said - {concept})
        is_other |= concept == "amount" and any(is_a(c, "money") for c in said - {concept})
        if concept in said and not is_other and not (is_amount and measure.adds == "never"):
            found.append(measure.column)
    return found


def _worked_out(concept: str, meaning: Meaning) -> list[Named]:
    formula = _FORMULAS[concept]
    operands = [_operands(choices.split(), concept, meaning) for choices in formula["of"]]
    if concept == "amount" and not operands[0]:
        operands[0] = [*_priced_by(operands[1], meaning)]
    return [
        Named(_LABELS[concept], Call(formula["op"], pair))
        for pair in product(*operands)
        if pair[0] != pair[1] and _is_of_one_row(pair, meaning)
    ]


def _priced_by(prices: list[Expression], meaning: Meaning) -> Iterator[Expression]:
    """A Price per Seat is paid for each of the Seats."""
    said = (header(name).words for name in columns_in(prices))
    units = {words[-1:] for words in said if words[-2:-1] == ("per",)}
    for measure in meaning.measures:
        named = header(measure.column)
        if measure.adds == "freely" and not units.isdisjoint({named.words, named.bracketed}):
            yield Column(measure.column)


def _operands(concepts: list[str], whole: str, meaning: Meaning) -> list[Expression]:
    """Columns if there are any, and otherwise what can be worked out in its turn."""
    for concept in concepts:
        if columns := holders(concept, meaning):
            return [Column(name) for name in columns]
    earlier = list(_FORMULAS)[: list(_FORMULAS).index(whole)]
    return [way.of for c in concepts if c in earlier for way in _worked_out(c, meaning)]


def _is_of_one_row(pair: tuple[Expression, ...], meaning: Meaning) -> bool:
    """A line's amount less its whole order's payment means nothing."""
    measures = filter(None, map(meaning.measure, columns_in(pair)))
    return len({m.per * (m.adds == "once") for m in measures if m.adds != "never"}) <= 1
