"""A figure of the reply that repeats one from the sheet's title rows."""

import re
from collections.abc import Mapping
from math import isclose

from core.evidence.facts.datum import Datum
from core.evidence.facts.ledger import Ledger
from core.evidence.facts.titles import TitleFigure, title_figures
from core.evidence.figures.passage import Figure, Passage
from core.evidence.words import plain_name
from core.language.spans import fold
from schemas.answer import Origin

NEAR = 24  # characters on either side, in which a title says what its figure is
_WORD = re.compile(r"(?=([一-鿿]{2}))|\b([a-z]{4,})")
_BREAK = re.compile(r"[|;。]|, |,(?!\d)|\s{2}")


def from_a_title(
    figure: Figure, passage: Passage, ledger: Ledger, proven: Mapping[Figure, Datum]
) -> Datum | None:
    """Only under the title's own name for it, and never in the place of a computed figure."""
    if ledger.figures and not any(datum.role != "quoted" for datum in proven.values()):
        return None
    said = _words(fold(passage.text[slice(*figure.clause)]))
    said -= _words(" ".join(map(plain_name, ledger.lexicon.columns)))
    for table in ledger.lexicon.tables:
        for stated in title_figures(table):
            number = stated.number
            is_same = isclose(number.value, figure.number.value)
            if is_same and number.percent == figure.number.percent and said & _around(stated):
                return Datum(
                    number.fraction if number.percent else number.value,
                    f"title:{table.name}:row {stated.row}",
                    role="quoted",
                    percent=number.percent,
                    origin=Origin(file_digest=table.info.file_digest, sheet=table.info.sheet),
                )
    return None


def _around(stated: TitleFigure) -> set[str]:
    (start, end), text = stated.number.span, fold(stated.text)
    before = _BREAK.split(text[max(0, start - NEAR) : start])[-1]
    return _words(f"{before} {_BREAK.split(text[end : end + NEAR])[0]}")


def _words(text: str) -> set[str]:
    return {"".join(found) for found in _WORD.findall(text)} - {"total", "合计", "总计", "万元"}
