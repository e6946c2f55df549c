"""What an expression is called."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.meaning import Catalog
from core.meaning.vocabulary import is_a
from core.plan.words import calculations, conditions, statistics
from core.plan.words.nouns import (
    BRACKETED,
    common_noun,
    in_plural,
    noun_for,
    noun_of_file,
    without_unit,
)
from core.plan.words.periods import day_name, period_name, period_of
from core.plan.words.phrases import Phrase, listed, ours
from core.present.numbers import format_value
from schemas import table as tables
from schemas.expression import (
    Band,
    Call,
    Column,
    Corrected,
    Day,
    Expression,
    Figure,
    Named,
    Other,
    Overall,
    Value,
    Window,
)
from schemas.meaning import Meaning, Measure
from schemas.message import Language, msg
from schemas.trees import identity, operands, unnamed

MOST_DECIMALS = 12


@dataclass(frozen=True)
class Naming:
    """With a catalog it knows percentages, dates and what a row is."""

    catalog: Catalog | None = None
    table: str = ""
    is_brief: bool = False  # for a sentence: headers become nouns, and periods their dates
    language: Language = "en"  # of that sentence
    aliases: Mapping[Expression, Phrase] = field(default_factory=dict)  # a comparison's sides

    def name(self, expression: Expression) -> Phrase:
        if (
            self.aliases
            and not isinstance(expression, Named)
            and identity(expression) in self.aliases
        ):
            return self.aliases[identity(expression)]
        if conditions.is_test(expression):
            return self.condition(expression)
        match expression:
            case Column():
                return self._column(expression)
            case Named():
                return self._label(expression)
            case Value() | Day():
                return self.value(expression, Value(None))
            case Other():
                return self._other(expression)
            case Corrected():
                return statistics.corrected(self, expression)
            case Figure() | Overall() | Window():
                return statistics.name(self, expression)
            case Call():
                return calculations.name(self, expression)
            case Band():
                return calculations.band(self, expression)
        return msg("match")

    def names(self, expressions: tuple[Expression, ...]) -> Phrase:
        return listed(map(self.name, expressions))

    def condition(self, test: Expression) -> Phrase:
        return conditions.in_full(self, test)

    def value(self, value: Expression, of: Expression) -> Phrase:
        """Written as the cells of `of` are, and never rounded."""
        if isinstance(value, Day):
            return day_name(value.value)
        if not isinstance(value, Value):
            return self.name(value)
        cell, column = value.value, self.column(of)
        if cell is None or isinstance(cell, bool):
            return msg("(empty)") if cell is None else msg("Yes") if cell else msg("No")
        cell = " ".join(cell.split()) or cell if isinstance(cell, str) else cell
        function = getattr(unnamed(of), "function", "")
        if function in ("year", "quarter", "month") and (period := period_of(cell)):
            return period_name(period) if not operands(unnamed(of))[1:] else str(cell)
        unit = column.unit if column and self.is_brief else None
        name, percent = column.name if column else "", self.is_percent(of)
        return format_value(
            cell, "en", percent=percent, unit=unit, name=name, written=MOST_DECIMALS
        )

    def thing(self, key: Expression) -> Phrase:
        """What one of a column's values is: "customer" for "Customer name"."""
        column = unnamed(key.of if isinstance(key, Other) else key)
        if self.is_brief and isinstance(column, Column) and not isinstance(key, Named):
            is_the_row = column.name == "姓名" and is_a(self.meaning.grain.noun or "", "entities")
            return (self.row if is_the_row else None) or noun_for(column.name, self.language)
        return self.name(key)

    def things(self, key: Expression) -> Phrase:
        return in_plural(self.thing(key), self.language)

    @property
    def row(self) -> Phrase | None:
        """What one row is, where that is known: "order"."""
        grain = self.meaning.grain
        if not (self.is_brief and self.catalog and len(grain.key) == 1) or grain.parent:
            return None
        if grain.noun and is_a(grain.noun, "entities", "records"):
            return noun_for(grain.key[0], self.language, grain.noun)
        return noun_of_file(self.catalog.tables[self.table].info.file, self.language)

    @property
    def meaning(self) -> Meaning:
        catalog = self.catalog
        return (
            catalog.meaning(self.table) if catalog and self.table in catalog.tables else Meaning()
        )

    def within(self, table: str) -> "Naming":
        return replace(self, table=table, aliases={})

    def column(self, expression: Expression | None) -> tables.Column | None:
        """The table's column whose kind of cells the expression has."""
        match expression and unnamed(expression):
            case Other(table=table, of=of):
                return self.within(table).column(of)
            case Figure(statistic=statistic, of=of) if statistic not in ("count", "distinct"):
                return self.column(of)
            case Column(name=name) if self.catalog and self.table in self.catalog.tables:
                columns = self.catalog.tables[self.table].info.columns
                return next((column for column in columns if column.name == name), None)
        return None

    def measure(self, expression: Expression | None) -> Measure | None:
        column, bare = self.column(expression), expression and unnamed(expression)
        naming = self.within(bare.table) if isinstance(bare, Other) else self
        return naming.meaning.measure(column.name) if column else None

    def is_date(self, expression: Expression) -> bool:
        return bool((column := self.column(expression)) and column.is_date)

    def is_percent(self, expression: Expression) -> bool:
        if isinstance(expression, Named) and expression.percent is not None:
            return expression.percent
        bare = unnamed(expression)
        if isinstance(bare, Call) and bare.function in ("minus", "absolute"):
            return all(map(self.is_percent, bare.arguments))
        column = self.column(bare)
        return getattr(bare, "function", "") in ("share", "growth") or bool(
            column and column.percent
        )

    def _column(self, column: Column) -> Phrase:
        known = self.column(column)
        short = without_unit(column.name, known.unit if known else None)
        if not (self.catalog and known):
            return column.name
        others = self.catalog.tables[self.table].info.columns
        if sum(without_unit(each.name, each.unit) == short for each in others) > 1:
            return column.name
        return common_noun(short) if self.is_brief and self.language == "en" else short

    def _label(self, named: Named) -> Phrase:
        """A heading such as "Profit" has no capital within a sentence."""
        label = named.label
        if not self.is_brief:
            return label
        if isinstance(label, str):
            label = (BRACKETED.sub("", label) if named.unit else "") or label
            return common_noun(label) if self.language == "en" else label
        is_ours = (
            self.language == "en" and label.template[:2].istitle() and label.template[:2].isalpha()
        )
        return ours(str(label)[:1].lower() + str(label)[1:]) if is_ours else label

    def _other(self, other: Other) -> Phrase:
        name = self.within(other.table).name(other.of)
        if self.column(other.of):  # this table has one of the same name
            return msg("{column} of {table}", column=name, table=other.table)
        return name


def name(expression: Expression) -> Phrase:
    """For use inside another message."""
    return Naming().name(expression)


def condition(test: Expression, catalog: Catalog | None = None, table: str = "") -> Phrase:
    """
    >>> from schemas.trees import call
    >>> str(condition(call("not", call("in", Column("Status"), "Void", "Draft"))))
    'Status is not Void or Draft'
    """
    return Naming(catalog, table).condition(test)
