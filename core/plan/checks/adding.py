"""How a value adds up, from the Meaning of the columns that it is computed from."""

from core.plan.checks.scope import Scope
from core.plan.types import describe
from schemas.expression import (
    Call,
    Expression,
    Other,
    Value,
)
from schemas.meaning import Adding


def adding(expression: Expression, scope: Scope) -> tuple[Adding, Expression]:
    """How it adds up, and the column that decides. A price times a quantity adds up freely."""
    leaves = [leaf for leaf in scope.leaves(expression) if is_quantity(leaf, scope)]
    if isinstance(expression, Call) and expression.function == "if":
        values = [*expression.arguments[1::2], expression.arguments[-1]]
        leaves = [leaf for each in values for leaf in scope.leaves(each) if leaf in leaves]
    elif describe(expression, scope.shape).kind == "boolean":
        leaves = []
    found = {_column_adding(leaf, scope): leaf for leaf in reversed(leaves)}
    order: tuple[Adding, ...] = ("freely", "latest", "once", "never")
    return next(((adds, found[adds]) for adds in order if adds in found), ("freely", expression))


def is_quantity(leaf: Expression, scope: Scope) -> bool:
    return not isinstance(leaf, Value) and describe(leaf, scope.shape).kind in (
        "integer",
        "number",
        "duration",
    )


def _column_adding(leaf: Expression, scope: Scope) -> Adding:
    known = scope.known(leaf)
    adds = known.measure.adds if known else "freely"
    if isinstance(leaf, Other) and leaf.table in scope.look_ups and adds != "never":
        return "once"
    return "freely" if scope.is_grouped and not isinstance(leaf, Other) else adds


def parent_key(leaf: Expression, scope: Scope) -> list[Expression]:
    if isinstance(leaf, Other) and leaf.table in scope.look_ups:
        return [key.own for key in scope.look_ups[leaf.table].on]
    known = scope.known(leaf)
    return known.columns(known.measure.per) if known else []
