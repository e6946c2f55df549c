"""An outcome's cells as they stand in a sentence. Any teller may use these."""

import re
from collections.abc import Sequence

from core.plan.outcome import Outcome, Part
from core.plan.shape import Field
from core.plan.words.periods import day_name, period_name, period_of
from core.plan.words.phrases import say
from core.present.amounts import points, rounded
from core.present.numbers import finite_numbers, format_value, is_money, is_number
from schemas.expression import Call, Column, Expression, Figure
from schemas.kinds import Cell
from schemas.message import Language, msg
from schemas.trees import unnamed

COUNTED_IN = re.compile(r"([次天人件笔箱台])数$")
Spot = tuple[int, int]  # a row and a column


def cite_rounded(outcome: Outcome, part: Part, row: int, column: int, signed: bool = True) -> str:
    """ "$1.23 million", 123.5万元, "12.3%". Not `signed`, it follows a word such as "down"."""
    text = _text(outcome.language, part, (row, column), signed, is_exact=False)
    return outcome.cite(part, row, column, text)


def cite_exact(outcome: Outcome, part: Part, row: int, column: int, signed: bool = True) -> str:
    text = _text(outcome.language, part, (row, column), signed, is_exact=True)
    return outcome.cite(part, row, column, text)


def cite_together(outcome: Outcome, part: Part, spots: Sequence[Spot]) -> list[str]:
    """Rounded to one scale, unless two figures that differ would then read the same."""
    largest = max(finite_numbers(part.value(*spot) for spot in spots), key=abs, default=0)
    texts = [_text(outcome.language, part, spot, True, False, abs(largest)) for spot in spots]
    exact = [_text(outcome.language, part, spot, True, is_exact=True) for spot in spots]
    chosen = exact if len({*texts}) < len({*exact}) else texts
    return [outcome.cite(part, *spot, text) for spot, text in zip(spots, chosen, strict=True)]


def reads_the_same(language: Language, part: Part, spots: Sequence[Spot]) -> bool:
    return len({_text(language, part, spot, True, is_exact=True) for spot in spots}) == 1


def cell_words(cell: Cell, field: Field, language: Language) -> str:
    """A row's label: "North", "March 2025". It is no figure, so it needs no citation."""
    if cell is None or cell == "":
        return say(msg("(empty)"), language)
    bare = unnamed(field.expression)
    last = bare.arguments[-1] if isinstance(bare, Call) and bare.arguments else None
    first_month = getattr(last, "value", 1)
    if field.kind == "period" and first_month != 1:
        year, _, quarter = str(cell).replace("-", "").partition("Q")
        fiscal = msg("Q{quarter} FY{year}", quarter=quarter, year=year)
        return say(fiscal if quarter else msg("FY{year}", year=year), language)
    if (field.kind == "period" or field.is_date) and (period := period_of(cell)):
        if field.grain == "week" and period.start:
            return say(msg("the week of {day}", day=day_name(period.start)), language)
        return say(period_name(period), language)
    name = field.stored.name if field.stored else ""
    unit, places = field.unit, field.places or 0
    text = format_value(cell, language, percent=field.percent, unit=unit, name=name, written=places)
    return " ".join(text.split())


def is_points(field: Field) -> bool:
    """One percentage minus another."""
    bare = unnamed(field.expression)
    while isinstance(bare, Call) and bare.function in ("absolute", "negative", "round"):
        bare = unnamed(bare.arguments[0])
    return field.percent and isinstance(bare, Call) and bare.function == "minus"


def is_looked_up(field: Field) -> bool:
    """A cell of the file, which is quoted and never rounded."""
    return field.stored is not None


def _text(
    language: Language, part: Part, spot: Spot, signed: bool, is_exact: bool, beside: float = 0
) -> str:
    cell, field = part.value(*spot), part.fields[spot[1]]
    if not is_number(cell):
        return cell_words(cell, field, language)
    cell = cell if signed else abs(cell)
    if is_points(field):
        return points(cell, language)
    figure = unnamed(field.expression)
    is_count = isinstance(figure, Figure) and figure.statistic in ("count", "distinct")
    if is_count:
        return f"{cell:,.0f}"
    unit = field.unit or _implied_unit(field.expression, cell, language)
    if is_exact or is_looked_up(field) or (field.decimals > 2 and abs(cell) < 1000):
        name = part.headings[spot[1]] if field.stored or not isinstance(figure, Figure) else ""
        name, places = field.stored.name if field.stored else name, field.decimals
        text = format_value(
            cell, language, percent=field.percent, unit=unit, name=name, written=places
        )
    else:
        text = rounded(cell, language, unit, field.percent, beside)
    is_measured = (
        field.percent or (not unit and field.places == 1) or (unit and not is_money(unit))
    )  # 12.5 hours, but $12.50
    return re.sub(r"(\.\d)0(?!\d)", r"\1", text) if is_measured else text


def _implied_unit(expression: Expression, cell: float, language: Language) -> str | None:
    """A unit that no column gives: of a gap between dates, or in a header such as 迟到次数."""
    bare = unnamed(expression)
    if isinstance(bare, Figure) and bare.of:
        return _implied_unit(bare.of, cell, language)
    if isinstance(bare, Column) and (counter := COUNTED_IN.search(bare.name)):
        return counter[1] if language == "zh" else None
    if getattr(bare, "function", "") != "days":
        return None
    return "天" if language == "zh" else "day" if cell == 1 else "days"
