"""A limit that the question sets, such as "over 500 miles", and that the code never applies."""

import ast
import re
from collections.abc import Iterator, Sequence
from math import isclose, log10

from core.evidence.facts.coverage import reads
from core.evidence.question import Question
from core.evidence.run import Run
from core.evidence.tags import CALENDAR, ISO_DATE, united
from core.evidence.words import ends_with, plain_name, says, starts_with, words
from core.language.numbers import NumberMention, find_numbers
from core.language.periods import find_periods
from core.language.spans import Span, fold, outside

BOUNDING = {"gt", "ge", "lt", "le", "between", "cut", "clip", "searchsorted", "digitize", "range"}
UNIT = re.compile(r"(?: ?[a-z]+| ?[一-鿿]{1,3})? ?")
NEAR = 16  # characters between a limit and the name of its column


def dropped_thresholds(runs: Sequence[Run], asked: Question) -> Iterator[Span]:
    question, run = fold(asked.text), runs[-1]
    # Asked whether a total passes a limit, the code may give the total and the reply compare.
    if says(question, "question.confirming", "question.whether", "figure.premise"):
        return
    numbers = find_numbers(question)
    if not numbers or any(map(_compares, runs)) or _selects_by_a_stand_in(run, question):
        return
    numbers = outside(numbers, run.lexicon.values_in(question))
    for number in outside(numbers, find_periods(question, run.lexicon.today)):
        is_dropped = _is_a_limit(number, question) and not any(_holds(r, number) for r in runs)
        if is_dropped and _bounds_the_rows(number, question, run):
            yield number.span


def _is_a_limit(number: NumberMention, question: str) -> bool:
    before, after = question[: number.span[0]], question[number.span[1] :]
    if number.weak or number.ordinal:
        return False
    end = words("figure.open_ended").search(after)
    is_open = end is not None and UNIT.fullmatch(after, 0, end.start()) is not None
    return is_open or ends_with(before, "figure.over", "figure.under")


def _bounds_the_rows(number: NumberMention, question: str, run: Run) -> bool:
    """From a list of groups, the reply itself may pick those that pass the limit."""
    start, end = number.span
    near = question[max(0, start - NEAR) : end + NEAR]
    columns = [name for name, column in run.lexicon.columns.items() if column.is_numeric]
    if any(plain_name(name) in near and not reads(run, name) for name in columns):
        return not starts_with(question[end:], "question.spanning")
    is_a_total = run.outputs["result"].flow.statistic in ("sum", "count", "mean")
    is_a_time = starts_with(question[end:], "question.spanning", "question.converting")
    return is_a_total and run.direct.is_scalar and not is_a_time


def _holds(run: Run, number: NumberMention) -> bool:
    """In any scale, as a number or inside a band's label, a heading or the table's name."""
    names = [f"{table.name} {table.info.title or ''}" for table in run.lexicon.tables]
    texts = " ".join([*names, *run.flow.texts])
    found = {float(digits) for digits in re.findall(r"\d{1,15}(?:\.\d+)?", texts)}
    found |= {*run.flow.numbers, *(each.value for each in find_numbers(texts[:4000]))}
    if not number.value:
        return True
    powers = (log10(abs(each / number.value)) for each in found - {0, 1})
    return number.value in found or any(isclose(p, round(p), abs_tol=1e-9) for p in powers)


def _compares(run: Run) -> bool:
    """Any test of size but one of dates may be the limit, in another unit."""
    for node in ast.walk(ast.parse(run.program.code)):
        match node:
            case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_]):
                if not ISO_DATE.search(ast.unparse(node)):
                    return True
            case ast.Constant(value=str(query)) if re.search("[<>]", query):
                return True
    return bool(run.flow.calls & BOUNDING)


def _selects_by_a_stand_in(run: Run, question: str) -> bool:
    """As "Senior", or a yes/no column, may stand for "over 65"."""
    named = united(mention.tags for mention in run.lexicon.values_in(question))
    chosen = {d: keys for d, keys in run.constants.items() if d not in CALENDAR}
    flags = [name for name, column in run.lexicon.columns.items() if column.kind == "boolean"]
    unnamed = any(keys - named.get(d, frozenset()) for d, keys in chosen.items())
    return unnamed or any(reads(run, name) for name in flags)
