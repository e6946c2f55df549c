"""Single cells as text: how they are shown to people, and how what people type is read."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.meaning.hints import says
from core.present.durations import clock
from core.store.table import Table
from schemas.message import SheetproofError, msg
from schemas.table import Column

Typed = str | float | bool | datetime | timedelta | None

NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d+)?(\.\d+)?(e[-+]?\d+)?%?", re.IGNORECASE)
DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?")
DURATION = re.compile(r"(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")
TRUTH = {"true": True, "yes": True, "是": True, "false": False, "no": False, "否": False}


class UnreadableValueError(SheetproofError):
    pass


def as_text(value: object) -> str | None:
    """The form that `parse` reads back.

    >>> [as_text(v) for v in (1200.0, 0.1 + 0.2, datetime(2024, 5, 1), timedelta(hours=26))]
    ['1200', '0.3', '2024-05-01', '26:00:00']
    """
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, float):
        return np.format_float_positional(float(f"{value:.15g}"), trim="-")
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        return clock(value)
    return str(value)


def texts(table: Table, name: str, positions: Sequence[int]) -> list[str | None]:
    """With the original text of the cells that did not fit the column."""
    wanted = np.asarray(positions, np.int64)
    found = [as_text(value) for value in table.arrow[name].take(wanted).to_pylist()]
    return _overlaid(found, positions, originals(table.misfits, name))


def as_written(table: Table, name: str, positions: Sequence[int]) -> list[str | None]:
    """With the stray spaces that reading took off."""
    return _overlaid(texts(table, name, positions), positions, originals(table.untrimmed, name))


def originals(listed: pa.Table, name: str) -> dict[int, str]:
    """One column's part of a table's `misfits` or `untrimmed`, by position."""
    found = listed.filter(pc.equal(listed["column"], name))
    return dict(zip(found["position"].to_pylist(), found["text"].to_pylist(), strict=True))


def _overlaid(
    found: list[str | None], positions: Sequence[int], written: dict[int, str]
) -> list[str | None]:
    return [written.get(position, text) for position, text in zip(positions, found, strict=True)]


def row_names(table: Table, positions: Sequence[int]) -> list[str]:
    """Excel's row numbers; in a stack, where they repeat, each with its sheet or file."""
    numbers = table.row_numbers[np.asarray(positions, np.int64)].tolist()
    if not table.info.stacked_from:
        return [str(number) for number in numbers]
    sources = texts(table, table.info.columns[-1].name, positions)
    return [f"{number} ({source})" for number, source in zip(numbers, sources, strict=True)]


def shown(text: str | None, column: Column) -> str:
    """For reading: numbers get separators, and spaces that would be invisible get a sign."""
    if text is None:
        return ""
    if column.is_numeric and re.fullmatch(r"-?\d+(\.\d+)?", text):
        number = Decimal(text) * (100 if column.percent else 1)
        if len(f"{number:f}".partition(".")[2].rstrip("0")) in (1, 2) and says(
            column.name, "money"
        ):
            return f"{number:,.2f}" + "%" * column.percent
        return f"{number:,.6f}".rstrip("0").removesuffix(".") + "%" * column.percent
    return re.sub(r"^\s+|\s+$|\s{2,}|[^\S ]", lambda spaces: "␣" * len(spaces[0]), text)


def parse(text: str | None, column: Column) -> Typed:
    if text is None or not text.strip():
        return None
    if column.kind in ("text", "id"):
        return text
    plain = unicodedata.normalize("NFKC", text).strip()
    reader = _number if column.is_numeric else _date if column.is_date else _other
    value = reader(plain, column)
    if value is not None:
        return value
    example = "1250.5" if column.is_numeric else "2024-05-31" if column.is_date else "8:30"
    raise UnreadableValueError(
        msg(
            "“{text}” does not fit the column “{column}”. Type a value such as {example}.",
            text=text[:60],
            column=column.name,
            example="yes" if column.kind == "boolean" else example,
        )
    )


def _number(text: str, column: Column) -> float | None:
    if not NUMBER.fullmatch(text):
        return None
    try:
        number = float(text.replace(",", "").removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        return None
    return number if abs(number) < 2**53 else None


def _date(text: str, column: Column) -> datetime | None:
    if not (parts := DATE.fullmatch(text)):
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in parts.groups())
    try:
        return datetime.combine(date(year, month, day), time(hour, minute, second))
    except ValueError:
        return None


def _other(text: str, column: Column) -> bool | timedelta | None:
    if column.kind == "boolean":
        return TRUTH.get(text.lower())
    if not (parts := DURATION.fullmatch(text)):
        return None
    span = timedelta(hours=int(parts[2]), minutes=int(parts[3]), seconds=float(parts[4] or 0))
    return -span if parts[1] else span
