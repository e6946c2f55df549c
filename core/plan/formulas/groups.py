"""An Aggregate: a block with a row for each group."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from core.plan.formulas.blocks import Saved, SheetColumn
from core.plan.formulas.keys import Keys
from core.plan.formulas.statistics import statistic
from core.plan.steps import computed_first, computed_next, grouped
from core.plan.words import heading, headings
from schemas.expression import Expression, Figure
from schemas.message import msg
from schemas.plan import Aggregate
from schemas.trees import unnamed

if TYPE_CHECKING:
    from core.plan.formulas.frame import Frame

ROWS = Figure("count")


def aggregated(rows: "Frame", step: Aggregate) -> "Frame":
    workings, by = rows.workings, tuple(dict.fromkeys(step.by))
    names = ", ".join(headings(by, workings.language))
    title = msg("For each {keys}", keys=names) if by else msg("In all")
    if rows.kept and rows.block.title is None:
        title = msg("{block} ({test})", block=title, test=rows.kept.heading)
    plan = rows.then(replace(step, figures=(*step.figures, ROWS)))
    groups = rows.anew(plan, title, grouped(step, rows.shape))
    groups = replace(groups, held={key: partial(groups.constant, key) for key in by})
    key = None
    if by:
        own = Keys(rows, by, is_for_groups=True).column()
        key = own, Keys(groups, by, is_for_groups=True).column().cell

    def figure(expression: Expression) -> SheetColumn:
        bare = unnamed(expression)
        assert isinstance(bare, Figure)
        term, is_array = statistic(rows, bare, by, key)
        return workings.column(
            groups.block,
            heading(expression, workings.language),
            groups.field(expression) if groups.shape.find(expression) else None,
            term.otherwise(),
            Saved(groups.plan, (expression,)),
            is_array,
        )

    held: dict[Expression, Callable[[], SheetColumn]] = {**groups.held}
    held |= {each: partial(figure, each) for each in computed_first(step)}
    after = replace(groups, held=held, kept=figure(ROWS) if by else None)
    if after.kept:  # a row whose key is new is in no group
        count = statistic(rows, ROWS)[0].code
        groups.block.checks[:] = [f"SUM({after.kept.all})={count}"]
    return after.with_columns(computed_next(step)).with_columns(step.figures)
