"""A change to one step, carried through the steps after it. Nothing here knows Streamlit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, get_args

from core.meaning import Catalog
from pages.widgets.ask.controls.fitting import what_fits
from schemas.expression import Expression, Named
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    LookUp,
    Match,
    Plan,
    Select,
    Show,
    Step,
)
from schemas.trees import figures_in, identity, rewritten

EXPRESSIONS = get_args(get_args(Expression)[0])
Changes = Mapping[Expression, Expression]


@dataclass(frozen=True)
class Edit:
    """The steps that take one step's place, and what they have in place of its columns."""

    steps: tuple[Step, ...]
    changes: Changes = field(default_factory=dict)


def edited(
    plan: Plan, edits: Mapping[int, Edit], added: Mapping[int, Sequence[Step]], catalog: Catalog
) -> Plan:
    """Both are by the number of a step; what is added comes before that step."""
    steps = list(plan.steps)
    for number in sorted({*edits, *added}, reverse=True):
        if edit := edits.get(number):
            later = _following(steps[number], edit, steps[number + 1 :])
            steps[number:] = [*edit.steps, *later]
        steps[number:number] = added.get(number, ())
    if tuple(steps) == plan.steps:
        return plan
    new = what_fits(replace(plan, steps=tuple(steps), extras=()), catalog)
    return new if _key_counts(new) == _key_counts(plan) else replace(new, chart=None)


def followed(node: Any, changes: Changes) -> Any:
    """A name such as "Profit" goes when what it stood for has changed."""
    by_identity = {identity(old): new for old, new in changes.items() if old != new}
    unchanged = {identity(old) for old, new in changes.items() if old == new}

    def change(part: Any) -> Any:
        if not isinstance(part, EXPRESSIONS):
            return None
        if (bare := identity(part)) in by_identity:
            return by_identity[bare]
        if isinstance(part, Named):
            return part if (inner := rewritten(part.of, change)) == part.of else inner
        return part if bare in unchanged else None

    return rewritten(node, change)


def _following(old: Step, edit: Edit, later: Sequence[Step]) -> list[Step]:
    if not isinstance(old, Aggregate):
        return [step if _is_join(step) else followed(step, edit.changes) for step in later]
    new = next(iter(edit.steps), None)
    if not isinstance(new, Aggregate):
        return []  # they were about its groups
    if old.by and not new.by:
        later = [step for step in later if isinstance(step, Derive | Select | Show)]
    own = [figure for each in old.figures for figure in figures_in(each)]
    changes = {figure: figure for figure in own} | dict(edit.changes)
    # "Region is North" says nothing of products, nor does a match of regions.
    of_figures = {was: now for was, now in changes.items() if was not in old.by}
    steps = [
        step
        if _is_join(step)
        else followed(step, of_figures if isinstance(step, Filter) else changes)
        for step in later
    ]
    keys = tuple(key for key in new.by if key not in (*old.by, *changes.values()))
    figures = new.figures[len(old.figures) :]
    for number, step in enumerate(takewhile(lambda s: not isinstance(s, Aggregate), steps)):
        if isinstance(step, Select):
            is_shown = any(isinstance(each, Show) for each in steps[:number])
            steps[number] = Select((*keys, *step.columns, *(() if is_shown else figures)))
    return steps


def _is_join(step: Step) -> bool:
    return isinstance(step, LookUp | Match)


def _key_counts(plan: Plan) -> list[int]:
    return [len(step.by) for step in plan.steps if isinstance(step, Aggregate)][:1]
