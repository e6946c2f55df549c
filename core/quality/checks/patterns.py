"""A code, phone number, postcode or email address that breaks its column's pattern."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA

from core.meaning.hints import says
from core.quality.blame import borne_out
from core.quality.cells import texts
from core.quality.checks.types import numbers_kept_as_text
from core.quality.hit import Hit, hit_of_values
from core.quality.identifiers import is_a_phone_of_another_length, scheme_of
from core.quality.placeholders import placeholder_values
from core.quality.shapes import Pattern, pattern_of
from core.quality.table_data import Mask, TableData, is_measure, usual_for_their_group
from schemas.message import counted
from schemas.table import Column

LEAST_ROWS = 15
SAMPLE = 500
LONGEST = 40
EMAIL = r"^[\w.%+'-]+@[\w-]+(\.[\w-]+)*\.[A-Za-z]{2,}([;, ]+\S+@\S+)*$"


def broken_patterns(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    coded = column.kind == "integer" and not is_measure(data, name)
    if not (data.is_text(name) or coded) or says(name, "free_text"):
        return
    groups, real = data.groups(name), ~placeholder_values(data, name)
    values, codes = groups.values.cast(pa.large_string()), groups.codes[data.sample()]
    codes = codes[np.append(real, False)[codes]]
    sample: list[str] = values.take(codes[:: len(codes) // SAMPLE + 1]).to_pylist()
    if len(sample) < 5:
        return
    if scheme := scheme_of(name, sample):
        message = counted(
            "{count} cell in “{column}” is not a valid {what}: a digit is wrong or missing.",
            "{count} cells in “{column}” are not a valid {what}: a digit is wrong or missing.",
            0,
            column=name,
            what=scheme.name,
        )
        wrong = real & ~np.array(list(map(scheme.is_valid, values.to_pylist())))
        yield Hit("invalid_id", name, "error", message, np.arange(data.size)).only(
            groups.rows_with(wrong)
        )
    elif sum(bool(re.match(EMAIL, text)) for text in sample) >= 0.8 * len(sample):
        message = counted(
            "{count} cell in “{column}” is not an email address.",
            "{count} cells in “{column}” are not email addresses.",
            0,
            column=name,
        )
        odd = np.flatnonzero(real & ~np.asarray(pc.match_substring_regex(values, EMAIL)))
        faulty = {code: None for code in odd.tolist() if not re.match(EMAIL, str(values[code]))}
        yield hit_of_values(data, Hit("broken_pattern", name, "warning", message), faulty)
    elif _may_be_codes(data, name, sample) and (pattern := pattern_of(sample)):
        yield from _departures(data, name, values, real, pattern)


def _may_be_codes(data: TableData, name: str, sample: list[str]) -> bool:
    column = data.columns[name]
    if (
        column.kind == "text"
        and len({*map(len, sample)}) > 1
        and any(numbers_kept_as_text(data, column))
    ):
        return len(sample) >= LEAST_ROWS and bool(np.median([*map(len, sample)]) >= 5)
    return len(sample) >= LEAST_ROWS and bool(np.median([*map(len, sample)]) <= LONGEST)


def _departures(
    data: TableData, name: str, values: pa.Array, real: Mask, pattern: Pattern
) -> Iterator[Hit]:
    groups = data.groups(name)
    odd = real & ~np.asarray(pc.match_substring_regex(values, pattern.expression))
    if not odd.any():
        return
    # A value that is used about as often as the others is one of them.
    odd &= groups.counts < max(3, np.median(groups.counts[groups.codes[data.sample()]]) / 3)
    written = dict(zip(np.flatnonzero(odd).tolist(), values.filter(odd).to_pylist(), strict=True))
    shapes = Counter(map(pattern.shape, written.values()))
    # It is quoted in files that are handed on, so it must not come from a hidden row.
    visible = texts(data.table, name, np.flatnonzero(~data.table.hidden_rows)[:SAMPLE].tolist())
    example = next(
        (t for t in visible if t and pattern.shape(t) in pattern.usual), pattern.usual[0]
    )
    restyled, broken, doubtful = (dict[int, str | None]() for _ in range(3))
    for code, text in written.items():
        if tidy := pattern.restyled(text):
            restyled[code] = tidy
        elif not (says(name, "phone") and is_a_phone_of_another_length(text, example)):
            (broken if _is_a_slip(pattern, text, shapes) else doubtful)[code] = None
    about = {"column": name, "example": example}
    message = counted(
        "{count} cell in “{column}” is styled unlike the rest, such as {example}.",
        "{count} cells in “{column}” are styled unlike the rest, such as {example}.",
        0,
        **about,
    )
    hit = Hit("broken_pattern", name, "warning", message, topic="style")
    yield hit_of_values(data, hit, restyled)
    message = counted(
        "{count} cell in “{column}” does not follow the pattern of the rest, such as {example}.",
        "{count} cells in “{column}” do not follow the pattern of the rest, such as {example}.",
        0,
        **about,
    )
    hit = hit_of_values(data, Hit("broken_pattern", name, "warning", message), broken)
    rows = np.isin(np.arange(data.size), hit.positions)
    meant = usual_for_their_group(data, rows, name) | borne_out(data, name)
    yield hit.only(~meant[hit.positions])
    yield hit_of_values(data, Hit("broken_pattern", name, "note", message), broken | doubtful)


def _is_a_slip(pattern: Pattern, text: str, odd_shapes: Counter[str]) -> bool:
    """Not a second series, such as the credit notes among the invoices."""
    shape = pattern.shape(text)
    nearest = min(pattern.usual, key=lambda usual: OSA.distance(shape, usual))
    edits, uses = OSA.distance(shape, nearest), odd_shapes[shape]
    if shape + "s" == nearest and re.match(r"1\D", text):
        return False
    alike = [usual for usual in pattern.usual if len(usual) == len(shape)]
    if len(alike) > 1 and all(sign in signs for sign, *signs in zip(shape, *alike, strict=True)):
        return False  # each place may hold a letter or a digit
    if len(pattern.usual) > 2 and pattern.letters != "as written":
        return uses == 1 and edits <= 2  # with so many shapes, one more is no surprise
    relettered = OSA.distance(*(re.sub(r"[\W\d]", "", each) for each in (shape, nearest)))
    if relettered and uses >= 3 and (uses > odd_shapes.total() / 2 or len(pattern.usual) > 1):
        return False
    if len(shape) == len(nearest) and set(nearest) <= {*"9-() "}:
        return edits <= 3  # letters among digits
    if relettered > 1 and uses > 1:
        return False
    return edits <= max(2, 0.4 * len(nearest)) or (len(pattern.usual) == 1 and "9" not in shape)
