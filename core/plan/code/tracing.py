"""The way back from a value to the rows of the tables that it came from."""

from collections.abc import Iterable
from dataclasses import replace

from core.plan.code import windows
from core.plan.code.expressions import Writer
from core.plan.code.script import Origin
from schemas.expression import Expression, Figure, Overall, Window
from schemas.trees import operands


def origin(writer: Writer, expression: Expression | None) -> Origin:
    """Nothing is written until it is asked for some rows."""
    return lambda rows: _traced(writer, expression, rows) or writer.frame.rows(rows)


def through(inner: Origin, parents: str) -> Origin:
    """`parents` gives, for each row, the index of the one that it was made from; -1 for none."""
    return lambda rows: inner(f"{parents}.loc[{rows}].loc[lambda row: row >= 0].unique()")


def figure_origin(writer: Writer, figure: Figure, members: str) -> list[tuple[str, str]]:
    """`members` is a mask: the rows of the groups in question."""
    members += f" & {writer.test(figure.where)}" if figure.where else ""
    rows = writer.script.new("members", f"{writer.frame.variable}.index[{members}]")
    return origin(writer, figure.of)(rows)


def _traced(writer: Writer, expression: Expression | None, rows: str) -> list[tuple[str, str]]:
    frame = writer.frame
    if expression is None:
        return []
    if found := frame.shape.find(expression):
        return frame.origins.get(found.expression, frame.rows)(rows)
    if isinstance(expression, Overall):
        return figure_origin(writer, expression.figure, _beside(writer, expression.by, rows))
    if isinstance(expression, Window):
        reached = writer.script.new("reached", _reached(writer, expression, rows))
        return origin(writer, expression.of or expression.order)(reached)
    return [each for operand in operands(expression) for each in _traced(writer, operand, rows)]


def _beside(writer: Writer, keys: Iterable[Expression], rows: str) -> str:
    """A mask of the rows that have the keys of one of these."""
    marked = f"{writer.frame.variable}.index.to_series().isin({rows})"
    if keys := tuple(keys):
        return f'{writer.grouped(marked, keys)}.transform("any")'
    return f"({marked} | {marked}.any())"


def _reached(writer: Writer, window: Window, rows: str) -> str:
    index = f"{writer.frame.variable}.index"
    if window.function in ("rank", "position"):
        return f"{index}[{_beside(writer, window.by, rows)}]"
    marked = f"{index}.to_series().isin({rows})"
    if window.function == "running":
        order = windows.order_of(writer, window.order, window.descending)
        backwards = writer.grouped(f"{marked}.astype(int).loc[{order}[::-1]]", window.by)
        return f"{backwards}.cummax().loc[lambda seen: seen > 0].index"
    steps = f"range({window.steps})" if window.function == "moving" else f"[{window.steps}]"
    found = windows.previous(writer, replace(window, of=None), f"{index}.to_series()", "back")
    return f"pd.concat([{found}.loc[{rows}] for back in {steps}]).dropna().astype(int).unique()"
