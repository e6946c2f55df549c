"""The formula for a figure over the rows of a frame, or over those with one key."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.plan.formulas.blocks import SheetColumn
from core.plan.formulas.conditions import require_numbers
from core.plan.formulas.terms import EMPTY, Term, literal
from core.plan.types import describe_figure
from schemas.expression import Expression, Figure, Window
from schemas.trees import all_of, call

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame

FUNCTIONS = {"sum": "SUM", "mean": "AVERAGE", "median": "MEDIAN", "min": "MIN", "max": "MAX"}
FUNCTIONS |= {"std": "STDEV", "percentile": "PERCENTILE"}
Formula = tuple[Term, bool]  # and whether it is an array formula


@dataclass(frozen=True)
class Rows:
    """Those where each column equals its criterion, and the flags are above 0."""

    equal: tuple[tuple[SheetColumn, str], ...] = ()
    flags: SheetColumn | None = None

    def __bool__(self) -> bool:
        return bool(self.equal or self.flags)

    def criteria(self, *more: str) -> str:
        flagged = [f'{self.flags.all},">0"'] if self.flags else []
        return ",".join([*(f"{column.all},{to}" for column, to in self.equal), *flagged, *more])

    def mask(self, *more: str) -> str:
        flagged = [f"({self.flags.all}>0)"] if self.flags else []
        return "*".join([*(f"({column.all}={to})" for column, to in self.equal), *flagged, *more])


def is_number(values: SheetColumn) -> str:
    """As a criterion. "<>" would also count the "" that a formula gives."""
    return f'{values.all},"{"<>" if values.is_source else "<1E+300"}"'


def amounts(frame: "Frame", expression: Expression) -> SheetColumn:
    is_test = frame.field(expression).kind == "boolean"
    return frame.column(call("times", expression, 1) if is_test else expression)


def statistic(
    frame: "Frame",
    figure: Figure,
    by: tuple[Expression, ...] = (),
    key: tuple[SheetColumn, str] | None = None,
) -> Formula:
    """`key` is the rows' column of keys for `by`, and the cell with the one that is wanted."""
    counted = _counted(frame, figure, by)
    rows = Rows((key,) if key else (), None if key and counted is frame else counted.kept)
    if figure.of is None or figure.statistic in ("count", "distinct"):
        everything = f"ROWS({frame.block.numbers.at('indexed')})"
        return Term(f"COUNTIFS({rows.criteria()})" if rows else everything), False
    if figure.statistic in ("first", "last"):
        return end_of(frame, frame.column(figure.of), rows, figure.statistic == "last"), True
    require_numbers(frame.field(figure.of))
    values = amounts(frame, figure.of)
    if figure.second:
        return _correlation(values, amounts(frame, figure.second), rows), True
    function, cells = FUNCTIONS[figure.statistic], values.all
    count = f"COUNTIFS({rows.criteria(is_number(values))})" if rows else f"COUNT({cells})"
    is_array = bool(rows) and function not in ("SUM", "AVERAGE")
    if is_array:
        cells = f"IF({rows.mask(f'ISNUMBER({cells})')},{cells},{EMPTY})"
    elif rows:
        function, cells = f"{function}IFS", f"{cells},{rows.criteria()}"
    if figure.statistic == "percentile":
        cells += f",{literal(0.5 if figure.fraction is None else figure.fraction)}"
    code, places = f"{function}({cells})", describe_figure(figure, frame.shape).places
    code = f"ROUND({code},{places})" if places and figure.statistic == "sum" else code
    return Term(code, (count + ("<2" if figure.statistic == "std" else "=0"),)), is_array


def end_of(frame: "Frame", values: SheetColumn, rows: Rows, is_last: bool = False) -> Term:
    """The first or last filled cell, for an array formula."""
    places = frame.order().all if frame.order else f"ROW({values.all})"
    mask = rows.mask(f"({values.all}<>{EMPTY})")
    place = f"{'MAX' if is_last else 'MIN'}(IF({mask},{places},{EMPTY}))"
    return Term(f"INDEX({values.at('indexed')},MATCH({place},{places},0))", (f"SUM(1*{mask})=0",))


def _counted(frame: "Frame", figure: Figure, by: tuple[Expression, ...]) -> "Frame":
    is_count = figure.of is not None and figure.statistic in ("count", "distinct")
    filled = call("not", call("empty", figure.of)) if is_count else None
    counted = frame.filtered(test) if (test := all_of(figure.where, filled)) else frame
    if figure.of is None or figure.statistic != "distinct":
        return counted
    return counted.filtered(call("=", Window("position", by=(*by, figure.of)), 1))


def _correlation(first: SheetColumn, second: SheetColumn, rows: Rows) -> Term:
    mask = rows.mask(f"ISNUMBER({first.all})", f"ISNUMBER({second.all})")
    pairs = ",".join(f"IF({mask},{each.all},{EMPTY})" for each in (first, second))
    return Term(f"IFERROR(CORREL({pairs}),{EMPTY})")
