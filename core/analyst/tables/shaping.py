"""From steps over a View to a Plan over the table: its look-ups, and its wide columns as rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.analyst.tables.view import View, look_ups
from core.analyst.tables.wide import Series
from schemas.expression import Call, Column, Expression, Figure, Named, Other, Value
from schemas.meaning import Link
from schemas.plan import Aggregate, Filter, Key, LookUp, Plan, Split, Step, Unpivot
from schemas.trees import all_of, call, columns_in, conjuncts, parts, replaced, rewritten, unnamed

Steps = tuple[Step, ...]


def as_plan(view: View, steps: Sequence[Step], which: Callable[[list[Link]], Link]) -> Plan:
    """`which` picks among several links to one table."""
    shaped = tuple(steps)
    used = [series for series in view.series if series.cell.name in columns_in(shaped)]
    for series in used or [s for s in view.series if s.heading.name in columns_in(shaped)][:1]:
        shaped = _laid_out(series, shaped)
    for name, separator in view.separators.items():
        if any(Column(name) in step.by for step in shaped if isinstance(step, Aggregate)):
            piece = f"{name} "
            shaped = (
                Split(name, (separator,), piece),
                *replaced(shaped, {Column(name): Column(piece)}),
            )
    if used[1:] and not any(parts(shaped, Unpivot)):
        shaped = _without(used[0], shaped)[0]
    for table in dict.fromkeys(other.table for other in parts(shaped, Other)):
        link = which([each for each in look_ups(view.meaning) if each.table == table])
        key = Key(Column(link.column), Column(link.other_column))
        shaped = (LookUp(Plan(table), (key,)), *shaped)
    return Plan(view.name, shaped)


def _laid_out(series: Series, steps: Steps) -> Steps:
    """Months are added up within each row, unless the question goes through them one by one."""
    rest, labels = _without(series, steps)

    def folded(part: object, labels: list[str] = labels) -> Expression | None:
        if part == series.cell.expression:
            return _sum_of(series, labels)
        if not isinstance(part, Figure) or series.cell.name not in columns_in(part.of):
            return None
        tests = conjuncts(part.where)
        narrowed = [each for each in labels if all(each in _labels(series, t) for t in tests)]
        kept = all_of(*(test for test in tests if not _is_of_headings(series, test)))
        inner = rewritten((part.of, kept), lambda each: folded(each, narrowed))
        return replace(part, of=inner[0], where=inner[1])

    is_figure = series.cell.role == "figure" and series.cell.name in columns_in(steps)
    is_figure = is_figure and not _averages_the_periods(series, steps)
    if is_figure and series.heading.name not in columns_in(added := rewritten(rest, folded)):
        shared = [step for step in steps if step not in rest]
        return _shared(series, shared, added)
    columns = tuple(series.columns.values())
    return (Unpivot(columns, series.heading.name, series.cell.name, tuple(series.columns)), *steps)


def _averages_the_periods(series: Series, steps: Steps) -> bool:
    """One product's average is over its months, and not over its one total."""
    averaged = (f for f in parts(steps, Figure) if f.statistic in ("mean", "median"))
    if not any(series.cell.name in columns_in(figure.of) for figure in averaged):
        return False
    table = series.cell.table
    keys = [key for step in parts(steps, Aggregate) for key in step.by]
    keys += [
        test
        for step in parts(steps, Filter)
        for test in conjuncts(step.test)
        if getattr(test, "function", "") == "="
    ]
    names = [name for name in columns_in(keys) if name in table.arrow.column_names]
    return bool(names) and table.arrow.group_by(names).aggregate([]).num_rows == table.info.rows


def _shared(series: Series, removed: list[Step], steps: Steps) -> Steps:
    """The period stays for as long as another series has a use for it."""
    names = {*columns_in(steps)} - {*series.cell.table.arrow.column_names}
    tests = [t for step in removed if isinstance(step, Filter) for t in conjuncts(step.test)]
    period = all_of(*(test for test in tests if _is_of_headings(series, test)))
    return (Filter(period), *steps) if names and period else steps


def _without(series: Series, steps: Steps) -> tuple[Steps, list[str]]:
    """The steps with no filter on the headings, and the headings that those filters keep."""
    labels = list(series.columns)
    kept: list[Step] = []
    for step in steps:
        tests = conjuncts(step.test) if isinstance(step, Filter) else []
        labels = [each for each in labels if all(each in _labels(series, t) for t in tests)]
        other = all_of(*(test for test in tests if not _is_of_headings(series, test)))
        kept += [Filter(other)] if other else [] if tests else [step]
    return tuple(kept), labels


def _is_of_headings(series: Series, test: Expression) -> bool:
    return columns_in(test) == [series.heading.name]


def _labels(series: Series, test: Expression) -> list[str]:
    if not _is_of_headings(series, test):
        return list(series.columns)
    named = [value.value for value in parts(test, Value)]
    is_negated = isinstance(test, Call) and test.function == "not"
    return [label for label in series.columns if (label in named) != is_negated]


def _sum_of(series: Series, labels: list[str]) -> Expression:
    columns = [Column(series.columns[label]) for label in labels]
    if len(columns) == 1:
        return columns[0]
    every = list(series.columns)
    is_run = bool(labels) and labels == every[every.index(labels[0]) :][: len(labels)]
    said = f"{labels[0]}–{labels[-1]}" if is_run else "+".join(labels)
    return Named(
        said if series.is_unnamed else f"{series.cell.name} {said}", call("plus", *columns)
    )


def as_steps(view: View, plan: Plan) -> Steps:
    """The other way, so that a follow-up can edit an earlier Plan."""
    steps: Steps = tuple(
        step for step in plan.steps if not isinstance(step, LookUp | Unpivot | Split)
    )
    for split in parts(plan.steps, Split):
        steps = replaced(steps, {Column(split.piece): Column(split.column)})
    for series in view.series:
        steps = _unfolded(series, steps)
    return steps


def _unfolded(series: Series, steps: Steps) -> Steps:
    def period_of(part: object) -> Expression | None:
        bare = unnamed(part) if isinstance(part, Named | Column) else None
        is_sum = isinstance(bare, Column) or getattr(bare, "function", "") == "plus"
        names = columns_in(bare) if is_sum else []
        labels = [label for label, name in series.columns.items() if name in names]
        is_ours = names and len(labels) == len(names)
        return call("in", series.heading.expression, *labels) if is_ours else None

    found: list[Expression] = []

    def noted(part: object) -> Expression | None:
        found.extend(filter(None, [period_of(part)]))
        return series.cell.expression if period_of(part) else None

    plain = rewritten(steps, noted)
    if len(set(found)) > 1:
        return rewritten(
            steps,
            lambda part: (
                replace(part, of=series.cell.expression, where=all_of(part.where, period))
                if isinstance(part, Figure) and (period := period_of(part.of))
                else None
            ),
        )
    is_all = not found or len([*parts(found[0], Value)]) == len(series.columns)
    return plain if is_all else (Filter(found[0]), *plain)
