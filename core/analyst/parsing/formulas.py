"""Arithmetic in the question: "sales minus cost", "parts and labour combined"."""

from typing import cast

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.tables.derived import worked_out
from schemas.expression import Expression, Figure, Function, Named
from schemas.message import msg
from schemas.trees import call, columns_in

TOGETHER = ("combined", "together", "加起来", "加在一起", "之和", "总和", "相加", "合起来")


def as_a_rate(reader: Reader, test: Mention, figure: Mention) -> None:
    """ "The cancellation rate" is rather a share of the rows than the Rate of the cancelled."""
    reader.assumed += (
        figure.text.lower() in ("rate", "率")
        and not reader.between(test, figure)
        and bool(test.field and test.field.holds("status"))
    )


def arithmetic(
    reader: Reader,
    first: Mention,
    _: Mention | None,
    sign: Mention,
    __: Mention | None,
    second: Mention,
) -> list[Mention] | None:
    function = cast("Function", "over" if sign.kind == "per" else sign.kind)
    fields = [each.field for each in (first, second) if each.field]
    if first.of == second.of:
        return None
    reader.assumed += sign.text in ("over", "less", "after") and not reader.has("rate", "ratio")
    is_like = (
        function == "over"
        and len({(f.is_money, f.unit) for f in fields}) == 1
        and sign.kind != "per"
    )
    is_like = is_like and all(f.is_money or f.unit for f in fields)
    expression = call("share" if is_like else function, first.expression, second.expression)
    is_level = function != "over" and all(field.is_level for field in fields)
    is_a_sum = function in ("plus", "minus")
    sized = fields if is_a_sum else [f for f in fields[: 1 + (function == "times")] if f.is_money]
    field = worked_out(
        reader.view.table,
        expression,
        adds="never" if is_level else "freely",
        money=any(f.is_money for f in fields),
        unit=None if is_like else next((f.unit for f in sized if f.unit), None),
    )
    return [
        first.but(of=expression, field=field, name="formula", span=(first.span[0], second.span[1]))
    ]


def add_up_columns(reader: Reader) -> None:
    """ "Parts and labour combined" is one figure; "total parts and labour" may be one or two."""
    figures = [each for each in reader.all("figure") if each.field and each.name != "verb"]
    listed = figures[:1]
    for figure in figures[1:]:
        if reader.between(listed[-1], figure) <= {"and", "stop"} and figure.of != listed[-1].of:
            listed.append(figure)
    fields = [each.field for each in listed if each.field]
    is_alike = len({(f.is_money, f.unit, f.is_ratio) for f in fields}) == 1 and not any(
        f.is_a("secondary") or f.holds("revenue", "profit", "debit") for f in fields
    )
    if not (
        listed[1:]
        and is_alike
        and reader.has("sum")
        and "and" in reader.between(listed[0], listed[-1])
    ) or reader.has("split", "difference"):
        return
    is_after = reader.is_beside(listed[-1], 1, "sum", past=["unit"])
    after = reader.beside(listed[-1], 1, (*SMALL, "unit"))
    if reader.choose(
        (is_after, not is_after), sure=1 if is_after and after and after.text in TOGETHER else None
    ):
        total = call("plus", *(each.expression for each in listed))
        field = worked_out(reader.view.table, total, money=fields[0].is_money, unit=fields[0].unit)
        reader.put(listed[-1], listed[-1].but(of=total, field=field, name="formula"))
        reader.drop(*listed[:-1])


def scaled(_: Reader, figure: Mention, sign: Mention, factor: Mention) -> list[Mention] | None:
    assert factor.number
    if sign.text == "over":
        return None
    return [
        figure.but(of=call(cast("Function", sign.kind), figure.expression, factor.number.fraction))
    ]


def explained(reader: Reader) -> None:
    """In "the cost per hour (total cost / total hours)", the formula says it all."""
    formula = next((each for each in reader.all("figure") if each.name == "formula"), None)
    if formula is None or not reader.is_beside(formula, -1, "stop", past=["by", "sum"]):
        return
    own = columns_in(formula.of)
    named = [
        each
        for each in reader.all("figure")
        if each.span < formula.span
        and each.field
        and (
            each.field.is_ratio
            or each.field.is_level
            or not each.field.stored
            or each.field.name in own
        )
    ]
    if named and getattr(formula.of, "function", "") in ("over", "share"):
        leading = [reader.beside(each, -1, ("counter",)) for each in named]
        reader.drop(*(m for m in leading if m and m.kind in ("each", "per", "number")))
        reader.take_all("mean")
    reader.drop(*named)


def weighted(reader: Reader) -> None:
    """ "The average price, weighted by quantity"."""
    if not reader.take("weighted"):
        return
    figures, view = [each for each in reader.all("figure") if each.field], reader.view
    levels = [each.field for each in figures if each.field and each.field.is_level]
    weights = [each.field for each in figures if each.field and not each.field.is_level]
    level = reader.choose(levels or [f for f in view.holding("price") if f.role == "figure"])
    weight = reader.choose(weights[:1] or [f for f in view.holding("quantity") if not f.is_level])
    sizes = Figure("sum", weight.expression, call("not", call("empty", level.expression)))
    product = Figure("sum", call("times", level.expression, weight.expression))
    of: Expression = call("over", product, sizes)
    if level.is_percent and not reader.has("mean"):  # "the probability-weighted value"
        of, level, weight = product, weight, level
    label = msg("{figure} weighted by {weight}", figure=level.name, weight=weight.name)
    leading = [by for by in reader.all("by") if reader.is_beside(by, 1, "figure")]
    reader.drop(*figures, *leading, *reader.all("mean"))
    reader.line.append(column(level, "formula").but(of=Named(label, of)))
