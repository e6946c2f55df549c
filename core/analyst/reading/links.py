"""Which tables share a key, so that one can look things up in the other."""

from functools import lru_cache

import pyarrow.compute as pc

from core.analyst.plan import Join
from core.analyst.reading.fields import Field, fields_of
from core.store.table import Table

LEAST_MATCHED = 0.5  # of the distinct keys


@lru_cache(maxsize=128)
def lookup_join(table: Table, other: Table) -> Join | None:
    """A join in which no row can match twice, since that would multiply its figures."""
    names = {column.name for column in table.info.columns}
    if other.name in table.info.stacked_from or names >= {c.name for c in other.info.columns}:
        return None
    keys = [field for field in fields_of(other) if field.role == "label" and field.is_unique]
    pairs = [
        (_matched(own, key) + (own.words == key.words), own, key)
        for key in keys
        for own in fields_of(table)
        if _may_match(own, key) and _matched(own, key) >= LEAST_MATCHED
    ]
    if not pairs:
        return None
    _, own, key = max(pairs, key=lambda pair: pair[0])
    return Join(table=other.name, key=own.name, other_key=key.name)


def _may_match(own: Field, key: Field) -> bool:
    if own.role != "label" or own.column.is_numeric != key.column.is_numeric:
        return False
    if key.column.is_numeric:  # any two columns of small numbers overlap, and so do row numbers
        return own.words == key.words and key.holds("entities", "records")
    return own.column.kind != "boolean" and key.column.kind != "boolean"


@lru_cache(maxsize=1024)
def _matched(own: Field, key: Field) -> float:
    keys = key.table.arrow[key.name].combine_chunks()
    values = pc.unique(own.table.arrow[own.name]).drop_null().cast(keys.type)
    return float(pc.mean(pc.is_in(values, value_set=keys)).as_py() or 0)
