"""A family of jobs with its own words, so that one family's words cannot spoil another's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from core.analyst.lexicon import Lexicon
from core.analyst.parsing.reader import Reader
from core.meaning.stems import Key, words_of
from schemas.plan import Plan

Recogniser = Callable[[Reader], Plan | None]
LONGEST_CUE = 12  # pieces


@dataclass(frozen=True)
class Topic:
    name: str  # of its file in words/
    recognisers: Sequence[Recogniser]
    cues: str = ""  # the operators of which a question must hold one; with none, any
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

    def is_raised(self, question: str, tables: int) -> bool:
        words = words_of(question)
        phrases = (
            words[start : start + size + 1]
            for start in range(len(words))
            for size in range(LONGEST_CUE)
        )
        return tables >= self.tables and not self._cue_words.isdisjoint(phrases)
