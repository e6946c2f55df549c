"""The column that names each row's currency or unit, where they differ."""

import re
from itertools import permutations

from core.ingest.values.currencies import codes_of, identify, is_unmistakable
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.ratios import is_product
from core.meaning.stems import stems_of
from core.meaning.vocabulary import cell_senses, index
from schemas.meaning import Measure

_QUANTITIES = ("quantity", "sold", "stock", "inflow", "outflow", "output", "usage", "minimum")


def with_units(measures: dict[str, Measure], columns: Columns) -> dict[str, Measure]:
    currencies = [label for label in columns.labels if _names_currencies(label, columns)]
    units = [f for f in columns.labels if f not in currencies and _names_units(f, columns)]
    changed = {}
    for name, measure in measures.items():
        field = columns.all[name]
        found = field.column.unit_column
        if not found and currencies and _is_in_row_currency(field, measure, columns):
            found = _nearest(field, currencies)
            measure = measure.model_copy(update={"money": True})
        if found and found not in columns.all:
            found = None
        if not found and units and _is_in_row_unit(field, measure, columns):
            found = _nearest(field, units)
        if found and _differ(found, columns):
            measure = measure.model_copy(update={"unit_column": found, "unit": None})
            is_only = sum(each.money for each in measures.values()) == 1 and measures[name].money
            if measure.adds == "freely" and (field.column.unit_column or (is_only and currencies)):
                measure = measure.model_copy(update={"basis": "shown"})
        elif found and not measure.unit:
            only = next(iter(columns.cells.values(found)), None)
            measure = measure.model_copy(update={"unit": only})
        changed[name] = measure
    return changed


def _names_currencies(label: Field, columns: Columns) -> bool:
    if label.column.kind not in ("text", "id"):
        return False
    if label.says("currency"):
        return True
    firsts = columns.cells.arrow[label.name][:3].drop_null().to_pylist()
    if not firsts or not all(len(text) < 5 and codes_of(text) for text in firsts):
        return False
    values = columns.cells.values(label.name)
    return all(map(codes_of, values)) and any(map(is_unmistakable, values))


def _names_units(label: Field, columns: Columns) -> bool:
    """单位 is also an employer, and "Unit" a flat or a ward."""
    if label.column.kind != "text" or not label.says("unit_of_measure"):
        return False
    values = columns.cells.values(label.name)
    known = [
        value
        for value in values
        if cell_senses(value, "units") or stems_of(value) in index("units") | index("counters")
    ]
    return label.says("uom") or 2 * len(known) >= len(values) > 0


def _is_in_row_currency(field: Field, measure: Measure, columns: Columns) -> bool:
    is_unknown = not field.concepts and measure.adds != "never" and not field.says("counted")
    is_unknown &= field.column.kind == "number" or not any(f.concepts for f in columns.figures)
    if not (measure.money or (is_unknown and not measure.unit)) or field.column.percent:
        return False
    marks = re.findall(r"(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])|[$€£¥]|(?<=[(（])万?元", field.name)
    if field.says("converted") or any(codes_of(m) and is_unmistakable(m) for m in marks):
        return False
    others = columns.beside(field, columns.figures)
    return not any(
        is_product(columns.cells, field.name, amount.name, rate.name)
        for amount, rate in permutations(others, 2)
        if rate.says("exchange")
    )


def _is_in_row_unit(field: Field, measure: Measure, columns: Columns) -> bool:
    if field.column.unit or field.says("own_unit") or field.says("cash") or measure.adds == "never":
        return False
    is_quantity = field.holds(*_QUANTITIES) and not measure.money
    return is_quantity or field.header.words == ("valu",) or len(columns.figures) == 1


def _nearest(field: Field, labels: list[Field]) -> str:
    """“Billing amount” is in the “Billing currency”."""

    def distance(label: Field) -> tuple[int, int]:
        shared = set(label.header.words) & set(field.header.words)
        return -len(shared), abs(label.position - field.position)

    return min(labels, key=distance).name


def _differ(name: str, columns: Columns) -> bool:
    """RMB and CNY do not, nor kg and KG."""
    written = [value.strip() for value in columns.cells.values(name)]
    if not written:
        return columns.cells.groups(name).count > 1
    if all(map(codes_of, written)):
        return len(set(identify(written).values())) > 1
    return len({tuple(index("units").get(stems_of(v), stems_of(v))) for v in written}) > 1
