"""Pieces of a formula. An empty value is a blank cell, or "" where a formula gives it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from core.present.sheet_cells import EPOCH
from schemas.kinds import Cell

EMPTY = '""'
IS_BLANK = re.compile('\1[^\2]+\2=""')
UNWRITABLE = re.compile(r"([\x00-\x1f\ufffe\uffff]|_(?=x))")  # _x0041_ would be read as A
LONGEST_LITERAL = 120  # Excel takes 255 UTF-16 units


@dataclass(frozen=True)
class Term:
    code: str  # its value, where it has one
    gaps: tuple[str, ...] = ()  # tests that it has none; each may rely on those before it

    @classmethod
    def of_cell(cls, cell: str) -> "Term":
        return cls(cell, (f"{cell}={EMPTY}",))

    def otherwise(self, value: str = EMPTY) -> str:
        """
        >>> Term("A2/B2", ("B2=0",)).otherwise()
        'IF(B2=0,"",A2/B2)'
        """
        plain = [gap for gap in self.gaps if IS_BLANK.fullmatch(gap)]
        tests = [joined("OR", plain)] if plain else []
        tests += [gap for gap in self.gaps if gap not in plain]
        code = self.code
        for test in reversed(tests):
            code = f"IF({test},{value},{code})"
        return code

    @property
    def is_cell(self) -> bool:
        return self == Term.of_cell(self.code)

    @property
    def is_empty(self) -> str:
        if len(self.gaps) == 1:
            return self.gaps[0]
        return Term("FALSE", self.gaps).otherwise("TRUE")

    @property
    def as_text(self) -> str:
        """For use among text, where a blank cell is "" already."""
        return self.code if self.is_cell else self.otherwise()

    @property
    def or_zero(self) -> str:
        return f"N({self.code})" if self.is_cell else self.otherwise("0")


def applied(form: str, *terms: Term) -> Term:
    """Empty where any of the terms is. `form` is ours: it never holds a person's text."""
    return Term(form.format(*(term.code for term in terms)), gaps_of(terms))


def gaps_of(terms: Iterable[Term]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(gap for term in terms for gap in term.gaps))


def joined(function: str, tests: Sequence[str]) -> str:
    if len(tests) > 255:  # the most arguments that a function takes
        return joined(function, [joined(function, tests[:255]), *tests[255:]])
    return f"{function}({','.join(tests)})" if tests[1:] else tests[0]


def literal(value: Cell | date) -> str:
    """
    >>> literal('5" pipe'), literal("a\\tb"), literal(-2.0)
    ('"5"" pipe"', '("a"&_xlfn.UNICHAR(9)&"b")', '(-2)')
    """
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, date):
        day = f"DATE({value.year},{value.month},{value.day})"
        if isinstance(value, datetime) and value.time() != EPOCH.time():
            return f"({day}+TIME({value.hour},{value.minute},{value.second}))"
        return day if value.year > 1900 else f"({value.toordinal() - EPOCH.toordinal()})"
    if value is None:
        return EMPTY
    digits = repr(value).upper().removesuffix(".0")
    return f"({digits})" if value < 0 else digits


def _text(text: str) -> str:
    pieces = [
        run[start : start + LONGEST_LITERAL]
        for run in UNWRITABLE.split(text)
        for start in range(0, len(run), LONGEST_LITERAL)
    ]
    codes = [
        '"' + piece.replace('"', '""') + '"'
        if piece >= " " and piece not in "\ufffe\uffff"
        else f"_xlfn.UNICHAR({ord(piece)})"
        for piece in pieces
    ]
    return f"({'&'.join(codes)})" if codes[1:] else next(iter(codes), EMPTY)
