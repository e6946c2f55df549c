"""From a question's text to the lines of tokens that it may be, likeliest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from core.analyst.glossary import Meaning
from core.analyst.reading.cell_senses import add_cells
from core.analyst.reading.column_senses import add_columns
from core.analyst.reading.date_senses import add_dates
from core.analyst.reading.header_senses import places
from core.analyst.reading.lattice import ABSENT, Lattice, Path
from core.analyst.reading.operator_senses import add_numbers_and_periods, add_operators
from core.analyst.reading.sheet import Sheet
from core.analyst.reading.slips import add_second_look, respelled
from core.analyst.reading.table_senses import add_deed, add_other_table, add_title, pass_over_owners
from core.analyst.reading.telling_words import keep_telling_words
from core.analyst.reading.tokens import Token
from core.analyst.vocabulary import CONCEPTS, VALUES, is_han
from core.store.table import Table

MARGIN = 0.9  # less than one more token costs, so no phrase is broken up to force a reading


@dataclass(frozen=True)
class Scan:
    paths: list[Path]
    unknown: list[str]


def scan(
    question: str,
    sheet: Sheet,
    others: Sequence[Table],
    taught: Sequence[Meaning],
    today: date,
    mendings: int = 2,  # "unshiped" is mended to "not shiped", and then to "not shipped"
) -> Scan:
    lattice = Lattice(question)
    add_operators(lattice)
    add_numbers_and_periods(lattice, today)
    add_columns(lattice, sheet, taught)
    for other in others:
        add_other_table(lattice, sheet, other)
    add_title(lattice, sheet)
    add_cells(lattice, sheet)
    add_deed(lattice, sheet)
    pass_over_owners(lattice, sheet)
    add_dates(lattice, sheet)
    _add_absent(lattice, sheet)
    keep_telling_words(lattice, sheet)
    paths = lattice.paths(MARGIN)
    if unknown := lattice.unknown(paths[0]):
        add_second_look(lattice, unknown, sheet)
        paths = lattice.paths(MARGIN)
        unknown = lattice.unknown(paths[0])
    if unknown and mendings and (mended := respelled(lattice, unknown, sheet)):
        again = scan(mended, sheet, others, taught, today, mendings - 1)
        if not again.unknown:
            return again
    return Scan(paths, [run.text for run in unknown])


def _add_absent(lattice: Lattice, sheet: Sheet) -> None:
    """A Chinese word for something that the table lacks must not pass as its two characters."""
    for stretch in lattice.stretches:
        is_word = stretch.stems in CONCEPTS or stretch.stems in VALUES
        if (
            is_word
            and len(stretch.words) > 1
            and is_han(stretch.text)
            and not lattice.senses(stretch)
            and not (len(stretch.words) > 2 and places(stretch.stems[:-1], sheet.title_words))
        ):
            lattice.add(stretch, ABSENT, Token("unknown"))
