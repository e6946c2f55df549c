"""A total row that disagrees with the rows it adds up."""

from collections.abc import Iterator

import numpy as np

from core.meaning.hints import says
from core.quality.hit import Hit
from core.quality.table_data import Floats, TableData, decimals
from schemas.message import msg
from schemas.quality import Severity
from schemas.table import Column, SetAsideRow


def total_mismatches(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not column.is_numeric or column.percent or data.table.info.stacked_from:
        return
    for total in _totals(data):
        if name not in total.figures or _agrees(data, total, name):
            continue
        stated, span = total.figures[name], _span(data, total)
        values = data.numbers(name)[span]
        actual = float(np.nansum(values))
        if np.isnan(values).all() or _is_not_a_sum(name, stated, values):
            continue
        message = msg(
            "The total of “{column}” in row {row} is {stated}, but its rows add up to {actual}:"
            " a difference of {difference}.",
            column=name,
            row=str(total.row),
            stated=stated,
            actual=actual,
            difference=round(abs(stated - actual), 6),
        )
        severity: Severity = "error" if _is_meant_as_this_sum(data, total, name, actual) else "note"
        topic = f"{total.text} {stated:.10g} {actual:.10g}"
        # Among several totals, one that is off throughout is for rows that we cannot tell.
        if severity == "error" or len(_totals(data)) == 1:
            yield Hit("total_mismatch", name, severity, message, topic=topic, total_row=total.row)


def _totals(data: TableData) -> list[SetAsideRow]:
    return [row for row in data.table.info.set_aside if row.reason in ("total", "subtotal")]


def _spans(data: TableData, total: SetAsideRow) -> list[slice]:
    """What a total may cover: every row, or the rows on either side as far as another total."""
    rows = data.table.row_numbers
    at = int(np.searchsorted(rows, total.row))
    breaks = [
        r.row for r in data.table.info.set_aside if r.reason in ("total", "subtotal", "section")
    ]
    edges = sorted({0, data.size, *np.searchsorted(rows, breaks).tolist()})
    above = [slice(edge, at) for edge in reversed(edges) if edge < at]
    below = [slice(at, edge) for edge in edges if edge > at]
    near = [*above[:1], *below[:1]]
    whole = [slice(0, data.size)]
    return [
        *(whole + near if total.reason == "total" else near + whole),
        *above[1:30],
        *below[1:30],
    ]


def _span(data: TableData, total: SetAsideRow) -> slice:
    """The reading that most of the row's figures bear out, or else the one they come closest to."""

    def distance(span: slice) -> float:
        sums = {name: float(np.nansum(data.numbers(name)[span])) for name in _figures(data, total)}
        return sum(
            min(1.0, abs(value - total.figures[name]) / max(abs(total.figures[name]), 1e-9))
            for name, value in sums.items()
        )

    spans, at = _spans(data, total), int(np.searchsorted(data.table.row_numbers, total.row))
    if not any(_agrees(data, total, name) for name in _figures(data, total)):
        # With nothing to go by, a total is for the rows above it.
        spans = [span for span in spans if span.stop == at] or spans
    return min(spans, key=distance)


def _figures(data: TableData, total: SetAsideRow) -> list[str]:
    return [n for n in total.figures if n in data.columns and data.columns[n].is_numeric]


def _agrees(data: TableData, total: SetAsideRow, name: str) -> bool:
    stated = total.figures[name]
    for span in _spans(data, total):
        values = data.numbers(name)[span]
        if abs(np.nansum(values) - stated) <= _rounding(data, name, stated, len(values)):
            return True
    return False


def _rounding(data: TableData, name: str, stated: float, count: int) -> float:
    """Rounded parts drift from their rounded total; the total may also be shown less finely."""
    step = 10.0 ** -decimals(data, name)
    if stated == round(stated, 2):
        step = max(step, 0.01)
    drift = min(step * np.sqrt(count), 0.0002 * abs(stated) if step == 1 else np.inf)
    coarser = 0.5 if stated == round(stated) and step < 1 else 0
    return float(max(drift, coarser) + abs(stated) * 1e-12)


def _is_not_a_sum(name: str, stated: float, values: Floats) -> bool:
    """An average, a ratio, a count or a closing balance sits in a total row too."""
    known = values[np.isfinite(values)]
    among = known.min() <= stated <= known.max()
    far = abs(stated - known.sum()) > 0.3 * abs(known.sum())
    return bool(far and (among or stated == len(known) or says(name, "per_unit")))


def _is_meant_as_this_sum(data: TableData, total: SetAsideRow, name: str, actual: float) -> bool:
    """When the whole row is off, it covers other rows: a nation's total over a few provinces."""
    others = [other for other in _figures(data, total) if other != name and total.figures[other]]
    agreeing = sum(_agrees(data, total, other) for other in others)
    if agreeing and agreeing >= len(others) / 2:
        return True
    alone = not others and len(_totals(data)) == 1
    close = alone or abs(total.figures[name] - actual) <= 0.3 * abs(actual)
    below_its_rows = total.row > data.table.row_numbers[0]
    return bool(close and below_its_rows and len(others) - agreeing <= 1)
