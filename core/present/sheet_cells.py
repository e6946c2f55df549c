"""What an Excel cell can hold, and the format that keeps it as it is."""

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from core.present.durations import clock
from core.present.numbers import CURRENCY_SIGNS

EPOCH = datetime(1899, 12, 30)
MOST_CHARACTERS = 32_767
EXACT_BELOW = 10**15  # Excel rounds a longer whole number
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def storable(value: object) -> str | float | date | time | timedelta | None:
    """What Excel cannot hold exactly becomes text."""
    if isinstance(value, str):
        return cut(value)
    if isinstance(value, Decimal):
        value = int(value) if value == value.to_integral() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, int):
        return value if abs(value) < EXACT_BELOW else str(value)
    if isinstance(value, date):  # Excel's calendar is right only from March 1900
        early = (value.year, value.month) < (1900, 3)
        return str(value).removesuffix(" 00:00:00") if early else value
    if isinstance(value, timedelta) and value < timedelta():
        return clock(value)
    return value if value is None or isinstance(value, time | timedelta) else cut(str(value))


def saved_value(value: object) -> object:
    """XlsxWriter escapes a cell's text, but not a formula's result."""
    if isinstance(value, str):
        return UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if isinstance(value, date):
        value = (value - EPOCH) if isinstance(value, datetime) else (value - EPOCH.date())
    if isinstance(value, timedelta):
        return value / timedelta(days=1)
    return "" if value is None else value


def text_format(text: str) -> str:
    """The text format keeps a cell text even after it is edited; old Excel garbles it when long."""
    return "@" if len(text) <= 255 else "General"


def format_with_unit(number_format: str, unit: str | None) -> str:
    if not unit or '"' in unit:
        return number_format
    if unit in CURRENCY_SIGNS:
        return f'"{unit}"{number_format}'
    return f'{number_format}" {unit}"'


def time_format(value: date | time | timedelta) -> str:
    if isinstance(value, datetime) and value.time() != time():
        return "yyyy-mm-dd hh:mm:ss"
    if isinstance(value, date):
        return "yyyy-mm-dd"
    fraction = value.microseconds if isinstance(value, timedelta) else value.microsecond
    return "[h]:mm:ss.000" if fraction else "[h]:mm:ss"


def cut(text: str, most: int = MOST_CHARACTERS) -> str:
    """Excel counts UTF-16 units, so an emoji is two."""
    if len(text) * 2 <= most or len(units := text.encode("utf-16-le", "replace")) <= most * 2:
        return text
    return units[: (most - 1) * 2].decode("utf-16-le", "ignore") + "…"
