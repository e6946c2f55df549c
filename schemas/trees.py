"""Building, searching and rewriting Plans and their expressions, which never change in place."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import is_dataclass
from datetime import date
from functools import cache, lru_cache
from typing import Any, TypeVar

from schemas.expression import (
    Band,
    Call,
    Column,
    Corrected,
    Day,
    During,
    Expression,
    Figure,
    Function,
    Listed,
    Named,
    Other,
    Value,
)
from schemas.kinds import Cell
from schemas.plan import Key, LookUp, Match, Plan, Split, Step, Unpivot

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
    return unnamed(expression.of) if isinstance(expression, Named | Corrected) else expression


@lru_cache(maxsize=4096)
def identity(expression: Expression) -> Expression:
    """What was asked, with no names: two expressions that agree in this are the same column."""
    if isinstance(expression, Column):
        return expression

    def bare(part: object) -> Expression | None:
        if isinstance(part, Named):
            return identity(part.of)
        return identity(part.asked) if isinstance(part, Corrected) else None

    return rewritten(expression, bare, across_tables=True)


def operands(expression: Expression) -> tuple[Expression, ...]:
    """What it is computed from in the same row."""
    if isinstance(expression, Call):
        return expression.arguments
    if isinstance(expression, Named | Corrected | During | Band | Listed):
        return (expression.of,)
    return ()


def figures_in(expression: Expression) -> list[Expression]:
    """What an Aggregate must compute for it. A corrected figure comes after its own parts."""
    if isinstance(expression, Figure):
        return [expression]
    if isinstance(expression, Corrected) and isinstance(expression.asked, Figure):
        is_one = isinstance(expression.of, Figure)
        return [expression] if is_one else [*figures_in(expression.of), expression]
    return [figure for operand in operands(expression) for figure in figures_in(operand)]


def parts(node: object, kind: type[Node], across_tables: bool = False) -> Iterator[Node]:
    """Every part of that kind, outermost first. Other tables' Plans and columns are left shut."""
    waiting: list[Any] = [tuple(node) if isinstance(node, list) else node]
    while waiting:
        part = waiting.pop()
        if type(part) is tuple:
            waiting += reversed(part)
        elif _is_node(type(part)):
            if type(part) is Plan and part is not node and not across_tables:
                continue
            if isinstance(part, kind):
                yield part
            if across_tables or type(part) is not Other:
                waiting += reversed(vars(part).values())


def rewritten(node: Node, change: Callable[[Any], Any], across_tables: bool = False) -> Node:
    """`change` sees each part, outermost first. It gives a new one, or None to look inside."""

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(visit, part))
        if not _is_node(type(part)):
            return part
        if (changed := change(part)) is not None:
            return changed
        is_shut = isinstance(part, Other) or (isinstance(part, Plan) and part is not node)
        if is_shut and not across_tables:
            return part
        return type(part)(**{name: visit(child) for name, child in vars(part).items()})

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


def columns_used(plan: Plan, table: str) -> Iterator[str]:
    """Those of one table that a Plan names, at any depth."""
    for part in parts(plan, object, across_tables=True):
        if isinstance(part, Plan):
            yield from (name for step in part.steps for name in _named_by(step, part.table, table))
        elif isinstance(part, Other) and part.table == table:
            yield from columns_in(part.of)
        elif isinstance(part, Listed) and part.table == table:
            yield part.column


def _named_by(step: Step, own_table: str, table: str) -> list[str]:
    if isinstance(step, LookUp | Match):
        keys, shown = [*parts(step, Key)], step.columns if isinstance(step, LookUp) else ()
        own = [key.own for key in keys] if own_table == table else []
        other = [*(key.other for key in keys), *shown] if step.source.table == table else []
        return columns_in([*own, *other])
    if own_table != table:
        return []
    if isinstance(step, Unpivot | Split):
        return [*step.columns] if isinstance(step, Unpivot) else [step.column]
    return columns_in(step)


def _expression(argument: Expression | Cell | date) -> Expression:
    if isinstance(argument, date):
        return Day(argument)
    if argument is None or isinstance(argument, bool | int | float | str):
        return Value(argument)
    return argument


_is_node: Callable[[type], bool] = cache(is_dataclass)
