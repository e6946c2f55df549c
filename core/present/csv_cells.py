"""A column as CSV holds it, so that Excel, a script and our own reader all get its values."""

import calendar
import math
from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.present.decimals import as_in_excel, each_figure
from core.present.durations import clock
from core.present.sheet_cells import EXACT_BELOW
from schemas.kinds import Cell

_MONTHS = "|".join(
    name[:length] for name in calendar.month_name[1:] for length in range(3, len(name) + 1)
)
_DIGITS = r"\p{Nd}〇零一二三四五六七八九十"
_DATE_WORDS = rf"{_MONTHS}|[ap]m| [ap]$|\d[et][+-]?\d|[上下]午|[年月日时時分秒]"
_CURRENCIES = r"[a-z]{0,2}\p{Sc}|kr|zł|chf|eur|usd|rmb|cny"
# Excel makes numbers, dates and times of text in more ways than can be listed, and each region
# has its own. All of them have a digit, and no word but a month, a unit of time or a currency.
ONLY_FIGURES = rf"^(?:[{_DIGITS}]|[^\pL]|{_DATE_WORDS}|{_CURRENCIES})+$"
HAS_A_FIGURE = rf"\p{{Nd}}|[{_DIGITS}][年月时時]"
COMES_BACK_THE_SAME = r"^(?:0|[1-9][0-9]{0,10})$"
FORMULA_OR_CONSTANT = r"^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^\s*(?:true|false|#[a-z/0_]+[!?]|#n/a)\s*$"


def csv_column(column: pa.ChunkedArray, percent: bool = False) -> pa.ChunkedArray:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return csv_column(column.cast(kind.value_type), percent)
    if pa.types.is_timestamp(kind):
        return _plain_moments(pc.local_timestamp(column) if kind.tz else column)
    if pa.types.is_duration(kind):
        return _texts([None if span is None else _span(span) for span in column.to_pylist()])
    if pa.types.is_floating(kind) or pa.types.is_integer(kind):
        return _figures(column, percent)
    if pa.types.is_nested(kind):
        return kept_as_text(_texts([None if c is None else str(c) for c in column.to_pylist()]))
    if kind in (pa.string(), pa.large_string(), pa.string_view()):
        return kept_as_text(column)
    return column


def mixed_column(cells: Sequence[Cell | timedelta], percent: bool = False) -> pa.ChunkedArray:
    """Each cell as a column of its own type would have it."""
    texts = kept_as_text(_texts([cell if isinstance(cell, str) else None for cell in cells]))

    def written(cell: Cell | timedelta, text: str | None) -> str | None:
        if isinstance(cell, bool):
            return str(cell).lower()
        if isinstance(cell, int | float):
            return _figure(cell, percent)
        return _span(cell) if isinstance(cell, timedelta) else text

    return _texts(list(map(written, cells, texts.to_pylist())))


def kept_as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A leading tab does not show in Excel and makes the cell text; scripts can strip it."""
    text = column.cast(pa.large_string())

    def has(expression: str) -> pa.ChunkedArray:
        return pc.match_substring_regex(text, expression, ignore_case=True)

    converted = pc.and_not(pc.and_(has(ONLY_FIGURES), has(HAS_A_FIGURE)), has(COMES_BACK_THE_SAME))
    at_risk = pc.or_(converted, has(FORMULA_OR_CONSTANT))
    return pc.if_else(at_risk, pc.utf8_replace_slice(text, 0, 0, "\t"), text)


def _figures(column: pa.ChunkedArray, percent: bool) -> pa.ChunkedArray:
    """Arrow would write 25 billion as 2.5e+10, and Excel would then show it so."""
    values = column.cast(pa.float64(), safe=False).drop_null().to_numpy()
    sizes = np.abs(values[values != 0])
    if pa.types.is_integer(column.type):
        if not percent and (sizes < EXACT_BELOW).all():
            return column
    elif not percent and ((sizes >= 1e-6) & (sizes < 1e10)).all():
        return column if (sizes.round(6) == sizes).all() else each_figure(column, as_in_excel)
    distinct = column.unique()
    written = [None if n is None else _figure(n, percent) for n in distinct.to_pylist()]
    return _texts(written).take(pc.index_in(column, distinct))


def _figure(number: float, percent: bool) -> str | None:
    if isinstance(number, int):
        if abs(number) >= EXACT_BELOW:
            return f"\t{number}"
    elif not math.isfinite(number):
        return None if math.isnan(number) else str(number)
    exact = Decimal(repr(number if isinstance(number, int) else as_in_excel(number)))
    exact = exact.scaleb(2 * percent).normalize() + 0
    return (f"{exact:f}" if abs(exact.adjusted()) < 20 else str(exact)) + "%" * percent


def _span(span: timedelta) -> str:
    """Excel has no negative time, and would take one for a formula."""
    return "\t" * (span < timedelta()) + clock(span)


def _texts(cells: Sequence[str | None]) -> pa.ChunkedArray:
    return pa.chunked_array([cells], pa.large_string())


def _plain_moments(column: pa.ChunkedArray) -> pa.ChunkedArray:
    for unit, kind in (("day", pa.date32()), ("second", pa.timestamp("s"))):
        if pc.all(pc.equal(pc.floor_temporal(column, unit=unit), column), min_count=0).as_py():
            return column.cast(kind)
    return column
