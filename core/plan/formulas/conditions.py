"""The formula for a test: TRUE or FALSE, never empty."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

import pandas as pd

from core.plan.formulas import periods
from core.plan.formulas.blocks import NoFormulaError
from core.plan.formulas.keys import Keys
from core.plan.formulas.terms import Term, applied, joined, literal
from core.plan.formulas.texts import as_text, folded, folded_value
from core.plan.periods import as_dates
from core.plan.shape import Field
from schemas.expression import Call, Column, During, Expression, Listed, Value, Window
from schemas.trees import unnamed

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame


def test(frame: "Frame", expression: Call | During | Listed) -> str:
    if isinstance(expression, During):
        return _during(frame, expression)
    if isinstance(expression, Listed):
        return _listed(frame, expression)
    function, (first, *others) = expression.function, expression.arguments
    if function in ("and", "or"):
        return joined(function.upper(), [*map(frame.test, expression.arguments)])
    if function == "not":
        return f"NOT({frame.test(first)})"
    if function == "empty":
        return f"({frame.term(first).is_empty})"
    if function == "between":
        ends = zip((">=", "<="), others, strict=True)
        return joined("AND", [_compared(frame, first, sign, end) for sign, end in ends])
    if function in ("contains", "starts", "ends"):
        return joined("OR", [_has_text(frame, function, first, other) for other in others])
    if function in ("=", "in"):
        return _is_first(frame, first, others) or _equal(frame, first, others)
    return _compared(frame, first, function, others[0])


def require_numbers(field: Field) -> None:
    """Excel puts text in the order of a dictionary, which is not the sandbox's."""
    if field.is_text or field.kind in ("ordered", "period"):
        raise NoFormulaError


def _compared(frame: "Frame", first: Expression, sign: str, second: Expression) -> str:
    fields = [frame.field(each) for each in (first, second)]

    def side(each: Expression, own: Field, other: Field) -> Term:
        if isinstance(value := unnamed(each), Value) and value.value is not None:
            if other.kind == "period":
                return Term(literal(periods.written(value.value, other)))
            if other.is_date and own.is_text:
                return Term(literal(pd.Timestamp(str(value.value))))
        if sign != "=" and own.kind != "period":
            require_numbers(own)
        if own.kind == "boolean":
            return frame.amount(each)
        term = frame.exact(each, is_compared=True)
        return applied("INT({0})", term) if (own.kind, other.kind) == ("datetime", "date") else term

    sides = side(first, *fields), side(second, *fields[::-1])
    return applied(f"({{0}}{sign}{{1}})", *sides).otherwise("FALSE")


def _equal(frame: "Frame", first: Expression, others: Sequence[Expression]) -> str:
    field = frame.field(first)

    def same(other: Expression) -> str:
        is_value = isinstance(bare := unnamed(other), Value)
        is_text = field.is_text or (frame.field(other).is_text and not is_value)
        if not is_text or field.is_date or field.grain:
            return _compared(frame, first, "=", other)
        own = as_text(frame, first)
        if isinstance(bare, Value) and bare.value is not None:
            text = bare.value if isinstance(bare.value, str) else literal(bare.value).strip("()")
            if wanted := folded_value(text):
                return f"({folded(own.as_text)}={literal(wanted)})"
        theirs = as_text(frame, other)
        equal = f"({folded(own.code)}={folded(theirs.code)})"
        return Term(equal, (*own.gaps, *theirs.gaps)).otherwise("FALSE")

    return joined("OR", [*map(same, others)])


def _is_first(frame: "Frame", window: Expression, others: Sequence[Expression]) -> str | None:
    """The first row with its keys. MATCH stops there, where a count would read every row."""
    if not isinstance(window, Window) or not window.by or [*others] != [Value(1)]:
        return None
    if window != Window("position", by=window.by) or frame.order or frame.shape.find(window):
        return None
    key = Keys(frame, window.by).column()
    return f"(MATCH({key.cell},{key.at('searched')},0)=ROWS({key.at('first')}:{key.cell}))"


def _has_text(frame: "Frame", function: str, first: Expression, wanted: Expression) -> str:
    value = unnamed(wanted)
    assert isinstance(value, Value)
    text = value.value if isinstance(value.value, str) else literal(value.value).strip("()")
    own, piece = f"LOWER({as_text(frame, first).as_text})", literal(text.lower())
    if function == "contains":
        return f"ISNUMBER(FIND({piece},{own}))"
    return f"({'LEFT' if function == 'starts' else 'RIGHT'}({own},LEN({piece}))={piece})"


def _during(frame: "Frame", during: During) -> str:
    period, day, field = as_dates(during.period), frame.term(during.of), frame.field(during.of)
    day = periods.first_day(day, field) if field.kind == "period" else day
    tests = [f"{day.code}>={literal(period.start)}"] if period.start else []
    tests += [f"{day.code}<{literal(period.end + timedelta(days=1))}"] if period.end else []
    months = [f"MONTH({day.code})={month}" for month in period.months]
    tests += [joined("OR", months)] if months else []
    return Term(f"({joined('AND', tests or ['TRUE'])})", day.gaps).otherwise("FALSE")


def _listed(frame: "Frame", listed: Listed) -> str:
    other = frame.of_table(frame.workings, listed.table)
    other.block.needed.append(other.plan)
    own, theirs = Keys.alike(frame, (listed.of,), other, (Column(listed.column),))
    found = f"ISNUMBER(MATCH({own.term.code},{theirs.column().at('searched')},0))"
    return Term(found, own.gaps).otherwise("FALSE")
