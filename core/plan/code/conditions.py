"""Code for a test: a mask over the rows of a frame, with no empty cell."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from core.plan.cells import StoredColumn, has_variants, spellings
from core.plan.code.script import literal
from core.plan.errors import PlanError
from core.plan.periods import as_dates
from core.plan.shape import Field
from core.plan.steps import table_shape
from core.plan.types import describe
from schemas.expression import Call, Column, During, Expression, Listed, Value
from schemas.message import msg
from schemas.trees import unnamed

if TYPE_CHECKING:
    from core.plan.code.expressions import Writer


def test(writer: "Writer", expression: Call | During | Listed) -> str:
    if isinstance(expression, During):
        return _during(writer, expression)
    if isinstance(expression, Listed):
        return _listed(writer, expression)
    function, (first, *others) = expression.function, expression.arguments
    if function in ("and", "or"):
        return _joined(function, [*map(writer.test, expression.arguments)])
    if function == "not":
        return f"(~{writer.test(first)})"
    if function == "empty":
        return f"{writer.series(first)}.isna()"
    if function == "between":
        ends = zip((">=", "<="), others, strict=True)
        return _joined("and", [_compared(writer, first, sign, end) for sign, end in ends])
    if function in ("contains", "starts", "ends"):
        return _joined("or", [_has_text(writer, function, first, other) for other in others])
    if function in ("=", "in"):
        return _equal(writer, first, others)
    return _compared(writer, first, function, others[0])


def needs_folding(first: Field, second: Field) -> bool:
    """Whether two columns must be compared as text, whatever its case and spaces."""
    if first.is_text and second.is_text and first.stored and second.stored:
        return has_variants(first.stored, second.stored)
    return any(field.is_text or field.kind == "ordered" for field in (first, second))


def _joined(function: str, tests: Sequence[str]) -> str:
    return f"({(' & ' if function == 'and' else ' | ').join(tests)})" if tests[1:] else tests[0]


def _compared(writer: "Writer", first: Expression, sign: str, second: Expression) -> str:
    kinds = {writer.field(each).kind for each in (first, second)}

    def side(each: Expression) -> str:
        if "period" in kinds and isinstance(value := unnamed(each), Value):
            return literal(literal(value.value).strip('"'))
        if writer.is_scalar(each) and each is second:
            return writer.code(each)
        by_day = writer.field(each).kind == "datetime" and "date" in kinds
        return writer.comparable(each) + ".dt.normalize()" * by_day

    return f"({side(first)} {sign} {side(second)})"


def _equal(writer: "Writer", first: Expression, others: Sequence[Expression]) -> str:
    field, bare = writer.field(first), [unnamed(other) for other in others]
    values = [other.value for other in bare if isinstance(other, Value)]
    if len(values) == len(others) and field.is_text:
        texts = [each if isinstance(each, str) else literal(each) for each in values]
        if field.stored:
            return _one_of(writer.series(first), _as_written(field.stored, texts))
        folded = writer.script.helper("folded")
        return f"{folded}({writer.text(first)}).isin({folded}(pd.Series({literal(texts)})))"
    if len(values) == len(others) and not (field.is_date or field.kind == "period"):
        return _one_of(writer.comparable(first), values)
    return _joined("or", [_same(writer, first, other) for other in others])


def _as_written(column: StoredColumn, texts: Sequence[str]) -> list[str]:
    return [written for text in texts for written in spellings(column, text)]


def _one_of(cells: str, values: Sequence[object]) -> str:
    if len(values) == 1:
        return f"({cells} == {literal(values[0])})"
    return f"{cells}.isin({literal(values)})"


def _same(writer: "Writer", first: Expression, second: Expression) -> str:
    fields = writer.field(first), writer.field(second)
    if not any(field.is_text for field in fields) or fields[0].is_date or fields[0].grain:
        return _compared(writer, first, "==", second)
    folded = writer.script.helper("folded")
    return f"({folded}({writer.text(first)}) == {folded}({writer.text(second)}))"


def _has_text(writer: "Writer", function: str, first: Expression, wanted: Expression) -> str:
    if not isinstance(value := unnamed(wanted), Value):
        raise PlanError(msg("A part of this calculation is missing."))
    text = value.value if isinstance(value.value, str) else literal(value.value)
    if function == "contains":
        options = "case=False, regex=False, na=False"
        return f"{writer.text(first)}.str.contains({literal(text)}, {options})"
    return f"{writer.text(first)}.str.lower().str.{function}with({literal(text.lower())}, na=False)"


def _during(writer: "Writer", during: During) -> str:
    period, cells = as_dates(during.period), writer.series(during.of)
    cells += ".dt.start_time" * (writer.field(during.of).kind == "period")
    tests = [f'({cells} >= "{period.start}")'] if period.start else []
    tests += [f'({cells} < "{period.end + timedelta(days=1)}")'] if period.end else []
    tests += [_one_of(f"{cells}.dt.month", period.months)] if period.months else []
    return _joined("and", tests or [f"{cells}.notna()"])


def _listed(writer: "Writer", listed: Listed) -> str:
    script, own = writer.script, writer.field(listed.of)
    other = describe(Column(listed.column), table_shape(listed.table, script.catalog))
    script.used.append((listed.table, None))
    cells, listing = (
        writer.exact(listed.of),
        f"{script.table(listed.table)}[{literal(listed.column)}]",
    )
    if needs_folding(own, other):
        folded, as_text = script.helper("folded"), "" if other.is_text else script.helper("as_text")
        cells, listing = f"{folded}({writer.text(listed.of)})", f"{folded}({as_text}({listing}))"
    return f"{cells}.isin({listing}.dropna())"
