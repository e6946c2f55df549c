"""From a question's text to the lines of mentions that it may be, on one table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.analyst.lexicon import Lexicon, general
from core.analyst.mentions.cells import add_cells
from core.analyst.mentions.columns import add_columns, add_elsewhere
from core.analyst.mentions.deeds import add_deeds
from core.analyst.mentions.guesses import add_absent, add_guesses, add_large_parts
from core.analyst.mentions.lattice import Lattice, Line, Stretch
from core.analyst.mentions.mention import Fit, Mention, Sense, column
from core.analyst.mentions.nouns import add_heads, add_unsaid
from core.analyst.mentions.operators import (
    add_marks_and_units,
    add_numbers_and_periods,
    add_operators,
)
from core.analyst.mentions.own_words import prefer_own_words
from core.analyst.mentions.titles import add_tables
from core.analyst.tables.view import View
from core.meaning.headers import Header
from core.meaning.stems import stems_of
from schemas.taught import TaughtWord
from schemas.trees import columns_in

OF_THE_TABLE = ("figure", "label", "date", "test", "rows")
IDLE = ("", "verb")


@dataclass(frozen=True)
class Scanner:
    view: View
    others: Sequence[View]
    taught: Sequence[TaughtWord]
    today: date
    has_history: bool = False
    jobs: Lexicon | None = None  # with it, the jobs' words and other tables' columns are seen too

    def lines(self, question: str) -> list[Line]:
        lattice = self._known(question)
        self._add_taught(lattice)
        add_large_parts(lattice, self.view)
        add_deeds(lattice, self.view)
        add_absent(lattice)
        add_guesses(lattice, self.view, self._senses_of)
        return lattice.lines()

    def _known(self, text: str) -> Lattice:
        lattice, lexicons = Lattice(text), [general(), *filter(None, [self.jobs])]
        for lexicon in lexicons:
            add_operators(lattice, lexicon)
        add_marks_and_units(lattice)
        add_numbers_and_periods(lattice, self.today, self.has_history)
        add_columns(lattice, self.view, lexicons)
        add_cells(lattice, self.view)
        add_tables(lattice, self.view, self.others)
        if self.jobs:
            add_elsewhere(lattice, self.view, self.others)
        for stretch in lattice.stretches:
            if len(senses := lattice.senses(stretch)) > 1:
                lattice.replace(stretch, _ranked(senses))
        prefer_own_words(lattice, self.view)
        add_heads(lattice, self.view)
        add_unsaid(lattice, self.view)
        return lattice

    def _senses_of(self, text: str, is_one: bool = False) -> list[Sense]:
        """With `is_one`, only if the words make one mention, or "not" and one."""
        lines = self._known(text).lines()
        lines = [
            line for line in lines if not is_one or len(line.senses) == 1 + text.startswith("not ")
        ]
        firm = [line for line in lines if not line.doubt][:4]
        return [
            Sense(tuple(each.mentions), Fit.ASSUMED if each.assumed else Fit.ALIKE) for each in firm
        ]

    def _add_taught(self, lattice: Lattice) -> None:
        """A longer mention still wins: "sales" leaves "Sales Rep" alone."""
        by_stems = {stems_of(word.word): word for word in self.taught}
        for stretch in lattice.stretches if by_stems else ():
            if (word := by_stems.get(stretch.stems)) and (
                senses := self._taught(word, lattice, stretch)
            ):
                lattice.replace(stretch, [])
                for each in senses:
                    lattice.add(stretch, each)

    def _taught(self, word: TaughtWord, lattice: Lattice, stretch: Stretch) -> list[Sense]:
        usual = [each for each in lattice.senses(stretch) if each.fit < Fit.LOOSE]
        field = self.view.field(word.column)
        if (word.column and not field) or not all(map(self.view.field, columns_in(word.test))):
            return []
        tested = self.view.field(next(iter(columns_in(word.test)), None))
        test = (Mention("test", word.test, tested, "taught"),) if word.test else ()
        if field:
            return [Sense((*test, column(field)))]
        if word.same_as:
            return [Sense((*test, *each.mentions)) for each in self._senses_of(word.same_as)]
        if test:
            nouns = [each for each in usual if each.kind in ("figure", "rows")]
            return [replace(each, mentions=(*test, *each.mentions)) for each in nouns] or [
                Sense(test)
            ]
        # Next month's file may have a use for a word that meant nothing in this one.
        return usual or [Sense((Mention("verb", name="taught"),))]


def _ranked(senses: list[Sense]) -> list[Sense]:
    """What names a thing better puts the other meanings of the same words in doubt."""
    kept: dict[object, Sense] = {}
    senses = _levelled(senses)
    for each in sorted(senses, key=lambda each: each.fit):
        ranked = each
        if each.fit < Fit.LOOSE and any(_outdoes(other, each) for other in senses):
            ranked = replace(each, fit=Fit.LOOSE, doubt=0.7)
        elif any(_is_likelier(other, each) for other in senses):
            ranked = each.at_best(Fit.ASSUMED)
        key = tuple((m.kind, m.of, m.period, m.name * (m.of is None)) for m in each.mentions)
        kept.setdefault(key, ranked)
    return list(kept.values())


def _levelled(senses: list[Sense]) -> list[Sense]:
    """Seats Bought is no more the "seats" than Seats Used, just because "bought" is not known."""
    parts = [s for s in senses if s.kind == "figure" and not s.mentions[-1].name and s.fit]
    fields = {each: field for each in parts if (field := each.mentions[-1].field)}
    is_vague = any(
        each.fit == Fit.ALIKE and not field.is_level and not _is_all_known(field.header)
        for each, field in fields.items()
    )
    peers = [s for s, f in fields.items() if s.fit == Fit.ASSUMED and not f.is_level and f.stored]
    return [replace(s, fit=Fit.ALIKE) if is_vague and s in peers else s for s in senses]


def _is_all_known(header: Header) -> bool:
    return sum(end - start for start, end in {tag[1:] for tag in header.tags}) >= len(header.words)


def _outdoes(one: Sense, other: Sense) -> bool:
    is_a_header = one.kind == "figure" and not one.mentions[-1].name and not one.mentions[1:]
    if other.kind in IDLE:
        is_a_value = one.kind == "test" and one.mentions[0].kind == "test"
        return is_a_value and one.fit <= Fit.ALIKE
    if len(one.mentions) != len(other.mentions):
        return False
    if one.kind != other.kind or other.kind not in OF_THE_TABLE:
        is_named = one.kind in OF_THE_TABLE and one.fit == Fit.NAMED
        is_weak = other.fit == Fit.ASSUMED or (is_a_header and other.kind == "rows")
        return is_named and other.kind in OF_THE_TABLE and is_weak
    return one.mentions[-1].of != other.mentions[-1].of and _standing(one) < _standing(other)


def _standing(sense: Sense) -> tuple[int, ...]:
    """Names come before ids, a header's own words before synonyms, this table before others."""
    said, field = sense.mentions[-1], sense.mentions[-1].field
    if field is None or sense.kind == "test":
        return sense.fit, bool(field and not field.is_own)
    is_id = field.is_id and sense.kind == "label" and sense.fit > Fit.NAMED
    is_a_synonym = bool(said.name) and said.name not in ("id", "name", "date")
    is_a_part = sense.kind == "figure" and is_a_synonym and not _is_all_known(field.header)
    return sense.fit, is_id, is_a_synonym, is_a_part, not field.is_own


def _is_likelier(one: Sense, other: Sense) -> bool:
    """A whole header or cell comes before an operator or a synonym, and any use before none."""
    if one.kind not in OF_THE_TABLE or one.fit == Fit.LOOSE or one.kind == other.kind:
        return False
    if other.kind in IDLE:
        return True
    said, theirs = one.mentions[-1], other.mentions[-1]
    is_literal = other.kind in OF_THE_TABLE and (not theirs.name or other.fit == Fit.NAMED)
    is_a_kind = other.kind == "label" and theirs.field and theirs.field.holds("category")
    if one.kind == "rows" and said.field and is_a_kind and other.fit > Fit.NAMED:
        return True  # "jobs" are what the Job No numbers, and not the Job Type
    is_named = one.fit == Fit.NAMED or (
        one.kind == "rows" and one.fit == Fit.ALIKE and not said.name
    )
    return is_named and not is_literal and not (said.field and said.field is theirs.field)
