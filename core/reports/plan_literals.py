"""What a saved Plan spells out, and so takes for granted about the data."""

from collections.abc import Iterator
from dataclasses import is_dataclass

from core.jobs.registry import read_call
from schemas.expression import Call, Column, During, Expression, Other, Value
from schemas.plan import Plan
from schemas.trees import parts, unnamed

EQUALLING, SEARCHING = ("=", "in"), ("contains", "starts", "ends")


class PlanLiterals:
    """As `Literals` is for code. A job's steps are made afresh, so only its parameters count."""

    def __init__(self, plan: Plan) -> None:
        said = dict(read_call(plan.job)[1]).values() if plan.job else [plan]
        self._said = tuple(each for each in said if is_dataclass(each))
        # A job is given a period alone, and its steps tell of which dates.
        tests = parts(plan, During, across_tables=True)
        self._said += tuple(each for each in tests if each.period in self._said)
        self._calls = list(parts(self._said, Call, across_tables=True))

    @property
    def texts(self) -> list[str]:
        values = (value for _, value in self._tested(EQUALLING))
        return list(dict.fromkeys(value for value in values if isinstance(value, str)))

    def compared_with(self, column: str) -> list[str | int]:
        return [value for name, value in self._tested(EQUALLING) if name == column]

    def searched_in(self, column: str) -> Iterator[tuple[str, bool]]:
        return ((str(text), False) for name, text in self._tested(SEARCHING) if name == column)

    def periods(self) -> list[During]:
        """Those that it needs rows from, as opposed to one that it leaves out or may do without."""
        optional = tuple(call for call in self._calls if call.function in ("not", "or", "if"))
        excused = list(parts(optional, During, across_tables=True))
        return [each for each in parts(self._said, During, True) if each not in excused]

    def _tested(self, functions: tuple[str, ...]) -> Iterator[tuple[str, str | int]]:
        for call in self._calls:
            if call.function in functions and (name := column_of(call.arguments[0])):
                cells = (each.value for each in call.arguments[1:] if isinstance(each, Value))
                wholes = (int(c) if isinstance(c, float) and c.is_integer() else c for c in cells)
                yield from ((name, cell) for cell in wholes if isinstance(cell, str | int))


def column_of(expression: Expression) -> str | None:
    """The name of the column, in whichever table, that it is."""
    bare = unnamed(expression)
    if isinstance(bare, Other):
        return column_of(bare.of)
    return bare.name if isinstance(bare, Column) else None
