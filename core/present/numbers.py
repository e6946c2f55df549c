"""One way to write a figure, so that the sentence, table, chart and export agree."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import TypeGuard

from babel.numbers import format_decimal

from core.meaning.hints import is_code
from core.present.decimals import is_residue
from core.present.translations import translate
from schemas.kinds import Cell
from schemas.message import Language, msg

# Written before the figure. Any other unit follows it.
CURRENCY_SIGNS = ("$", "US$", "HK$", "NT$", "A$", "C$", "S$", "R$", "€", "£", "¥", "￥", "₹", "₩")
EMPTY = "—"
SIGNIFICANT_DIGITS = 3  # kept in figures below one
SHORT_DIGITS = 6  # a figure with no more is never rounded: 1.0845, 151.325
MOST_DECIMALS = 20
WIDE_ENOUGH = Context(prec=400, rounding=ROUND_HALF_UP)  # halves go up, as Excel shows them
MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d)(?:\.0+)?")


def format_value(
    value: Cell,
    language: Language,
    *,
    percent: bool = False,
    unit: str | None = None,
    name: str = "",
    written: int = 0,
) -> str:
    """`name` is the value's column or slot: it tells a year or an id from an amount.

    `written` is how many decimals the cells have that it was computed from.

    >>> format_value(1234567.891, "zh", unit="元"), format_value(-0.1 - 0.2, "en", unit="$")
    ('1,234,567.89元', '-$0.30')
    >>> format_value(0.125, "en", percent=True), format_value(2024, "en", name="year")
    ('12.5%', '2024')
    """
    style = Style.of(name, [value], percent=percent, unit=unit, written=written)
    return style.show(value, language, unit)


@dataclass(frozen=True)
class Style:
    """How the numbers of one column are written: all to the same decimals, so they line up."""

    decimals: int = 0
    percent: bool = False
    grouped: bool = True

    @classmethod
    def of(
        cls,
        name: str,
        values: Iterable[object],
        *,
        percent: bool = False,
        unit: str | None = None,
        written: int = 0,
    ) -> "Style":
        numbers = finite_numbers(values)
        if not percent and not unit and is_code(name, numbers):
            return cls(grouped=False)
        exact = [_decimal(number, percent) for number in numbers]
        most = max(2, written - 2 * percent, _short_decimals(exact, percent))
        decimals = min(most, max(map(_decimals_in, exact), default=0))
        if decimals and not percent and (is_money(unit) or max(map(abs, exact)) >= 100):
            decimals = max(decimals, 2)  # 1,234.50 rather than 1,234.5
        return cls(decimals, percent)

    def decimals_for(self, number: float) -> int:
        """More than the column's, where a small figure would otherwise lose its digits."""
        exact = _decimal(number, self.percent)
        if not exact or abs(exact) >= (Decimal("0.1") if self.percent else 1):
            return self.decimals
        significant = SIGNIFICANT_DIGITS - 1 - exact.adjusted()
        return max(self.decimals, min(significant, _decimals_in(exact)))

    def show(self, value: Cell, language: Language, unit: str | None = None) -> str:
        if isinstance(value, bool):
            return translate(msg("Yes") if value else msg("No"), language)
        if isinstance(value, str):
            return _short_moment(value)
        if value is None or math.isnan(value):
            return EMPTY
        if math.isinf(value):
            return "∞" if value > 0 else "-∞"
        figure = self._figure(value, language)
        return f"{figure}%" if self.percent else with_unit(figure, unit)

    def excel_format(self, number: float | None = None) -> str:
        decimals = self.decimals if number is None else self.decimals_for(number)
        if decimals > MOST_DECIMALS:
            return "0.00E+00"
        whole = "#,##0" if self.grouped else "0"
        return f"{whole}.{'0' * decimals}".rstrip(".") + ("%" if self.percent else "")

    def _figure(self, number: float, language: Language) -> str:
        exact, decimals = _decimal(number, self.percent), self.decimals_for(number)
        if decimals > MOST_DECIMALS:
            return f"{exact:.2e}"
        rounded = exact.quantize(Decimal(1).scaleb(-decimals), context=WIDE_ENOUGH)
        pattern = f"{'#,##0' if self.grouped else '0'}.{'0' * decimals}".rstrip(".")
        with localcontext(WIDE_ENOUGH):
            return format_decimal(rounded, pattern, locale=language)


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def finite_numbers(values: Iterable[object]) -> list[float]:
    return [value for value in values if is_number(value)]


def _decimal(number: float, percent: bool) -> Decimal:
    if is_residue(number):
        return Decimal(0)
    # Fifteen digits are what Excel keeps; float noise lies beyond them.
    digits = f"{number:.15g}" if isinstance(number, float) and abs(number) < 1e13 else str(number)
    return Decimal(digits).scaleb(2 if percent else 0, WIDE_ENOUGH)


def _decimals_in(exact: Decimal) -> int:
    # Long sums gather more noise than single operations: 1,000.00000000002 is a whole number.
    settled = round(exact, 7) if 1 <= abs(exact) < 10**15 else exact
    return max(0, -int(settled.normalize(WIDE_ENOUGH).as_tuple().exponent))


def _short_decimals(exact: list[Decimal], percent: bool) -> int:
    """Rates are short. Among averages a figure is short by chance, and is rounded like the rest."""
    least = Decimal("0.01") if percent else Decimal("0.1")  # smaller ones get decimals of their own
    long = [(n, _decimals_in(n)) for n in exact if abs(n) >= least and _decimals_in(n) > 2]
    short = [places for n, places in long if n.adjusted() + 1 + places <= SHORT_DIGITS]
    return max(short) if 2 * len(short) > len(long) else 0


def is_money(unit: str | None) -> bool:
    return unit is not None and (unit in CURRENCY_SIGNS or unit.endswith("元"))


def with_unit(figure: str, unit: str | None) -> str:
    if not unit:
        return figure
    if unit in CURRENCY_SIGNS:
        return f"-{unit}{figure[1:]}" if figure.startswith("-") else unit + figure
    return f"{figure} {unit}" if unit[0].isascii() and unit[0].isalnum() else figure + unit


def _short_moment(text: str) -> str:
    """An ISO moment without its empty parts. Any other text is left as it is."""
    if not (moment := MOMENT.fullmatch(text)):
        return text
    day, clock, seconds = moment.groups()
    if seconds != ":00":
        return f"{day} {clock}{seconds}"
    return day if clock == "00:00" else f"{day} {clock}"
