"""Walks a Plan's steps. Typed questions, controls, jobs and pinned answers all come this way."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from core.meaning import Catalog
from core.plan.checks import apart, dates, extras, sums
from core.plan.checks.scope import Scope
from core.plan.errors import PlanError
from core.plan.outcome import Checked
from core.plan.steps import shape_after, table_shape
from core.plan.types import describe
from core.plan.words import name
from schemas.expression import Call, Corrected, Expression, Figure, Other, Overall, Window
from schemas.message import msg
from schemas.plan import (
    Aggregate,
    Derive,
    Extra,
    Filter,
    LookUp,
    Match,
    Plan,
    Select,
    Split,
    Step,
    Take,
    Unpivot,
)
from schemas.trees import call, conjuncts, figures_in, parts, replaced, rewritten, unnamed


def check(plan: Plan, catalog: Catalog, today: date) -> Checked:
    """Raises `PlanError`."""
    checked = Checked(plan)

    def held(inner: Plan, found: Checked) -> Plan:
        return _Walk(plan, inner, catalog, today, found).plan()

    checked.plan = held(plan, checked)
    if plan.job is None:
        dates.require_periods(plan, checked.plan, catalog)
    more = [replace(extra, plan=held(extra.plan, checked)) for extra in plan.extras]
    status, void = extras.void_part(plan, catalog.meaning(plan.table)) or (None, None)
    for extra in filter(None, [*extras.totals(plan), void]):
        with suppress(PlanError):  # a total that means nothing is not given
            more.append(Extra(extra.name, held(extra.plan, Checked(extra.plan))))
            checked.void = status if extra is void else None
    checked.plan = replace(checked.plan, extras=tuple(more))
    return checked


class _Walk:
    def __init__(
        self, asked: Plan, plan: Plan, catalog: Catalog, today: date, found: Checked
    ) -> None:
        self.scope = Scope(asked, plan.table, catalog, table_shape(plan.table, catalog))
        kept = extras.without_void_rows(plan, self.scope.meaning)
        if kept != plan:
            found.left_out += [
                s for s in self.scope.meaning.statuses if s.left_out and s not in found.left_out
            ]
        self.source = dates.dated(kept, catalog, today)
        self.today, self.found = today, found
        self.apart: list[Expression] = []
        self.unnamed_groups: list[Expression] = []  # keys that may be empty
        self.steps: list[Step] = []

    def plan(self) -> Plan:
        for number, step in enumerate(self.source.steps):
            if self._singles_out_groups(step):
                self._add(
                    Filter(
                        call("not", call("or", *(call("empty", k) for k in self.unnamed_groups)))
                    ),
                    number,
                )
                self.unnamed_groups = []
            self._add(self._corrected(step), number)
        self.found.guesses += [
            each for each in self.scope.guesses if each not in self.found.guesses
        ]
        self.found.apart += [key for key in self.apart if key not in self.found.apart]
        return replace(self.source, steps=tuple(self.steps))

    def _add(self, step: Step, number: int) -> None:
        scope = self.scope
        wanted = Derive(tuple(self._needed(step)))
        whole = replace(self.source, steps=(*self.source.steps[number:], wanted))
        scope.shape = shape_after(step, scope.shape, whole, scope.catalog)
        self.steps.append(step)
        if isinstance(step, Filter):
            scope.tests += conjuncts(step.test)
        elif isinstance(step, Unpivot | Split):
            scope.repeaters.append(step)
        elif isinstance(step, LookUp):
            scope.look_ups[step.source.table] = step
        elif isinstance(step, Aggregate):
            scope.is_grouped, scope.repeaters = True, []
            keys = [key for key in step.by if describe(key, scope.shape).may_be_empty]
            self.unnamed_groups = [key for key in keys if key not in self.apart]

    def _needed(self, step: Step) -> list[Expression]:
        """A correction may use any column of a table that is brought in, such as its currency."""
        if not isinstance(step, LookUp | Match) or any(
            isinstance(s, Aggregate) for s in step.source.steps
        ):
            return []
        shape = table_shape(step.source.table, self.scope.catalog)
        return [Other(step.source.table, each.expression) for each in shape.fields]

    def _singles_out_groups(self, step: Step) -> bool:
        """The rows with no customer are not a customer, though they are part of the total."""
        tests = [each for each in parts(step, Call) if each.function == "empty"]
        if not self.unnamed_groups or any(
            test.arguments[0] in self.unnamed_groups for test in tests
        ):
            return False
        if isinstance(step, Aggregate):
            figures = [figure for each in step.figures for figure in figures_in(each)]
            self.unnamed_groups = [key for key in self.unnamed_groups if key not in step.by]
            return bool(self.unnamed_groups) and any(
                getattr(f, "statistic", "") != "sum" for f in figures
            )
        is_ranked = any(window.function == "rank" for window in parts(step, Window))
        return isinstance(step, Filter | Take) or (is_ranked and isinstance(step, Derive))

    def _corrected(self, step: Step) -> Step:
        if isinstance(step, LookUp | Match):
            scope = self.scope
            source = _Walk(scope.asked, step.source, scope.catalog, self.today, self.found).plan()
            self.unnamed_groups = [] if isinstance(step, Match) else self.unnamed_groups
            return replace(step, source=source)
        step = rewritten(step, self._window)
        fixed = conjuncts(step.test) if isinstance(step, Filter) else []
        units = [] if self.scope.is_grouped else apart.units_compared(step, self.scope)
        self.apart = [
            key
            for key in dict.fromkeys((*self.apart, *units))
            if not self.scope.is_fixed(key, [], fixed)
        ]
        if isinstance(step, Aggregate):
            return self._aggregate(step)
        if isinstance(step, Take):
            return replace(step, within=self._with_apart(step.within))
        return (
            replace(step, columns=self._with_apart(step.columns))
            if isinstance(step, Select)
            else step
        )

    def _aggregate(self, step: Aggregate) -> Aggregate:
        figures = [f for each in step.figures for f in figures_in(each) if isinstance(f, Figure)]
        for figure in figures:
            describe(Overall(figure), self.scope.shape)
            self.apart += [
                k for k in apart.keys_for(figure, step.by, self.scope) if k not in self.apart
            ]
        is_count = all(figure.statistic in apart.COUNTS for figure in figures)
        self.apart = [] if is_count and self.scope.is_grouped else self.apart
        keys = self._with_apart(step.by)
        changes = {figure: sums.corrected(figure, keys, self.scope) for figure in figures}
        return replace(step, by=keys, figures=replaced(step.figures, changes))

    def _window(self, part: object) -> Expression | None:
        scope = self.scope
        if isinstance(part, Corrected) or (isinstance(part, Figure) and scope.shape.find(part)):
            return part
        if not isinstance(part, Overall | Window) or scope.shape.find(part):
            return None
        describe(part, scope.shape)
        inner = part.figure if isinstance(part, Overall) else Figure("sum", part.of)
        is_sum = isinstance(part, Overall) or part.function == "running"
        keys = self._with_apart(
            (*part.by, *(apart.keys_for(inner, part.by, scope) if is_sum else ()))
        )
        figure = sums.corrected(inner, keys, scope) if is_sum else inner
        fixed: Expression
        if isinstance(part, Overall):
            fixed = rewritten(figure, lambda each: _beside_each_row(each, keys))
        elif figure == inner:
            fixed = replace(part, by=keys, of=part.of and rewritten(part.of, self._window))
        elif (
            isinstance(figure, Corrected)
            and isinstance(figure.of, Figure)
            and figure.how != "latest"
        ):
            of = (
                call("if", figure.of.where, figure.of.of, None) if figure.of.where else figure.of.of
            )
            fixed = replace(part, of=of, by=keys)
        else:
            raise PlanError(msg("“{column}” has no running total.", column=name(part.of or part)))
        return part if fixed == part else Corrected(part, fixed, getattr(figure, "how", "apart"))

    def _with_apart(self, columns: Sequence[Expression]) -> tuple[Expression, ...]:
        own = [*map(unnamed, columns)]
        return (*(key for key in self.apart if key not in own), *dict.fromkeys(columns))


def _beside_each_row(part: object, keys: tuple[Expression, ...]) -> Expression | None:
    if isinstance(part, Corrected):
        return rewritten(part.of, lambda each: _beside_each_row(each, keys))
    return Overall(part, keys) if isinstance(part, Figure) else None
