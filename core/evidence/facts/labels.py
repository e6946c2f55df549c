"""What the labels and headings of a result stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.evidence.code.flow import Flow
from core.evidence.tags import (
    CALENDAR,
    ISO_DATE,
    MONTH,
    QUARTER,
    TOTAL,
    YEAR,
    Lexicon,
    Tags,
    is_total,
    tag,
    united,
)
from core.evidence.words import plain_name, says
from core.language.value_keys import key_of
from schemas.kinds import Cell

MOST_READ = 80  # of more labels than this, only the first is looked up
QUARTER_EDGES = ({"-01-01", "-04-01", "-07-01", "-10-01"}, {"-03-31", "-06-30", "-09-30", "-12-31"})
UNNAMED = ("label", "value")


@dataclass(frozen=True)
class Label:
    tags: Tags = field(default_factory=dict)
    name: str = ""  # for a label that names a measure, such as "mean"
    is_total: bool = False


def own_dimension(heading: str) -> str:
    """For groups that the code made up, such as bands of an amount."""
    return f"#{heading}"


def read_labels(
    heading: str, cells: Sequence[Cell], flow: Flow, lexicon: Lexicon
) -> dict[Cell, Label]:
    distinct: list[Cell] = [cell for cell in dict.fromkeys(cells) if cell is not None]
    totals = [cell for cell in distinct if isinstance(cell, str) and is_total(cell)]
    others = [cell for cell in distinct if cell not in totals]
    dimension = _dimension(heading, others, flow, lexicon)
    labels = {cell: _label(cell, heading, dimension, lexicon) for cell in others}
    if _are_quarters(others):
        labels = {
            cell: Label({**label.tags, **tag(QUARTER, (int(str(cell)[5:7]) + 2) // 3)})
            for cell, label in labels.items()
        }
    margin = united(tag(each, TOTAL) for label in labels.values() for each in label.tags)
    named = heading.split(" ")[0] in UNNAMED
    return labels | {
        cell: Label(margin, plain_name(str(cell)) if named else "", is_total=bool(margin))
        for cell in totals
    }


def calendar_part(heading: str, cells: Sequence[Cell], flow: Flow) -> str | None:
    """Whether whole numbers are years, months or quarters."""
    if not cells or not all(str(cell).removesuffix(".0").isdigit() for cell in cells):
        return None
    numbers = [float(str(cell)) for cell in cells]
    if min(numbers) >= 1900 and max(numbers) <= 2100:
        return YEAR
    by_name = [part for part in (MONTH, QUARTER) if says(plain_name(heading), f"label.{part[1:]}")]
    parts = by_name or [part for part in (MONTH, QUARTER) if part[1:] in flow.calls]
    parts = parts or [MONTH] * ("%m" in flow.texts)
    if min(numbers) < 1 or max(numbers) > 12 or not parts:
        return None
    return MONTH if max(numbers) > 4 and MONTH in parts else parts[-1]


def _are_quarters(cells: Sequence[Cell]) -> bool:
    """`resample` labels each quarter with its first or last day."""
    days = {str(cell)[4:] for cell in cells}
    return len(cells) > 1 and any(days <= edges for edges in QUARTER_EDGES)


def _dimension(heading: str, cells: Sequence[Cell], flow: Flow, lexicon: Lexicon) -> str | None:
    """The one dimension of all these labels, or None when each must be read."""
    plain = heading in lexicon.columns and not lexicon.columns[heading].is_date
    if part := calendar_part(heading, cells, Flow() if plain else flow):
        return part
    if not cells or all(isinstance(cell, str) and ISO_DATE.fullmatch(cell) for cell in cells):
        return None
    if len(cells) <= MOST_READ:
        return None
    holders = [each for each in lexicon.tags_of(str(cells[0])) if each not in CALENDAR]
    return heading if lexicon.is_text(heading) else next(iter(holders), own_dimension(heading))


def _label(cell: Cell, heading: str, dimension: str | None, lexicon: Lexicon) -> Label:
    text = str(cell).removesuffix(".0")
    key = key_of(text)
    if dimension:
        return Label(tag(dimension, int(text) if dimension in CALENDAR else key))
    if not isinstance(cell, str):
        return Label(tag(own_dimension(heading), key))
    tags = lexicon.tags_of(text)
    whole = {each: keys for each, keys in tags.items() if key in keys or each in CALENDAR}
    if heading in whole:
        return Label({each: keys for each, keys in whole.items() if each in (heading, *CALENDAR)})
    if heading.split(" ")[0] in UNNAMED:
        is_value = any(key in keys for keys in whole.values()) or ISO_DATE.fullmatch(text)
        return Label(whole if is_value else tags, "" if is_value else plain_name(text))
    return Label(whole or tag(own_dimension(heading), key))
