"""One unit or date written several ways."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from core.meaning.hints import says
from core.meaning.stems import stems_of
from core.meaning.vocabulary import index
from core.quality.cells import as_text, originals
from core.quality.checks.percentages import percent_signs, percentages_among_fractions
from core.quality.hit import Hit, hit_of_values
from core.quality.table_data import TableData, variety
from schemas.message import Message, counted, msg
from schemas.quality import Kind, Severity
from schemas.table import Column

MEASURED = r"^(?P<number>-?\d[\d.,]*)(?P<unit>\s*[^\d\s.,:/()+~-]{1,12}\.?)(?P<rest>( \D+)?)$"
FEW = 0.15  # a second way that is used more often is a habit


def mixed_units(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if column.is_numeric or column.is_date:
        yield from _written_differently(data, column)
        yield from percentages_among_fractions(data, column)
    elif column.kind == "text" and variety(data, name)[0] >= 2:
        if says(name, "currency") and variety(data, name)[0] <= 20 and not column.added:
            message = msg(
                "“{column}” shows that the amounts are in several currencies.", column=name
            )
            yield Hit("mixed_units", name, "note", message)
        elif not says(name, "identifier"):
            yield from _units_in_text(data, name)


def same_unit(one: str, other: str) -> bool:
    """
    >>> same_unit("OZ.", "ounces"), same_unit("kg", "公斤"), same_unit("kg", "g")
    (True, True, False)
    """
    ours, theirs = (stems_of(unit.strip(" .")) for unit in (one, other))
    named = index("units")
    return ours == theirs or bool({*named.get(ours, ())} & {*named.get(theirs, ())} - {"money"})


def _spelt_otherwise(name: str, unit: str, count: int = 0) -> Message:
    return counted(
        "{count} cell in “{column}” writes the unit in another way than “{unit}”.",
        "{count} cells in “{column}” write the unit in another way than “{unit}”.",
        count,
        column=name,
        unit=unit.strip(),
    )


def _units_in_text(data: TableData, name: str) -> Iterator[Hit]:
    sample = data.cells(name).take(data.sample()).drop_null()
    if pc.match_substring_regex(sample, MEASURED).to_numpy().mean() < 0.8:
        return
    groups = data.groups(name)
    matches = (re.match(MEASURED, text) for text in groups.values.to_pylist())
    parts = {code: match for code, match in enumerate(matches) if match}
    uses = Counter[str]()
    for code, match in parts.items():
        uses[match["unit"]] += int(groups.counts[code])
    usual = uses.most_common(1)[0][0]
    if stems_of(usual) not in index("units") and uses[usual] < 0.7 * uses.total():
        return  # not units at all: the streets of addresses, say
    respelt, others = dict[int, str | None](), dict[int, str | None]()
    for code, match in parts.items():
        if not same_unit(match["unit"], usual):
            others[code] = None
        elif match["unit"] != usual and (match["number"], match["unit"] + "s") != ("1", usual):
            respelt[code] = match["number"] + usual + match["rest"]
    hit = Hit("mixed_units", name, "warning", _spelt_otherwise(name, usual), topic="spelling")
    yield hit_of_values(data, hit, respelt)
    message = counted(
        "{count} cell in “{column}” is in another unit than “{unit}”.",
        "{count} cells in “{column}” are in another unit than “{unit}”.",
        0,
        column=name,
        unit=usual.strip(),
    )
    yield hit_of_values(data, Hit("mixed_units", name, "note", message), others)


def _written_differently(data: TableData, column: Column) -> Iterator[Hit]:
    """The reader keeps the text of such cells. They were read as meant, but for percent signs."""
    name, values = column.name, data.numbers(column.name)
    written = {
        at: t for at, t in originals(data.table.untrimmed, name).items() if np.isfinite(values[at])
    }
    if not written:
        return
    kind: Kind = "mixed_units"
    if column.is_date:
        kind = "mixed_date_formats"
        message = counted(
            "{count} date in “{column}” is written in another way than the rest.",
            "{count} dates in “{column}” are written in another way than the rest.",
            len(written),
            column=name,
        )
    elif column.percent or any("%" in text for text in written.values()):
        yield from percent_signs(data, name, np.array([at for at in written if values[at]], int))
        return
    else:
        units = {at: re.sub(r"[-+()]|\d[\d.,]*", "", text).strip() for at, text in written.items()}
        unit = column.unit or Counter(units.values()).most_common(1)[0][0]
        written = {at: text for at, text in units.items() if text and same_unit(text, unit)}
        named = column.unit or (stems_of(unit) in index("units") and not _is_mixed(data, name))
        written = written if named else {}
        message = _spelt_otherwise(name, unit, len(written))
    rows = np.array(list(written), np.int64)
    severity: Severity = "warning" if len(rows) <= FEW * data.size else "note"
    if severity == "note" and column.is_date:
        return  # the reader's own note says as much
    same = [as_text(value) for value in data.cells(name).take(rows).to_pylist()]
    yield Hit(kind, name, severity, message, rows, same, topic="written", affects_answers=False)


def _is_mixed(data: TableData, name: str) -> bool:
    return any((note.topic, note.column) == ("mixed_units", name) for note in data.table.info.notes)
