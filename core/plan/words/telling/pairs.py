"""Two figures that are set against each other, and what was worked out from them."""

from dataclasses import dataclass, replace
from datetime import date

from core.meaning.headers import header
from core.meaning.vocabulary import is_a
from core.plan.outcome import Part
from core.plan.periods import as_dates
from core.plan.words.calculations import range_of
from core.plan.words.labels import short_label
from core.plan.words.nouns import in_plural
from core.plan.words.phrases import Phrase, say
from core.plan.words.sides import Sides, asked
from core.plan.words.telling.scope import scoped
from core.plan.words.telling.story import Story
from schemas.expression import Call, Corrected, During, Expression, Figure, Named, Period
from schemas.trees import all_of, conjuncts, identity, operands, parts, unnamed

RELATIONS = ("minus", "growth", "share", "over", ">", "<", ">=", "<=", "=")
COSTS = {"cost", "spend", "fee", "budget", "refund", "overtime"}


@dataclass(frozen=True)
class Pair:
    a: int  # columns of the table that is shown
    b: int
    first: Phrase
    second: Phrase
    measure: Phrase | None  # where both sides are the same figure
    periods: tuple[Period, Period] | None  # where they differ in time alone
    is_target: bool  # the second is a budget or a target

    @property
    def is_change(self) -> bool:
        """From the second, in the past, to the first."""
        if not (self.periods and self.measure):
            return False
        first, second = (as_dates(each) for each in self.periods)
        return (first.start or date.min, first.months) > (second.start or date.min, second.months)


def pair_in(story: Story) -> Pair | None:
    shown = story.shown
    for field in (*story.result.fields, *shown.fields):
        for call in parts(unnamed(field.expression), Call):
            if call.function in RELATIONS and len(call.arguments) == 2 and not range_of(call):
                a, b = (shown.column(each) for each in call.arguments)
                if a != b and a in story.figures(shown) and b in story.figures(shown):
                    assert a is not None and b is not None  # noqa: PT018
                    pair = _pair(story, a, b)
                    if call.function == "minus" and _pair(story, b, a).is_change:
                        return _pair(story, b, a)  # a drop: the earlier less the later
                    has_own_name = isinstance(field.expression, Named)  # such as a profit
                    if pair.measure or pair.is_target or not has_own_name:
                        return (
                            pair
                            if pair.measure or pair.is_target or call.function != "over"
                            else None
                        )
    if len(figures := story.figures(shown)) != 2:
        return None
    pair, other = _pair(story, *figures), _pair(story, *figures[::-1])
    pair = other if other.is_change or other.is_target else pair
    return pair if pair.measure or pair.is_target else None


def derived(story: Story, pair: Pair, part: Part, function: str) -> int | None:
    """The column that holds the first side minus, over or against the second."""
    sides = tuple(identity(story.shown.fields[n].expression) for n in (pair.a, pair.b))
    wanted = Call(function, sides)  # type: ignore[arg-type]
    column = part.column(wanted)
    if column is None and function == "minus" and pair.is_change:
        column = part.column(Call("minus", sides[::-1]))
    is_gap = column is None and function == "minus" and part.total_rows == 1
    return part.column(Call("absolute", (wanted,))) if is_gap else column


def direction(story: Story, pair: Pair, part: Part, column: int) -> int:
    """-1 where the column holds the second side less the first."""
    first = operands(identity(part.fields[column].expression))[:1]
    return -1 if first == (identity(story.shown.fields[pair.b].expression),) else 1


def less_is_better(story: Story, column: int) -> bool:
    concepts = header(say(story.measure(story.shown.fields[column].expression), "en")).mentioned
    return any(concept in COSTS or is_a(concept, "less_is_better") for concept in concepts)


def _pair(story: Story, a: int, b: int) -> Pair:
    columns = [story.shown.fields[n].expression for n in (a, b)]
    sides = Sides(columns, story.naming)
    first, second = (_side(story, sides, column) for column in columns)
    figures = [asked(c.of if isinstance(c, Named) else c) for c in columns]
    measure, periods = None, None
    if len(sides.measures) == 1 and all(isinstance(figure, Figure) for figure in figures):
        whole: Expression = replace(sides.figures[0], where=all_of(*sides.shared))
        if isinstance(columns[0], Corrected):
            whole = replace(columns[0], asked=whole)
        measure = story.subject(whole)
        tests = [unnamed(t) for figure in sides.figures for t in conjuncts(sides.own_test(figure))]
        during = [test for test in tests if isinstance(test, During)]
        if len(during) == len(tests) == 2 and during[0].of == during[1].of:
            periods = during[0].period, during[1].period
    return Pair(a, b, first, second, measure, periods, _is_target(second) and not _is_target(first))


def _side(story: Story, sides: Sides, column: Expression) -> Phrase:
    """As a noun: "North", or else "orders with amount over $100"."""
    figure = asked(column)
    tests = conjuncts(sides.own_test(figure)) if isinstance(figure, Figure) else []
    if len(sides.measures) > 1 or all(short_label(story.naming, test) for test in tests):
        return sides.heading(column)
    return scoped(story.naming, in_plural(story.row, story.language), tests, is_things=True)


def _is_target(side: Phrase) -> bool:
    return bool({"budget", "target"} & {*header(say(side, "en")).mentioned})
