"""Dates decades away from the rest, and ends that come before their starts."""

from collections.abc import Iterator
from datetime import date, datetime

import numpy as np

from core.meaning.hints import says
from core.quality.cells import as_text
from core.quality.hit import Hit
from core.quality.table_data import Floats, Mask, TableData, remembered, usual_for_their_group
from core.quality.tails import edge_of_the_rest
from schemas.message import counted
from schemas.quality import Severity
from schemas.table import Column

YEAR = 365.25
EPOCH = date(1970, 1, 1).toordinal()


def implausible_dates(data: TableData, column: Column) -> Iterator[Hit]:
    if not column.is_date or not (far := _far(data, column.name)).any():
        return
    name, days = column.name, data.numbers(column.name)
    first, last = np.nanmin(days[~far]), np.nanmax(days[~far])
    # One far-off date in many rows, such as 9999-12-31, is a way to write "never".
    distinct, counts = np.unique(days[far], return_counts=True)
    meant = np.isin(days, distinct[counts > 3]) | usual_for_their_group(data, far, name, least=2)
    parts: dict[Severity, Mask] = {"warning": far & ~meant, "note": far & meant}
    for severity, mask in parts.items():
        if len(positions := np.flatnonzero(mask)):
            message = counted(
                "{count} date in “{column}” is far from the rest ({first} to {last}).",
                "{count} dates in “{column}” are far from the rest ({first} to {last}).",
                len(positions),
                column=name,
                first=str(np.datetime64(int(np.floor(first)), "D")),
                last=str(np.datetime64(int(np.floor(last)), "D")),
            )
            moments = data.cells(name).take(positions).to_pylist()
            suggested = [_in_the_right_year(moment, first, last) for moment in moments]
            yield Hit("implausible_date", name, severity, message, positions, suggested)


@remembered
def _far(data: TableData, name: str) -> Mask:
    days = data.numbers(name)
    far = np.zeros(data.size, bool)
    for direction in (1, -1):
        # Twice, since a crowd of "never" dates may hide a mistyped year behind it.
        known = days[np.isfinite(days)] * direction
        if len(known) and (known == known.max()).sum() > 3:
            rest = known[known < known.max()]
            if len(rest) and known.max() - rest.max() > 30 * YEAR:
                far |= (days * direction == known.max()) & (len(rest) > len(known) / 2)
                known = rest
        if (edge := edge_of_the_rest(known, 8 * YEAR, 0.002)) is not None:
            far |= (days * direction > edge) & (days * direction <= known.max())
    return far


def _in_the_right_year(moment: date | datetime, first: float, last: float) -> str | None:
    """The same day and month, if only one year puts it among the rest."""
    if (moment.month, moment.day) in ((1, 1), (2, 29), (12, 30), (12, 31)) or last - first > 800:
        return None  # the first and last days of a year are more often stand-ins than slips
    years = {date.fromordinal(int(day) + EPOCH).year for day in (first, (first + last) / 2, last)}
    moved = [moment.replace(year=year) for year in years]
    fitting = [day for day in moved if np.floor(first) <= day.toordinal() - EPOCH <= last]
    return as_text(fitting[0]) if len(fitting) == 1 else None


def dates_out_of_order(data: TableData, column: Column) -> Iterator[Hit]:
    if not column.is_date:
        return
    end = column.name
    for start in _starts_of(data, end):
        wrong = _before(data, end, start)
        for later in _dates(data):  # a start that is late for all that follow is reported once
            if start in _starts_of(data, later) and later in _starts_of(data, end):
                wrong &= ~_before(data, later, start)
        wrong &= ~usual_for_their_group(data, wrong, end)
        if wrong.any():
            message = counted(
                "In {count} row, “{end}” is before “{start}”.",
                "In {count} rows, “{end}” is before “{start}”.",
                int(wrong.sum()),
                end=end,
                start=start,
            )
            positions = np.flatnonzero(wrong)
            sure = _surely_follows(data, end, start)
            severity: Severity = "error" if sure else "note"
            yield Hit(
                "date_order", end, severity, message, positions, related=(start,), topic=start
            )


def _dates(data: TableData) -> list[str]:
    return [name for name, column in data.columns.items() if column.is_date][:12]


@remembered
def _starts_of(data: TableData, end: str) -> list[str]:
    """The columns that this one nearly always follows, the closest first."""
    waits = {}
    for start in _dates(data):
        if start != end and not _is_lateness(start, end):
            wait = _wait(data, end, start)[data.sample()]
            wait = wait[np.isfinite(wait)]
            early, late = (wait < 0).sum(), (wait > 0).sum()
            allowed = max(0.04 * len(wait), min(3, late // 10))
            if _are_named_in_order(start, end):
                allowed = max(1, 0.2 * len(wait))
            if early <= allowed and late >= max(3, 4 * early):
                waits[start] = float(np.median(wait))
    return sorted(waits, key=waits.__getitem__)


def _are_named_in_order(start: str, end: str) -> bool:
    return says(start, "start") and (says(end, "end") or says(end, "deadline"))


def _is_lateness(start: str, end: str) -> bool:
    """Paying after the due date, or delivering before it, is news and not a mistake."""
    if says(start, "deadline") == says(end, "deadline"):
        return False
    return says(start, "deadline") or (says(start, "end") and not says(start, "start"))


def _surely_follows(data: TableData, end: str, start: str) -> bool:
    """Two unrelated dates cross now and then; an end keeps close to its start."""
    if _are_named_in_order(start, end):
        return True
    wait, starts = _wait(data, end, start)[data.sample()], data.numbers(start)[data.sample()]
    known = np.isfinite(wait)

    def spread(values: Floats) -> float:
        return float(np.subtract(*np.quantile(values[known], [0.75, 0.25])))

    return spread(wait) < 0.7 * spread(starts) or (wait < 0).sum() <= 0.01 * known.sum()


def _wait(data: TableData, end: str, start: str) -> Floats:
    """Unknown where either date is implausible, which is reported as that."""
    ends = np.where(_far(data, start) | _far(data, end), np.nan, data.numbers(end))
    starts = data.numbers(start)
    if data.columns[end].kind == data.columns[start].kind:
        return ends - starts
    return np.floor(ends) - np.floor(starts)


def _before(data: TableData, end: str, start: str) -> Mask:
    return _wait(data, end, start) < 0
