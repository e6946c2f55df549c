"""Figures that the code made up."""

from collections.abc import Iterator
from math import isclose, log10

from core.evidence.code.flow import Flow
from core.evidence.facts.coverage import DATING
from core.evidence.facts.titles import title_figures
from core.evidence.question import Question
from core.evidence.run import Run
from core.evidence.words import plain_name, says
from core.language.numbers import find_numbers
from core.language.periods import find_periods
from core.language.spans import fold

# Units of time and size, halves and quartiles: what a formula needs besides the data.
CONVERSIONS = {
    *range(13),
    *(0.25, 0.5, 0.75, 1.5, 1.8, 1.96, 24, 30, 30.44, 31, 32, 52, 60, 273.15, 360, 365, 365.25),
    *(366, 1024, 1440, 3600, 86400),
}
REMEMBERED_TURNS = 5


def typed_in(run: Run, asked: Question) -> Iterator[str]:
    if not run.outputs["result"].flow.from_data and "today" not in run.flow.calls:
        yield "The result does not come from the tables."
    turns = [turn.question for turn in asked.history[-REMEMBERED_TURNS:]]
    given = [n for text in (asked.text, *turns) for n in find_numbers(text)]
    told = find_numbers(run.program.understood_as or "")
    # A rate that the reply owns up to is an assumption, not an invention.
    stated = [*given, *(number for number in told if number.percent or number.value < 100)]
    stated += [each.number for table in run.lexicon.tables for each in title_figures(table)]
    allowed = {run.lexicon.today.year}.union(
        *({n.value, n.fraction, n.value / n.scale, 1 + n.fraction, 1 - n.fraction} for n in stated)
    )
    conditions = _conditions(run)
    for output in run.outputs.values():
        for flow in _leaves(output.flow):
            for number in sorted(flow.typed):
                is_given = any(isclose(number, abs(each)) for each in allowed | conditions)
                is_made_up = number in flow.spread_over and _is_unexplained(number, run, asked)
                if not is_given and (is_made_up or not _is_harmless(number, flow.from_data)):
                    yield f"The figure {number:,} is typed into the code."


def _leaves(flow: Flow) -> Iterator[Flow]:
    yield flow.but(from_data=True) if flow.parts else flow
    for part in flow.parts.values():
        yield from _leaves(part)


def _conditions(run: Run) -> set[float]:
    """A threshold or a year that the code filters by, and hands back beside the answer."""
    flows = [flow for output in run.outputs.values() for flow in _leaves(output.flow)]
    return {number for flow in flows for number in flow.numbers - flow.typed if flow.from_data}


def _is_harmless(number: float, worked_in: bool) -> bool:
    if number in (0, 1) or not worked_in:
        return number in (0, 1)
    return number in CONVERSIONS or (number > 0 and log10(number).is_integer())


def _is_unexplained(number: float, run: Run, asked: Question) -> bool:
    """A small number that a total is divided by or padded with, as in `len(df) / 8`.

    It may convert a unit, or count things that the question names or that the table holds.
    """
    if number not in range(3, 13):
        return False
    question, lexicon = asked.text, run.lexicon
    read = run.flow.texts & lexicon.columns.keys()
    said = " ".join([fold(question), *map(plain_name, read)])
    is_dated = run.flow.calls & (DATING - {"iloc"}) or find_periods(question, run.lexicon.today)
    if is_dated or says(said, "question.converting"):
        return False
    counts = {len(run.flow.texts - read), len(lexicon.values_in(question)), len(read)}
    counts |= {len(output.flow.columns) for output in run.outputs.values()}
    for table in lexicon.tables:
        counts |= {table.info.rows, sum(column.is_numeric for column in table.info.columns)}
    labels = [name for name in lexicon.columns if lexicon.is_text(name)]
    named = [name for name in labels if plain_name(name) in said]
    return number not in counts | {lexicon.distinct(name) for name in named or labels}
