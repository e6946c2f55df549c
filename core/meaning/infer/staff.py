"""In a list of staff, the dates on which people started and left, whatever their headers."""

import numpy as np

from core.meaning.infer.columns import Columns, Field
from schemas.meaning import DateRole

NEARLY_ALL = 0.95
ROLES: dict[str, DateRole] = {"hired": "start", "departed": "end"}
_OF_PEOPLE = ("employee", "salary", "gender", "birth", "job", "department")


def employment_dates(columns: Columns) -> dict[str, str]:
    """By column, "hired" or "departed". All have the first; some have the second, and later."""
    fields = columns.all.values()
    signs = {concept for concept in _OF_PEOPLE for field in fields if field.holds(concept)}
    dates = [
        f
        for f in columns.dates
        if f.holds("departed") or not (f.says("birth_date") or f.says("side_date"))
    ]
    hired = next((field for field in dates if field.holds("hired")), None)
    left = next((field for field in dates if field.holds("departed")), None)
    is_of_staff = {"employee", "salary"} & signs and (hired or left or "birth" in signs)
    if not is_of_staff or not any(columns.cells.sample.is_unique(f.name) for f in columns.names):
        return {}
    whole = [field for field in dates if _filled(field, columns) > NEARLY_ALL and field is not left]
    if hired is None and len(whole) == 1 and not whole[0].says("snapshot_date"):
        hired = whole[0]
    if hired and left is None:
        later = [
            f
            for f in dates
            if f not in (*whole, hired)
            and _follows(f, hired, columns)
            and not f.says("not_leaving")
        ]
        left = later[0] if len(later) == 1 else None
    return {
        field.name: concept for field, concept in ((hired, "hired"), (left, "departed")) if field
    }


def _filled(field: Field, columns: Columns) -> float:
    return float((~np.isnan(columns.cells.numbers(field.name))).mean())


def _follows(field: Field, start: Field, columns: Columns) -> bool:
    gaps = columns.cells.numbers(field.name) - columns.cells.numbers(start.name)
    gaps = gaps[~np.isnan(gaps)]
    return bool(len(gaps) and (gaps >= 0).mean() > NEARLY_ALL and not field.says("due_date"))
