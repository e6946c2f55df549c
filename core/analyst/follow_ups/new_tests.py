"""Another condition for an earlier Plan: "and in June?", "excluding cancelled orders"."""

from core.analyst.composing.shifting import between, days_of
from core.analyst.follow_ups.earlier import as_mention, field_of
from core.analyst.follow_ups.edits import grouping_in
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.lists import any_of
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total
from core.analyst.tables.shaping import Steps
from core.language.period import add_months
from schemas.expression import Call, Expression, Figure
from schemas.plan import Filter
from schemas.trees import all_of, conjuncts, figures_in, parts, replaced


def with_test(reader: Reader, steps: Steps, test: Mention) -> Steps:
    """It takes the place of a test on the same column, unless it only leaves something out."""
    filters = [t for step in steps if isinstance(step, Filter) for t in conjuncts(step.test)]
    narrowed = [t for figure in parts(steps, Figure) for t in conjuncts(figure.where)]
    is_period = test.name == "period"

    def is_alike(old: Expression) -> bool:
        said = as_mention(reader.view, old)
        return said.name == "period" if is_period else said.field is test.field

    olds = list(dict.fromkeys(old for old in (*filters, *narrowed) if is_alike(old)))
    if test.kind == "limit":
        olds = [
            old
            for old in filters
            if getattr(old, "function", "") in (">", ">=", "<", "<=", "between")
        ]
        olds = [old for old in olds if is_alike(old)] or olds[-1:] * (
            not test.text.isalpha() and reader.assumed > 0
        )
        if olds and isinstance(olds[0], Call) and isinstance(test.of, Call):
            reader.assumed = 0
            return replaced(
                steps,
                {olds[0]: Call(test.of.function, (olds[0].arguments[0], *test.of.arguments[1:]))},
            )
    is_removal = getattr(test.of, "function", "") == "not"
    if olds and reader.has("also", "including") and getattr(olds[0], "function", "") == "not":
        kept = all_of(*(each for each in filters if each != olds[0] and not figures_in(each)))
        rest = [s for s in steps if not (isinstance(s, Filter) and not figures_in(s.test))]
        return (*([Filter(kept)] if kept else []), *rest)
    if olds and not is_removal:
        if olds[1:] and not (is_period and all(old in filters for old in olds)):
            raise UnreadableError
        old = as_mention(reader.view, olds[0])
        new = (
            any_of([old, test])
            if reader.has("also", "including")
            else _in_its_place(reader, old, test)
        )
        if olds[1:]:
            return _with_period_part(reader, steps, olds, test)
        return replaced(steps, {olds[0]: new})
    if is_total(test) or (
        test.kind == "limit"
        and (grouping := grouping_in(steps))
        and grouping.by
        and reader.either()
    ):
        grouping = grouping_in(steps)
        if grouping is None or not grouping.figures or not isinstance(test.of, Call):
            raise UnreadableError
        at = steps.index(grouping) + 1
        having = Call(test.of.function, (grouping.figures[0], *test.of.arguments[1:]))
        return (*steps[:at], Filter(having), *steps[at:])
    if steps and isinstance(steps[0], Filter):
        return (Filter(all_of(steps[0].test, test.of) or test.expression), *steps[1:])
    return (Filter(test.expression), *steps)


def _with_period_part(reader: Reader, steps: Steps, olds: list[Expression], test: Mention) -> Steps:
    """Where the year and the month are columns of their own."""
    news = {field_of(reader.view, new): new for new in conjuncts(test.of)}
    return replaced(steps, {old: news.get(field_of(reader.view, old), old) for old in olds})


def _in_its_place(reader: Reader, old: Mention, new: Mention) -> Expression:
    """After May 2024, "and 2023?" is May 2023."""
    days, said = days_of(reader, old), new.period
    if (
        days
        and said
        and said.grain == "year"
        and said.year
        and days[0].year == days[1].year != said.year
        and (days[1] - days[0]).days < 360
    ):
        months = 12 * (said.year - days[0].year)
        return between(old, add_months(days[0], months), add_months(days[1], months)).expression
    return new.expression
