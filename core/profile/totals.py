"""The file's own total row beside the sums of the rows that were read."""

from dataclasses import dataclass
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from core.ingest.vocabulary import name_suggests
from core.store.table import Table
from schemas.table import Column

Verdict = Literal["same", "rounding", "not_a_sum", "different"]
ROUNDING = 2e-4  # of the total


@dataclass(frozen=True)
class Tally:
    column: Column
    row: int  # the total's, as Excel numbers it
    stated: float
    summed: float
    verdict: Verdict


def compare_totals(table: Table) -> list[Tally]:
    """Against the table's last total row; subtotals are left to the quality review."""
    totals = [row for row in table.info.set_aside if row.reason == "total" and row.figures]
    if not totals:
        return []
    total, tallies = totals[-1], []
    for column in table.info.columns:
        if column.name in total.figures and column.is_numeric:
            stated, values = total.figures[column.name], table.arrow[column.name]
            summed, ends = _sum(values), pc.min_max(values).as_py()
            among = ends["min"] is not None and ends["min"] <= stated <= ends["max"]
            rate = column.percent or (among and not name_suggests(column.name, "amount"))
            verdict = _verdict(stated, summed, rate)
            tallies.append(Tally(column, total.row, stated, summed, verdict))
    return tallies


def _sum(values: pa.ChunkedArray) -> float:
    if pa.types.is_integer(values.type):  # Arrow's own sum wraps around past 64 bits
        return int(pc.sum(values.cast(pa.decimal128(38)), min_count=0).as_py())
    return float(pc.sum(values, min_count=0).as_py())


def _verdict(stated: float, summed: float, may_be_a_rate: bool) -> Verdict:
    gap = abs(stated - summed)
    if gap < 0.005:
        return "same"
    if gap <= ROUNDING * abs(stated) and gap <= 3:
        return "rounding"
    return "not_a_sum" if may_be_a_rate and gap > 0.3 * abs(summed) else "different"
