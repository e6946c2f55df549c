"""Finds the figure that a bound is on, and puts the bound in that figure's own unit."""

from typing import cast

from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.counted import count_of
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import ROWS, is_total
from core.analyst.tables.fields import Field
from core.language.numbers import NumberMention
from core.meaning.vocabulary import UNIT_SIZES
from schemas.expression import Call, Expression, Figure, Function, Overall, Statistic, Value
from schemas.trees import call

FAR = 1000  # times the largest cell: not even a total would come to that
PASSED = (*SMALL, "rows", "sum", "only", "unit", "both")


def attach_bound(reader: Reader, bound: Mention) -> None:
    unit = reader.beside(bound, 1, ())
    unit = unit if unit and unit.kind == "unit" else None
    figure = _bounded(reader, bound, unit)
    if figure is None:
        return
    assert isinstance(bound.of, Call)
    of, sign = figure.expression, bound.of.function
    if bound.name in ("mean", "median"):
        ends: list[Expression] = [Overall(Figure(cast("Statistic", bound.name), of))]
    else:
        ends = [
            Value(as_stored(end, bound.number, unit, figure.field))
            for end in bound.of.arguments
            if isinstance(end, Value)
        ]
    if (
        bound.name in ("better", "worse")
        and figure.field
        and not figure.field.is_a("more_is_better")
    ):
        is_reversed = figure.field.is_a("less_is_better") or not reader.either()
        sign = cast("Function", sign.translate(str.maketrans("<>", "><"))) if is_reversed else sign
    if figure.field and figure.field.kind == "duration":
        of = call("hours", of)
    limit = bound.but(
        kind="limit", of=Call(sign, (of, *ends)), field=figure.field, name=figure.name
    )
    others, joint = _sharing(reader, figure, bound)
    if others:
        tests = [Call(sign, (each.expression, *ends)) for each in (*others, figure)]
        limit = limit.but(
            kind="test", of=call("or" if joint == "or" else "and", *tests), field=None
        )
    reader.put(bound, limit)
    reader.drop(figure, unit)


def _sharing(reader: Reader, figure: Mention, bound: Mention) -> tuple[list[Mention], str]:
    """The figures that are listed before it, as in "maths or English under 60", and their joint."""
    listed: list[Mention] = []
    last = (
        figure
        if figure in reader.line and figure.span < bound.span and not is_total(figure)
        else None
    )
    while (
        last
        and (before := reader.beside(last, -1, ("and", "or", "stop")))
        and before.kind == "figure"
    ):
        is_run_on = reader.is_chinese and reader.is_beside(figure, 1, "all")  # 语文数学都
        if is_total(before) or not (reader.between(before, last) & {"and", "or"} or is_run_on):
            break
        listed += [before, *(m for m in reader.all("or") if before.span < m.span < last.span)]
        last = before
    reader.drop(*listed, *reader.all("both", "each") if listed else ())
    return [each for each in listed if each.kind == "figure"], "or" if any(
        each.kind == "or" for each in listed
    ) else "and"


def _bounded(reader: Reader, bound: Mention, unit: Mention | None) -> Mention | None:
    """The figure that a bound is on: beside it, in its unit, or else the table's usual one."""
    right = reader.beside(
        bound, 1, ("unit", "of", "in", "counter", "sum", "test", "distinct", "verb")
    )
    left = reader.beside(bound, -1, PASSED)
    counting = reader.beside(left, -1, ()) if left else None
    if left and counting and counting.kind == "count" and counting.span == left.span:
        reader.drop(counting, left)
        return count_of(reader, left, counting)  # 人数超过20
    is_whole = (
        bound.number is not None
        and bound.number.value.is_integer()
        and not unit
        and not bound.number.percent
    )
    is_next = right is not None and reader.between(bound, right) <= {
        "unit",
        "of",
        "in",
        "sum",
        "distinct",
        "counter",
        "verb",
    }
    if (
        left
        and left.kind == "figure"
        and not left.name.endswith("count")
        and not (right and right.kind == "figure" and is_next and not reader.is_chinese)
    ):
        reader.drop(right if right and right.of == left.of else None)
        return left
    if right and right.kind == "figure" and is_next and not right.name.endswith("count"):
        return right
    if (
        left
        and left.kind == "figure"
        and reader.is_beside(bound, -1, "figure")
        and reader.is_chinese
        and left.text[-1] in "数量"
    ):
        return left  # 订单数超过5
    is_small = is_whole and bound.number is not None and bound.number.value < 1000
    if (
        right
        and is_small
        and right.kind in ("rows", "label", "grain", "linked")
        and not (reader.is_chinese and "test" in reader.between(bound, right))
    ):
        reader.drop(right)
        reader.take_all("distinct")
        return count_of(reader, right, bound)
    if is_small and reader.is_chinese and reader.is_beside(bound, 1, "counter") and not left:
        return bound.but(of=ROWS, name="count")
    if (
        left
        and left.kind == "label"
        and left.field
        and not left.field.is_text
        and not left.field.is_id
    ):
        return left
    if (
        reader.has("share", "growth", "rise", "fall", "rate")
        and bound.number
        and (bound.number.percent or not reader.has("share"))
    ):
        return None  # it is on the share or the change, which is made later
    return _supplied(reader, bound, unit, is_small)


