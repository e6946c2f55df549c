"""The counts, range and distribution of one column."""

import math
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from core.language.value_keys import fingerprints_of
from schemas.profile import Bar, ColumnProfile, Value
from schemas.table import Column, ColumnKind

BARS = 12
FREQUENT_VALUES = 8
GLANCE = 2000  # rows


def profile_column(column: Column, values: pa.ChunkedArray) -> ColumnProfile:
    profile = ColumnProfile(**column.model_dump(), empty=values.null_count, distinct=0)
    if values.null_count == len(values):
        return profile
    if column.kind in ("text", "id", "boolean"):
        _add_frequent_values(profile, values)
    else:
        _add_spread(profile, values.drop_null().to_numpy())
    return profile


def plain_value(value: Any, kind: ColumnKind) -> Value:
    """A cell as JSON can hold it.

    >>> plain_value(timedelta(hours=26, minutes=5), "duration")
    '26:05:00'
    """
    if isinstance(value, datetime):
        return value.date().isoformat() if kind == "date" else value.isoformat(" ", "seconds")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, int | float) else str(value)


def _add_frequent_values(profile: ColumnProfile, values: pa.ChunkedArray) -> None:
    if profile.kind != "boolean" and surely_all_differ(filled := values.drop_null()):
        firsts = filled[:FREQUENT_VALUES].to_pylist()
        profile.distinct = len(filled)
        profile.distribution = [Bar(label=text, count=1) for text in firsts]
        return
    counted = pc.value_counts(values)
    distinct, counts = counted.field("values"), counted.field("counts").to_numpy()
    counts = np.where(np.asarray(distinct.is_valid()), counts, 0)
    profile.distinct = len(distinct) - distinct.null_count
    top = np.argsort(-counts, kind="stable")[: min(FREQUENT_VALUES, profile.distinct)]
    profile.distribution = _bars([str(v) for v in distinct.take(top).to_pylist()], counts[top])


def surely_all_differ(texts: pa.ChunkedArray) -> bool:
    """For a long column of ids, in a fraction of the time that counting each one takes."""
    if len(texts) <= GLANCE or pc.count_distinct(texts[:GLANCE]).as_py() < GLANCE:
        return False
    if pc.all(pc.less(texts[:-1], texts[1:])).as_py():
        return True
    hashes = np.sort(fingerprints_of(texts.cast(pa.large_string()).combine_chunks()))
    return bool((hashes[1:] != hashes[:-1]).all())


def _add_spread(profile: ColumnProfile, filled: npt.NDArray[Any]) -> None:
    """One sort gives the ends, the distinct values and the bars, in less time than hashing."""
    is_time = filled.dtype.kind in "mM"
    ordered = np.sort(filled.view(np.int64) if is_time else filled)
    is_new = np.concatenate([[True], ordered[1:] != ordered[:-1]])

    def shown(numbers: npt.NDArray[Any]) -> list[Value]:
        typed = numbers.view(filled.dtype) if is_time else numbers
        return [plain_value(value, profile.kind) for value in typed.tolist()]

    profile.distinct = int(np.count_nonzero(is_new))
    profile.least, profile.most = shown(ordered[[0, -1]])
    profile.mean = None if is_time else _mean(ordered)
    if profile.distinct <= BARS:
        firsts = np.flatnonzero(is_new)
        labels = [str(value) for value in shown(ordered[firsts])]
    else:
        starts = _bar_starts(ordered[0].item(), ordered[-1].item())
        firsts = np.searchsorted(ordered, starts)
        labels = [str(n) for n in shown(starts)] if is_time else [f"{n:.6g}" for n in starts]
    profile.distribution = _bars(labels, np.diff(firsts, append=len(ordered)))


def _mean(numbers: npt.NDArray[Any]) -> float | None:
    with np.errstate(over="ignore", invalid="ignore"):
        mean = float(numbers.mean(dtype=float))
    return mean if math.isfinite(mean) else None


def _bar_starts(least: float, most: float) -> npt.NDArray[Any]:
    if isinstance(least, int):  # Python's own integers neither overflow nor round
        return np.array([most - (most - least) * (BARS - n) // BARS for n in range(BARS)])
    half_width = (most / 2 - least / 2) / BARS  # the whole distance may overflow
    return np.array([least + n * half_width + n * half_width for n in range(BARS)])


def _bars(labels: list[str], counts: npt.NDArray[Any]) -> list[Bar]:
    return [Bar(label=label, count=n) for label, n in zip(labels, counts.tolist(), strict=True)]
