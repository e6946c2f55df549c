"""A test in the form that the controls have for it: a column, a check, and what it is held to."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from schemas.expression import Call, Day, During, Expression, Figure, Overall, Period, Value
from schemas.kinds import Cell
from schemas.trees import call

Order = Literal[">", ">=", "<", "<=", "between"]
Test = Literal[Order, "in", "contains", "starts", "ends", "empty", "repeated", "period"]
Check = tuple[Test, bool]  # and whether it is negated
FUNCTIONS: dict[str, Test] = {"=": "in", **{test: test for test in get_args(Test)}}


@dataclass(frozen=True)
class Condition:
    subject: Expression
    test: Test
    negated: bool = False
    values: tuple[Cell | date, ...] = ()
    period: Period | None = None

    @classmethod
    def of(cls, test: Expression, negated: bool = False) -> "Condition | None":
        """None for one that has no such form, as "above the average" has not."""
        match test:
            case Call("not", (inner,)):
                return cls.of(inner, not negated)
            case During(subject, period):
                return cls(subject, "period", negated, period=period)
            case Call(">", (Overall(Figure("count", subject, None), by), Value(1))) if subject:
                return cls(subject, "repeated", negated) if by == (subject,) else None
            case Call(function, (subject, *others)) if function in FUNCTIONS:
                values = tuple(each.value for each in others if isinstance(each, Value | Day))
                if len(values) == len(others):
                    return cls(subject, FUNCTIONS[function], negated, values)
        return None

    def as_test(self) -> Expression:
        test: Expression
        if self.test == "period":
            test = During(self.subject, self.period or Period())
        elif self.test == "repeated":
            test = call(">", Overall(Figure("count", self.subject), (self.subject,)), 1)
        else:
            is_one = self.test == "in" and len(self.values) == 1
            test = call("=" if is_one else self.test, self.subject, *self.values)
        return call("not", test) if self.negated else test
