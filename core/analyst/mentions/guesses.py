"""What a word that stayed unknown may have been. Only a plain slip of the keys answers alone."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rapidfuzz import fuzz

from core.analyst.mentions.headers import is_content
from core.analyst.mentions.lattice import UNKNOWN, Lattice, Stretch
from core.analyst.mentions.mention import Fit, Mention, Sense, column, value
from core.analyst.mentions.slips import SensesOf, slips_around
from core.analyst.tables.fields import MOST_LISTED, Field
from core.analyst.tables.view import View
from core.language.values import value_index
from core.meaning.stems import words_of
from core.meaning.vocabulary import index, is_a
from schemas.trees import call

MOST_COLUMNS = 6  # of each role, that an unknown word is tried as
MOST_WORDS = 6


def add_absent(lattice: Lattice) -> None:
    """A known word for what the table lacks must not pass as its characters or its single words."""
    for stretch in lattice.stretches:
        is_word = stretch.stems in index("concepts") or stretch.stems in index("values")
        if (
            is_word
            and stretch.is_han
            and stretch.words[1:]
            and not any(each.fit < Fit.LOOSE for each in lattice.senses(stretch))
        ):
            lattice.add(stretch, _skipped(stretch), len(stretch.words) - 0.5)


def add_large_parts(lattice: Lattice, view: View) -> None:
    """Columns of very many values are searched only for words that nothing else explains."""
    large = {f.name: f for f in view.own if f.is_text and f.distinct > MOST_LISTED}
    for run in lattice.unknown()[:MOST_WORDS] if large else ():
        found = value_index(view.table).containing(run.text, 3) if is_content(run) else []
        for field in dict.fromkeys(large[match.column] for match in found if match.column in large):
            test = Mention("test", call("contains", field.expression, run.text), field, "part")
            lattice.add(run, Sense((test,), Fit.LOOSE if field.is_prose else Fit.ASSUMED, 0.6))


def add_guesses(lattice: Lattice, view: View, senses_of: SensesOf) -> None:
    runs = lattice.unknown()
    doubtful = [s for s in lattice.stretches if _is_only_loose(lattice.senses(s))]
    for stretch in doubtful:
        lattice.replace(stretch, [replace(each, is_guess=True) for each in lattice.senses(stretch)])
    for run in runs:
        singles = [lattice.stretch(n, n + 1) for n in range(run.start, run.end)]
        doubtful += [run] if run.is_han or not singles[1:] else [run, *singles]
    for stretch in dict.fromkeys(doubtful):
        size = UNKNOWN * len(stretch.words) - 0.1
        if not any(each.kind == "skipped" for each in lattice.senses(stretch)):
            lattice.add(stretch, _skipped(stretch), size)
        if len(stretch.words) <= 4:
            for guess in (*_as_columns(stretch, view), *_as_values(stretch, view)):
                lattice.add(stretch, replace(guess, is_guess=True), size)
    for clause in _clauses(lattice):  # small talk around the question
        is_aside = clause.words[0] in ("i", "sorry", "my") and clause.words[1] not in (
            "need",
            "want",
            "'d",
            "would",
        )
        if is_aside and any(
            clause.start <= s.start < clause.end
            for s in lattice.having("test", "period", "number", "label")
        ):
            lattice.add(
                clause,
                Sense((Mention("skipped", name="clause"),), Fit.LOOSE),
                lattice.size_of(clause) - 0.5,
            )
        elif inside := [each for each in doubtful if clause.start <= each.start < clause.end]:
            said = Mention("skipped", name="clause")
            doubt = 0.9 + 0.6 / len(inside) + 0.4 * _named_in(clause, lattice)
            lattice.add(clause, Sense((said,), Fit.LOOSE, doubt), lattice.size_of(clause))
    for run in list(dict.fromkeys([*runs, *(each for each in doubtful if each.is_han)]))[
        :MOST_WORDS
    ]:
        for stretch, guess in slips_around(lattice, run, view, senses_of):
            lattice.add(stretch, guess, 1 + 0.5 * len(stretch.words) if stretch.is_han else 1.5)


def _named_in(clause: Stretch, lattice: Lattice) -> int:
    """How many things it says that a question would need."""
    telling = lattice.having("test", "period", "figure", "label", "which", "howmuch", "count")
    inside = (each for each in telling if clause.start <= each.start < clause.end)
    return len({s.end for s in inside if any(x.fit < Fit.LOOSE for x in lattice.senses(s))})


def _clauses(lattice: Lattice) -> list[Stretch]:
    stops = [-1, *sorted(each.start for each in lattice.having("stop")), len(lattice.words)]
    found = [lattice.stretch(a + 1, b) for a, b in pairwise(stops) if b > a + 1]
    return [each for each in found if found[1:] and len(each.words) > 2]


def _is_only_loose(senses: list[Sense]) -> bool:
    return bool(senses) and all(each.fit == Fit.LOOSE and each.kind != "number" for each in senses)


def _skipped(stretch: Stretch) -> Sense:
    """`name` is "absent" for a word that the vocabulary has, and the table does not."""
    is_known = stretch.stems in index("concepts") or stretch.stems in index("values")
    said = Mention("skipped", name="absent" if is_known else "")
    return Sense((said,), Fit.LOOSE, 1.1 + 0.05 * len(stretch.words))


def _as_columns(stretch: Stretch, view: View) -> Iterator[Sense]:
    """The likest headers first, and then the usual ones."""
    concepts = index("concepts").get(stretch.stems, [])
    is_figure = any(is_a(concept, "amounts", "levels") for concept in concepts)
    for role in ("figure", "label", "date"):
        fields = [f for f in view.fields[:200] if f.role == role and f.filled and not f.is_prose]
        fields += view.derived * (role == "figure")
        fields.sort(key=lambda f: (-_likeness(stretch, f), f not in view.main_figures, f.is_id))
        for place, field in enumerate(fields[: 2 if role == "date" else MOST_COLUMNS]):
            is_unlike = bool(concepts) and is_figure != (role == "figure")
            doubt = 1.12 - 0.7 * _likeness(stretch, field) + 0.04 * place + 0.5 * is_unlike
            yield Sense((column(field, "guess"),), Fit.LOOSE, doubt + 0.2 * (role == "date"))
            if field.yes:
                yield Sense((value(field, *field.yes).but(name="guess"),), Fit.LOOSE, doubt + 0.1)
    yield Sense(
        (Mention("rows", name="guess"),),
        Fit.LOOSE,
        1.2 - 0.1 * stretch.text.endswith("s") + 0.5 * is_figure,
    )


def _likeness(stretch: Stretch, field: Field) -> float:
    if stretch.is_han:
        return len({*stretch.words} & {*field.header.words}) / len({*stretch.words})
    initials = "".join(word[0] for word in stretch.words)
    if len(initials) > 1 and field.letters.startswith(initials) and field.name[:2].isupper():
        return 1
    if any(
        word.startswith(said) for said in stretch.words if said[2:] for word in words_of(field.name)
    ):
        return 0.8
    ratios = (fuzz.ratio(a, b) / 100 for a in stretch.stems for b in field.header.words)
    return max((ratio for ratio in ratios if ratio >= 0.7), default=0)


def _as_values(stretch: Stretch, view: View) -> Iterator[Sense]:
    """A value that shares a character or a beginning with it, or else each of a few statuses."""
    for field in (
        f for f in view.fields[:60] if f.role == "label" and f.is_text and f.distinct <= 40
    ):
        for key, cells in field.by_stems.items():
            if stretch.is_han:
                shared = len({*stretch.words} & {*key}) / max(len(stretch.words), 2)
            else:
                shared = 0.6 * any(a[:4] == b[:4] for a in stretch.stems for b in key if b[3:])
            if shared >= 0.5 or (field.holds("status") and field.distinct < 7):
                guess = value(field, *cells).but(name="guess")
                yield Sense((guess,), Fit.LOOSE, 1.35 - 0.9 * shared)
