"""After a change, what rested on a column that is gone goes with it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.shape import Shape
from core.plan.steps import shape_after, table_shape
from core.plan.types import describe
from schemas.expression import Expression, Figure, Overall, Window
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    Plan,
    Select,
    Show,
    Step,
    Take,
)
from schemas.trees import all_of, conjuncts, figures_in, parts, unnamed


def what_fits(plan: Plan, catalog: Catalog) -> Plan:
    shape, steps = table_shape(plan.table, catalog), list[Step]()
    for step in plan.steps:
        kept = _fitting(step, shape)
        if kept and not (isinstance(kept, Show) and any(parts(steps, Show))):
            with suppress(PlanError):
                shape = shape_after(kept, shape, plan, catalog)
                steps.append(kept)
    return replace(plan, steps=tuple(steps[:-1] if steps[-1:] == [Show()] else steps))


def _fitting(step: Step, shape: Shape) -> Step | None:
    def kept(columns: Sequence[Expression]) -> tuple[Expression, ...]:
        return tuple(column for column in dict.fromkeys(columns) if _fits(column, shape))

    match step:
        case Filter(test=test):
            left = kept(conjuncts(test))
            return step if len(left) == len(conjuncts(test)) else filter_of(left)
        case Derive(columns=columns) | Select(columns=columns):
            return replace(step, columns=kept(columns)) if kept(columns) else None
        case Aggregate(figures=figures, by=keys):
            left = tuple(each for each in dict.fromkeys(figures) if _can_compute(each, shape))
            return replace(step, figures=left, by=kept(keys)) if left or not figures else None
        case Take(within=within):
            return replace(step, within=kept(within))
        case Show(across=across, totals=totals):
            is_pivot = across and shape.is_key(across)
            return Show(across if is_pivot else None, totals and bool(shape.keys))
    return step


def _fits(column: Expression, shape: Shape) -> bool:
    if shape.find(column):
        return True
    is_among_rows = any(parts(column, Overall)) or any(parts(column, Window))
    if shape.keys == () and is_among_rows:
        return False
    wholes = [each.figure for each in parts(column, Overall)]
    if not all(map(_adds_up, wholes)):
        return False
    try:
        describe(column, shape)
    except PlanError:
        return False
    return True


def _can_compute(expression: Expression, shape: Shape) -> bool:
    figures = (unnamed(each) for each in figures_in(expression))
    return all(
        _fits(Overall(f), replace(shape, keys=None)) for f in figures if isinstance(f, Figure)
    )


def _adds_up(figure: Figure) -> bool:
    """A total of averages is nothing to take a share of."""
    inner = unnamed(figure.of) if figure.of and figure.statistic == "sum" else None
    return not isinstance(inner, Figure) or inner.statistic in ("sum", "count")


def filter_of(tests: Sequence[Expression]) -> Filter | None:
    test = all_of(*tests)
    return Filter(test) if test else None
