"""Unknown verbs for what happened in every row: "treated" in a table of treatments."""

from collections.abc import Iterator

from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Mention, Sense, column, sense
from core.analyst.tables.view import View
from core.meaning.stems import words_of

SAME_ROOT = 4  # letters
AFTER_A_VERB = ("了", "得", "过", "的", "多", "最")


def add_deeds(lattice: Lattice, view: View) -> None:
    for run in lattice.unknown():
        for at in range(run.start, run.end):
            word = lattice.stretch(at, at + 1)
            if not any(
                word.stems[0] in field.by_word
                for field in view.having("label")[:40]
                if word.stems and field.distinct < 30
            ):
                for found in _senses(word, lattice.words[at + 1 : at + 2], view):
                    lattice.add(word, found)


def _senses(word: Stretch, after: tuple[str, ...], view: View) -> Iterator[Sense]:
    is_a_verb = (
        "".join(after) in AFTER_A_VERB if word.is_han else word.text.endswith(("ed", "ing", "s"))
    )
    if not (is_a_verb or not word.is_han):
        return
    figures = [f for f in view.having("figure")[:40] if _is_in(word, f.name) and not f.is_level]
    yield from (Sense((Mention("verb"), column(field, "verb")), Fit.ASSUMED) for field in figures)
    always = [
        f.name
        for f in view.own[:40]
        if not f.can_be_none and (f.role != "label" or f.is_id or f.is_a("entities"))
    ]
    is_plain = not word.is_han or "".join(after) in AFTER_A_VERB[:3]
    if is_plain and any(_is_in(word, text) for text in (view.title, *always)):
        yield sense("verb", Fit.LOOSE if figures and word.is_han else Fit.ASSUMED)


def _is_in(word: Stretch, text: str) -> bool:
    if word.is_han:
        return word.text in text
    root = word.stems[0] if word.stems else ""
    return len(root) >= SAME_ROOT and any(other.startswith(root) for other in words_of(text))
