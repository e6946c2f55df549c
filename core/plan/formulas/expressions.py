"""The formula for an expression, in one row."""

from calendar import day_name
from typing import TYPE_CHECKING

from core.plan.cells import precision
from core.plan.formulas import conditions, periods, texts
from core.plan.formulas.terms import EMPTY, Term, applied, gaps_of, joined, literal
from core.plan.gaps import is_nothing_when_empty
from core.plan.shape import Field
from core.plan.types import TESTS
from core.plan.words import band_labels
from schemas.expression import (
    Band,
    Call,
    Corrected,
    Day,
    During,
    Expression,
    Listed,
    Named,
    Overall,
    Value,
)
from schemas.trees import unnamed

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame

FORMS = {
    "absolute": "ABS({0})",
    "negative": "(-{0})",
    "round": "ROUND({0},{1})",
    "hours": "({0}*24)",
    "week": "(INT({0})-WEEKDAY({0},3))",
    "day": "INT({0})",
    "weekday": f"CHOOSE(WEEKDAY({{0}},2),{','.join(map(literal, day_name))})",
    "month_number": "MONTH({0})",
    "day_number": "DAY({0})",
    "hour": "HOUR({0})",
    "days": "({1}-{0})",
    "years": "(YEAR({1})-YEAR({0})-IF(MONTH({1})*100+DAY({1})<MONTH({0})*100+DAY({0}),1,0))",
    "add_days": "({0}+{1})",
}


def computed(frame: "Frame", expression: Expression) -> Term:
    match expression:
        case Value(value=None):
            return Term(EMPTY, ("TRUE",))
        case Value() | Day():
            return Term(literal(expression.value))
        case Named(of=inner) | Corrected(of=inner):
            return frame.term(inner)
        case During() | Listed():
            return Term(conditions.test(frame, expression))
        case Band():
            return _band(frame, expression)
        case Call():
            return _called(frame, expression)
        case Overall(by=()):
            return Term.of_cell(frame.figure(expression.figure).at("first"))
    return Term.of_cell(frame.column(expression).cell)


def is_constant(expression: Expression) -> bool:
    return isinstance(unnamed(expression), Value | Day)


def is_noisy(field: Field) -> bool:
    return bool(field.stored and not precision(field.stored).is_exact)


def _called(frame: "Frame", call: Call) -> Term:
    function = call.function
    if function in TESTS:
        return Term(conditions.test(frame, call))
    if function in FORMS:
        return applied(FORMS[function], *map(frame.term, call.arguments))
    if function in ("year", "quarter", "month"):
        return periods.label(call, frame.term(call.arguments[0]))
    if function in ("length", "part", "rest", "number"):
        return texts.called(frame, call)
    if function in ("if", "first_filled", "least", "greatest"):
        return _choice(frame, call)
    return _arithmetic(frame, call)


def _arithmetic(frame: "Frame", call: Call) -> Term:
    function, terms = call.function, [*map(frame.amount, call.arguments)]
    may_lack = [is_nothing_when_empty(each, frame.shape) for each in call.arguments]
    if sign := {"times": "*", "plus": "+", "minus": "-"}.get(function):
        if function == "times" or not all(may_lack):
            return Term(f"({sign.join(term.code for term in terms)})", gaps_of(terms))
        return Term(f"({sign.join(term.or_zero for term in terms)})", _if_all_empty(terms))
    above, below = terms[:2]
    if function == "share" and may_lack[0]:
        above = Term(above.or_zero)
    if function == "growth":
        above = frame.exact(Call("minus", call.arguments))
    quotient = applied("({0}/ABS({1}))" if function == "growth" else "({0}/{1})", above, below)
    if is_constant(call.arguments[1]) and below.code != "0":
        return quotient
    return Term(quotient.code, (*quotient.gaps, f"{below.code}=0"))


def _if_all_empty(terms: list[Term]) -> tuple[str, ...]:
    may_be = all(term.gaps for term in terms)
    return (joined("AND", [term.is_empty for term in terms]),) if may_be else ()


def _choice(frame: "Frame", call: Call) -> Term:
    function, arguments = call.function, call.arguments
    is_text = frame.field(call).is_text
    terms = [
        texts.as_text(frame, each) if is_text and not is_constant(each) else frame.term(each)
        for each in arguments
    ]
    if function in ("least", "greatest"):
        conditions.require_numbers(frame.field(call))
        name, far = ("MIN", "1E+300") if function == "least" else ("MAX", "-1E+300")
        listed = ",".join(term.code if term.is_cell else term.otherwise(far) for term in terms)
        return Term(f"{name}({listed})", _if_all_empty(terms))
    code = terms[-1].otherwise()
    if function == "first_filled":
        for term in reversed(terms[:-1]):
            code = f"IF({term.is_empty},{code},{term.code})"
        return Term(code, _if_all_empty(terms))
    for test, then in reversed([*zip(arguments[:-1:2], terms[1::2], strict=True)]):
        code = f"IF({frame.test(test)},{then.otherwise()},{code})"
    return Term(code, (f"{code}={EMPTY}",) if gaps_of([*terms[1::2], terms[-1]]) else ())


def _band(frame: "Frame", band: Band) -> Term:
    of, sign = frame.exact(band.of, is_compared=True), "<=" if band.upper_included else "<"
    labels = band.labels or band_labels(band, frame.field(band.of), frame.workings.language)
    passed = "+".join(f"IF({of.code}{sign}{literal(edge)},0,1)" for edge in band.edges)
    return Term(f"CHOOSE(1+{passed},{','.join(map(literal, labels))})", of.gaps)
