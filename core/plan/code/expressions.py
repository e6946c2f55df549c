"""Code for an expression: a Series over the rows of a frame."""

from calendar import day_name, month_abbr
from collections.abc import Sequence
from dataclasses import dataclass

from core.plan.cells import has_variants, precision
from core.plan.code import conditions, windows
from core.plan.code.script import Frame, Script, literal, mapping
from core.plan.gaps import is_nothing_when_empty
from core.plan.periods import FREQUENCIES
from core.plan.shape import Field
from core.plan.types import MOST_PLACES, TESTS, describe
from core.plan.words import band_labels
from schemas.expression import (
    Band,
    Call,
    Corrected,
    Day,
    During,
    Expression,
    Listed,
    Named,
    Overall,
    Value,
    Window,
)
from schemas.trees import unnamed

FORMS = {
    "absolute": "{0}.abs()",
    "negative": "(-{0})",
    "hours": "({0} / pd.Timedelta(hours=1))",
    "week": '{0}.dt.to_period("W").dt.start_time',
    "day": "{0}.dt.normalize()",
    "weekday": f"{{0}}.dt.day_name().astype(pd.CategoricalDtype({literal([*day_name])}, True))",
    "month_number": "{0}.dt.month",
    "day_number": "{0}.dt.day",
    "hour": "{0}.dt.hour",
    "days": "(({1} - {0}) / pd.Timedelta(days=1))",
    "add_days": '({0} + pd.to_timedelta({1}, unit="D"))',
}
FIRST_NUMBER = r'r"((?:(?<![\w.])-)?\d[\d,]*(?:\.\d+)?)"'


