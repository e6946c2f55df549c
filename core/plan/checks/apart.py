"""Figures that must stay apart: each currency's, each scenario's, each account's in a month."""

from collections.abc import Iterator, Sequence

from core.plan.checks.scope import Scope
from core.plan.types import ORDER_TESTS
from schemas.expression import Band, Call, Column, Expression, Figure, Value
from schemas.plan import Filter, Step, Take
from schemas.trees import conjuncts, parts, unnamed

COUNTS = ("count", "distinct", "correlation")


def keys_for(figure: Figure, keys: Sequence[Expression], scope: Scope) -> list[Expression]:
    """The columns that the figure must also be grouped by."""
    if figure.of is None or figure.statistic in COUNTS or scope.is_grouped:
        return []
    tests = conjuncts(figure.where)
    wanted = [*units_of(figure.of, scope), *_series(figure, keys, scope)]
    scenario = scope.meaning.scenario.column
    is_amount = any(scope.known(leaf) for leaf in scope.leaves(figure.of))
    if (
        scenario
        and is_amount
        and not scope.mentions(Column(scenario), [*scope.tests, *tests, figure.of])
    ):
        wanted.append(Column(scenario))
    return [column for column in wanted if not scope.is_fixed(column, keys, tests)]


def units_of(expression: Expression, scope: Scope) -> list[Expression]:
    """An amount times an exchange rate is in one currency, and a quotient may be in none."""
    knowns = [known for leaf in scope.leaves(expression) if (known := scope.known(leaf))]
    bare = unnamed(expression)
    if isinstance(bare, Call) and bare.function in ("times", "over", "share", "growth"):
        is_product = bare.function == "times"
        priced = any(k.measure.money and k.measure.adds == "never" for k in knowns)
        if priced:  # kilograms times a price are money
            knowns = [known for known in knowns if known.measure.money]
        rates = [k for k in knowns if k.measure.adds == "never" and not k.measure.money]
        is_converted = any(not scope.shape.find(k.column(k.measure.column)).percent for k in rates)  # type: ignore[union-attr]
        if is_converted or (
            not is_product and len({k.measure.unit_column for k in knowns}) == 1 < len(knowns)
        ):
            return []
    return [k.column(k.measure.unit_column) for k in knowns if k.measure.unit_column]


def units_compared(step: Step, scope: Scope) -> list[Expression]:
    """150 yen are not 150 euros: what passes a threshold, or wins, is told for each currency."""
    compared = [band.of for band in parts(step, Band)]
    compared += [step.by] if isinstance(step, Take) and step.by else []
    for test in parts(step, Call) if isinstance(step, Filter) else ():
        bounds = [unnamed(bound) for bound in test.arguments[1:]]
        if test.function in ORDER_TESTS and any(isinstance(b, Value) and b.value for b in bounds):
            compared.append(test.arguments[0])
    return [unit for amount in compared for unit in units_of(amount, scope)]


def _series(figure: Figure, keys: Sequence[Expression], scope: Scope) -> Iterator[Expression]:
    """An account with no row in a month still has a balance, which the total would lack."""
    for leaf in scope.leaves(figure.of) if figure.of and figure.statistic == "sum" else ():
        known = scope.known(leaf)
        if (
            known
            and known.measure.adds == "latest"
            and known.measure.running
            and known.measure.date
        ):
            day = known.column(known.measure.date)
            if scope.mentions(day, keys) or scope.starts_late(day, conjuncts(figure.where)):
                yield from known.columns(known.measure.per)
