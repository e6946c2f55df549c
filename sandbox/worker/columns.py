"""A column of anything as an Arrow column of one plain type."""

import datetime as dt
import json
import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from sandbox.cells import to_cell
from schemas.kinds import Cell

EXACT_IN_A_FLOAT = 2**53
NAMED_BY_TEXT = (pd.Period, pd.Interval, pd.DateOffset, np.dtype, pd.api.extensions.ExtensionDtype)
COLLECTIONS = (list, tuple, set, frozenset, range, np.ndarray, pd.Index, pd.Series)


class NotDataError(TypeError):
    """The value is a function, a grouping or the like."""


def arrow_column(values: Any) -> tuple[pa.Array, list[Cell] | None]:
    """The column, and its values as well if they had to be written as text."""
    dtype = getattr(values, "dtype", None)
    if isinstance(dtype, pd.StringDtype):
        return pa.array(values.array, pa.large_string()), None
    if isinstance(dtype, np.dtype) and dtype.kind in "biufmM":
        array = np.asarray(values)
        if dtype.kind == "f":
            return pa.array(array.astype(float, copy=False), mask=~np.isfinite(array)), None
        if dtype.kind == "M" and (odd := _outside_the_calendar(array)).size:
            raise OverflowError(f"{odd[0]} is not a date: check the unit that it was made with")
        if dtype.kind in "mM":  # Python's own dates stop at microseconds
            array = array.astype(f"{dtype.kind}8[us]", copy=False)
        return pa.array(array, from_pandas=True), None
    return _from_objects([plain(value) for value in values])


def _outside_the_calendar(dates: "np.ndarray[Any, Any]") -> "np.ndarray[Any, Any]":
    days = dates.astype("M8[D]")
    return days[(days < np.datetime64(dt.date.min)) | (days > np.datetime64(dt.date.max))]


def _from_objects(values: list[Any]) -> tuple[pa.Array, list[Cell] | None]:
    kinds = {type(value) for value in values} - {type(None)}
    huge = int in kinds and any(type(v) is int and abs(v) > EXACT_IN_A_FLOAT for v in values)
    if kinds <= {str}:
        return pa.array(values, pa.large_string() if kinds else pa.float64()), None
    if len(kinds) == 1 or (kinds == {int, float} and not huge):
        try:
            return pa.array(values), None
        except (OverflowError, pa.ArrowException):
            pass
    cells = [to_cell(value) for value in values]
    return pa.array([None if c is None else str(c) for c in cells], pa.large_string()), cells


def plain(value: Any) -> Any:
    """One of Python's own scalars, or None for what is missing or infinite."""
    if value is None or value is pd.NA or value is pd.NaT or value is np.ma.masked:
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        return plain(pd.Series([value]).iloc[0])
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, float | np.floating | Decimal | Fraction):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, pd.Timestamp):
        return value.to_pydatetime(warn=False)
    if isinstance(value, pd.Timedelta):
        return value.to_pytimedelta()
    return value if isinstance(value, dt.date | dt.time | dt.timedelta) else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, (str, complex, *NAMED_BY_TEXT)):
        return str(value).encode(errors="replace").decode()
    if isinstance(value, type):  # from `column.map(type)`
        return value.__name__
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        pairs = {label_text(key): to_cell(plain(item)) for key, item in value.items()}
        return json.dumps(pairs, ensure_ascii=False)
    if isinstance(value, (*COLLECTIONS, pd.api.extensions.ExtensionArray)):
        parts = [label_text(item) for item in value]
        return ", ".join(sorted(parts) if isinstance(value, set | frozenset) else parts)
    raise NotDataError(type(value).__name__)


def label_text(label: Any) -> str:
    cell = to_cell(plain(label))
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)  # a year is a float once its column has an empty cell
    return "" if cell is None else str(cell)
