"""All that a question about one table can name, with the tables that it looks things up in."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from core.analyst.tables.derived import derived_fields
from core.analyst.tables.fields import Field
from core.analyst.tables.wide import Series, choices_in, series_in
from core.meaning import Catalog
from core.meaning.formulas import holders
from core.meaning.headers import Role, tags_in
from core.meaning.hints import says
from core.meaning.stems import Key, plain_stems
from core.meaning.vocabulary import is_a
from core.plan.cells import determines
from core.store.table import Table
from schemas.expression import Column, Expression, Other
from schemas.meaning import Link, Meaning
from schemas.trees import identity

MOSTLY_DISTINCT = 0.6
# What "how much" and "the top three" are about, in this order.
MAIN_MONEY = (
    "revenue",
    "spend",
    "actual",
    "amount",
    "cost",
    "fee",
    "salary",
    "receivable",
    "payable",
)


def view_of(name: str, catalog: Catalog) -> "View":
    names = [name, *dict.fromkeys(link.table for link in look_ups(catalog.meaning(name)))]
    known = [each for each in names if each in catalog.tables]
    return _view(tuple((catalog.tables[n], catalog.meaning(n).model_dump_json()) for n in known))


@lru_cache(maxsize=32)
def _view(tables: tuple[tuple[Table, str], ...]) -> "View":
    return View([(table, Meaning.model_validate_json(meaning)) for table, meaning in tables])


def look_ups(meaning: Meaning) -> list[Link]:
    return [link for link in meaning.links if link.cardinality in ("many_to_one", "one_to_one")]


def title_of(table: Table) -> str:
    info = table.info
    above = [row.text for row in info.set_aside if row.reason == "title"]
    return " | ".join([Path(info.file).stem, info.sheet or "", info.title or "", *above])


def columns_of(table: Table, meaning: Meaning) -> Iterator[Field]:
    measures = {measure.column: measure for measure in meaning.measures}
    for column in table.info.columns:
        name = column.name
        role: Role = "date" if column.is_date else "figure" if name in measures else "label"
        concepts = meaning.concepts.get(name, ())
        yield Field(name, Column(name), role, table, (name,), concepts, measures.get(name))


class View:
    def __init__(self, tables: list[tuple[Table, Meaning]]) -> None:
        (self.table, self.meaning), *others = tables
        self.name, self.title = self.table.name, title_of(self.table)
        self.columns = list(columns_of(self.table, self.meaning))
        self.series = list(series_in(self.columns))
        self.separators: dict[str, str] = {}
        in_series = {name for series in self.series for name in series.cell.stored}
        self.own = [self._as_asked(field) for field in self.columns if field.name not in in_series]
        self.own += [series.cell for series in self.series]
        keys = {(link.table, link.other_column) for link in look_ups(self.meaning)}
        self.looked_up = [
            replace(field, expression=Other(table.name, field.expression))
            for table, meaning in others
            for field in columns_of(table, meaning)
            if (table.name, field.name) not in keys
        ]
        self.derived = list(derived_fields(self.table, self.meaning, self.own))
        self.fields = [*self.own, *self.looked_up]
        known = (*self.fields, *self.derived, *(series.heading for series in self.series))
        self._by_expression = {identity(field.expression): field for field in known}

    def _as_asked(self, field: Field) -> Field:
        """A column that adds up the months is another name for them."""
        if series := next((each for each in self.series if each.is_totalled_by(field)), None):
            return replace(series.cell, name=field.name, concepts=field.concepts)
        if len(self.columns) < 100 and (choices := choices_in(field)):
            self.separators[field.name] = choices[0]
            return replace(field, listed=choices[1])
        return field

    def field(self, expression: Expression | str | None) -> Field | None:
        column = Column(expression) if isinstance(expression, str) else expression
        return self._by_expression.get(identity(column)) if column else None

    def having(self, role: Role) -> list[Field]:
        return [field for field in self.own if field.role == role and field.filled]

    def series_of(self, expression: Expression | None) -> Series | None:
        ours = (s for s in self.series if expression in (s.cell.expression, s.heading.expression))
        return next(ours, None)

    @cached_property
    def by_word(self) -> dict[str, list[Field]]:
        """By each word and concept of their headers, and by their first letters."""
        found: dict[str, list[Field]] = {}
        for field in self.fields:
            keys = (*field.header.words, *field.header.bracketed, field.letters)
            for key in {*keys, *(f"={concept}" for concept in field.concepts)}:
                found.setdefault(key, []).append(field)
        return found

    def holding(self, concept: str) -> list[Field]:
        return self.by_word.get(f"={concept}", [])

    @cached_property
    def title_words(self) -> Key:
        return plain_stems(self.title)

    @cached_property
    def title_concepts(self) -> set[str]:
        return {tag.concept for tag in tags_in(self.title_words)}

    @cached_property
    def shown_concepts(self) -> set[str]:
        return self.title_concepts.union(*(field.header.mentioned for field in self.own))

    @cached_property
    def timelines(self) -> list[Field]:
        """Labels whose cells are periods."""
        return [field for field in self.having("label")[:40] if field.periods]

    @cached_property
    def name_field(self) -> Field | None:
        """The column that tells a person which row is which."""
        labels = [f for f in self.having("label")[:40] if not says(f.name, "running_number")]
        telling = [f for f in labels if f.distinct >= MOSTLY_DISTINCT * self.table.info.rows]
        named = [f for f in telling if f.is_a("entities") and f.is_text and not f.is_id]
        is_log = bool(telling) and telling[0].is_a("records")
        return next(iter(telling if is_log else named or telling), None)

    def names_rows(self, field: Field) -> bool:
        """Each value stands for one row, though two rows may happen to share a name."""
        if field.role != "label" or not field.is_own or not field.stored or field.listed:
            return False
        key = self.identity(field)
        return key.distinct >= key.filled * (0.98 if key.is_id else 1)

    def identity(self, field: Field) -> Field:
        """The id that goes with a name, since two people may share the name."""
        if not field.is_a("entities") or field.is_id or not field.is_own:
            return field
        things = set(field.concepts) - {"name"}
        for other in self.having("label"):
            is_its = other.holds(*things) or (field.holds("name") and not other.is_a("records"))
            is_near = other.is_id and field.distinct <= other.distinct <= field.distinct * 1.3
            if is_its and is_near and self.follows(field, other):
                return other
        return field

    def follows(self, field: Field, key: Field) -> bool:
        """Whether rows with the same key have the same cell in the field."""
        if not (field.is_own and key.is_own):
            links = [each for each in look_ups(self.meaning) if each.table == field.table.name]
            return not field.is_own and (
                key.table is field.table or key.name in [each.column for each in links]
            )
        is_stored = len(field.stored) == 1 == len(key.stored)
        return is_stored and determines(self.table, key.stored, field.stored[0])

    @cached_property
    def main_figures(self) -> list[Field]:
        """What "how much" means when no figure is named. Several are a real doubt."""
        if series := [each.cell for each in self.series if each.cell.role == "figure"]:
            return series
        figures = [
            f for f in self.having("figure") if not f.is_level and not f.is_ratio and not f.yes
        ]
        for concept in MAIN_MONEY:
            held = [f for f in figures if f.name in holders(concept, self.meaning)]
            if held:
                held = [f for f in held if says(f.name, "sum_of_others")][:1] or held
                spent = holders("spend", self.meaning) if concept == "revenue" else []
                return [*held, *(f for f in figures if f.name in spent and f not in held)]
            if concept == "amount" and (value := [f for f in self.derived if f.holds("amount")]):
                return [*(f for f in figures if f.holds("stock")), *value]
        plain = [f for f in figures if not any(is_a(c, "secondary") for c in f.concepts)]
        fees = [f for f in self.derived if f.holds("fee")]
        flows = [f for f in plain if f.is_money and f.measure and f.measure.adds != "latest"]
        return flows or [f for f in plain if f.is_money] or [*plain, *fees] or self.having("figure")
