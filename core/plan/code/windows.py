"""Code for what a row gets from other rows: a statistic over them, or its place among them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.plan.code.script import literal, mapping
from core.plan.errors import PlanError
from core.plan.gaps import steps_by_period
from schemas.expression import Expression, Figure, Overall, Window
from schemas.message import msg

if TYPE_CHECKING:
    from core.plan.code.expressions import Writer

METHODS = {"distinct": "nunique", "percentile": "quantile"}
STEPS = {"week": "pd.Timedelta(weeks=1)", "day": "pd.Timedelta(days=1)"}


def window(writer: "Writer", expression: Overall | Window) -> str:
    if isinstance(expression, Overall):
        return _overall(writer, expression)
    index, function = f"{writer.frame.variable}.index", expression.function
    if function == "rank" and expression.order:
        scores = writer.grouped(writer.sortable(expression.order), expression.by)
        return f'{scores}.rank(method="min", ascending={not expression.descending})'
    steps, ones = expression.steps, f"pd.Series(1, index={index})"
    cells = writer.series(expression.of) if expression.of else ones
    if function in ("previous", "moving"):
        if function == "previous":
            return previous(writer, expression, cells, str(steps))
        first = previous(writer, expression, cells, "0")
        later = previous(writer, expression, cells, "back")
        return f"(sum([{later} for back in range(1, {steps})], {first}) / {steps})"
    if function == "running" and expression.of:
        is_time = writer.field(expression.of).kind == "duration"
        cells = f"{writer.amount(expression.of)}.fillna({'pd.Timedelta(0)' if is_time else 0})"
    ordered = _in_order(writer, expression, cells if function == "running" else ones)
    return f"{ordered}.cumsum().reindex({index})"


def figure_cells(writer: "Writer", figure: Figure) -> str | None:
    """What the statistic is taken of. None stands for the rows themselves."""
    if figure.of is None:
        return writer.test(figure.where) if figure.where else None
    if figure.statistic == "distinct":
        cells = writer.key(figure.of)
    elif figure.statistic in ("count", "min", "max", "first", "last"):
        cells = writer.exact(figure.of)
    else:
        cells = writer.amount(figure.of)
    return f"{cells}.where({writer.test(figure.where)})" if figure.where else cells


def statistic(figure: Figure, cells: str, second: str = "", is_grouped: bool = True) -> str:
    if figure.statistic == "correlation":
        return f"{cells}.corr({second})"
    if figure.statistic in ("first", "last") and not is_grouped:
        return f"next(iter({cells}.dropna(){'[::-1]' * (figure.statistic == 'last')}), np.nan)"
    method, options = _method(figure)
    return f"{cells}.{method}({options})"


def order_of(writer: "Writer", order: Expression | None, descending: bool) -> str:
    """The index in that order. Descending, the last of equal rows comes first."""
    backwards = ".iloc[::-1]" * descending
    if order is None:
        return f"{writer.frame.variable}{backwards}.index"
    options = f'ascending={not descending}, kind="stable"'
    return f"{writer.sortable(order)}{backwards}.sort_values({options}).index"


def key_table(writer: "Writer", keys: Sequence[Expression]) -> str:
    codes = {f"key {number}": writer.key(key) for number, key in enumerate(keys, 1)}
    return f"pd.DataFrame({mapping(codes)})"


def period_step(writer: "Writer", expression: Window) -> str | None:
    """One step of its order, where that tells each row from the others with the same `by`."""
    if expression.order is None or not steps_by_period(expression, writer.frame.shape):
        return None
    return STEPS.get(writer.field(expression.order).grain or "", "1")


def _method(figure: Figure) -> tuple[str, str]:
    if figure.of is None:
        return "sum", ""  # of a mask
    if figure.statistic == "percentile":
        return "quantile", f"q={literal(0.5 if figure.fraction is None else figure.fraction)}"
    options = "min_count=1" if figure.statistic == "sum" else ""
    return METHODS.get(figure.statistic, figure.statistic), options


def _overall(writer: "Writer", overall: Overall) -> str:
    figure, index = overall.figure, f"{writer.frame.variable}.index"
    if figure.statistic == "correlation":
        raise PlanError(msg("A correlation cannot be set beside each row."))
    cells = figure_cells(writer, figure) or f"pd.Series(1, index={index})"
    if not overall.by:
        return f"pd.Series({statistic(figure, cells, is_grouped=False)}, index={index})"
    method, options = _method(figure)
    arguments = ", ".join(filter(None, (literal(method), options)))
    return f"{writer.grouped(cells, overall.by)}.transform({arguments})"


def _in_order(writer: "Writer", expression: Window, cells: str) -> str:
    if expression.order or expression.descending:
        cells = f"{cells}.loc[{order_of(writer, expression.order, expression.descending)}]"
    return writer.grouped(cells, expression.by)


def previous(writer: "Writer", expression: Window, cells: str, steps: str) -> str:
    if expression.order and (step := period_step(writer, expression)):
        keys = key_table(writer, [*expression.by, expression.order])
        gap = ("-" * expression.descending + steps) + ("" if step == "1" else f" * {step}")
        return f"{writer.script.helper('earlier')}({cells}, {keys}, {gap})"
    shifted = f"{_in_order(writer, expression, cells)}.shift({steps})"
    return f"{shifted}.reindex({writer.frame.variable}.index)"
