"""Slips of the keyboard, and Chinese characters that only sound right."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Hamming

from core.analyst.lexicon import general
from core.analyst.mentions.concepts import PLACES
from core.analyst.mentions.headers import is_content
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Sense, value
from core.analyst.tables.view import View
from core.language.values import value_index
from core.meaning.hints import says
from core.meaning.stems import is_han, listed, words_of
from core.meaning.vocabulary import index
from core.quality.dictionary import is_english

COMMON_CHARACTERS = "占钱个各条人按单比"  # that a lone character may be a slip for
FEW_VALUES = 30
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
            plain = [t for t in texts if _is_odd_at(stretch.text, t, lattice, stretch)]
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
            plain = [t for t, word in zip(texts, mended, strict=True) if _is_a_slip(odd[0], word)]
            plain *= stretch.text[1:].islower() and (stretch.start == 0 or stretch.text.islower())
        for text in texts[:3]:
            for found in senses_of(text, is_one=True):
                is_sure = text in plain and _is_no_name(found)
                sure = Sense(found.mentions, found.fit, respelt=text)
                yield stretch, sure if is_sure else Sense(found.mentions, Fit.LOOSE, 0.3, True)
        is_name = is_content(stretch) and len(stretch.words) <= (6 if stretch.is_han else 3)
        for match in value_index(view.table).similar(stretch.text, 3) if is_name else ():
            if match.column in own:
                yield stretch, Sense((value(own[match.column], match.value),), Fit.LOOSE, 0.3, True)


def _is_a_slip(typed: str, word: str) -> bool:
    """It is no word itself. A short one with another letter, as "opex", may be a term of trade."""
    is_near = OSA.distance(typed, word) == 1 and len(typed) > 3
    is_short = len(typed) == len(word) < 6 and sorted(typed) != sorted(word)
    return is_near and not is_short and not is_english(typed)


def _is_odd_at(typed: str, word: str, lattice: Lattice, stretch: Stretch) -> bool:
    """It is not made of words that the vocabulary has."""
    at = next(n for n, (a, b) in enumerate(zip(typed, word, strict=True)) if a != b)
    around = (s for s in lattice.stretches if s.start <= stretch.start + at < s.end and s.words[1:])
    known = (index("concepts"), index("values"))
    return len(word) > 1 and not any(s.stems in each for s in around for each in known)


def _is_no_name(found: Sense) -> bool:
    """Two people or two towns may well differ in one letter, and no slip is made a filler."""
    tested = [each.field for each in found.mentions if each.kind == "test" and each.field]
    return found.kind not in ("", "verb") and not any(
        field.distinct > FEW_VALUES
        or field.is_id
        or field.holds(*PLACES)
        or says(field.name, "person")
        or (field.is_a("entities") and not field.holds("product", "course", "asset"))
        for field in tested
    )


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
    few = (field for field in view.having("label")[:40] if field.distinct <= FEW_VALUES)
    own |= {each for f in few if f.is_text for cell in f.values for each in words_of(cell[:80])}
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
