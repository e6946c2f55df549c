"""Finds a table's cell values in a text, from an index that is built once for each table."""

import re
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock

import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.language.spans import Span
from core.language.value_keys import HEAD, KeyedColumn, key_of
from core.language.value_likeness import figures_in, meant, slips_allowed, whole_word
from core.store.table import Table

LONGEST_VALUE = 120  # characters; longer cells are prose, which `containing` still searches
LONG_TEXT = 200  # past this, a stretch grows beyond its head only where a value starts so
MOST_FOR_TYPOS = 50_000  # distinct values; past it a column holds ids, where near is not alike
CACHED_TABLES = 16

# A mention starts and ends where one of these does: a Latin word, a number, any other character.
_PIECE = re.compile(
    r"(?:[^\W\d_\u2e80-\u9fff]|[\d\u0300-\u036f])+(?:(?<=\d)(?:\.\d+|,\d{3}\b))*|\S"
)


@dataclass(frozen=True)
class ValueMention:
    span: Span
    column: str
    value: str  # exactly as the cells hold it


@dataclass(frozen=True)
class ValueMatch:
    column: str
    value: str
    score: float  # up to 1, which is the same text


class ValueIndex:
    """The distinct values of the text and id columns. Case, width and spacing do not count."""

    def __init__(self, table: Table) -> None:
        self._columns = [
            KeyedColumn(column.name, table.arrow[column.name])
            for column in table.info.columns
            if column.kind in ("text", "id")
        ]
        self._by_name = {column.name: column for column in self._columns}

    def find(self, text: str, *, nested: bool = False) -> list[ValueMention]:
        """A mention for each column and each spelling that holds the words, in the text's order.

        A value inside a longer one, as "East" is in "North East", is left out unless `nested`.
        Short values such as "A" or "No" match everyday words too: the caller must weigh them.
        """
        longest = min(max((column.longest for column in self._columns), default=0), LONGEST_VALUE)
        spans: dict[str, list[Span]] = {}
        for key, span in _stretches(text, longest, self._heads_in(text)):
            spans.setdefault(key, []).append(span)
        wanted = KeyedColumn.wanted(list(spans))
        found = []
        for column in self._columns:
            spellings: dict[str, list[str]] = {}
            for key, value in column.lookup(wanted):
                spellings.setdefault(key, []).append(value)
            found += [
                ValueMention(span, column.name, value)
                for key, values in spellings.items()
                for span in spans[key]
                for value in meant(text[slice(*span)], values)
            ]
        found.sort(key=lambda mention: (mention.span[0], -mention.span[1]))
        return found if nested else _outermost(found)

    def similar(self, word: str, limit: int = 5) -> list[ValueMatch]:
        """Values a slip of the keyboard away, nearest first. Other digits are never a slip."""
        key = key_of(word)
        slips = slips_allowed(key)
        matches = [
            ValueMatch(column.name, column.values[position].as_py(), 1 - edits / (len(key) + 1))
            for column in self._columns
            if key and len(column.values) <= MOST_FOR_TYPOS
            for near, edits, position in process.extract(
                key, column.key_list, scorer=OSA.distance, score_cutoff=slips, limit=None
            )
            if figures_in(near) == figures_in(key)
        ]
        return sorted(matches, key=lambda match: -match.score)[:limit]

    def containing(self, word: str, limit: int = 50) -> list[ValueMatch]:
        """Values of which the word is a part, shortest first. A Latin word must be whole."""
        key = key_of(word)
        if not key:
            return []
        whole = whole_word(word)
        matches = []
        for column in self._columns:
            values = column.values.filter(pc.match_substring(column.keys, key))
            values = values.filter(
                pc.match_substring_regex(pc.utf8_normalize(values, "NFKD"), whole, ignore_case=True)
            )
            shortest = values.take(pc.sort_indices(pc.utf8_length(values))[:limit]).to_pylist()
            matches += [ValueMatch(column.name, v, len(key) / len(key_of(v))) for v in shortest]
        return sorted(matches, key=lambda match: -match.score)[:limit]

    def values(self, column: str) -> pa.Array:
        """The distinct values of a text or id column, in the order of their first rows."""
        return self._by_name[column].values

    def spellings(self, column: str, text: str) -> list[str]:
        """The column's values that are this text but for case, width, spacing or accents."""
        found = [
            value for _, value in self._by_name[column].lookup(KeyedColumn.wanted([key_of(text)]))
        ]
        return [value for value in found if value == text or meant(text, [value])]

    def _heads_in(self, text: str) -> set[str] | None:
        if len(text) <= LONG_TEXT:
            return None
        key = "".join(key_of(piece) for piece in _PIECE.findall(text))
        windows = pa.array({key[n : n + HEAD] for n in range(len(key))}, pa.large_string())
        return {head for column in self._columns for head in column.heads_among(windows)}


def _stretches(text: str, longest: int, heads: set[str] | None) -> Iterator[tuple[str, Span]]:
    """Every run of whole pieces that is short enough to be a value."""
    pieces = [(key_of(match[0]), *match.span()) for match in _PIECE.finditer(text)]
    for first, (_, start, _) in enumerate(pieces):
        key = ""
        for piece, _, end in pieces[first : first + longest]:
            key += piece
            is_astray = heads is not None and len(key) > HEAD and key[:HEAD] not in heads
            if is_astray or len(key) > longest:
                break
            if key:
                yield key, (start, end)


def _outermost(mentions: list[ValueMention]) -> list[ValueMention]:
    kept: list[ValueMention] = []
    for mention in mentions:
        if not kept or mention.span == kept[-1].span or mention.span[1] > kept[-1].span[1]:
            kept.append(mention)
    return kept


_cache: OrderedDict[str, ValueIndex] = OrderedDict()
_lock = Lock()


def value_index(table: Table) -> ValueIndex:
    """The table's index, kept by its digest for the tables used most recently."""
    digest = table.info.digest
    with _lock:
        index = _cache.get(digest)
    index = index or ValueIndex(table)
    with _lock:
        _cache[digest] = index
        _cache.move_to_end(digest)
        if len(_cache) > CACHED_TABLES:
            _cache.popitem(last=False)
    return index
