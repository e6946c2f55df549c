"""The columns and cell values that a question names, or comes close to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow.compute as pc

from core.agent.vocabulary import says, word_pieces
from core.language.values import ValueMention, value_index
from core.store.table import Table

SMALL_NUMBER = re.compile(r"[1-9]\d{0,2}|0")
MAX_TABLES = 60
MAX_NEAR = 8
NEAR_IN_COLUMN = 3
LISTED_VALUES = 40  # a column with no more has them all in the prompt
MAX_SEARCHED = 50_000


@dataclass(frozen=True)
class Mentions:
    """Each by table."""

    columns: Mapping[str, list[str]]
    values: Mapping[str, list[ValueMention]]

    def named(self, table: str) -> set[str]:
        """The columns that are named, or that hold a value that is."""
        return {*self.columns.get(table, ()), *(m.column for m in self.values.get(table, ()))}


def find_mentions(text: str, tables: Mapping[str, Table], focus: str) -> Mentions:
    # The focus goes last, so that its index is the one that stays cached.
    searched = [*[t for t in tables.values() if t.name != focus][:MAX_TABLES], tables[focus]]
    return Mentions(
        {t.name: [c.name for c in t.info.columns if names_column(text, c.name)] for t in searched},
        {t.name: _values_in(text, t) for t in searched},
    )


def _values_in(text: str, table: Table) -> list[ValueMention]:
    """A small number is an age or a count, and an id only beside its column's name."""
    return [
        mention
        for mention in value_index(table).find(text)
        if not SMALL_NUMBER.fullmatch(mention.value) or names_column(text, mention.column)
    ]


def names_column(text: str, column: str) -> bool:
    bare = re.split(r"[(（\[]", column)[0].strip().replace("_", " ")
    return says(text, column) or (len(bare) > 1 and says(text, bare))


def near_values(text: str, table: Table, columns: list[str], found: Mentions) -> list[list[str]]:
    """Values that share words with the text, as "Acme Trading Ltd" does with "acme"."""
    for mention in found.values[table.name]:
        text = text.replace(text[slice(*mention.span)], " " * (mention.span[1] - mention.span[0]))
    headers = " ".join(columns).casefold()
    pieces = [piece for piece in word_pieces(text) if piece not in headers][:40]
    scored = [
        (sum(len(piece) for piece in pieces if piece in value.casefold()), column, value)
        for column in (columns if pieces else ())
        for value in _holding(pieces, table, column)
    ]
    scored.sort(key=lambda entry: -entry[0])
    return [[column, value] for _, column, value in scored[:MAX_NEAR]]


def _holding(pieces: list[str], table: Table, column: str) -> list[str]:
    if table.info.column(column).kind != "text":
        return []
    values = value_index(table).values(column)
    if not LISTED_VALUES < len(values) <= MAX_SEARCHED:
        return []
    words = "|".join(rf"\b{p.removesuffix('s')}s?\b" if p.isascii() else p for p in pieces)
    matching = values.filter(pc.match_substring_regex(values, words, ignore_case=True))
    held: list[str] = matching[:500].to_pylist()
    held.sort(key=lambda value: (-sum(piece in value.casefold() for piece in pieces), len(value)))
    return held[:NEAR_IN_COLUMN]
