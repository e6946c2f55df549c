"""Years, quarters and months, as the text that the sandbox gives them: 2024, 2024Q1, 2024-03."""

import pandas as pd

from core.plan.formulas.blocks import NoFormulaError
from core.plan.formulas.terms import Term, applied
from core.plan.periods import FREQUENCIES
from core.plan.shape import Field
from schemas.expression import Call, Value
from schemas.kinds import Cell
from schemas.trees import unnamed


def label(call: Call, day: Term) -> Term:
    if call.function == "month":
        return applied('(YEAR({0})&"-"&RIGHT("0"&MONTH({0}),2))', day)
    if ahead := (13 - _first_month(call)) % 12:  # such a year is named for the one it ends in
        day = applied(f"DATE(YEAR({{0}}),MONTH({{0}})+{ahead},1)", day)
    quarter = '"Q"&ROUNDUP(MONTH({0})/3,0)' if call.function == "quarter" else '""'
    return applied(f"(YEAR({{0}})&{quarter})", day)


def written(value: Cell, field: Field) -> str:
    """A period that a question names, as `label` gives it. Such texts sort as their periods do."""
    return str(pd.Period(str(value), FREQUENCIES[field.grain or "month"]))


def first_day(period: Term, field: Field) -> Term:
    call = unnamed(field.expression)
    if not isinstance(call, Call) or call.function != field.grain or _first_month(call) > 1:
        raise NoFormulaError
    month = {"year": "1", "quarter": "RIGHT({0},1)*3-2", "month": "RIGHT({0},2)"}[call.function]
    return applied(f"DATE(LEFT({{0}},4),{month},1)", period)


def ordinal(value: str | float, field: Field) -> float:
    """One more for each period. Days come as Excel's numbers."""
    if isinstance(value, str):
        return pd.Period(value, FREQUENCIES[field.grain or "month"]).ordinal
    return value // 7 if field.grain == "week" else value


def _first_month(call: Call) -> int:
    month = unnamed(call.arguments[1]) if call.arguments[1:] else Value(1)
    assert isinstance(month, Value)
    return int(month.value or 1)
