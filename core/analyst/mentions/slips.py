"""Slips of the keyboard, and Chinese characters that only sound right."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Hamming

from core.analyst.lexicon import general
from core.analyst.mentions.headers import is_content
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Sense, value
from core.analyst.tables.view import View
from core.language.values import value_index
from core.meaning.stems import is_han, listed, words_of
from core.meaning.vocabulary import index

COMMON_CHARACTERS = "占钱个各条人按单比"  # that a lone character may be a slip for
SensesOf = Callable[..., list[Sense]]


def slips_around(
    lattice: Lattice, run: Stretch, view: View, senses_of: SensesOf
) -> Iterator[tuple[Stretch, Sense]]:
    start, end = max(run.start - 3, 0), min(run.end + 3, len(lattice.words))
    near = [s for s in lattice.stretches if start <= s.start < run.end and run.start < s.end <= end]
    own = {field.name: field for field in view.own}
    for stretch in (each for each in near if len(each.words) <= 6):
        if stretch.is_han:
            unsure = range(run.start - stretch.start, run.end - stretch.start)
            spelt = process.extract(
                stretch.text, _han_words(view), scorer=Hamming.distance, score_cutoff=1, limit=None
            )
            texts = [text for text, *_ in spelt if _sounds_alike(stretch.text, text, unsure)]
        else:
            odd = [
                lattice.words[n]
                for n in range(stretch.start, stretch.end)
                if run.start <= n < run.end
            ]
            mended = _respelled(odd[0], view) if len(odd) == 1 and len(stretch.words) <= 3 else []
            texts = [
                " ".join(each if word == odd[0] else word for word in stretch.words)
                for each in mended
            ]
        yield from (
            (stretch, found) for text in texts[:3] for found in senses_of(text, is_one=True)
        )
        is_name = is_content(stretch) and len(stretch.words) <= (6 if stretch.is_han else 3)
        for match in value_index(view.table).similar(stretch.text, 3) if is_name else ():
            if match.column in own:
                yield stretch, Sense((value(own[match.column], match.value),))


@cache
def _spellings() -> frozenset[str]:
    phrases = (
        p for name in ("concepts", "actions", "values") for _, ps in listed(name) for p in ps
    )
    said = (*general().operators, *general().compounds, *map(words_of, phrases))
    months = "january february march april june july august september october november december"
    return frozenset(word for words in said for word in words if word[2:]) | {*months.split()}


@lru_cache(maxsize=256)
def _respelled(word: str, view: View) -> list[str]:
    denied = [f"not {word[2:]}"] * (word.startswith("un") and word.endswith("ed"))
    own = {each for field in view.fields[:200] for each in words_of(field.name)}
    slips = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
    near = process.extract(
        word, own | _spellings(), scorer=OSA.distance, score_cutoff=slips, limit=9
    )
    likely = [
        (edits, found not in own, found)
        for found, edits, _ in near
        if found[0] == word[0] or sorted(found) == sorted(word)
    ]
    mended = [found for edits, _, found in sorted(likely) if edits and edits == min(likely)[0]]
    return [*denied, *(each for each in mended if not denied or each.startswith("un"))]


@lru_cache(maxsize=32)
def _han_words(view: View) -> list[str]:
    own: list[str] = []
    for field in view.fields[:200]:
        own += map(
            "".join, (field.header.words, *(field.by_stems if field.distinct <= 100 else ()))
        )
    return [*own, *_han_vocabulary(), *COMMON_CHARACTERS]


@cache
def _han_vocabulary() -> list[str]:
    return [
        "".join(key) for key in (*general().operators, *index("concepts")) if key and is_han(key[0])
    ]


def _sounds_alike(said: str, known: str, unsure: range) -> bool:
    """Chinese is typed by sound, so a slip is another character that sounds the same."""
    if len(said) != len(known) or (len(said) < 2 and known not in COMMON_CHARACTERS):
        return False
    differing = [(a, b) for a, b in zip(said, known, strict=True) if a != b]
    is_known = all(said[n] == known[n] for n in unsure if 0 <= n < len(said))
    if len(differing) != 1 or (is_known and len(said) < 3) or not all(map(is_han, differing[0])):
        return False
    from pypinyin import Style, pinyin  # its tables take half a second to load

    a, b = (set(pinyin(each, style=Style.NORMAL, heteronym=True)[0]) for each in differing[0])
    return bool(a & b)
