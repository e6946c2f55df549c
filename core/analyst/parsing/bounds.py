"""Thresholds. Each becomes a "limit": a test that may hold for a row, or for a group's total."""

from typing import cast

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.counterparts import DENIED, SIGNS, against_date, against_figure
from core.analyst.parsing.limits import as_stored, attach_bound
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total
from core.language.numbers import NumberMention
from schemas.expression import Call, Expression, Function, Value
from schemas.trees import call

LEADS = "more|less|atleast|atmost|equal|better|worse"


def read_bounds(reader: Reader) -> None:
    """A "bound" has its numbers as `of`, a Call whose first argument is still to be found."""
    reader.rewrite(
        "unit number",
        lambda _, unit, number: (
            [number]
            if unit.name == "money"
            and len(unit.text) == 1
            and unit.text.isascii() + (unit.text in "€£¥")
            else None
        ),
    )
    reader.rewrite(
        "than|more|less|atleast|atmost unit",
        lambda _, word, unit: (
            [word, Mention("number", number=NumberMention(unit.span, 1.0), span=unit.span), unit]
            if unit.span[0] - word.span[1] in (3, 4) and unit.text.isascii()
            else None
        ),
    )
    reader.rewrite("between? number unit? and|to number unit? between?", _range)
    reader.rewrite(f"not? {LEADS} figure? than? number", _leading)
    reader.rewrite("number unit|rows|label|figure? ormore|orless", _trailing)
    reader.rewrite(
        "bound unit|rows? stop including|contains|except|inclusive number? unit|rows|figure? stop?",
        _with_ends,
    )
    reader.rewrite(
        "bound stop including|contains number and number stop",
        lambda _, bound, *rest: [bound] if getattr(bound.of, "function", "") == "between" else None,
    )
    reader.take_all("inclusive")
    reader.rewrite(
        "negative|positive",
        lambda _, word: [_bound(word, "<" if word.kind == "negative" else ">", Value(0))],
    )
    reader.rewrite(f"not? {LEADS} than? mean|median", _against_average)
    for bound in reader.all("bound"):
        attach_bound(reader, bound)
    reader.rewrite("figure|label number unit|rows?", _equal)
    reader.rewrite("number figure", lambda r, number, figure: _equal(r, figure, number, None))
    reader.rewrite("date not? after|before|more|less than|refer? date", against_date)
    reader.rewrite(
        "figure than figure more|less",
        lambda r, a, than, b, sign: (
            None
            if r.is_beside(sign, 1, "howmuch", "share")
            else against_figure(r, a, None, sign, than, b)
        ),
    )
    reader.rewrite(f"figure? not? {LEADS} than? figure", against_figure)


def _bound(word: Mention, sign: str, *ends: Expression) -> Mention:
    return word.but(kind="bound", of=Call(cast("Function", sign), ends))


def _said(number: Mention) -> Value:
    assert number.number
    return Value(number.number.value)


def _range(
    _: Reader,
    opening: Mention | None,
    low: Mention,
    __: Mention | None,
    joint: Mention,
    high: Mention,
    unit: Mention | None,
    closing: Mention | None,
) -> list[Mention] | None:
    if joint.kind == "and" and not (opening or closing):
        return None
    return [_bound(high, "between", _said(low), _said(high)), *filter(None, [unit])]


def _leading(
    reader: Reader,
    denial: Mention | None,
    word: Mention,
    figure: Mention | None,
    _: Mention | None,
    number: Mention,
) -> list[Mention] | None:
    if number.number and number.number.kind in ("times", "fraction"):
        return None
    sign = SIGNS[word.kind]
    if denial and sign not in DENIED:
        return None
    bound = _bound(number, DENIED[sign] if denial else sign, _said(number))
    return [*filter(None, [figure]), bound.but(name=word.kind)]


def _trailing(_: Reader, number: Mention, noun: Mention | None, word: Mention) -> list[Mention]:
    return [_bound(number, SIGNS[word.kind], _said(number)), *filter(None, [noun])]


def _with_ends(
    _: Reader,
    bound: Mention,
    unit: Mention | None,
    __: Mention,
    word: Mention,
    number: Mention | None,
    *rest: Mention | None,
) -> list[Mention] | None:
    """以上（含）, 以上（不含2500）."""
    assert isinstance(bound.of, Call)
    if rest[-1] is None or (number and _said(number) not in bound.of.arguments):
        return None
    sign = bound.of.function.rstrip("=") + "=" * (word.kind != "except")
    changed = bound if bound.of.function == "between" else _bound(bound, sign, *bound.of.arguments)
    return [changed, *filter(None, [unit])]


def _against_average(
    _: Reader, denial: Mention | None, word: Mention, than: Mention | None, statistic: Mention
) -> list[Mention] | None:
    sign = SIGNS[word.kind]
    if statistic.text.startswith("on ") or (
        word.text.endswith(("er", "re", "ss")) and word.text not in ("over", "under") and not than
    ):
        return None
    return [_bound(word, DENIED.get(sign, sign) if denial else sign).but(name=statistic.kind)]


def _equal(
    reader: Reader, column: Mention, number: Mention, unit: Mention | None
) -> list[Mention] | None:
    """ "A rating of 3", 库存为0."""
    field = column.field
    is_ranked = reader.is_beside(number, -1, "top", "bottom") or reader.is_beside(
        number, 1, "top", "bottom", "most", "label", "best", "worst", "counter"
    )
    if (
        field is None
        or field.is_text
        or is_ranked
        or column.name.endswith("count")
        or reader.between(column, number) - {"is", "of", "verb", "have"}
    ):
        return None
    if number.span < column.span and reader.has("top", "bottom", "best", "worst", "most", "fewest"):
        return None
    stored = as_stored(
        _said(number), number.number, unit if unit and unit.kind == "unit" else None, field
    )
    kept = [unit] if unit and unit.kind == "rows" and unit.name != "counter" else []
    kind = "limit" if is_total(column) else "test"
    return [column.but(kind=kind, of=call("=", column.expression, stored), name="value"), *kept]