def _supplied(
    reader: Reader, bound: Mention, unit: Mention | None, is_small: bool
) -> Mention | None:
    view = reader.view
    dimension = UNIT_SIZES[unit.name][0] if unit else ""
    is_percent = bool(bound.number and bound.number.percent)

    def suits(field: Field | None) -> bool:
        if field is None or is_percent != field.is_percent:
            return False
        own = UNIT_SIZES[field.unit][0] if field.unit else "money" * field.is_money
        return not dimension or own == dimension or (dimension == "money" and not own)

    said = [
        each
        for each in reader.all("figure")
        if suits(each.field) and not each.name.endswith("count")
    ]
    if limits := [
        each
        for each in reader.all("limit")
        if reader.between(each, bound) <= {*SMALL, "and", "or", "stop"}
    ]:
        assert isinstance(limits[-1].of, Call)
        return limits[-1].but(of=limits[-1].of.arguments[0])  # "over 5 and under 10"
    if said and (nearest := reader.nearest(bound, said)):
        is_own = (
            not is_total(nearest)
            or reader.has("whether", "which", "who")
            or reader.is_beside(bound, -1, "label")
        )
        figure = nearest.expression if is_own else getattr(nearest.of, "of", None)
        return nearest.but(of=figure) if figure else None
    reader.assumed += 1
    value = bound.number.value if bound.number else 0
    fields = [
        f for f in (*view.having("figure"), *view.derived) if suits(f) and not f.holds("nights")
    ] or [f for f in view.derived if suits(f)]
    usual = [
        f
        for f in fields
        if (f in view.main_figures or dimension not in ("", "money") or is_percent)
    ]
    ages = [f for f in fields if f.holds("age") and 14 < value < 100 and not dimension]
    likely = ages or [f for f in usual if not f.ends or not is_small or f.ends[0] <= value] or usual
    holding = [f for f in fields if f.ends and f.ends[0] <= value <= f.ends[1]]
    if not (unit or is_small) and all(f.ends and value > FAR * f.ends[1] for f in likely):
        likely = holding or likely
    reader.doubt += 0.5 * bool(
        unit
        and view.meaning.date("start")
        and any(f.holds("age") for f in likely[:1])
        and reader.is_chinese
    )
    options = [column(f) for f in (*likely[:3], *[f for f in holding if f not in likely][:3])]
    if is_small and (reader.is_beside(bound, 1, "counter", "test") or not options):
        return reader.choose([bound.but(of=ROWS, name="count"), *options], sure=1)
    return reader.choose(options, sure=len(likely[:3]))


def as_stored(
    end: Value, number: NumberMention | None, unit: Mention | None, field: Field | None
) -> float:
    """100万 is 100 in a column of 万元, and 5% is 0.05 in one of fractions."""
    value = float(cast("float", end.value))
    if (field and field.is_percent and (value > 1 or (number and number.percent))) or (
        number and number.percent and field and field.ends and field.ends[1] <= 1.5
    ):
        value /= 100
    own = "hour" if field and field.kind == "duration" else field and field.unit
    said = unit.name if unit else "money" if number and number.scale > 1 else own
    if own and said and UNIT_SIZES[own][0] == UNIT_SIZES[said][0]:
        value *= UNIT_SIZES[said][1] / UNIT_SIZES[own][1]
    elif (own or (field and field.is_money)) and unit and unit.name != "money":
        raise UnreadableError
    value = round(value, 10)
    return int(value) if value.is_integer() else value
