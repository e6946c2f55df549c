"""What an expression is called."""

from collections.abc import Sequence
from itertools import pairwise

from core.plan.shape import Field
from core.present.translations import translate
from schemas.expression import Band, Column, Corrected, Day, Expression, Figure, Named, Other, Value
from schemas.message import Language, Message
from schemas.trees import operands


def name(expression: Expression) -> Message | str:
    """For use inside another message."""
    match expression:
        case Column():
            return expression.name
        case Named():
            return expression.label
        case Value() | Day():
            return str(expression.value)
        case Corrected(asked=inner) | Other(of=inner):
            return name(inner)
        case Figure(statistic=statistic, of=of):
            return f"{statistic} {name(of)}" if of else statistic
    inner_names = ", ".join(str(name(operand)) for operand in operands(expression))
    return f"{getattr(expression, 'function', expression.kind)}({inner_names})"


def heading(expression: Expression, language: Language) -> str:
    """A column's own name stays exactly as it is."""
    words = name(expression)
    return words if isinstance(words, str) else translate(words, language)


def headings(columns: Sequence[Expression], language: Language) -> list[str]:
    """Of one table, so each may leave out what all have in common."""
    return [heading(column, language) for column in columns]


def band_labels(band: Band, of: Field, language: Language) -> list[str]:
    inner = [f"{low:g}–{high:g}" for low, high in pairwise(band.edges)]
    return [f"<{band.edges[0]:g}", *inner, f"{band.edges[-1]:g}+"]
