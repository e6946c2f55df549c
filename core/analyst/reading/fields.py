"""What a column's header says, and how well a word names the column."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import pyarrow.compute as pc

from core.analyst.plan import Term
from core.analyst.vocabulary import (
    CONCEPTS,
    DOERS,
    OPERATORS,
    UNIT_SIZES,
    UNITS,
    VALUES,
    Key,
    is_a,
    is_han,
    stems_of,
)
from core.language.spans import HAN, fold
from core.language.values import value_index
from core.present.words import is_code
from core.store.table import Table
from schemas.kinds import Cell
from schemas.table import Column

LONGEST_CONCEPT = 5
DAY = 86_400_000_000  # in microseconds, as a duration's extremes are
_BRACKET = re.compile(r"[(（\[【]([^()（）]*)[)）\]】]")
_PERSON = re.compile(rf"[{HAN}]{{2,4}}|[A-Z][^\s\d]*(?: [^\s\d]+){{1,2}}")
_CIRCUMSTANCES = ("at", "sinc", "when", "befor", "after")  # as stems
_FIGURES = ("amounts", "levels")


class Tag(NamedTuple):
    concept: str
    start: int
    end: int


def plain_stems(text: str) -> Key:
    return tuple(word for word in stems_of(text) if word[0].isalnum() or word in "#%")


def tags_in(words: Key) -> list[Tag]:
    """The longest concept words. One Chinese character counts only at the end, as in 差旅费."""
    tags: list[Tag] = []
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + LONGEST_CONCEPT), start, -1)
        end = next((end for end in ends if words[start:end] in CONCEPTS), start)
        if end - start > 1 or (end > start and (end == len(words) or not is_han(words[start]))):
            tags += [Tag(concept, start, end) for concept in CONCEPTS[words[start:end]]]
        start = max(end, start + 1)
    return tags


@dataclass(frozen=True, eq=False)
class Field:
    """A column; or a series of them, one for each month, under the name that they share."""

    table: Table
    column: Column
    term: Term

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def words(self) -> Key:
        words = plain_stems(_BRACKET.sub(" ", self.name)) or plain_stems(self.name)
        is_dangling = self.column.is_date and len(words) > 1 and words[-1:] in OPERATORS
        return words[:-1] if is_dangling and len(words[-1]) == 2 else words  # "Closed on"

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(self.words + self.bracketed)

    @cached_property
    def has_initials(self) -> bool:
        return bool(re.search("[A-Z]{3}", self.name))

    @cached_property
    def letters(self) -> str:
        return "".join(letter for letter in fold(self.name) if letter.isalnum())

    @cached_property
    def bracketed(self) -> Key:
        return plain_stems(" ".join(_BRACKET.findall(self.name)))

    @cached_property
    def tags(self) -> list[Tag]:
        tags = tags_in(self.words)
        if self.unit and UNIT_SIZES[self.unit][0] == "money":  # what is used up, in yuan, is spent
            tags = [t._replace(concept="spend") if t.concept == "usage" else t for t in tags]
        return tags

    @cached_property
    def head(self) -> int:
        """How many words name the column: "Age at Return" holds an age, and no returns."""
        ends = (n for n, word in enumerate(self.words) if n and word in _CIRCUMSTANCES)
        return next(ends, len(self.words))

    @cached_property
    def concepts(self) -> frozenset[str]:
        """Those that the column can hold: "Order date" holds no orders."""
        return frozenset(tag.concept for tag in self.tags if self._can_hold(tag))

    @cached_property
    def role(self) -> str:
        if self.column.is_date:
            return "date"
        if self.column.kind == "integer" and not any(tag.concept == "rank" for tag in self.tags):
            is_year = any(tag.concept == "year" for tag in self.tags)
            is_year &= all(1000 <= value <= 2200 for value in self.extremes)
            return "label" if is_year or is_code(self.name, self.extremes) else "figure"
        return "figure" if self.column.is_numeric or self.column.kind == "duration" else "label"

    @cached_property
    def extremes(self) -> list[float]:
        cells = self.table.arrow[self.term.column]
        ordered = cells.cast("int64") if self.column.kind == "duration" else cells
        both = pc.min_max(ordered).as_py().values()
        return [value for value in both if value is not None]

    @cached_property
    def total(self) -> float:
        """In floats, which cannot wrap around."""
        columns = (self.table.arrow[name].cast("float64", safe=False) for name in self.term.columns)
        return float(sum(pc.sum(cells, min_count=0).as_py() for cells in columns))

    @property
    def is_unread_figure(self) -> bool:
        """Headed like a figure, as "Hours" is, but read as text."""
        last = [tag.concept for tag in self.tags if tag.end == len(self.words)]
        is_bare_text = self.column.kind == "text" and not self.concepts
        return is_bare_text and any(is_a(concept, *_FIGURES) for concept in last)

    @property
    def may_be_time_of_day(self) -> bool:
        return self.column.kind == "duration" and all(0 <= end <= DAY for end in self.extremes)

    @cached_property
    def distinct(self) -> int:
        if self.column.kind in ("text", "id"):
            return len(value_index(self.table).values(self.name))
        return int(pc.count_distinct(self.table.arrow[self.term.column]).as_py())

    @property
    def filled(self) -> int:
        return self.table.info.rows - int(self.table.arrow[self.term.column].null_count)

    @property
    def is_unique(self) -> bool:
        return self.distinct == self.filled

    @property
    def can_be_none(self) -> bool:
        """Whether some row has nothing here, for "without it" to select."""
        has_gaps = self.filled < self.table.info.rows
        return has_gaps or (
            self.column.is_numeric and self.role == "figure" and self.extremes[0] <= 0
        )

    @cached_property
    def is_signed(self) -> bool:
        """Money out is negative, as on a bank statement, so the largest spend is no maximum."""
        if self.role != "figure" or self.term.op != "column" or self.concepts != {"amount"}:
            return False
        return (
            self.column.is_numeric
            and pc.mean(pc.less(self.table.arrow[self.name], 0).cast("int8")).as_py() > 0.3
        )

    @property
    def is_level(self) -> bool:
        levels = {concept for concept in self.concepts if is_a(concept, "levels")}
        is_a_load = levels == {"weight"} and self._is_of_loads
        return self.column.percent or (bool(levels) and not is_a_load)

    @cached_property
    def _is_of_loads(self) -> bool:
        """The weights in a log of deliveries add up, and those of people or products do not."""
        fields = fields_of(self.table)
        of_bodies = {"height", "age", "gender"}
        is_log = any(field.role == "date" for field in fields)
        return is_log and all(field.concepts.isdisjoint(of_bodies) for field in fields)

    @cached_property
    def is_of_people(self) -> bool:
        """For a header that is in no vocabulary: it names a doer, and the cells read as names."""
        if self.column.kind != "text" or self.concepts or not fold(self.name).endswith(DOERS):
            return False
        values = value_index(self.table).values(self.name)[:5].to_pylist()
        return all(_PERSON.fullmatch(value) for value in values)

    def holds(self, *kinds: str) -> bool:
        return any(is_a(concept, *kinds) for concept in self.concepts)

    @cached_property
    def unit(self) -> str | None:
        """As the reader found it, or as the header's brackets or last words say."""
        if self.column.kind == "duration":
            return "hour"  # what `emit.measures` counts it in, when a number is asked for
        endings = [self.words[-2:], self.words[-1:]]
        if not is_han(self.name) or "count" in OPERATORS.get(self.words[-1:], []):
            endings += [self.words[-2:-1], self.words[:1]]  # 天数 is in days, 年薪 not in years
        said = [stems_of(self.column.unit or ""), self.bracketed, *endings]
        return next((UNITS[words][0] for words in said if words in UNITS), None)

    @cached_property
    def yes(self) -> tuple[Cell, ...]:
        """The values that mean yes, in a column that holds only yes and no."""
        if self.column.kind == "boolean":
            return (True,)
        if self.column.kind == "integer" and self.extremes == [0, 1]:
            return (1,)
        if self.column.kind != "text" or self.distinct > 4:
            return ()
        values = value_index(self.table).values(self.name).to_pylist()
        meanings = {value: set(VALUES.get(stems_of(value), ())) for value in values}
        if not all(meaning & {"yes", "no"} for meaning in meanings.values()):
            return ()
        return tuple(value for value, meaning in meanings.items() if "yes" in meaning)

    def cost(self, start: int, end: int, concepts: frozenset[str]) -> float:
        """How far the header's words from `start` to `end` are from naming the whole column."""
        if end - start == len(self.words):
            return 0
        outside = [tag for tag in self.tags if tag.end <= start or tag.start >= end]
        around = {t.concept for t in self.tags if t.start <= start and end <= t.end}
        is_misleading = any(t.end - t.start > end - start for t in self.tags if t.concept in around)
        is_misleading &= around.isdisjoint(concepts)
        is_misleading |= any(is_a(tag.concept, "secondary") for tag in outside)
        is_misleading |= start > self.head
        rest = {t.concept for t in outside if (t.start, t.end) == (end, len(self.words))}
        if start == 0 and "name" in rest:
            cost = 0.12
        elif start == 0 and any(is_a(concept, "plain_heads") for concept in rest):
            cost = 0.2
        elif end == len(self.words):
            cost = 0.28
        else:
            cost = 0.36 if self.role == "figure" or "date" in rest else 0.5
        is_aside = self.role == "figure" and any(
            is_a(c, "attributes", "entities") for c in concepts
        )
        is_part_paid = any(tag.concept in ("paid", "unpaid", "refund") for tag in outside)
        return cost + 0.4 * is_misleading + 0.15 * is_aside + 0.08 * is_part_paid

    def _can_hold(self, tag: Tag) -> bool:
        if tag.start > self.head:
            return False
        if is_a(tag.concept, "parts_of_dates"):
            return tag.end == len(self.words) or self.role == "label"
        if self.role == "figure":
            return is_a(tag.concept, *_FIGURES) or tag.concept == "level"
        if self.role == "date":
            return is_a(tag.concept, "dates")
        if is_a(tag.concept, "entities", "records"):
            later = [other for other in self.tags if other.start >= tag.end]
            return not later or any(other.concept in ("name", "id") for other in later)
        return is_a(tag.concept, "attributes") or tag.concept in ("rating", "rank")


@lru_cache(maxsize=32)
def fields_of(table: Table) -> tuple[Field, ...]:
    return tuple(
        Field(table, column, Term.of(column.name))
        for column in table.info.columns
        if table.arrow[column.name].null_count < table.info.rows
    )
