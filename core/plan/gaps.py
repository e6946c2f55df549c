"""What a missing value means, for the code and the formulas alike."""

from core.plan.shape import Shape
from core.plan.types import describe
from schemas.expression import (
    Call,
    Corrected,
    During,
    Expression,
    Figure,
    Named,
    Other,
    Overall,
    Value,
    Window,
)
from schemas.trees import identity, parts


def is_nothing_when_empty(expression: Expression, shape: Shape) -> bool:
    """An empty cell is, or a group's total of no rows. A missing average or month is not."""
    found = shape.find(expression)
    expression = found.expression if found else expression
    while isinstance(expression, Named | Other | Corrected):
        if isinstance(expression, Corrected) and expression.how == "latest":
            return False
        expression = expression.of
    if isinstance(expression, Figure):
        is_one_side = shape.keys == () and any(parts(expression, During))
        return expression.statistic in ("sum", "count", "distinct") and not is_one_side
    if isinstance(expression, Call) and expression.function in ("plus", "minus", "times"):
        return all(is_nothing_when_empty(each, shape) for each in expression.arguments)
    if isinstance(expression, Call):
        return expression.function not in ("over", "share", "growth", "days", "years")
    return not isinstance(expression, Window | Overall | Value)


def steps_by_period(window: Window, shape: Shape) -> bool:
    """Whether its order tells each row from the others, so that a missing period is a gap."""
    keys, order = shape.keys, window.order
    if order is None or not keys:
        return False
    field = describe(order, shape)
    is_unique = {*map(identity, keys)} <= {*map(identity, (*window.by, order))}
    return is_unique and bool(field.grain or (field.kind == "integer" and shape.is_key(order)))
