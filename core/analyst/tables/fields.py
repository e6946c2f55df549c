"""What a question can name: a column, a run of columns, or a figure worked out from some."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from core.language.period import whole_months
from core.language.periods import PeriodMention, find_periods
from core.language.spans import fold
from core.meaning.headers import Header, Role, header
from core.meaning.hints import says
from core.meaning.stems import Key, is_han, plain_stems, stems_of
from core.meaning.vocabulary import index, is_a, senses_of
from core.store.table import Table
from schemas.expression import Call, Expression, Other
from schemas.kinds import Cell
from schemas.meaning import Measure
from schemas.trees import unnamed

MOST_LISTED = 2000  # different values; a column with more is searched, not gone through
# Too short to be units anywhere else.
IN_BRACKETS: dict[tuple[str, ...], str] = {("t",): "tonne", ("h",): "hour", ("月",): "month"}
MOST_PERIODS = 400
ANY_DAY = date(2000, 1, 1)  # headers and cells never count from today


def period_in(text: str) -> PeriodMention | None:
    found = find_periods(text, ANY_DAY)
    return found[0] if len(found) == 1 and not found[0].relative else None


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    expression: Expression
    role: Role
    table: Table
    stored: tuple[str, ...] = ()  # the columns that hold its cells
    concepts: tuple[str, ...] = ()
    measure: Measure | None = None
    listed: tuple[str, ...] = ()  # its values, where they are headings or pieces of cells

    @cached_property
    def header(self) -> Header:
        return header(self.name)

    @cached_property
    def letters(self) -> str:
        return "".join(letter for letter in fold(self.name) if letter.isalnum())

    def holds(self, *concepts: str) -> bool:
        return any(concept in self.concepts for concept in concepts)

    def is_a(self, *kinds: str) -> bool:
        return any(is_a(concept, *kinds) for concept in self.concepts)

    @property
    def is_own(self) -> bool:
        return not isinstance(self.expression, Other)

    @cached_property
    def kind(self) -> str:
        if not self.stored:
            return "text" if self.role == "label" else "number"
        return self.table.info.column(self.stored[0]).kind

    @cached_property
    def is_text(self) -> bool:
        return self.kind in ("text", "id")

    @cached_property
    def is_id(self) -> bool:
        return self.role == "label" and (self.kind == "id" or "id" in self.header.last)

    @property
    def is_prose(self) -> bool:
        return self.is_text and (self.holds("description") or says(self.name, "free_text"))

    @property
    def is_money(self) -> bool:
        return bool(self.measure and self.measure.money)

    @property
    def is_ratio(self) -> bool:
        """Its total is the ratio of two totals."""
        bare = unnamed(self.expression)
        is_quotient = isinstance(bare, Call) and bare.function in ("over", "share")
        return bool(self.measure and (self.measure.ratio or (is_quotient and not self.is_level)))

    @property
    def is_level(self) -> bool:
        return bool(self.measure and self.measure.adds == "never" and not self.measure.ratio)

    @cached_property
    def is_percent(self) -> bool:
        if self.stored:
            return self.table.info.column(self.stored[0]).percent
        return getattr(unnamed(self.expression), "function", "") == "share"

    @cached_property
    def unit(self) -> str | None:
        """In the vocabulary's terms, as the Meaning has it or as the header's words say."""
        if self.kind == "duration":
            return "hour"
        words, written = self.header.words, self.measure and self.measure.unit
        said = [stems_of(written or ""), self.header.bracketed, words[-2:], words[-1:]]
        if not is_han(self.name) or self.name.endswith("数"):
            said += [words[-2:-1], words[:1]]  # 天数 is in days, but 年薪 is not in years
        found = next((index("units")[each][0] for each in said if each in index("units")), None)
        found = found or IN_BRACKETS.get(self.header.bracketed)
        return found if self.role == "figure" else None

    @cached_property
    def cells(self) -> pa.ChunkedArray:
        columns = [self.table.arrow[name] for name in self.stored]
        alike = [column for column in columns if column.type == columns[0].type]
        chunks = [chunk for column in alike for chunk in column.chunks]
        return pa.chunked_array(chunks, alike[0].type if alike else pa.null())

    @cached_property
    def distinct(self) -> int:
        return len(self.listed) or (self.filled and int(pc.count_distinct(self.cells).as_py()))

    @property
    def filled(self) -> int:
        return len(self.cells) - int(self.cells.null_count)

    @property
    def has_gaps(self) -> bool:
        return bool(self.cells.null_count)

    @cached_property
    def ends(self) -> tuple[Any, Any] | None:
        """The least and the greatest cell."""
        if not self.filled or self.is_text or self.kind == "duration":
            return None
        both = pc.min_max(self.cells).as_py()
        return both["min"], both["max"]

    @property
    def can_be_none(self) -> bool:
        """Whether some row has nothing here, for "with it" and "without it" to tell apart."""
        is_figure = self.role == "figure"
        return self.has_gaps or (is_figure and (not self.ends or self.ends[0] <= 0))

    @cached_property
    def values(self) -> list[Any]:
        """In the order of their first rows, or none if they are many."""
        if self.listed or not 0 < self.distinct <= MOST_LISTED:
            return list(self.listed)
        return list(pc.unique(self.cells).drop_null().to_pylist())

    @cached_property
    def by_stems(self) -> dict[Key, list[str]]:
        found: dict[Key, list[str]] = {}
        for value in self.values if self.is_text else ():
            found.setdefault(plain_stems(value[:80]), []).append(value)
        return found

    @cached_property
    def by_word(self) -> dict[str, list[Key]]:
        found: dict[str, list[Key]] = {}
        for key in self.by_stems:
            for word in set(key):
                found.setdefault(word, []).append(key)
        return found

    @cached_property
    def yes(self) -> tuple[Cell, ...]:
        """The values that mean yes, in a column of nothing but yes and no."""
        if self.kind == "boolean":
            return (True,)
        if self.kind == "integer" and self.ends == (0, 1) and not self.is_a("amounts"):
            return (1,)
        senses = (
            {v: senses_of(v) for v in self.values} if self.is_text and self.distinct < 5 else {}
        )
        is_flag = all(sense & {"yes", "no"} for sense in senses.values())
        return tuple(value for value, sense in senses.items() if is_flag and "yes" in sense)

    @cached_property
    def periods(self) -> dict[Cell, PeriodMention]:
        """Where its cells are steps in time: "May", "2024-Q2", a year, a month's number."""
        if self.role != "label" or self.distinct > MOST_PERIODS:
            return {}
        found: dict[Cell, PeriodMention] = {}
        for misses, value in enumerate(self.values):
            if period := self._period(value):
                found[value] = period
            elif misses - len(found) >= self.distinct // 10:
                return {}
        return found

    def _period(self, value: Cell) -> PeriodMention | None:
        if isinstance(value, int) and self.holds("month") and 1 <= value <= 12:
            return whole_months((0, 0), "month", value)
        if isinstance(value, int) and self.holds("quarter") and 1 <= value <= 4:
            return whole_months((0, 0), "quarter", 3 * value - 2, 3)
        is_said = isinstance(value, str) or self.is_a("parts_of_dates") or says(self.name, "period")
        period = period_in(text := str(value)) if is_said and len(str(value)) < 24 else None
        return period if period and len(period.text) >= len(text) - 1 else None
