"""A part of a name, whose digits are then no figure: "Route 66" for Route 66 Diner."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from core.evidence.facts.ledger import Ledger
from core.evidence.tags import Mention, Tags
from core.language.numbers import find_numbers

LONGEST_NAME = 120
MOST_NAMES = 60
TELLING_BYTES = 5  # of letters: two Chinese characters, or a word that is no unit
_TRIMMED = re.compile(r"\w.*\w")
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z\d])[A-Za-z\d]|(?<=\d)[.,]\d|(?<=\d[.,])\d")


def cut_short(text: str, labels: Mapping[str, Tags], ledger: Ledger) -> Iterator[Mention]:
    """Of the result's labels, and of the values that the code selects."""
    lexicon = ledger.lexicon
    coded = (each for run in ledger.runs for each in run.flow.texts if len(each) < LONGEST_NAME)
    known = {each: lexicon.tags_of(each) for each in coded if each not in lexicon.columns}
    names = {n: tags for n, tags in {**known, **labels}.items() if any(map(lexicon.is_text, tags))}
    for name in [name for name in names if name not in text][:MOST_NAMES]:
        part = _shared(text, name) if find_numbers(name) else None
        if part and find_numbers(part[0]) and sum(part[0] in other for other in names) == 1:
            yield Mention(part.span(), names[name], everyday=True)


def _shared(text: str, name: str) -> re.Match[str] | None:
    start, _, size = SequenceMatcher(None, text, name, False).find_longest_match()
    part = _TRIMMED.search(text, start, start + size)
    if part and _INSIDE_A_WORD.match(text, part.end()):  # "Pier 17 C" of "Pier 17 Cost"
        part = _TRIMMED.search(text, start, max(start, text.rfind(" ", start, part.end())))
    if not part or any(_INSIDE_A_WORD.match(text, edge) for edge in part.span()):
        return None
    letters = len(re.sub(r"[\W\d]", "", part[0]).encode())
    starts_it = name.startswith(part[0]) and part[0][0].isalpha()
    return part if starts_it or letters >= TELLING_BYTES else None
