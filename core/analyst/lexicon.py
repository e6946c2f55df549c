"""The analyst's own words: operators, charts, and words that stand for several others."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from core.meaning.stems import Key, stems_of, words_of

# Tried in turn. Each has equally good readings, and each of those its operators and concepts.
Compound = list[list[list[str]]]


class Lexicon:
    def __init__(self, files: Iterable[Path]) -> None:
        self._files = [tomllib.loads(path.read_text("utf-8")) for path in files]
        self.operators = self._index("operators")
        self.charts = self._index("charts")
        self.compounds: dict[Key, Compound] = {
            words_of(phrase): [[way.split() for way in ways.split("/")] for ways in said.split("|")]
            for phrases, said in self._entries("compounds")
            for phrase in phrases.split(",")
        }
        self.broad, self.alike = self._by_stems("broad"), self._by_stems("alike")
        self.kinds = {kind for kind, _ in self._entries("operators")}

    def _entries(self, section: str) -> Iterator[tuple[str, str]]:
        for file in self._files:
            yield from file.get(section, {}).items()

    def _by_stems(self, section: str) -> dict[str, set[Key]]:
        found: dict[str, set[Key]] = {}
        for name, phrases in self._entries(section):
            found.setdefault(name, set()).update(map(stems_of, phrases.split(",")))
        return found

    def _index(self, section: str) -> dict[Key, list[str]]:
        found: dict[Key, list[str]] = {}
        for name, phrases in self._entries(section):
            for key in map(words_of, phrases.split(",")):
                if name not in found.setdefault(key, []):
                    found[key].append(name)
        return found


@cache
def general() -> Lexicon:
    return Lexicon(sorted((Path(__file__).parent / "words").glob("*.toml")))


def operators_of(*words: str) -> list[str]:
    """
    >>> operators_of("at", "least"), operators_of("平", "均")
    (['atleast'], ['mean'])
    """
    return general().operators.get(words, [])
