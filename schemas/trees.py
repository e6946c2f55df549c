"""Building, searching and rewriting Plans and their expressions, which never change in place."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import is_dataclass, replace
from datetime import date
from typing import Any, TypeVar

from schemas.expression import Call, Column, Day, Expression, Figure, Function, Named, Other, Value
from schemas.kinds import Cell
from schemas.plan import Plan

Node = TypeVar("Node")


def call(function: Function, *arguments: Expression | Cell | date) -> Call:
    """Plain values become `Value` or `Day`; a column needs `Column`.

    >>> call(">", Column("Amount"), 5)
    Call(function='>', arguments=(Column(name='Amount'), Value(value=5)))
    """
    return Call(function, tuple(map(_expression, arguments)))


def total(of: Expression | str, where: Expression | None = None) -> Figure:
    return Figure("sum", Column(of) if isinstance(of, str) else of, where)


def all_of(*tests: Expression | None) -> Expression | None:
    parts = tuple(dict.fromkeys(part for test in tests for part in conjuncts(test)))
    return Call("and", parts) if parts[1:] else next(iter(parts), None)


def conjuncts(test: Expression | None) -> list[Expression]:
    if isinstance(test, Call) and test.function == "and":
        return [part for argument in test.arguments for part in conjuncts(argument)]
    return [test] if test else []


def unnamed(expression: Expression) -> Expression:
    return unnamed(expression.of) if isinstance(expression, Named) else expression


def parts(node: object, kind: type[Node], across_tables: bool = False) -> Iterator[Node]:
    """Every part of that kind, outermost first. Other tables' Plans and columns are left shut."""
    if isinstance(node, kind):
        yield node
    if isinstance(node, Other) and not across_tables:
        return
    for child in node if isinstance(node, tuple | list) else _fields(node).values():
        is_open = across_tables or not isinstance(child, Plan)
        if is_open and (isinstance(child, tuple) or is_dataclass(child)):
            yield from parts(child, kind, across_tables)


def rewritten(node: Node, change: Callable[[Any], Any], across_tables: bool = False) -> Node:
    """`change` sees each part, outermost first. It gives a new one, or None to look inside."""

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(visit, part))
        if not is_dataclass(part) or isinstance(part, type):
            return part
        if (changed := change(part)) is not None:
            return changed
        is_shut = isinstance(part, Other) or (isinstance(part, Plan) and part is not node)
        if is_shut and not across_tables:
            return part
        return replace(part, **{name: visit(child) for name, child in _fields(part).items()})

    changed: Node = visit(node)
    return changed


def replaced(node: Node, changes: Mapping[Any, Any]) -> Node:
    """
    >>> replaced(total("Sales"), {Column("Sales"): Column("Profit")}) == total("Profit")
    True
    """
    return rewritten(node, changes.get) if changes else node


def columns_in(node: object) -> list[str]:
    """Those of the Plan's own table, in order of first use."""
    return list(dict.fromkeys(column.name for column in parts(node, Column)))


def _expression(argument: Expression | Cell | date) -> Expression:
    if isinstance(argument, date):
        return Day(argument)
    is_cell = argument is None or isinstance(argument, bool | int | float | str)
    return Value(argument) if is_cell else argument  # type: ignore[arg-type,return-value]


def _fields(node: object) -> dict[str, Any]:
    return vars(node) if is_dataclass(node) else {}
