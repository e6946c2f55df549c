"""Every meaning of every stretch of a question, and the lines of mentions that cover it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nsmallest
from math import inf

from core.analyst.lexicon import operators_of
from core.analyst.mentions.mention import Fit, Mention, Sense
from core.language.spans import Span
from core.meaning.stems import Key, is_han, pieces, stem

LONGEST_PHRASE = 30  # pieces
MOST_LINES = 120
UNKNOWN = 3.0  # the size of a piece that nothing covers, where a mention's is 1


@dataclass(frozen=True)
class Stretch:
    start: int  # in pieces
    end: int
    span: Span  # in characters
    text: str
    words: Key
    stems: Key  # without hyphens

    @property
    def operators(self) -> list[str]:
        return operators_of(*self.words)

    @property
    def is_han(self) -> bool:
        return is_han(self.text)


@dataclass(frozen=True)
class Line:
    """One meaning for every word."""

    senses: tuple[Sense, ...] = ()
    assumed: int = 0
    doubt: float = 0

    @property
    def mentions(self) -> list[Mention]:
        return [mention for sense in self.senses for mention in sense.mentions]

    def then(self, sense: Sense) -> "Line":
        doubt = sense.doubt * (sense.fit == Fit.LOOSE)
        assumed = self.assumed + (sense.fit == Fit.ASSUMED)
        return Line((*self.senses, sense), assumed, self.doubt + doubt)


class Lattice:
    """The longest mentions win: a line that breaks one up is loose."""

    def __init__(self, question: str) -> None:
        self.question, self.pieces = question, pieces(question)
        self.words = tuple(piece.word for piece in self.pieces)
        self._stems = tuple(map(stem, self.words))
        self._senses: dict[tuple[int, int], list[Sense]] = {}
        self._sizes: dict[tuple[int, int], float] = {}

    @cached_property
    def stretches(self) -> list[Stretch]:
        count = len(self.pieces)
        ends = (
            (s, e) for s in range(count) for e in range(s + 1, min(s + LONGEST_PHRASE, count) + 1)
        )
        return [self.stretch(start, end) for start, end in ends]

    def stretch(self, start: int, end: int) -> Stretch:
        span, words = (self.pieces[start].start, self.pieces[end - 1].end), self.words[start:end]
        is_open = "-" in (words[0], words[-1])
        stems = () if is_open else tuple(s for s in self._stems[start:end] if s != "-")
        return Stretch(start, end, span, self.question[slice(*span)], words, stems)

    def at(self, span: Span) -> Stretch | None:
        """The stretch at these characters, unless they split a word."""
        inside = [n for n, p in enumerate(self.pieces) if span[0] <= p.start and p.end <= span[1]]
        found = self.stretch(inside[0], inside[-1] + 1) if inside else None
        return found if found and found.text == self.question[slice(*span)].strip() else None

    def add(self, stretch: Stretch, sense: Sense, size: float = 1) -> None:
        said = tuple(each.but(text=stretch.text, span=stretch.span) for each in sense.mentions)
        place = stretch.start, stretch.end
        self._senses.setdefault(place, []).append(replace(sense, mentions=said))
        self._sizes[place] = min(size, self._sizes.get(place, inf))

    def senses(self, stretch: Stretch) -> list[Sense]:
        return self._senses.get((stretch.start, stretch.end), [])

    def replace(self, stretch: Stretch, senses: list[Sense]) -> None:
        self._senses[stretch.start, stretch.end] = senses

    def having(self, *kinds: str) -> Iterator[Stretch]:
        for place, senses in list(self._senses.items()):
            if any(mention.kind in kinds for each in senses for mention in each.mentions):
                yield self.stretch(*place)

    def unknown(self) -> list[Stretch]:
        """Each run of pieces that the best cover has no meaning for."""
        before, end = self._sizes_up_to(), len(self.pieces)
        runs: list[tuple[int, int]] = []
        while end:
            arriving = (
                s
                for (s, e), size in self._sizes.items()
                if e == end and before[s] + size == before[e]
            )
            if (start := min(arriving, default=None)) is None:
                start = end - 1
                runs.append((start, runs.pop()[1] if runs and runs[-1][0] == end else end))
            end = start
        return [self.stretch(*run) for run in reversed(runs)]

    def size_of(self, stretch: Stretch) -> float:
        """Of its best cover."""
        before = self._sizes_up_to()
        return before[stretch.end] - before[stretch.start]

    def lines(self) -> list[Line]:
        """Those that are not loose come first."""
        before, after = self._sizes_up_to(), self._sizes_from()
        arriving: dict[int, list[tuple[int, Sense]]] = {}
        for (start, end), senses in self._senses.items():
            excess = before[start] + self._sizes[start, end] + after[end] - before[-1]
            for sense in senses:
                doubt = excess / 2 + (sense.doubt if sense.fit == Fit.LOOSE else 0.3)
                loose = replace(sense, fit=Fit.LOOSE, doubt=doubt)
                arriving.setdefault(end, []).append((start, loose if excess > 1e-9 else sense))
        lines = [[Line()]]
        for end in range(1, len(self.pieces) + 1):
            longer = (line.then(s) for start, s in arriving.get(end, []) for line in lines[start])
            lines.append(nsmallest(MOST_LINES, longer, key=lambda each: (each.doubt, each.assumed)))
        return lines[-1]

    def _sizes_up_to(self) -> list[float]:
        best = [UNKNOWN * n for n in range(len(self.pieces) + 1)]
        edges = {(n, n + 1): UNKNOWN for n in range(len(self.pieces))} | self._sizes
        for (start, end), size in sorted(edges.items()):
            best[end] = min(best[end], best[start] + size)
        return best

    def _sizes_from(self) -> list[float]:
        best = [UNKNOWN * n for n in range(len(self.pieces), -1, -1)]
        edges = {(n, n + 1): UNKNOWN for n in range(len(self.pieces))} | self._sizes
        for (start, end), size in sorted(edges.items(), reverse=True):
            best[start] = min(best[start], best[end] + size)
        return best
