"""The unit stays with the column, or with each row where the cells name different ones."""

from collections import Counter

import numpy as np
import pyarrow as pa

from core.ingest.grid import TEXT
from core.ingest.values import notes
from core.ingest.values.column import RawColumn, Typed
from core.ingest.values.currencies import codes_of, identify
from core.ingest.values.numbers import Numbers
from core.ingest.values.units import scale_of, without_scale
from core.ingest.vocabulary import is_chinese, name_suggests

SAME_MEASURE = {"hr": "hour", "小时": "hour", "min": "minute", "分钟": "minute", "天": "day"}
SAME_MEASURE |= {"公斤": "kg", "千克": "kg", "公里": "km"}


def units_of(column: RawColumn, read: Numbers) -> tuple[str | None, pa.Array | None]:
    """The column's unit, or else one for each distinct text."""
    if not any(affix.unit for affix in read.affixes):
        return column.unit, None
    cells = np.bincount(read.which, column.counts * ~np.isnan(read.values), len(read.affixes))
    seen = Counter[str]()
    for affix, count in zip(read.affixes, cells.tolist(), strict=True):
        seen[affix.unit] += count
    bare, stated = seen.pop("", 0), without_scale(column.unit)
    if not (seen := +seen):
        return column.unit, None
    # Bare numbers are in the heading's currency, whatever the others are in.
    stated = stated if bare and codes_of(stated) and all(map(codes_of, seen)) else ""
    names = _names([*seen, stated] if stated else [*seen])
    if len(set(names.values())) == 1:
        return column.unit if scale_of(column.unit) else seen.most_common(1)[0][0], None
    labels = pa.array([names.get(affix.unit or stated) for affix in read.affixes], TEXT)
    return None, labels.take(pa.array(read.which, mask=np.isnan(read.values)))


def _names(units: list[str]) -> dict[str, str]:
    measures = {unit: unit.lower().removesuffix("s") for unit in units}
    money = [unit for unit in units if codes_of(unit)]
    return {unit: SAME_MEASURE.get(name, name) for unit, name in measures.items()} | identify(money)


def unit_columns(
    typed: list[tuple[RawColumn, Typed]], data: dict[str, pa.Array]
) -> dict[str, pa.Array]:
    """A column that names each row's unit, unless the table has one."""
    added: dict[str, pa.Array] = {}
    for column, made in typed:
        if made.units is None:
            continue
        units, listed = column.spread(made.units), made.units.drop_null().unique().to_pylist()
        known = {name: data[name] for name in data if name_suggests(name, "currency")} | added
        name = next((name for name in known if _tells_apart(known[name], units)), None)
        if name is None:
            name = _free_name(column.name, any(map(codes_of, listed)), [*data, *added])
            added[name] = units
        made.column.unit_column = name
        made.notes.append(notes.mixed_units(column.name, sorted(listed), name))
    return added


def _tells_apart(labels: pa.Array, units: pa.Array) -> bool:
    pairs = pa.table({"label": labels, "unit": units}).filter(units.is_valid())
    distinct = pairs.group_by(["label", "unit"]).aggregate([])
    return bool(len(distinct) == len(distinct["label"].unique()))


def _free_name(column: str, is_money: bool, taken: list[str]) -> str:
    words = ("币种", "计量单位") if is_chinese("".join(taken)) else ("Currency", "Unit")
    name = words[not is_money]
    while name in taken:
        name = f"{column} {name}"
    return name
