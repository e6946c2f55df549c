"""What the steps so far have done to the rows, as far as it bears on what a sum means."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from core.meaning import Catalog
from core.plan.cells import determines
from core.plan.shape import Shape
from schemas.expression import Call, Column, During, Expression, Other, Value
from schemas.meaning import Meaning, Measure
from schemas.plan import LookUp, Plan, Split, Unpivot
from schemas.trees import columns_in, identity, operands, rewritten, unnamed

Keys = Sequence[Expression]


@dataclass(frozen=True)
class Known:
    """A column of the frame, with what its own table's Meaning says of it."""

    table: str
    measure: Measure
    is_other: bool

    def column(self, name: str) -> Expression:
        return Other(self.table, Column(name)) if self.is_other else Column(name)

    def columns(self, names: Iterable[str]) -> list[Expression]:
        return [self.column(name) for name in names]

    @property
    def times(self) -> list[Expression]:
        """The columns that say when a balance or a snapshot held."""
        names = [*columns_in(self.measure.moment), self.measure.date]
        return self.columns(filter(None, names))

    def expression(self, own: Expression) -> Expression:
        return rewritten(own, lambda e: self.column(e.name) if isinstance(e, Column) else None)


@dataclass
class Scope:
    asked: Plan  # the whole question, to offer it again in another form
    table: str
    catalog: Catalog
    shape: Shape
    tests: list[Expression] = field(default_factory=list)  # that every row meets
    look_ups: dict[str, LookUp] = field(default_factory=dict)
    repeaters: list[Unpivot | Split] = field(default_factory=list)
    is_grouped: bool = False  # the table's own columns are keys by now
    guesses: list[tuple[str, Measure]] = field(default_factory=list)  # that a correction rests on

    @property
    def meaning(self) -> Meaning:
        return self.catalog.meaning(self.table)

    def known(self, expression: Expression) -> Known | None:
        expression = unnamed(expression)
        table, column = self.table, expression
        if isinstance(expression, Other):
            table, column = expression.table, unnamed(expression.of)
        if not isinstance(column, Column) or table not in self.catalog.tables:
            return None
        measure = self.catalog.meaning(table).measure(column.name)
        return Known(table, measure, isinstance(expression, Other)) if measure else None

    def leaves(self, expression: Expression) -> Iterator[Expression]:
        """The frame's columns that a value is computed from, in its own row."""
        if not isinstance(expression, Column | Other) and (inner := operands(expression)):
            for operand in inner:
                yield from self.leaves(operand)
        else:
            yield expression

    def mentions(self, column: Expression, among: Sequence[Expression | None]) -> bool:
        return any(column in map(identity, self.leaves(each)) for each in among if each)

    def is_fixed(
        self, column: Expression, keys: Sequence[Expression], tests: Sequence[Expression]
    ) -> bool:
        """Whether the column has one value in each group."""
        pinned = (pinned_by(test) for test in (*self.tests, *tests))
        return column in map(identity, keys) or column in pinned

    def follows_from(self, expression: Expression, keys: Keys) -> bool:
        """Whether rows with the same keys have the same value, as an order's have one customer."""
        table = self.catalog.tables[self.table]
        own = tuple(key.name for key in keys if isinstance(key, Column))

        def follows(leaf: Expression) -> bool:
            if leaf in keys or isinstance(leaf, Value):
                return True
            if isinstance(leaf, Other) and leaf.table in self.look_ups:
                return all(self.follows_from(k.own, keys) for k in self.look_ups[leaf.table].on)
            names = {*own, leaf.name} if own and isinstance(leaf, Column) else None
            is_stored = names is not None and names <= {*table.arrow.column_names}
            return isinstance(leaf, Column) and is_stored and determines(table, own, leaf.name)

        return all(map(follows, self.leaves(expression)))

    def starts_late(self, column: Expression, tests: Sequence[Expression]) -> bool:
        """Whether rows before some date are left out."""
        for test in (unnamed(each) for each in (*self.tests, *tests)):
            if isinstance(test, During) and self.mentions(column, [test]):
                if test.period.start or test.period.year or test.period.months:
                    return True
            elif self.mentions(column, [test]) and getattr(test, "function", "") not in ("<", "<="):
                return True
        return False


def pinned_by(test: Expression) -> Expression | None:
    test = unnamed(test)
    is_equality = isinstance(test, Call) and test.function in ("=", "in")
    if is_equality and len(operands(test)) == 2 and isinstance(unnamed(operands(test)[1]), Value):
        return identity(operands(test)[0])
    return None
