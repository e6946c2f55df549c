"""Formulas on text. None uses a function that reads `*` or `?` as a pattern."""

import re
from typing import TYPE_CHECKING

from core.plan.formulas.blocks import NoFormulaError
from core.plan.formulas.terms import EMPTY, Term, applied, literal
from schemas.expression import Call, Expression, Value

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame

SPACES = " \u00a0\u3000"  # CLEAN takes out tabs and line breaks
UNSEEN = re.compile(f"[\x00-\x1f{SPACES}]")
MARK = "CHAR(1)"


def as_text(frame: "Frame", expression: Expression) -> Term:
    field, term = frame.field(expression), frame.term(expression)
    if field.kind in ("datetime", "duration"):
        raise NoFormulaError
    if field.kind == "date":
        return applied('(YEAR({0})&"-"&RIGHT("0"&MONTH({0}),2)&"-"&RIGHT("0"&DAY({0}),2))', term)
    if field.kind == "boolean":
        return applied('IF({0},"True","False")', term)
    return applied('({0}&"")', term) if field.is_number else term


def folded(code: str) -> str:
    """Whatever its case and spaces."""
    code = f"CLEAN({code})"
    for space in SPACES:
        code = f'SUBSTITUTE({code},"{space}","")'
    return f"LOWER({code})"


def folded_value(text: str) -> str:
    return UNSEEN.sub("", text).lower()


def called(frame: "Frame", call: Call) -> Term:
    text = as_text(frame, call.arguments[0])
    if call.function == "length":
        return applied("LEN({0})", text)
    if call.function == "number":  # it would take a regular expression
        raise NoFormulaError
    separator, number = (each.value for each in call.arguments[1:] if isinstance(each, Value))
    assert isinstance(number, int | float)
    code, between = text.code, literal(str(separator))
    if not str(separator).strip():
        code, between = f'TRIM(SUBSTITUTE(SUBSTITUTE({code},"\u3000"," "),CHAR(10)," "))', '" "'
    padded = f"{between}&{code}&{between}"
    pieces = f'(LEN({code})-LEN(SUBSTITUTE({code},{between},"")))/LEN({between})+1'
    place = str(int(number) + (call.function == "rest"))
    place = place if number >= 0 else f"{pieces}{int(number) + 1:+}"

    def separator_at(nth: str) -> str:
        return f"FIND({MARK},SUBSTITUTE({padded},{between},{MARK},{nth}))"

    start = f"{separator_at(place)}+LEN({between})"
    end = separator_at(f"{pieces if call.function == 'rest' else place}+1")
    piece = f'IFERROR(TRIM(MID({padded},{start},{end}-({start}))),"")'
    return Term(piece, (*text.gaps, f"{piece}={EMPTY}"))
