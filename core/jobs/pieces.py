"""Parameters and steps that several jobs share."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Setting
from schemas.expression import Column, Expression, Figure, Period
from schemas.message import msg
from schemas.plan import Filter, Step, Take
from schemas.trees import all_of

Unit = Literal["month", "quarter", "year"]
UNITS = {"month": msg("Month"), "quarter": msg("Quarter"), "year": msg("Year")}
MONTHS_IN: dict[Unit, int] = {"month": 1, "quarter": 3, "year": 12}
ROWS = Figure("count")
TOTALS = "totals"  # the name of the extra that a sentence takes its overall figures from

By = Annotated[tuple[str, ...], ColumnName(msg("For each"), "labels")]
Every = Annotated[Unit | None, Setting(msg("By period"), choices=UNITS)]
AsOf = Annotated[date | None, Setting(msg("As of"))]
Within = Annotated[Period | None, Setting(msg("Period"))]
Top = Annotated[int | None, Setting(msg("Only the first"), is_rare=True, least=1)]
Lowest = Annotated[bool, Setting(msg("Lowest first"), is_rare=True)]


def columns(names: Sequence[str]) -> tuple[Expression, ...]:
    return tuple(map(Column, names))


def only(*tests: Expression | None) -> tuple[Step, ...]:
    return (Filter(test),) if (test := all_of(*tests)) else ()


def first_few(count: int | None, by: Expression, lowest: bool = False) -> tuple[Step, ...]:
    return (Take(count, by, largest=not lowest),) if count else ()
