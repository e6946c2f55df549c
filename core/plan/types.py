"""What an expression gives: its kind, unit and precision, or why it makes no sense."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from core.plan.cells import precision
from core.plan.errors import PlanError
from core.plan.shape import Field, Kind, Shape
from core.plan.words import name
from schemas.expression import (
    Band,
    Call,
    Corrected,
    Day,
    During,
    Expression,
    Figure,
    Listed,
    Named,
    Overall,
    Value,
    Window,
)
from schemas.message import msg

MOST_PLACES = 9
ORDER_TESTS = (">", ">=", "<", "<=", "between")
TESTS = (*ORDER_TESTS, "=", "in", "empty", "contains", "starts", "ends", "and", "or", "not")
OF_A_DATE: dict[str, Kind] = {
    **dict.fromkeys(("year", "quarter", "month"), "period"),
    **dict.fromkeys(("week", "day", "add_days"), "date"),
    **dict.fromkeys(("month_number", "day_number", "hour", "years"), "integer"),
    "weekday": "ordered",
    "days": "number",
}
ARGUMENTS = {"today": 0, "between": 3, "part": 3, "rest": 3, "if": 3}
ARGUMENTS |= dict.fromkeys(("=", ">", ">=", "<", "<=", "in", "contains", "starts", "ends"), 2)
ARGUMENTS |= dict.fromkeys(("minus", "over", "share", "growth", "round"), 2)
ARGUMENTS |= dict.fromkeys(("days", "years", "add_days"), 2)


def describe(expression: Expression, shape: Shape) -> Field:
    """Raises `PlanError`."""
    if isinstance(expression, Named):
        inner = describe(expression.of, shape)
        percent = inner.percent if expression.percent is None else expression.percent
        unit = None if percent else inner.unit if expression.unit is None else expression.unit
        return replace(inner, expression=expression, unit=unit or None, percent=percent)
    field = shape.find(expression) or _computed(expression, shape)
    if field.stored and field.is_number:
        field = replace(field, places=precision(field.stored).places)
    return replace(field, expression=expression, is_shown=True)


def describe_figure(figure: Figure, shape: Shape) -> Field:
    """`shape` is that of the rows which it is computed from."""
    if figure.where:
        require_test(describe(figure.where, shape))
    if figure.of is None and figure.statistic != "count":
        raise PlanError(msg("Choose the column to work this out from."))
    of = describe(figure.of or Value(1), shape)
    if figure.statistic in ("count", "distinct"):
        return Field(figure, "integer", places=0, may_be_empty=False)
    if figure.statistic in ("min", "max", "first", "last"):
        return replace(of, expression=figure, may_be_empty=True)
    _require_amount(of)
    if figure.statistic == "correlation":
        _require_amount(describe(figure.second or Value(""), shape))
        return Field(figure, "number")
    kind: Kind = "duration" if of.kind == "duration" else "number"
    if figure.statistic == "sum":
        return Field(figure, "integer" if of.places == 0 else kind, of.unit, of.percent, of.places)
    return Field(figure, kind, of.unit, of.percent or of.kind == "boolean", averaged=of.decimals)


def require_test(field: Field) -> None:
    if field.kind != "boolean":
        raise PlanError(msg("“{column}” is not a condition.", column=name(field.expression)))


def _computed(expression: Expression, shape: Shape) -> Field:
    match expression:
        case Corrected(of=inner):
            return describe(inner, shape)
        case Value() | Day():
            return _constant(expression)
        case Call(arguments=arguments):
            if len(arguments) < ARGUMENTS.get(expression.function, 1):
                raise PlanError(msg("A part of this calculation is missing."))
            return _called(expression, [describe(argument, shape) for argument in arguments])
        case During(of=inner) | Listed(of=inner):
            of = describe(inner, shape)
            if isinstance(expression, During) and of.kind != "period":
                _require_date(of)
            return Field(expression, "boolean", places=0, may_be_empty=False)
        case Band(of=inner):
            _require_amount(of := describe(inner, shape))
            return Field(expression, "ordered", may_be_empty=of.may_be_empty)
        case Overall(figure=figure, by=keys):
            _describe_all(keys, shape)
            return replace(describe_figure(figure, shape), stored=None)
        case Window():
            return _windowed(expression, shape)
    raise PlanError(msg("There is no “{column}” to use at this step.", column=name(expression)))


def _describe_all(expressions: Sequence[Expression | None], shape: Shape) -> None:
    for expression in filter(None, expressions):
        describe(expression, shape)


def _constant(expression: Value | Day) -> Field:
    value = expression.value
    if isinstance(expression, Day):
        return Field(expression, "date", may_be_empty=False)
    if isinstance(value, bool):
        return Field(expression, "boolean", places=0, may_be_empty=False)
    if isinstance(value, int | float):
        places = max(0, -int(Decimal(repr(value)).normalize().as_tuple().exponent))
        kind: Kind = "number" if places else "integer"
        return Field(expression, kind, places=places, may_be_empty=False)
    return Field(expression, "text", may_be_empty=value is None)


def _windowed(window: Window, shape: Shape) -> Field:
    _describe_all([window.order, *window.by], shape)
    if window.function in ("rank", "position"):
        return Field(window, "integer", places=0)
    of = describe(window.of or Value(1), shape)
    if window.function == "previous":
        return replace(of, expression=window, may_be_empty=True)
    _require_amount(of)
    if window.function == "running":
        return Field(window, of.kind if of.places else _kind([of]), of.unit, of.percent, of.places)
    return Field(window, "duration" if of.kind == "duration" else "number", of.unit, of.percent)


def _called(call: Call, arguments: list[Field]) -> Field:
    function = call.function
    if function == "today":
        return Field(call, "date", may_be_empty=False)
    if function in TESTS:
        _check_test(function, arguments)
        return Field(call, "boolean", places=0, may_be_empty=False)
    if function in OF_A_DATE:
        for argument in arguments[: 1 + (function in ("days", "years"))]:
            _require_date(argument)
        is_whole = OF_A_DATE[function] == "integer" or all(a.kind == "date" for a in arguments)
        field = Field(call, OF_A_DATE[function], places=0 if is_whole else None)
        is_grain = function in ("year", "quarter", "month", "week", "day")
        may_be_empty = any(argument.may_be_empty for argument in arguments)
        return replace(field, grain=function if is_grain else None, may_be_empty=may_be_empty)  # type: ignore[arg-type]
    if function in ("part", "rest"):
        return Field(call, "text", is_typed_in=True)
    if function in ("length", "number"):
        return Field(call, "integer", places=0) if function == "length" else Field(call, "number")
    if function in ("if", "first_filled", "least", "greatest"):
        return _one_of(call, arguments)
    return _arithmetic(call, arguments)


def _check_test(function: str, arguments: list[Field]) -> None:
    first, *others = arguments
    if function in ("and", "or", "not"):
        for argument in arguments:
            require_test(argument)
    for other in others if function in ORDER_TESTS else ():
        is_text_date = first.is_date and isinstance(other.expression, Value) and other.is_text
        if _family(first) != _family(other) and first.kind != "period" and not is_text_date:
            raise PlanError(
                msg(
                    "“{first}” cannot be compared with “{second}”.",
                    first=name(first.expression),
                    second=name(other.expression),
                )
            )


def _family(field: Field) -> str:
    if field.is_number or field.is_date:
        return "number" if field.is_number else "date"
    return "text" if field.is_text else field.kind


def _one_of(call: Call, arguments: list[Field]) -> Field:
    if call.function == "if":
        for test in arguments[:-1:2]:
            require_test(test)
        arguments = [*arguments[1::2], arguments[-1]]
    known = [each for each in arguments if each.expression != Value(None)] or arguments
    first = next((each for each in known if not isinstance(each.expression, Value)), known[0])
    is_uniform = len({*map(_family, known)}) == 1
    kind = _kind(known) if first.is_number else "text" if first.kind == "ordered" else first.kind
    return Field(
        call,
        kind if is_uniform else "text",
        first.unit,
        first.percent,
        _places([each.places for each in known], max),
        first.grain,
        is_typed_in=any(each.is_typed_in for each in known),
    )


def _arithmetic(call: Call, arguments: list[Field]) -> Field:
    function = call.function
    for argument in arguments:
        _require_amount(argument)
    varying = [each for each in arguments if not isinstance(each.expression, Value)] or arguments
    first, places = varying[0], [each.places for each in arguments]
    if function in ("share", "growth"):
        return Field(call, "number", percent=True)
    if function == "hours":
        return Field(call, "number")
    if function == "over":
        below = arguments[1]
        keeps = not below.unit and first is arguments[0]
        kind: Kind = "duration" if first.kind == "duration" != below.kind else "number"
        percent = keeps and first.percent and not below.percent
        return Field(call, kind, first.unit if keeps else None, percent)
    if function == "times":
        units = [each.unit for each in arguments if each.unit]
        unit, percent = units[0] if len(units) == 1 else None, all(e.percent for e in varying)
        return Field(call, _kind(arguments), unit, percent, _places(places, sum))
    if function == "round":
        return Field(call, first.kind, first.unit, first.percent)
    units = [*{each.unit for each in varying} - {None}]  # type: ignore[list-item]
    unit, percent = units[0] if len(units) == 1 else None, all(each.percent for each in varying)
    return Field(call, _kind(arguments), unit, percent, _places(places, max))


def _kind(fields: Sequence[Field]) -> Kind:
    if any(field.kind == "duration" for field in fields):
        return "duration"
    return "integer" if all(field.places == 0 for field in fields) else "number"


def _places(places: Sequence[int | None], combine: Callable[[list[int]], int]) -> int | None:
    known = [each for each in places if each is not None]
    combined = combine(known) if known else 0
    return combined if len(known) == len(places) and combined <= MOST_PLACES else None


def _require_amount(field: Field) -> None:
    if not (field.is_number or field.kind in ("duration", "boolean")):
        column = name(field.expression)
        raise PlanError(msg("“{column}” does not hold amounts to calculate with.", column=column))


def _require_date(field: Field) -> None:
    if not field.is_date:
        raise PlanError(msg("“{column}” does not hold dates.", column=name(field.expression)))