@dataclass(frozen=True)
class Writer:
    script: Script
    frame: Frame

    def field(self, expression: Expression) -> Field:
        return describe(expression, self.frame.shape)

    def column(self, expression: Expression) -> str | None:
        """The name of the frame's column that holds it."""
        found = self.frame.shape.find(expression)
        return self.frame.names[found.expression] if found else None

    def code(self, expression: Expression) -> str:
        """A constant stays a scalar."""
        if isinstance(expression, Value):
            return "np.nan" if expression.value is None else literal(expression.value)
        if isinstance(expression, Day):
            return f'pd.Timestamp("{expression.value}")'
        if (name := self.column(expression)) is not None:
            return self.frame.cells(name)
        match expression:
            case Named(of=inner) | Corrected(of=inner):
                return self.code(inner)
            case During() | Listed():
                return conditions.test(self, expression)
            case Band():
                return self._band(expression)
            case Overall() | Window():
                return windows.window(self, expression)
        assert isinstance(expression, Call)
        return self._call(expression)

    def series(self, expression: Expression) -> str:
        code = self.code(expression)
        is_scalar = self.is_scalar(expression)
        return f"pd.Series({code}, index={self.frame.variable}.index)" if is_scalar else code

    def is_scalar(self, expression: Expression) -> bool:
        if isinstance(expression, Value | Day):
            return True
        return isinstance(unnamed(expression), Value | Day) and self.column(expression) is None

    def amount(self, expression: Expression) -> str:
        is_test = self.field(expression).kind == "boolean"
        return self.series(expression) + ".astype(float)" * is_test

    def test(self, expression: Expression) -> str:
        """A yes/no column may have empty cells."""
        return self.series(expression) + ".eq(True)" * self.field(expression).may_be_empty

    def text(self, expression: Expression) -> str:
        field, cells = self.field(expression), self.series(expression)
        if field.is_text and field.stored:
            return cells
        if field.is_number:
            return f"{self.script.helper('as_text')}({cells})"
        return f'{cells}.astype("str")'

    def exact(self, expression: Expression) -> str:
        """Money at its own precision: 1.10 × 3 is 3.30."""
        field, cells = self.field(expression), self.series(expression)
        if field.kind != "number" or field.places is None or self.is_scalar(expression):
            return cells
        is_exact = precision(field.stored).is_exact if field.stored else self.column(expression)
        return cells if is_exact else f"{cells}.round({field.places})"

    def comparable(self, expression: Expression) -> str:
        """Binary noise must not break a tie, or tip a figure over a threshold."""
        field = self.field(expression)
        is_computed = field.kind == "number" and field.places is None and not field.stored
        return self.exact(expression) + f".round({MOST_PLACES})" * is_computed

    def sortable(self, expression: Expression) -> str:
        places = self.field(expression).places_in_time
        listed = mapping({label: str(place) for label, place in places.items()})
        return self.comparable(expression) + f".map({listed})" * bool(places)

    def key(self, expression: Expression) -> str:
        """Texts that differ only in case and spaces take their most common spelling."""
        field = self.field(expression)
        is_grouped = self.frame.shape.is_key(expression)
        if not field.is_typed_in or is_grouped or (field.stored and not has_variants(field.stored)):
            return self.exact(expression)
        cells = whole = self.text(expression)
        if stored := field.stored:
            whole = f"{self.script.table(stored.table.name)}[{literal(stored.name)}]"
        return f'{cells}.map({self.script.helper("usual")}({whole})).astype("str")'

    def grouped(self, cells: str, keys: Sequence[Expression]) -> str:
        listed = ", ".join(map(self.key, keys))
        return f"{cells}.groupby([{listed}], dropna=False)" if keys else cells

    def _call(self, call: Call) -> str:
        function, arguments = call.function, call.arguments
        if function in TESTS:
            return conditions.test(self, call)
        if function in FORMS:
            return FORMS[function].format(*map(self.series, arguments))
        if function in ("year", "quarter", "month"):
            first_month = int(_constant(arguments[1])) if arguments[1:] else 1
            ending = f"-{month_abbr[first_month - 1].upper()}" if first_month > 1 else ""
            return f'{self.series(arguments[0])}.dt.to_period("{FREQUENCIES[function]}{ending}")'
        if function in ("years", "round"):
            helper = self.script.helper("whole_years" if function == "years" else "rounded")
            second = self.series if function == "years" else self.code
            return f"{helper}({self.series(arguments[0])}, {second(arguments[1])})"
        if function in ("length", "part", "rest", "number"):
            return self._of_text(call)
        if function in ("if", "first_filled", "least", "greatest"):
            return self._choice(call)
        return self._arithmetic(call)

    def _arithmetic(self, call: Call) -> str:
        function, (first, *others) = call.function, call.arguments
        cells = self.amount(first)
        rest = [self.code(each) if self.is_scalar(each) else self.amount(each) for each in others]
        zero = "pd.Timedelta(0)" if self.field(first).kind == "duration" else "0"
        if function == "times":
            return f"({' * '.join([cells, *rest])})"
        if function in ("plus", "minus"):
            if all(is_nothing_when_empty(each, self.frame.shape) for each in call.arguments):
                method = "add" if function == "plus" else "sub"
                return cells + "".join(f".{method}({each}, fill_value={zero})" for each in rest)
            return f"({(' + ' if function == 'plus' else ' - ').join([cells, *rest])})"
        if function == "share" and is_nothing_when_empty(first, self.frame.shape):
            cells += f".fillna({zero})"
        divisor = rest[0]
        if not (self.is_scalar(others[0]) and unnamed(others[0]) != Value(0)):
            is_time = self.field(others[0]).kind == "duration"
            divisor = f"{self.amount(others[0])}.replace({'pd.Timedelta(0)' if is_time else 0}, "
            divisor += "pd.NaT)" if is_time else "np.nan)"
        if function == "growth":
            change = self.exact(Call("minus", call.arguments))
            return f"({change} / abs({divisor}))"
        return f"({cells} / {divisor})"

    def _of_text(self, call: Call) -> str:
        text = self.text(call.arguments[0])
        if call.function == "length":
            return f"{text}.str.len()"
        if call.function == "number":
            found = f'{text}.str.replace("−", "-").str.extract({FIRST_NUMBER}, expand=False)'
            return f'{found}.str.replace(",", "").astype(float)'
        separator, number = str(_constant(call.arguments[1])), int(_constant(call.arguments[2]))
        split = f"{literal(separator)}, regex=False" if separator.strip() else "None"
        if call.function == "rest":
            piece = f"{text}.str.split({split}, n={number}).str.get({number})"
        else:
            piece = f"{text}.str.split({split}).str.get({number - (number > 0)})"
        return f'{piece}.astype("str").str.strip().replace("", np.nan)'

    def _choice(self, call: Call) -> str:
        function, arguments = call.function, call.arguments
        is_text = self.field(call).is_text

        def value(each: Expression) -> str:
            return self.text(each) if is_text and not self.is_scalar(each) else self.code(each)

        if function in ("least", "greatest"):
            cells = ", ".join(map(self.series, arguments))
            return f"pd.concat([{cells}], axis=1).{'min' if function == 'least' else 'max'}(axis=1)"
        base = arguments[-1 if function == "if" else 0]
        code = self.text(base) if is_text else self.series(base)
        if function == "first_filled":
            return code + "".join(f".fillna({value(each)})" for each in arguments[1:])
        if base == Value(None) and not is_text:
            code = f"{self.series(arguments[1])}.where({self.series(Value(False))})"
        if self.field(call).kind == "number":
            code += ".astype(float)"
        cases = reversed([*zip(arguments[:-1:2], arguments[1::2], strict=True)])
        return code + "".join(f".mask({self.test(test)}, {value(then)})" for test, then in cases)

    def _band(self, band: Band) -> str:
        edges = ", ".join(map(literal, band.edges))
        labels = band.labels or band_labels(band, self.field(band.of), self.script.language)
        return (
            f"pd.cut({self.comparable(band.of)}, [-np.inf, {edges}, np.inf], "
            f"right={band.upper_included}, labels={literal(labels)})"
        )


def _constant(expression: Expression) -> str | float:
    assert isinstance(expression, Value)
    assert expression.value is not None
    return expression.value
