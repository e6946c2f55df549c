"""A figure in the unit or the currency that was asked for."""

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.meaning.hints import says
from core.meaning.vocabulary import UNIT_SIZES
from core.plan.words import name
from schemas.expression import Expression, Named
from schemas.trees import call, replaced

VAGUE_MONEY = ("amount", "value", "money", "worth", "金额", "总额", "总金额", "总值", "amounts")


def in_unit(
    reader: Reader, figure: Expression, field: Field | None, unit: Mention
) -> Expression | None:
    """The figure in the unit that was asked for, or None if it has no such unit."""
    dimension, size = UNIT_SIZES[unit.name]
    own = field.unit if field else None
    if field and field.kind == "duration" and dimension == "time":
        figure, own = call("hours", figure), "hour"
    elif own is None and dimension == "money" and field and (field.is_money or not field.concepts):
        scales = {UNIT_SIZES[f.unit] for f in reader.view.having("figure")[:60] if f.unit}
        is_unsure = any(kind == "money" and size > 1 for kind, size in scales)
        own = None if is_unsure and unit.name != "money" else "money"  # it may be in 万 too
    if own is None or UNIT_SIZES[own][0] != dimension:
        return None
    if unit.name in (own, "money"):
        return figure
    factor = UNIT_SIZES[own][1] / size
    scaled = (
        call("times", figure, factor)
        if factor >= 1
        else call("over", figure, size / UNIT_SIZES[own][1])
    )
    return Named(name(figure), scaled, unit.text)


def in_one_currency(reader: Reader, figure: Mention) -> Mention:
    """Where rows are in different currencies, a column of rates can bring them together."""
    field = figure.field
    currency = (
        reader.view.field(field.measure.unit_column)
        if field and field.measure and field.is_money
        else None
    )
    if field is None or currency is None or any(each.field is currency for each in reader.said):
        return figure
    named = [
        each
        for each in reader.all("unit")
        if each.name == "money" and len(each.text) > 1 and each.text not in VAGUE_MONEY
    ]
    is_asked = bool(reader.take_all("converted") or named)
    rates = [
        f
        for f in reader.view.fields
        if f.role == "figure" and f.is_level and says(f.name, "exchange") and not f.is_percent
    ]
    if not rates or not reader.choose((is_asked, not is_asked), sure=1 if is_asked else None):
        reader.doubt += is_asked
        return figure
    amount = call("times", field.expression, reader.choose(rates).expression)
    return figure.but(
        of=replaced(figure.expression, {field.expression: amount})
        if figure.of != field.expression
        else amount
    )


def converted(reader: Reader, of: Expression, figure: Mention) -> Expression:
    for unit in reader.all("unit"):
        if not figure.name.endswith("count") and (made := in_unit(reader, of, figure.field, unit)):
            reader.drop(unit)
            return made
    return of
