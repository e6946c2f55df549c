"""Text where a number or a date belongs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from core.meaning.hints import says
from core.quality.cells import NUMBER, UnreadableValueError, as_text, originals, parse
from core.quality.hit import Hit
from core.quality.table_data import Positions, TableData, remembered, variety
from schemas.message import Message, counted
from schemas.quality import Severity
from schemas.table import Column

MOST_SUGGESTIONS = 5000


def wrong_types(data: TableData, column: Column) -> Iterator[Hit]:
    if column.kind == "text":
        yield from numbers_kept_as_text(data, column)
    positions, written = data.misfits(column.name)
    if not written:
        return
    readings = {text: _salvage(text, column) for text in list(set(written))[:MOST_SUGGESTIONS]}
    conventions = _conventions(data, column, written)
    meant = np.array([text in conventions for text in written])
    if column.is_date and positions[-1] == data.size - 1 and not re.search(r"\d", written[-1]):
        meant[-1] = True  # "present": the last of a list has not ended yet
    starred = np.array([not text.strip("*") for text in written])
    meant |= starred & np.isin(positions, [0, data.size - 1])  # before or after a series
    own = ~np.isin(positions, _wordy_rows(data))
    faulty, meant = own & ~meant, own & meant
    if faulty.any():
        # "N/A" hides no figure, and a column with many words may be meant to have them.
        grave = column.misfits and faulty.sum() <= max(2, 0.1 * data.size)
        severity: Severity = "error" if grave else "warning"
        message, suggested = _message(column, 0), [readings.get(text) for text in written]
        yield Hit("wrong_type", column.name, severity, message, positions, suggested).only(faulty)
    if meant.any():
        message = counted(
            "{count} cell in “{column}” holds a word or sign in place of a value.",
            "{count} cells in “{column}” hold a word or sign in place of a value.",
            int(meant.sum()),
            column=column.name,
        )
        yield Hit("wrong_type", column.name, "note", message, positions[meant], topic="signs")


def wordy_rows(data: TableData) -> Iterator[Hit]:
    """One finding for a row that is words all across, in place of one for each of its cells."""
    positions = _wordy_rows(data)
    if len(positions):
        message = counted(
            "{count} row has words or signs in place of values in several columns.",
            "{count} rows have words or signs in place of values in several columns.",
            len(positions),
        )
        hides_figures = np.isin(positions, data.table.misfits["position"]).any()
        severity: Severity = "warning" if hides_figures else "note"
        yield Hit("wrong_type", None, severity, message, positions, remedy="remove")


@remembered
def _wordy_rows(data: TableData) -> Positions:
    words = np.zeros(data.size, np.int32)
    for name in data.columns:
        words[data.misfits(name)[0]] += 1
    return np.flatnonzero(words >= 3)


def _message(column: Column, count: int) -> Message:
    if column.is_date:
        return counted(
            "{count} cell in “{column}” is not a date.",
            "{count} cells in “{column}” are not dates.",
            count,
            column=column.name,
        )
    if column.is_numeric:
        return counted(
            "{count} cell in “{column}” is not a number, so totals leave it out.",
            "{count} cells in “{column}” are not numbers, so totals leave them out.",
            count,
            column=column.name,
        )
    return counted(
        "{count} cell in “{column}” does not fit the rest of the column.",
        "{count} cells in “{column}” do not fit the rest of the column.",
        count,
        column=column.name,
    )


def _conventions(data: TableData, column: Column, written: list[str]) -> set[str]:
    """A dash for "none", or "ongoing" for an end date: used so often that it is meant."""
    counts = Counter(written)
    meant = {text for text, count in counts.items() if count >= max(4, 0.03 * data.size)}
    signs = {text for text in counts if not re.search(r"[\w?？#]", text)}
    gaps = data.cells(column.name).null_count
    if gaps > 0.1 * data.size or data.size < 40:
        meant |= signs | (counts.keys() - originals(data.table.misfits, column.name).values())
    # Beside "N/A", "?" and "TBD", a dash is only one more way to leave a value out.
    alone = len(counts.keys() - signs - meant) < 3
    return meant | (signs if alone and sum(counts[sign] for sign in signs) >= 3 else set())


def _salvage(text: str, column: Column) -> str | None:
    """The one value that the text can mean, if there is one.

    >>> [_salvage(t, Column(name="", kind="number")) for t in ("12 pcs", "1O5", "3-5", "2k", "t7")]
    ['12', '105', None, None, None]
    """
    plain = unicodedata.normalize("NFKC", text).strip()
    if column.is_numeric:
        if re.fullmatch(r"\d[\dOol.,]*[\dOo]", plain):
            plain = plain.translate(str.maketrans("Ool", "001"))
        # A bracket, a bound, a dash or a multiplier changes what the digits mean.
        if re.search(
            r"[(<>≤≥−–万亿千百十半负]|\d\s*(k|m|mn|bn|w|cr|dr)\b|-$|[a-z]-", plain, re.IGNORECASE
        ):
            return None
        if re.search(r"\b[a-z]{1,2}\d|\d[a-z]%?$", plain):  # the letter may stand for a digit
            return None
        if column.percent and "%" not in plain:
            return None
    found = re.fullmatch(r"[^\d.-]*(-?\d(?:[\d,./\-年月: ]*\d)?[%日]?)\D*", plain)
    try:
        return as_text(parse(found[1], column)) if found else None
    except UnreadableValueError:
        return None


def numbers_kept_as_text(data: TableData, column: Column) -> Iterator[Hit]:
    """A column with so many words among its numbers that it was read as text."""
    name = column.name
    if says(name, "identifier") or says(name, "free_text") or variety(data, name)[0] < 6:
        return
    sample = data.cells(name).take(data.sample()).drop_null().to_pylist()
    if sum(map(_is_number, sample)) < 0.7 * len(sample):
        return
    groups = data.groups(name)
    words = np.array([not _is_number(text) for text in groups.values.to_pylist()] + [False])
    positions = np.flatnonzero(words[groups.codes])
    if len(positions):
        message = counted(
            "“{column}” cannot be added up, because {count} cell in it is not a number.",
            "“{column}” cannot be added up, because {count} cells in it are not numbers.",
            len(positions),
            column=name,
        )
        severity: Severity = "warning" if says(name, "money") else "note"
        yield Hit(
            "wrong_type", name, severity, message, positions, topic="as text", remedy="convert"
        )


def _is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text)) and len(text) < 15 and not re.match(r"0\d", text)
