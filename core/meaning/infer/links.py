"""Columns whose values are found in another table."""

from dataclasses import dataclass
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from core.meaning.headers import header
from core.meaning.infer.cells import SAMPLE, folded, is_text
from core.meaning.infer.columns import Columns, Field
from core.meaning.vocabulary import is_a
from schemas.meaning import Link

Cardinality = Literal["one_to_one", "many_to_one", "one_to_many", "many_to_many"]

MOSTLY = 0.5  # of the values of the side with fewer
NEARLY_ALL = 0.8
_CARDINALITIES: dict[tuple[bool, bool], Cardinality] = {
    (True, True): "one_to_one",
    (False, True): "many_to_one",
    (True, False): "one_to_many",
    (False, False): "many_to_many",
}


@dataclass(frozen=True)
class _Keys:
    different: pa.Array
    is_unique: bool


def links_between(own: Columns, other: Columns) -> tuple[Link, ...]:
    """The surest first."""
    found = []
    for ours in own.names:
        for theirs in other.names:
            is_alike = _are_alike(ours, theirs, own, other)
            if not is_alike and not _may_share_codes(ours, theirs, own, other):
                continue
            a, b = _keys(own.cells.arrow[ours.name]), _keys(other.cells.arrow[theirs.name])
            shared = pc.sum(pc.is_in(a.different, b.different), min_count=0).as_py()
            share = shared / min(len(a.different), len(b.different))
            is_lookup = a.is_unique or b.is_unique
            if share < MOSTLY or shared < 2 or not (is_alike or (is_lookup and shared > 2)):
                continue
            if not is_lookup and ours.holds("status", "gender", "currency", "method", "priority"):
                continue
            link = Link(
                column=ours.name,
                table=other.table.name,
                other_column=theirs.name,
                cardinality=_CARDINALITIES[a.is_unique, b.is_unique],
                basis="shown" if is_lookup and is_alike and share >= NEARLY_ALL else "guessed",
            )
            found.append(((not is_lookup, not ours.is_identifier, not is_alike, -shared), link))
    best: dict[str, Link] = {}
    for _, link in sorted(found, key=lambda each: each[0]):
        best.setdefault(link.column, link)
    links = tuple(best.values())
    # Beside a key, labels that both tables happen to have are no further link.
    return tuple(link for link in links if link.cardinality != "many_to_many") or links


def cardinality_of(own: pa.ChunkedArray, other: pa.ChunkedArray) -> Cardinality:
    return _CARDINALITIES[_keys(own).is_unique, _keys(other).is_unique]


def _are_alike(ours: Field, theirs: Field, own: Columns, other: Columns) -> bool:
    """“Customer ID” is like the ID of a table of customers, but two bare IDs are not alike."""
    things = [_things(field, columns) for field, columns in ((ours, own), (theirs, other))]
    is_bare = set(ours.concepts) == {"id"} and _counts(own.cells.arrow[ours.name])
    is_same = ours.header.words == theirs.header.words and not (
        is_bare and not ours.header.words[1:]
    )
    return is_same or bool(things[0] & things[1])


def _things(field: Field, columns: Columns) -> set[str]:
    said = set(field.concepts) - {"id", "name"}
    if field.concepts and not said:
        info = columns.table.info
        said = set(header(info.sheet or "").mentioned | header(info.file).mentioned)
        return {concept for concept in said if is_a(concept, "entities", "records")}
    return said


def _may_share_codes(ours: Field, theirs: Field, own: Columns, other: Columns) -> bool:
    """Small whole numbers are in every table, so only text can match under another name."""
    a, b = own.cells.arrow[ours.name], other.cells.arrow[theirs.name]
    if not (is_text(a) and is_text(b)) or _counts(a):
        return False
    if not (own.cells.sample.is_unique(ours.name) or other.cells.sample.is_unique(theirs.name)):
        return False
    shorter, longer = sorted((a, b), key=len)
    return bool(pc.any(pc.is_in(folded(longer[:SAMPLE]), folded(shorter[:50_000]))).as_py())


def _counts(cells: pa.ChunkedArray) -> bool:
    first = str(cells[0].as_py())
    return first.isdigit() and len(first) < 6


def _keys(cells: pa.ChunkedArray) -> _Keys:
    different = pc.unique(folded(pc.unique(cells).drop_null().cast(pa.large_string())))
    return _Keys(different, len(different) == len(cells) - cells.null_count)
