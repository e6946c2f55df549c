"""Rows that break the formula which the rest of their column follows."""

from collections.abc import Iterator

import numpy as np

from core.quality.cells import as_text
from core.quality.checks.outliers import outlier_hits
from core.quality.formula import Formula
from core.quality.formula_search import departures, formula_for
from core.quality.hit import Hit
from core.quality.levels import nearest_to
from core.quality.table_data import Mask, TableData, decimals, usual_for_their_group
from schemas.message import counted
from schemas.quality import Severity
from schemas.table import Column


def broken_formulas(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not (formula := formula_for(data, name)):
        return
    broken = departures(data, name, formula)
    if not broken.any():
        return
    broken &= ~_faulty_upstream(data, name, formula)
    meant = usual_for_their_group(data, broken, name) | _at_another_rate(
        data, name, formula, broken
    )
    # When many rows differ, the formula is more likely incomplete than the rows wrong.
    few = (broken & ~meant).sum() <= max(0.05 * data.size, min(4, 0.15 * data.size))
    for severity, rows in _by_severity(broken, meant | (not few)):
        positions = np.flatnonzero(rows)
        message = counted(
            "In {count} row, “{column}” is not {formula}.",
            "In {count} rows, “{column}” is not {formula}.",
            len(positions),
            column=name,
            formula=str(formula),
        )
        expected = formula.expected(data, positions)
        rounded = (expected + np.sign(expected) * 1e-9).round(decimals(data, name))  # halves go up
        suggested = [as_text(value) for value in rounded.tolist()]
        yield Hit(
            "broken_formula",
            name,
            severity,
            message,
            positions,
            suggested,
            related=formula.columns,
            topic=severity,
        )


def _by_severity(broken: Mask, doubtful: Mask) -> list[tuple[Severity, Mask]]:
    parts: list[tuple[Severity, Mask]] = [
        ("error", broken & ~doubtful),
        ("note", broken & doubtful),
    ]
    return [(severity, rows) for severity, rows in parts if rows.any()]


def _faulty_upstream(data: TableData, name: str, formula: Formula) -> Mask:
    """Rows in which an input is already reported, or an earlier result of the same inputs is."""
    faulty = np.zeros(data.size, bool)
    for source in formula.columns:
        for hit in outlier_hits(data, source):
            faulty[hit.positions] |= hit.severity != "note"
    order = list(data.columns)
    for other in nearest_to(data, name, order, 40):
        if other != name and (theirs := formula_for(data, other)) and name not in theirs.columns:
            sibling = order.index(other) < order.index(name) and {*theirs.columns} & {
                *formula.columns
            }
            if other in formula.columns or sibling:
                faulty |= departures(data, other, theirs)
    return faulty


def _at_another_rate(data: TableData, name: str, formula: Formula, broken: Mask) -> Mask:
    """With no column for the rate, a few rows at 6% among many at 13% are likely meant."""
    meant = np.zeros(data.size, bool)
    if formula.constant != 1:
        with np.errstate(all="ignore"):
            rates = 100 * (data.numbers(name) / data.numbers(formula.columns[0]))[broken]
            meant[broken] = (np.abs(rates - rates.round()) < 0.02) & (rates < 200)
    return meant
