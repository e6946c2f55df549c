"""A family of jobs with its own words, so that one family's words cannot spoil another's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from pydantic import ValidationError

from core.analyst.lexicon import Lexicon, operators_of
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader, UnreadableError
from core.meaning.stems import Key, words_of
from schemas.plan import Plan

Recogniser = Callable[[Reader], Plan | None]
LONGEST_CUE = 12  # pieces


@dataclass(frozen=True)
class Topic:
    name: str  # of its file in words/
    rules: Sequence[Recogniser]
    cues: str = ""  # the operators of which a question must hold one; with none, any
    longest: int | None = None  # of the questions that it reads, in pieces
    tables: int = 1  # that it needs, at least

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon([Path(__file__).parent / "words" / f"{self.name}.toml"])

    @cached_property
    def _cue_words(self) -> set[Key]:
        kinds, operators = set(self.cues.split()) or self.lexicon.kinds, self.lexicon.operators
        return {words for words in operators if kinds & {*operators[words]}} | {
            *self.lexicon.compounds
        }

    @property
    def recognisers(self) -> list[Recogniser]:
        return [partial(self._read, rule) for rule in self.rules]

    def _read(self, rule: Recogniser, reader: Reader) -> Plan | None:
        """A job's own word is taken as that, if it can be; and the table in focus before others."""
        if any(
            "sum" in operators_of(*words_of(m.text))
            for m in reader.all("figure", "elsewhere")
            if m.field and m.field.name.lower() != m.text.lower()
        ):
            return None  # a bare "total" names no column
        reader.assumed += sum(map(self._is_far_fetched, reader.line))
        reader.assumed += reader.view.name != reader.setting.catalog.focus
        reader.rewrite(
            "count unit",
            lambda _, word, unit: (
                [word.but(kind="howmuch")] if unit.name == "money" and len(unit.text) > 1 else None
            ),
        )
        try:
            return rule(reader)
        except ValidationError as error:  # a number that no job takes
            raise UnreadableError from error

    def _is_far_fetched(self, said: Mention) -> bool:
        words = words_of(said.text)
        is_own = words in self.lexicon.operators and said.kind not in (*self.lexicon.kinds, "test")
        return is_own or said.kind in ("elsewhere", "unit")

    def is_raised(self, question: str, tables: int) -> bool:
        words = words_of(question)
        phrases = (
            words[start : start + size + 1]
            for start in range(len(words))
            for size in range(LONGEST_CUE)
        )
        is_short = self.longest is None or len(words) <= self.longest
        return is_short and tables >= self.tables and not self._cue_words.isdisjoint(phrases)
