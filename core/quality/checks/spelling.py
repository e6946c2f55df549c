"""One category written in several ways: other case, stray spaces, full-width letters, a typo."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.meaning.headers import header
from core.meaning.hints import says
from core.quality.blame import borne_out
from core.quality.cells import originals
from core.quality.hit import Hit, hit_of_values
from core.quality.placeholders import placeholder_values
from core.quality.table_data import TableData, variety
from core.quality.typos import near_typos
from schemas.message import Message, counted
from schemas.quality import Severity
from schemas.table import Column

MOST_VALUES = 50_000
LABEL = 60  # bytes: longer text is read, not counted


def variant_spellings(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not data.is_text(name):
        return
    distinct, filled = variety(data, name)
    if says(name, "free_text") and (says(name, "optional") or distinct > filled / 10):
        return  # unless it is picked from a short list, nobody counts by it
    if distinct == filled and data.size > MOST_VALUES:
        return
    groups = data.groups(name)
    if len(groups.counts) > MOST_VALUES:
        return
    if len(groups.counts) > 0.7 * groups.counts.sum() and _are_plain(groups.values):
        yield from _stray_spaces(data, name)
        return
    counts = dict(zip(groups.values.to_pylist(), groups.counts.tolist(), strict=True))
    usual = _usual_forms(counts)
    repeats = len(set(usual.values())) <= 0.7 * groups.counts.sum()
    if restyled := {text: form for text, form in usual.items() if text != form}:
        message = counted(
            "{count} cell in “{column}” differs from the usual spelling only in spaces,"
            " capitals or letter width.",
            "{count} cells in “{column}” differ from the usual spelling only in spaces,"
            " capitals or letter width.",
            0,
            column=name,
        )
        yield _hit(data, name, restyled, "warning" if repeats else "note", message, "form")
    if column.kind == "text" and repeats:
        merged = Counter[str]()
        for (text, count), absent in zip(
            counts.items(), placeholder_values(data, name), strict=True
        ):
            if not absent:
                merged[usual[text]] += count
        yield from _typos(data, name, merged)
    yield from _stray_spaces(data, name)


def is_people(name: str) -> bool:
    """Two people's names may be a letter apart. "Product name" names no one."""
    things = {
        "product",
        "company",
        "store",
        "project",
        "asset",
        "course",
        "team",
        "city",
        "department",
    }
    return says(name, "person") and not things & header(name).mentioned


def _are_plain(values: pa.Array) -> bool:
    """With no spaces, small letters or wide ones, no two can be forms of one value."""
    return not pc.any(pc.match_substring_regex(values, "[^!-`]")).as_py()


def _typos(data: TableData, name: str, counts: dict[str, int]) -> Iterator[Hit]:
    sure, doubtful = near_typos(counts, is_people(name))
    if sure:
        message = counted(
            "{count} cell in “{column}” looks like a misspelling of a more common value.",
            "{count} cells in “{column}” look like misspellings of a more common value.",
            0,
            column=name,
        )
        hit = _hit(data, name, sure, "warning", message, "typo")
        yield hit.only(~borne_out(data, name)[hit.positions])
    if doubtful:
        message = counted(
            "{count} cell in “{column}” is close to a more common value, and may mean the same.",
            "{count} cells in “{column}” are close to a more common value, and may mean the same.",
            0,
            column=name,
        )
        yield _hit(data, name, doubtful, "note", message, "alike")


def _stray_spaces(data: TableData, name: str) -> Iterator[Hit]:
    """Reading took them off, but Excel's filters and look-ups still trip on them.

    Spaces that a value or a column mostly has are the export's habit, or indent a heading.
    """
    groups = data.groups(name)
    padded = np.array(sorted(originals(data.table.untrimmed, name)), np.int64)
    padded = padded[groups.codes[padded] >= 0]
    codes = groups.codes[padded]
    exceptional = 2 * np.bincount(codes, minlength=len(groups.counts)) <= groups.counts
    positions = padded[exceptional[codes]]
    positions = positions[pc.binary_length(data.cells(name).take(positions)).to_numpy() <= LABEL]
    if len(positions) and len(padded) <= 0.3 * data.size:
        message = counted(
            "{count} cell in “{column}” has stray spaces, so Excel counts it separately.",
            "{count} cells in “{column}” have stray spaces, so Excel counts them separately.",
            len(positions),
            column=name,
        )
        tidy = data.cells(name).take(positions).to_pylist()
        hit = Hit("variant_spelling", name, "warning", message, positions, tidy, topic="spaces")
        yield replace(hit, affects_answers=False)


def _usual_forms(counts: dict[str, int]) -> dict[str, str]:
    """For each value, the commonest way to write it; between equals, the tidiest."""
    alike = defaultdict(list)
    for text in counts:
        alike["".join(unicodedata.normalize("NFKC", text).casefold().split())].append(text)
    usual: dict[str, str] = {}
    for forms in alike.values():
        best = forms[0]
        if len(forms) > 1:
            best = max(forms, key=lambda t: (t == t.strip(), counts[t], _is_tidy(t), t.istitle()))
        usual |= dict.fromkeys(forms, best)
    return usual


def _is_tidy(text: str) -> bool:
    if re.search(r"\d \d|[一-鿿] [一-鿿]", text):
        return False
    return text == " ".join(unicodedata.normalize("NFKC", text).split())


def _hit(
    data: TableData,
    name: str,
    meant: dict[str, str],
    severity: Severity,
    message: Message,
    topic: str,
) -> Hit:
    values = enumerate(data.groups(name).values.to_pylist())
    hit = Hit("variant_spelling", name, severity, message, topic=topic)
    return hit_of_values(data, hit, {code: meant[text] for code, text in values if text in meant})
