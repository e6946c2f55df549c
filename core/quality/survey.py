"""Runs the checks a column at a time, so that an answer waits only for the columns it used."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.quality.checks.columns import constant_columns, personal_data, reading_notes
from core.quality.checks.conflicts import conflicts, usual_values
from core.quality.checks.dates import dates_out_of_order, implausible_dates
from core.quality.checks.duplicates import duplicate_rows
from core.quality.checks.formulas import broken_formulas
from core.quality.checks.garbled import garbled_text
from core.quality.checks.keys import duplicate_keys
from core.quality.checks.links import unmatched_keys
from core.quality.checks.missing import missing_cells, placeholders
from core.quality.checks.misspelt_words import misspelt_words
from core.quality.checks.near_duplicates import near_duplicates
from core.quality.checks.outliers import outliers
from core.quality.checks.patterns import broken_patterns
from core.quality.checks.rules import rule_hits
from core.quality.checks.sequences import broken_sequences
from core.quality.checks.spelling import variant_spellings
from core.quality.checks.spills import spills
from core.quality.checks.totals import total_mismatches
from core.quality.checks.types import wordy_rows, wrong_types
from core.quality.checks.units import mixed_units
from core.quality.checks.zeros import slipped_zeros
from core.quality.hit import Hit
from core.quality.table_data import TableData, remembered
from schemas.quality import Rule
from schemas.table import Column

# A cell is reported once, by the first of these that is sure of it.
COLUMN_CHECKS: list[Callable[[TableData, Column], Iterator[Hit]]] = [
    spills,
    wrong_types,
    missing_cells,
    placeholders,
    garbled_text,
    duplicate_keys,
    variant_spellings,
    implausible_dates,
    dates_out_of_order,
    broken_formulas,
    mixed_units,
    outliers,
    slipped_zeros,
    conflicts,
    broken_sequences,
    broken_patterns,
    misspelt_words,
    total_mismatches,
    personal_data,
    constant_columns,
]
INFORMED = ("missing", "wrong_type", "garbled_text", "broken_pattern", "invalid_id")


def survey(
    data: TableData, columns: Iterable[str], others: Sequence[TableData], rules: Sequence[Rule]
) -> list[Hit]:
    """What is wrong with whole rows, and in these columns."""
    hits = [*duplicate_rows(data), *near_duplicates(data), *wordy_rows(data), *reading_notes(data)]
    hits += [hit for r in rules if r.column not in data.columns for hit in rule_hits(data, r)]
    for name in columns if data.size else ():
        ruled = [hit for rule in rules if rule.column == name for hit in rule_hits(data, rule)]
        linked = [hit for other in others for hit in unmatched_keys(data, name, other)]
        found = sorted(_column_hits(data, name) + linked, key=lambda hit: hit.severity == "note")
        hits += _once_each(ruled + found, data.size)
    return hits


@remembered
def _column_hits(data: TableData, name: str) -> list[Hit]:
    hits = (hit for check in COLUMN_CHECKS for hit in check(data, data.columns[name]))
    # A check may yield a count of no cells, which spares each of them a test for that.
    return [_informed(data, name, hit) for hit in hits if hit.message.values.get("count") != 0]


def _informed(data: TableData, name: str, hit: Hit) -> Hit:
    """What the other rows about the same thing hold is the best guess at what a cell should."""
    if hit.kind not in INFORMED or hit.severity == "note" or not len(hit.positions):
        return hit
    usual = usual_values(data, name, hit.positions)
    pairs = zip(usual, hit.suggested or usual, strict=True)
    return replace(hit, suggested=[value or own for value, own in pairs]) if any(usual) else hit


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
