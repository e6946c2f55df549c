"""A test as the name of the rows that meet it: "North", "March 2025", "Grade B"."""

from itertools import pairwise
from typing import TYPE_CHECKING

from core.plan.words.periods import GRAINS, period_name
from core.plan.words.phrases import Phrase, clauses, listed
from core.present.order import period_keys
from schemas.expression import Call, Column, During, Expression, Named, Other, Period, Value
from schemas.kinds import Cell
from schemas.message import msg
from schemas.plan import Aggregate
from schemas.trees import conjuncts, figures_in, identity, unnamed

if TYPE_CHECKING:
    from core.plan.words.names import Naming

YES_OR_NO = ("yes", "no", "y", "n", "true", "false", "是", "否", "有", "无")
MOST_NAMES = 3


def label(naming: "Naming", test: Expression) -> Phrase:
    """What a side of a comparison is called."""
    return clauses(short_label(naming, each) or naming.condition(each) for each in conjuncts(test))


def short_label(naming: "Naming", test: Expression) -> Phrase | None:
    """None where only the whole test will do."""
    if name := own_name(naming, test):
        return name
    subject, values = _equality(test)
    if not isinstance(subject, Column | Other) or not 0 < len(values) <= MOST_NAMES:
        return None
    if naming.measure(subject) or any(str(value).casefold() in YES_OR_NO for value in values):
        return None
    names = listed(naming.value(Value(value), subject) for value in values)
    return msg("{column} {value}", column=naming.name(subject), value=names)


def own_name(naming: "Naming", test: Expression) -> Phrase | None:
    """Where the values speak for themselves. "B" and "7" need their column's name."""
    if isinstance(test, Named):
        return naming.name(test)
    if isinstance(during := unnamed(test), During):
        return period_name(during.period)
    subject, values = _equality(test)
    if subject is None or not values or not _is_own_cell(subject):
        return None
    if isinstance(subject, Column) and "month" in naming.meaning.concepts.get(subject.name, ()):
        months = tuple(value for value in values if isinstance(value, int) and 0 < value <= 12)
        if len(months) == len(values):
            return period_name(Period(months=months))
    names = [naming.value(Value(value), subject) for value in values]
    keys = period_keys("", values)
    if keys and values[2:] and all(_is_next(a, b) for a, b in pairwise(keys)):
        return msg("{start} to {finish}", start=names[0], finish=names[-1])
    is_name = all(speaks_for_itself(v) and not any(map(str.isdigit, str(v))) for v in values)
    is_period = keys and not naming.measure(subject)
    return listed(names) if (is_period or is_name) and len(values) <= MOST_NAMES else None


def speaks_for_itself(cell: Cell) -> bool:
    if not isinstance(cell, str) or cell.casefold() in YES_OR_NO:
        return False
    return len(cell.encode()) > 2 or (len(cell) == 2 and cell.isalpha())  # IT, UK


def _is_own_cell(subject: Expression) -> bool:
    """The row after Oslo's is not "Oslo"."""
    bare = unnamed(subject)
    return isinstance(bare, Column | Other) or getattr(bare, "function", "") in GRAINS


def _is_next(before: tuple[int, ...], after: tuple[int, ...]) -> bool:
    return sorted(b - a for a, b in zip(before, after, strict=False)) == [
        *[0] * (len(before) - 1),
        1,
    ]


def _equality(test: Expression) -> tuple[Expression | None, list[Cell]]:
    test = unnamed(test)
    if not (isinstance(test, Call) and test.function in ("=", "in")):
        return None, []
    subject, *others = test.arguments
    values = [each.value for each in others if isinstance(each, Value)]
    return (subject, values) if len(values) == len(others) else (None, [])


def is_implied(test: Expression, grouping: Aggregate | None) -> bool:
    """A filter down to the sides of a comparison says nothing that the sides do not."""
    figures = [
        identity(f) for each in (grouping.figures if grouping else ()) for f in figures_in(each)
    ]
    sides = ([*map(_alternatives, conjuncts(getattr(f, "where", None)))] for f in figures)
    allowed = _alternatives(identity(test))
    return bool(figures) and all(any(each <= allowed for each in side) for side in sides)


def _alternatives(test: Expression) -> set[Expression]:
    if isinstance(test, Call) and test.function == "or":
        return {each for argument in test.arguments for each in _alternatives(argument)}
    if isinstance(test, Call) and test.function == "in":
        return {Call("=", (test.arguments[0], value)) for value in test.arguments[1:]}
    return {test}
