"""The one vocabulary: concepts, and the words for each in every language. See words/."""

from functools import cache, lru_cache

from core.meaning.stems import Key, listed, plain_stems, stems_of, word_file
from schemas.message import Language

_CONCEPTS = word_file("concepts")
KINDS: dict[str, list[str]] = {kind: names.split() for kind, names in _CONCEPTS["kinds"].items()}
WIDER: dict[str, list[str]] = {name: wider.split() for name, wider in _CONCEPTS["wider"].items()}
UNIT_SIZES: dict[str, tuple[str, float]] = {
    name: (dimension, size) for name, (dimension, size) in _CONCEPTS["units"].items()
}


@cache
def index(section: str) -> dict[Key, list[str]]:
    """From a phrase's stems to what it stands for: "concepts", "values", "units" and so on."""
    found: dict[Key, list[str]] = {}
    for name, phrases in listed(section):
        for key in map(stems_of, phrases):
            if name not in found.setdefault(key, []):
                found[key].append(name)
    return found


def concepts_of(phrase: str) -> list[str]:
    """
    >>> concepts_of("Suppliers"), concepts_of("供应商")
    (['supplier'], ['supplier'])
    """
    return index("concepts").get(stems_of(phrase), [])


@lru_cache(maxsize=10_000)
def senses_of(value: str) -> frozenset[str]:
    """What a whole cell says, in any language.

    >>> "cancelled" in senses_of("Canceled") & senses_of("已取消")
    True
    """
    return frozenset(index("values").get(stems_of(value), ()))


def words_for(name: str, language: Language, section: str = "concepts") -> list[str]:
    """The usual word first.

    >>> words_for("customer", "zh")[0]
    '客户'
    """
    return dict(listed(section, language)).get(name, [])


def is_a(concept: str, *kinds: str) -> bool:
    return any(concept in KINDS[kind] for kind in kinds)


def cell_senses(value: object, section: str | None = None) -> set[str]:
    """Under which names words/cells.toml lists this cell.

    >>> cell_senses("DR", "directions"), cell_senses("已作废")
    ({'debit'}, {'void'})
    """
    key = plain_stems(str(value))
    return {name for name, keys in _cell_keys(section).items() if key in keys}


@cache
def _cell_keys(section: str | None) -> dict[str, set[Key]]:
    lists = word_file("cells")[section] if section else word_file("cells")
    texts = {name: text for name, text in lists.items() if isinstance(text, str)}
    return {name: set(map(plain_stems, text.split(","))) for name, text in texts.items()}
