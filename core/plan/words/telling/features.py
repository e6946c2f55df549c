"""A test as the words that follow "with": "amount over $100"."""

from collections.abc import Sequence
from dataclasses import replace

from core.plan.words.names import Naming
from core.plan.words.phrases import Phrase, either, listed, shortened
from schemas.expression import (
    Call,
    Column,
    Expression,
    Value,
)
from schemas.message import msg


def feature(naming: Naming, test: Expression) -> Phrase | None:
    """What follows "with"."""
    if not isinstance(test, Call) or not test.arguments:
        return None
    if test.function == "or":
        each = [feature(naming, argument) for argument in test.arguments]
        return either(filter(None, each)) if all(each) else None
    subject, *others = test.arguments
    if naming.is_date(subject) and others:
        return None
    x, values = naming.name(subject), [naming.value(each, subject) for each in others] or [""]
    a, b = values[0], values[-1]
    if test.function in ("=", "in") and all(isinstance(each, Value) for each in others):
        return msg("{feature} {value}", feature=x, value=either(shortened(values)))
    return {
        ">": msg("{x} over {a}", x=x, a=a),
        "<": msg("{x} under {a}", x=x, a=a),
        ">=": msg("{x} of at least {a}", x=x, a=a),
        "<=": msg("{x} of at most {a}", x=x, a=a),
        "between": msg("{x} between {a} and {b}", x=x, a=a, b=b),
        "contains": msg("“{a}” in the {x}", x=x, a=either(values)),
        "empty": msg("no {x}", x=x),
    }.get(test.function)


def of_several_columns(naming: Naming, tests: Sequence[Expression]) -> Phrase | None:
    """ "Maths, English and French all of at least 80"."""
    calls = [
        test for test in tests if isinstance(test, Call) and test.function in (">", ">=", "<", "<=")
    ]
    is_plain = all(isinstance(call.arguments[0], Column) for call in calls)
    if (
        not is_plain
        or len(calls) < max(2, len(tests))
        or len({(c.function, c.arguments[1:]) for c in calls}) > 1
    ):
        return None
    columns = [call.arguments[0] for call in calls]
    if len({str(naming.value(calls[0].arguments[1], column)) for column in columns}) > 1:
        return None
    names = msg("{columns} each", columns=listed(map(naming.name, columns)))
    return feature(replace(naming, aliases={columns[0]: names}), calls[0])
