"""Values and periods that the question names and the code leaves out."""

import re
from collections.abc import Iterator, Sequence

from core.evidence.audit.short_forms import short_forms
from core.evidence.facts.coverage import reads, uses_period, uses_value
from core.evidence.question import Question
from core.evidence.run import Run
from core.evidence.tags import Mention, is_everyday, shares, united
from core.evidence.words import ends_with, plain_name, says, starts_with
from core.language.periods import PeriodMention, find_periods
from core.language.spans import fold, outside, overlap
from core.present.numbers import is_number

EXCLUDING = re.compile(r"!=|~|\bnot in\b|\.ne\(")


def left_out(runs: Sequence[Run], asked: Question) -> Iterator[tuple[int, int]]:
    question, run = asked.text, runs[-1]
    mentions = run.lexicon.values_in(question)
    periods = outside(find_periods(question, run.lexicon.today), [m for m in mentions if _is_id(m)])
    mentions += outside(list(short_forms(question, run.lexicon)), mentions)
    for period in periods:
        if _is_asked_for(period, run, question) and not any(uses_period(r, period) for r in runs):
            yield period.span
    for mention in outside(mentions, periods):
        used = any(uses_value(each, mention.tags) for each in runs)
        if not used and _is_a_filter(mention, run, question, mentions):
            yield mention.span


def _is_id(mention: Mention) -> bool:
    return mention.span[1] - mention.span[0] > 10


def _is_asked_for(period: PeriodMention, run: Run, question: str) -> bool:
    if period.weak and period.first.year in run.flow.numbers:
        return False
    today = period.relative and period.grain == "day" and period.side != "in"
    return not today and not _in_a_heading(period.span, run, question)


def _is_a_filter(mention: Mention, run: Run, question: str, mentions: list[Mention]) -> bool:
    said, before = question[slice(*mention.span)], fold(question[: mention.span[0]])
    is_a_grade = said.isupper() and starts_with(question[mention.span[1] :], "label.grade")
    if (is_everyday(said) and not is_a_grade) or ends_with(before, "question.including"):
        return False
    if _in_a_heading(mention.span, run, question, partly=True):
        return False
    if not any(reads(run, column) for column in mention.tags):
        return not _is_a_remark(mention, run)
    # The column is read, so this value may be among its groups, unless another was chosen.
    chosen = [output.flow.scope for output in run.outputs.values()]
    others = [{c: scope[c] for c in mention.tags if c in scope} for scope in chosen]
    if says(fold(question), "question.negation"):
        return False
    is_a_figure = run.direct.is_scalar and is_number(run.direct.rows[0][0])
    if not all(others):
        return not any(others) and not any(_tells_apart(run, c, mentions) for c in mention.tags)
    named = all(any(shares(each.tags, other) for each in mentions) for other in others)
    return not named or is_a_figure


def _tells_apart(run: Run, column: str, mentions: list[Mention]) -> bool:
    """Counting a column, sorting by it or leaving out some other value chooses nothing in it."""
    flow, grid = run.outputs["result"].flow, run.direct
    is_a_verdict = grid.is_scalar and isinstance(grid.rows[0][0], bool)
    is_quoted = column in flow.columns and flow.form != "count"
    is_joined = "merge" in run.flow.calls and len(run.lexicon.tables) > 1
    if column in run.given or is_a_verdict or is_quoted or is_joined or column in run.flow.sifted:
        return True
    named = united(each.tags for each in mentions)[column]
    spelt = run.constants.get(column, frozenset())
    if spelt and not EXCLUDING.search(run.program.code):
        return True
    return len(named | spelt) >= run.lexicon.distinct(column)  # only the named ones remain


def _is_a_remark(mention: Mention, run: Run) -> bool:
    """In a column of free text, a cell may be any word of the question by chance."""
    names = " ".join(plain_name(column) for column in mention.tags)
    return says(names, "question.remarks")


def _in_a_heading(span: tuple[int, int], run: Run, question: str, partly: bool = False) -> bool:
    """Whether the words belong to the name of a column rather than to a cell."""
    plain = plain_name(question) if len(plain_name(question)) == len(question) else fold(question)
    for column in run.lexicon.columns:
        name = plain_name(column)
        start = plain.find(name, max(0, span[1] - len(name)))
        if start >= 0 and overlap(span, (start, start + len(name))) and reads(run, column):
            return True
        if partly and plain[slice(*span)] in name:
            return True
    return False
