"""What each date is for, which one "in March" is about, and when the year starts."""

import re

import numpy as np

from core.meaning.infer.cells import Floats, months_of
from core.meaning.infer.columns import Columns, Field
from schemas.meaning import Calendar, Dated, DateRole, FiscalYear, Measure

_ROLES: dict[str, DateRole] = {
    "birth_date": "birth",
    "snapshot_date": "snapshot",
    "due_date": "due",
    "side_date": "other",
    "paid_date": "paid",
    "end_date": "end",
    "start_date": "start",
    "booked_date": "booked",
}
_AS_DEFAULT = ("snapshot", "booked", "start", "paid", "other", "end", "due", "birth")
_USUAL_STARTS = (4, 7, 10)
_FISCAL_LABEL = re.compile(
    r"FY ?\d.*|(19|20)\d\d ?[-/] ?((19|20)?\d\d)(财年|学年|年度)?", re.IGNORECASE
)


def dates_of(columns: Columns, measures: tuple[Measure, ...]) -> tuple[Dated, ...]:
    counted_on = {m.date for m in measures if m.adds == "latest" and not m.running}
    roles = {f.name: _role(f) for f in columns.all.values() if f.role == "date"}
    unknown = [name for name, role in roles.items() if role is None]
    if unknown and "booked" not in roles.values():
        roles[unknown[0]] = "booked"
    only = columns.dates[0].name if len(roles) == 1 == len(columns.dates) else None
    if only and roles[only] == "end" and not columns.cells.arrow[only].null_count:
        roles[only] = "booked"  # nothing ends in a list of deliveries
    return tuple(
        Dated(column=name, role="snapshot" if name in counted_on else role or "other")
        for name, role in roles.items()
    )


def calendar_of(dates: tuple[Dated, ...], columns: Columns) -> Calendar:
    filled = [date for date in dates if columns.all[date.column] in columns.dates]
    best = min(filled, key=lambda date: _AS_DEFAULT.index(date.role), default=None)
    if best is None or best.role == "birth":
        return Calendar()
    is_only = len(filled) == 1 and best.role in ("booked", "snapshot")
    return Calendar(default=best.column, basis="shown" if is_only else "guessed")


def fiscal_year_of(date: str | None, columns: Columns) -> FiscalYear:
    labels = [label for label in columns.labels if _names_years(label, columns)]
    unproved = FiscalYear(column=labels[0].name if labels else None)
    if date is None:
        return unproved
    days = columns.cells.numbers(date)
    ends = months_of(np.array([np.nanmin(days), np.nanmax(days)]))
    first, span = int(ends[0] % 12) + 1, int(ends[1] - ends[0]) + 1
    for label in labels:
        if starts := _starts(days, label, columns):
            likeliest = next((m for m in (1, first, *_USUAL_STARTS) if m in starts), starts[0])
            if likeliest != 1 or label.says("fiscal"):
                basis = "guessed" if starts[1:] else "shown"
                return FiscalYear(first_month=likeliest, column=label.name, basis=basis)
    if span % 12 == 0 and span <= 60 and first in _USUAL_STARTS:
        return unproved.model_copy(update={"first_month": first})
    return unproved


def _role(field: Field) -> DateRole | None:
    roles = [role for topic, role in _ROLES.items() if field.says(topic)]
    if "booked" in roles:  # 发生日期 only looks as if it held 生日
        roles = [role for role in roles if role != "birth"]
    return next(iter(roles), None)


def _names_years(label: Field, columns: Columns) -> bool:
    if label.says("fiscal"):
        return not label.header.last & {"quarter", "month", "week"} and not label.says("period")
    first = columns.cells.arrow[label.name][0].as_py()
    return isinstance(first, str) and label.holds("year") and bool(_FISCAL_LABEL.fullmatch(first))


def _starts(days: Floats, label: Field, columns: Columns) -> list[int]:
    """The first months with which each label has one year to itself."""
    groups = columns.cells.groups(label.name)
    kept = ~np.isnan(days) & np.asarray(columns.cells.arrow[label.name].is_valid())
    if groups.count > 100 or not kept.any():
        return []
    spans = [days[kept & (groups.codes == code)] for code in range(groups.count)]
    ends = months_of(np.array([(span.min(), span.max()) for span in spans if len(span)]))
    years = {month: (ends - month + 1) // 12 for month in range(1, 13)}
    return [
        month
        for month, (first, last) in ((month, each.T) for month, each in years.items())
        if (first == last).all() and len(set(first)) == len(first)
    ]
