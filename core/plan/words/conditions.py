"""A test in words: "Region is North"."""

from typing import TYPE_CHECKING

from core.plan.words.periods import period_name, when
from core.plan.words.phrases import Phrase, either, joined, shortened
from schemas.expression import Call, Corrected, Day, During, Expression, Listed, Named
from schemas.message import Message, msg
from schemas.trees import parts, unnamed

if TYPE_CHECKING:
    from core.plan.words.names import Naming

TESTS = ("=", ">", ">=", "<", "<=", "between", "in", "empty", "contains", "starts", "ends")
LOGIC = ("and", "or", "not")


def is_test(expression: Expression) -> bool:
    is_call = isinstance(expression, Call) and expression.function in (*TESTS, *LOGIC)
    return is_call or isinstance(expression, During | Listed)


def in_full(naming: "Naming", test: Expression, negated: bool = False) -> Phrase:
    match test:
        case Named():
            return msg("not ({test})", test=naming.name(test)) if negated else naming.name(test)
        case Corrected(asked=During() as asked, of=During() as dated) if not naming.is_brief:
            said = _during(naming, asked, negated)
            return msg("{said} ({meant})", said=said, meant=period_name(dated.period))
        case Corrected(of=inner):
            return in_full(naming, inner, negated)
        case During():
            return _during(naming, test, negated)
        case Listed(of=of, table=table, column=column):
            x, place = naming.name(of), msg("{column} of {table}", column=column, table=table)
            missing = msg("{x} is not found in {place}", x=x, place=place)
            return missing if negated else msg("{x} is found in {place}", x=x, place=place)
        case Call(function=function) if function in LOGIC and test.arguments:
            return _logic(naming, test, negated)
        case Call(function=function) if function in TESTS and test.arguments:
            return _compared(naming, test, negated)
    return msg("{x} is {v}", x=naming.name(test), v=msg("No") if negated else msg("Yes"))


def _during(naming: "Naming", test: During, negated: bool) -> Message:
    x, period = naming.name(test.of), when(test.period)
    outside = msg("{x} is not {when}", x=x, when=period)
    return outside if negated else msg("{x} is {when}", x=x, when=period)


def _logic(naming: "Naming", test: Call, negated: bool) -> Phrase:
    if test.function == "not":
        return in_full(naming, test.arguments[0], not negated)
    if not test.arguments[1:]:
        return in_full(naming, test.arguments[0], negated)

    def part(each: Expression) -> Phrase:
        is_other = isinstance(each, Call) and each.function in {"and", "or"} - {test.function}
        return msg("({inner})", inner=in_full(naming, each)) if is_other else in_full(naming, each)

    def join(a: Phrase, b: Phrase) -> Phrase:
        both = msg("{test} and {next}", test=a, next=b)
        return both if test.function == "and" else msg("{test} or {next}", test=a, next=b)

    whole = joined(map(part, test.arguments), join)
    return msg("not ({test})", test=whole) if negated else whole


def _compared(naming: "Naming", test: Call, negated: bool) -> Phrase:
    subject, *others = test.arguments
    x, values = naming.name(subject), [naming.value(each, subject) for each in others] or [""]
    v = either(shortened(values))
    is_date = any(isinstance(unnamed(each), Day) or each == Call("today") for each in others)
    is_date |= naming.is_date(subject) and not any(parts(tuple(others), Call))
    plain = {
        ">": msg("{x} is after {v}", x=x, v=v) if is_date else msg("{x} is over {v}", x=x, v=v),
        "<": msg("{x} is before {v}", x=x, v=v) if is_date else msg("{x} is under {v}", x=x, v=v),
        ">=": msg("{x} is on or after {v}", x=x, v=v)
        if is_date
        else msg("{x} is at least {v}", x=x, v=v),
        "<=": msg("{x} is on or before {v}", x=x, v=v)
        if is_date
        else msg("{x} is at most {v}", x=x, v=v),
        "between": msg("{x} is between {a} and {b}", x=x, a=values[0], b=values[-1]),
        "empty": msg("{x} is empty", x=x),
        "contains": msg("{x} contains “{v}”", x=x, v=v),
        "starts": msg("{x} starts with “{v}”", x=x, v=v),
        "ends": msg("{x} ends with “{v}”", x=x, v=v),
    }.get(test.function, msg("{x} is {v}", x=x, v=v))
    opposite = {
        **dict.fromkeys(("=", "in"), msg("{x} is not {v}", x=x, v=v)),
        "empty": msg("{x} is filled in", x=x),
        ">": msg("{x} is not after {v}", x=x, v=v)
        if is_date
        else msg("{x} is not over {v}", x=x, v=v),
        "between": msg("{x} is not between {a} and {b}", x=x, a=values[0], b=values[-1]),
        "contains": msg("{x} does not contain “{v}”", x=x, v=v),
    }
    return opposite.get(test.function, msg("not ({test})", test=plain)) if negated else plain
