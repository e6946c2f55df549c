"""Figures as a colleague says them: "$1.23 million", 123.5万元. The evidence has the exact ones."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from statistics import median

from core.present.numbers import WIDE_ENOUGH, format_value, with_unit
from schemas.message import Language

# From what size each word is used, and what it stands for.
SCALES = {
    "en": ((1e12, 12, " trillion"), (1e9, 9, " billion"), (1e6, 6, " million")),
    "zh": ((1e12, 12, "万亿"), (1e8, 8, "亿"), (1e5, 4, "万")),
}
# From what usual size a chart's labels take each word, its power of ten, and their decimals.
LABELS = {
    "en": ((5e8, 9, "B", 2), (5e5, 6, "M", 2), (5e4, 3, "K", 0)),
    "zh": ((5e7, 8, "亿", 2), (5e4, 4, "万", 1)),
}
DIGITS = {"en": 3, "zh": 4}
IN_UNITS_OF = {"千元": 3, "万元": 4, "百万元": 6, "亿元": 8}
SCALED_UNIT = re.compile(r"(?i)[千万亿]|000|thousand|illion|(?:^|[$€£¥ ])(?:k|m|mn|bn)$")


def rounded(
    number: float,
    language: Language,
    unit: str | None = None,
    percent: bool = False,
    beside: float = 0,
) -> str:
    """`beside` is the largest figure that it is listed with, whose 万 it shares.

    >>> rounded(1234567.8, "en", "$"), rounded(1234567.8, "zh", "元"), rounded(23456, "zh", "万元")
    ('$1.23 million', '123.5万元', '2.35亿元')
    >>> rounded(12345.67, "en"), rounded(12.5, "en", "$"), rounded(0.12345, "en", percent=True)
    ('12,346', '$12.50', '12.3%')
    """
    exact = Decimal(f"{number:.15g}")
    if percent:
        return f"{_percent(exact * 100):,f}%"
    if language == "zh" and unit in IN_UNITS_OF and abs(exact.scaleb(IN_UNITS_OF[unit])) >= 1e8:
        exact, unit = exact.scaleb(IN_UNITS_OF[unit]), "元"
    for least, power, word in () if SCALED_UNIT.search(unit or "") else SCALES[language]:
        is_shared = word == "万" and beside >= least and abs(exact) >= 1000
        if is_shared or abs(_significant(exact, DIGITS[language])) >= least:
            figure = exact.scaleb(-power)
            figure = _places(figure, max(0, min(2, DIGITS[language] - 1 - figure.adjusted())))
            return with_unit(f"{figure.normalize():,f}{word}", unit)
    places = 0 if abs(exact) >= 1000 else 2 if abs(exact) >= 1 else None
    near = _significant(exact, 3) if places is None else _places(exact, places)
    return format_value(float(near), language, unit=unit)


def labeller(
    numbers: Sequence[float], language: Language, unit: str | None = None, percent: bool = False
) -> Callable[[float], str]:
    """Short labels for the bars of one chart, all to one scale. A currency's sign goes with them.

    >>> [*map(labeller([1234567.8, 803000], "en", "$"), [1234567.8, 803000, 12])]
    ['$1.23M', '$0.80M', '$12']
    >>> labeller([1234567.8], "zh", "元")(1234567.8), labeller([123456.7], "en", "kg")(123456.7)
    ('123.5万', '123K')
    """
    sign = unit if unit and with_unit("1", unit).startswith(unit) else None
    usual = 0 if percent else median(map(abs, numbers or [0]))
    scales = () if SCALED_UNIT.search(unit or "") else LABELS[language]
    is_whole = all(round(n * 100**percent, 6) % 1 == 0 for n in numbers)
    plain = (
        0,
        "",
        0 if is_whole or usual >= 100 else 1 if percent or (usual >= 10 and not sign) else 2,
    )
    power, word, places = next((s[1:] for s in scales if usual >= s[0]), plain)

    def label(number: float) -> str:
        scaled = _places(Decimal(f"{number:.15g}").scaleb(2 if percent else -power), places)
        if abs(scaled).scaleb(places) < 5 or (
            percent and scaled == 100
        ):  # too little would be left
            return rounded(number, language, sign, percent)
        return f"{scaled:,f}%" if percent else with_unit(f"{scaled:,f}{word}", sign)

    return label


def points(fraction: float, language: Language) -> str:
    """The gap between two percentages.

    >>> points(0.0312, "en"), points(0.01, "en"), points(0.0312, "zh")
    ('3.1 percentage points', '1 percentage point', '3.1个百分点')
    """
    figure = rounded(fraction, language, percent=True).removesuffix("%")
    if language == "zh":
        return f"{figure}个百分点"
    return f"{figure} percentage point{'s' * (figure.lstrip('-') != '1')}"


def _percent(exact: Decimal) -> Decimal:
    """Never 0% or 100% for what is not."""
    near = _places(exact, 0 if abs(exact) >= 200 else 1)
    if near in (0, 100, -100) and abs(exact - near) > Decimal("1e-7"):
        near += _significant(exact - near, 1)
    return (near + 0).normalize()


def _significant(exact: Decimal, digits: int) -> Decimal:
    return _places(exact, digits - 1 - exact.adjusted())


def _places(exact: Decimal, places: int) -> Decimal:
    return exact.quantize(Decimal(1).scaleb(-places), context=WIDE_ENOUGH)
