"""The columns that divide a table's rows into members worth comparing."""

from functools import lru_cache

import pyarrow.compute as pc

from core.jobs.findings.subject import Subject
from core.meaning.hints import says
from core.meaning.vocabulary import is_a
from core.plan.cells import determines
from core.store.table import Table
from schemas.trees import columns_in

MOST_DIMENSIONS = 8
MOST_MEMBERS = 20_000
FEWEST_ROWS_EACH = 2  # on average


def dimensions_of(subject: Subject) -> list[str]:
    """Not a status, which drifts as rows age, nor another name for the date or for a column."""
    table, meaning = subject.catalog.tables[subject.table], subject.meaning
    apart = {meaning.grain.parent, meaning.scenario.column, meaning.fiscal_year.column}
    apart |= {m.unit_column for m in meaning.measures} | {s.column for s in meaning.statuses}
    apart |= {m.sign.column for m in meaning.measures if m.sign} | {*columns_in(subject.amount)}
    apart |= {*columns_in(subject.day)}
    most = min(table.info.rows / (1 if subject.is_unpivoted else FEWEST_ROWS_EACH), MOST_MEMBERS)
    names = [
        column.name
        for column in table.info.columns
        if column.kind in ("text", "id", "boolean") or column.name in meaning.codes
        if not column.hidden and column.name not in apart
        if 2 <= _members(table, column.name) <= most
        if not _names_a_time(subject, column.name) and _follows_parent(subject, column.name)
    ]
    names.sort(key=lambda name: (name in meaning.codes, not meaning.concepts.get(name)))
    kept: list[str] = []
    for name in names[: 2 * MOST_DIMENSIONS]:
        alike = (other for other in kept if _members(table, other) == _members(table, name))
        if not any(determines(table, (other,), name) for other in alike):
            kept.append(name)
    return kept[:MOST_DIMENSIONS]


def is_party(subject: Subject, column: str) -> bool:
    """Customers, suppliers and the like, as against regions and categories."""
    return any(is_a(concept, "entities") for concept in subject.meaning.concepts.get(column, ()))


@lru_cache(maxsize=512)
def _members(table: Table, column: str) -> int:
    return int(pc.count_distinct(table.arrow[column]).as_py())


def _names_a_time(subject: Subject, column: str) -> bool:
    concepts = subject.meaning.concepts.get(column, ())
    if any(is_a(c, "parts_of_dates", "dates") for c in concepts) or says(column, "period"):
        return True
    return subject.date is not None and _take_turns(
        subject.catalog.tables[subject.table], column, subject.date
    )


@lru_cache(maxsize=512)
def _take_turns(table: Table, column: str, date: str) -> bool:
    """Batches, vouchers and source files: each has a stretch of time to itself."""
    groups = table.arrow.group_by(column).aggregate([(date, "min"), (date, "max")]).drop_null()
    first, last = (groups[f"{date}_{end}"].to_numpy() for end in ("min", "max"))
    if not len(first) or first.min() == last.max():
        return False
    return bool((last - first).sum() / (last.max() - first.min()) <= 1.05)


def _follows_parent(subject: Subject, column: str) -> bool:
    """An order's total cannot be split by a column that differs between its lines."""
    measures = filter(None, map(subject.meaning.measure, columns_in(subject.amount)))
    table = subject.catalog.tables[subject.table]
    shared = [m.per for m in measures if m.adds == "once" or m.running]
    return all(per and determines(table, per, column) for per in shared)
