"""Runs the checks a column at a time, so that an answer waits only for the columns it used."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from core.quality.checks.columns import constant_columns, mixed_units, personal_data, reading_notes
from core.quality.checks.dates import dates_out_of_order, implausible_dates
from core.quality.checks.duplicates import duplicate_rows
from core.quality.checks.formulas import broken_formulas
from core.quality.checks.keys import duplicate_keys
from core.quality.checks.links import unmatched_keys
from core.quality.checks.missing import missing_cells
from core.quality.checks.outliers import outliers
from core.quality.checks.rules import rule_hits
from core.quality.checks.spelling import variant_spellings
from core.quality.checks.totals import total_mismatches
from core.quality.checks.types import wordy_rows, wrong_types
from core.quality.hit import Hit
from core.quality.table_data import TableData, remembered
from schemas.quality import Rule
from schemas.table import Column

# A cell is reported once, by the first of these that is sure of it.
COLUMN_CHECKS: list[Callable[[TableData, Column], Iterator[Hit]]] = [
    wrong_types,
    missing_cells,
    duplicate_keys,
    variant_spellings,
    implausible_dates,
    dates_out_of_order,
    broken_formulas,
    outliers,
    total_mismatches,
    mixed_units,
    personal_data,
    constant_columns,
]


def survey(
    data: TableData, columns: Iterable[str], others: Sequence[TableData], rules: Sequence[Rule]
) -> list[Hit]:
    """What is wrong with whole rows, and in these columns."""
    hits = [*duplicate_rows(data), *wordy_rows(data), *reading_notes(data)]
    hits += [hit for r in rules if r.column not in data.columns for hit in rule_hits(data, r)]
    for name in columns if data.size else ():
        ruled = [hit for rule in rules if rule.column == name for hit in rule_hits(data, rule)]
        linked = [hit for other in others for hit in unmatched_keys(data, name, other)]
        found = sorted(_column_hits(data, name) + linked, key=lambda hit: hit.severity == "note")
        hits += _once_each(ruled + found, data.size)
    return hits


@remembered
def _column_hits(data: TableData, name: str) -> list[Hit]:
    return [hit for check in COLUMN_CHECKS for hit in check(data, data.columns[name])]


def _once_each(hits: list[Hit], size: int) -> list[Hit]:
    """Of one column's hits, the earlier keeps a cell that two of them share."""
    taken, kept = np.zeros(size, bool), []
    for hit in hits:
        fresh = ~taken[hit.positions]
        if fresh.all():
            kept.append(hit)
        elif fresh.any():
            kept.append(hit.only(fresh))
        taken[hit.positions] = True
    return kept
