"""A table with too many columns to weigh each: a question is read against those that it names."""

from collections.abc import Iterable
from itertools import islice

from core.analyst.reading.fields import fields_of
from core.analyst.vocabulary import words_of
from core.language.value_keys import key_of
from core.language.values import value_index
from core.store.table import Table

MOST_COLUMNS = 500
MOST_RIVALS = 3
MOST_UNNAMED = 20  # of each sort


def is_wide(table: Table) -> bool:
    return len(table.info.columns) > MOST_COLUMNS


def columns_in_play(table: Table, question: str, earlier: Iterable[str]) -> frozenset[str]:
    """A word that is only a part of many headers brings in several, so that it is asked about."""
    words = words_of(question)
    said = {
        key_of("".join(words[start:end]))
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
    }
    fields = fields_of(table)
    keys = [key_of(field.name) for field in fields]
    in_full = [field.name for field, key in zip(fields, keys, strict=True) if key in said]
    named = list(in_full)
    for word in {key_of(word) for word in words} - {""}:
        if not any(word in key_of(name) for name in in_full):
            rivals = (field.name for field, key in zip(fields, keys, strict=True) if word in key)
            named += islice(rivals, MOST_RIVALS)
    holding = list(dict.fromkeys(mention.column for mention in value_index(table).find(question)))
    dates = [field.name for field in fields if field.column.is_date]
    labels = [f.name for f in fields[:MOST_UNNAMED] if f.column.kind in ("text", "id")]
    return frozenset([*named, *earlier, *holding[:MOST_UNNAMED], *dates[:MOST_UNNAMED], *labels])
