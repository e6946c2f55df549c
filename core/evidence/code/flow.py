"""What went into one value of the code."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from core.evidence.tags import Tags, united

Form = Literal["count", "fraction", "hundredths", "flag", "amount"]


@dataclass(frozen=True)
class Aggregation:
    """Cells of the table that were made into a figure, and what had been done to them by then."""

    statistic: str
    columns: frozenset[str]
    combined: bool
    calls: frozenset[str]
    alike_in: frozenset[str]  # the columns that they were grouped by, or narrowed to one value of


@dataclass(frozen=True, eq=False)
class Flow:
    # Everything that reached the value, as a figure or as a condition.
    from_data: bool = False
    texts: frozenset[str] = frozenset()
    numbers: frozenset[float] = frozenset()
    calls: frozenset[str] = frozenset()  # the names of methods, attributes and variables
    typed: frozenset[float] = frozenset()  # constants that are the value, or were worked into it
    sampled: bool = False  # computed from a few rows taken by position
    sifted: frozenset[str] = frozenset()  # columns whose values may be picked without spelling them
    spread_over: frozenset[float] = frozenset()  # constants that divide or pad a total
    grouped_by: frozenset[str] = frozenset()
    aggregations: frozenset[Aggregation] = frozenset()

    # What the value is.
    columns: frozenset[str] = frozenset()  # the table's columns that it measures
    combined: bool = False  # by multiplying, dividing or subtracting them
    scope: Tags = field(default_factory=dict)  # the values and periods it was narrowed to
    form: Form | None = None
    statistic: str | None = None
    aggregated: bool = False  # it is no longer cells of the table
    factor: float = 1  # the powers of ten it was multiplied by
    sides: tuple[Tags, Tags] | None = None  # for a difference or a ratio, the scope of each side
    signed: bool = False  # a difference whose sign was kept
    picked: bool = False  # taken from among other figures, not worked out from them
    raw: bool = False  # rows of a table, in the file's order
    few: bool = False  # some of those rows, taken by position
    cut: bool = False  # only the top of a ranking
    order: int = 0  # 1 when it is sorted with the highest figure first, -1 with the lowest
    end: int = 0  # 1 when it was taken from the high end of that order, -1 from the low
    steps: float = 0  # the 20 of `range(20)`, and of its loop variable
    parts: "Mapping[object, Flow]" = field(default_factory=dict)  # by key, column or position

    def holding(self, parts: "Mapping[Any, Flow]") -> "Flow":
        """Parts nest two deep at most, so that no code can make tracing slow."""
        flat = {
            key: part.but(parts={name: inner.but(parts={}) for name, inner in part.parts.items()})
            for key, part in parts.items()
        }
        return self.but(parts=flat)

    def but(self, **changes: Any) -> "Flow":
        return replace(self, **changes)

    def given(self, *conditions: "Flow") -> "Flow":
        """The same value, which also depends on these without being made of them."""
        every = (self, *conditions)
        return self.but(
            from_data=any(flow.from_data for flow in every),
            texts=frozenset().union(*(flow.texts for flow in every)),
            numbers=frozenset().union(*(flow.numbers for flow in every)),
            calls=frozenset().union(*(flow.calls for flow in every)),
            sampled=any(flow.sampled for flow in every),
            sifted=frozenset().union(*(flow.sifted for flow in every)),
            spread_over=frozenset().union(*(flow.spread_over for flow in every)),
            grouped_by=frozenset().union(*(flow.grouped_by for flow in every)),
            aggregations=frozenset().union(*(flow.aggregations for flow in every)),
        )

    def noting(self, statistic: str) -> "Flow":
        """That its cells are about to be aggregated. The largest of some totals is no such case."""
        counts_rows = statistic == "count"
        if self.aggregated or not (self.columns or (counts_rows and self.from_data)):
            return self
        columns = frozenset() if counts_rows else self.columns
        alike_in = self.grouped_by | {name for name, keys in self.scope.items() if len(keys) == 1}
        noted = Aggregation(statistic, columns, self.combined, self.calls, alike_in)
        return self.but(aggregations=self.aggregations | {noted})

    def part(self, key: object) -> "Flow":
        """One column, entry or item; the whole, where the code does not tell them apart."""
        return self.parts.get(key, self)

    def each(self, **changes: Any) -> "Flow":
        """Changes the value and every part of it."""
        parts = {key: part.each(**changes) for key, part in self.parts.items()}
        return self.but(parts=parts, **changes)

    def narrowed(self, scope: Tags) -> "Flow":
        parts = {key: part.narrowed(scope) for key, part in self.parts.items()}
        return self.but(scope={**self.scope, **scope}, parts=parts) if scope else self


def blend(flows: Iterable[Flow]) -> Flow:
    """A value that is made of all of these, or may be any of them."""
    every = list(flows)
    real = [flow for flow in every if flow.from_data] or every or [Flow()]
    first = real[0]
    shared = {d for d in first.scope if all(d in flow.scope for flow in real)}
    scope = united(flow.scope for flow in real)

    def common(name: str, otherwise: object = None) -> Any:
        value = getattr(first, name)
        return value if all(getattr(flow, name) == value for flow in real) else otherwise

    return Flow(
        typed=frozenset().union(*(flow.typed for flow in every)),
        columns=frozenset().union(*(flow.columns for flow in real)),
        combined=any(flow.combined for flow in real),
        aggregated=all(flow.aggregated for flow in real),
        scope={dimension: scope[dimension] for dimension in shared},
        form=common("form"),
        statistic=common("statistic"),
        factor=common("factor", 1),
        sides=common("sides"),
        signed=common("signed", False),
        raw=common("raw", False),
        few=any(flow.few for flow in real),
        cut=any(flow.cut for flow in real),
    ).given(*every)


def constant(value: object) -> Flow:
    if isinstance(value, str):
        return Flow(texts=frozenset([value]))
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        return Flow(numbers=frozenset([value]), typed=frozenset([value]))
    return Flow()
