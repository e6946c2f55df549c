"""What the tellers need to know of a figure."""

from core.plan.outcome import Part
from core.present.numbers import is_number
from schemas.expression import Corrected, Expression, Figure, Named


def number(part: Part, row: int, column: int) -> float:
    """Without the noise that would break a tie."""
    cell = part.value(row, column)
    return float(f"{cell:.12g}") if is_number(cell) else 0.0


def adds_up(figure: Expression) -> bool:
    """Whether the groups' figures make a whole."""
    if isinstance(figure, Named):
        return adds_up(figure.of)
    if isinstance(figure, Corrected):
        return figure.how == "signed"
    return isinstance(figure, Figure) and figure.statistic in ("sum", "count")
