"""Sums that no rewriting can mend."""

from core.plan.checks.adding import is_quantity, parent_key
from core.plan.checks.scope import Keys, Known, Scope
from core.plan.errors import Alternative, PlanError
from core.plan.types import describe
from core.plan.words import name
from schemas.expression import (
    Column,
    Corrected,
    Expression,
    Figure,
    Other,
    Value,
)
from schemas.meaning import Measure
from schemas.message import Message, msg
from schemas.plan import Split
from schemas.trees import conjuncts, figures_in, identity, unnamed


def if_it_adds_up(known: Known, scope: Scope) -> list[Alternative]:
    if known.measure.basis != "guessed":
        return []
    freely = known.measure.model_copy(update={"adds": "freely", "basis": "confirmed"})
    label = msg("Add up “{column}” all the same", column=known.measure.column)
    return [Alternative(label, scope.asked, {known.table: [freely]})]


def refuse_codes(figure: Figure, scope: Scope) -> None:
    column = unnamed(figure.of or Value(None))
    if isinstance(column, Column) and column.name in scope.meaning.codes:
        amount = Measure(column=column.name, basis="confirmed")
        label = msg("“{column}” holds amounts", column=column.name)
        is_number = describe(column, scope.shape).is_number
        if figure.statistic == "sum" and is_number:
            reason = msg("“{column}” names things, so its total means nothing.", column=column.name)
            raise PlanError(reason, [Alternative(label, scope.asked, {scope.table: [amount]})])


def refuse_repeats(figure: Figure, keys: Keys, scope: Scope) -> None:
    """After a row became several, its other cells stand on each of them."""
    assert figure.of
    for step in scope.repeaters:
        piece = Column(step.piece if isinstance(step, Split) else step.heading)
        own = [piece] if isinstance(step, Split) else [piece, Column(step.cell)]
        leaves = [leaf for leaf in scope.leaves(figure.of) if is_quantity(leaf, scope)]
        is_new = any(scope.mentions(each, [figure.of]) for each in own)
        if leaves and not is_new and not scope.is_fixed(piece, keys, conjuncts(figure.where)):
            raise PlanError(_repeats(figure.of, piece))


def refuse_sum_of_figures(of: Expression, keys: Keys, scope: Scope) -> None:
    """Closing balances do not add up over time, nor order totals over the order's products."""
    found = scope.shape.find(of) if scope.is_grouped else None
    lost = [key for key in scope.shape.keys or () if identity(key) not in map(identity, keys)]
    for inner in figures_in(found.expression) if found and lost else ():
        asked = inner.asked if isinstance(inner, Corrected) else None
        if not (isinstance(inner, Corrected) and isinstance(asked, Figure) and asked.of):
            continue
        for key in lost:
            if not _adds_across(inner.how, asked.of, key, scope):
                raise PlanError(_repeats(asked.of, key))


def _adds_across(how: str, of: Expression, key: Expression, scope: Scope) -> bool:
    knowns = [known for leaf in scope.leaves(of) if (known := scope.known(leaf))]
    if how == "latest":
        return not any(scope.mentions(time, [key]) for known in knowns for time in known.times)
    if how != "once":
        return how != "ratio"
    leaf = next((e for e in scope.leaves(of) if isinstance(e, Other) or scope.known(e)), of)
    return scope.follows_from(key, parent_key(leaf, scope))


def _repeats(column: Expression, key: Expression) -> Message:
    return msg(
        "“{column}” does not add up across “{key}”: the same amount would count more than once.",
        column=name(column),
        key=name(key),
    )
