"""What the checker adds to a Plan: its totals, and the part that void rows have in it."""

from dataclasses import replace

from schemas.expression import Column, Expression, Figure, Overall, Window
from schemas.meaning import Meaning, Status
from schemas.plan import Aggregate, Derive, Extra, Filter, Match, Plan, Show, Sort, Step, Take
from schemas.trees import call, columns_in, figures_in, identity, parts, unnamed

TOTAL, ROW_TOTALS, COLUMN_TOTALS, VOID = "total", "row totals", "column totals", "void"


def without_void_rows(plan: Plan, meaning: Meaning) -> Plan:
    """Those that the person chose to leave out, unless the question is about that very column."""
    left_out = [status for status in _unasked(plan, meaning) if status.left_out]
    filters = [Filter(call("not", _is_void(status))) for status in left_out]
    return replace(plan, steps=(*filters, *plan.steps))


def void_part(plan: Plan, meaning: Meaning) -> tuple[Status, Extra] | None:
    """How much of the first total is void rows, and how many they are."""
    status = next((each for each in _unasked(plan, meaning) if not each.left_out), None)
    place = next((n for n, step in enumerate(plan.steps) if isinstance(step, Aggregate)), None)
    if status is None or place is None or any(parts(plan.steps[:place], Overall)):
        return None
    before, step = plan.steps[:place], plan.steps[place]
    assert isinstance(step, Aggregate)
    sums = [
        f for each in step.figures for f in figures_in(each) if getattr(f, "statistic", "") == "sum"
    ]
    if not sums or any(
        isinstance(each, Take | Match) or any(parts(each, Window)) for each in before
    ):
        return None
    figures = [f for f in sums if isinstance(f, Figure) and f.of == sums[0].of]  # type: ignore[union-attr]
    tests = [figure.where for figure in figures if figure.where]
    where = call("or", *tests) if len(tests) == len(figures) else None
    totals = Aggregate((Figure("sum", figures[0].of, where), Figure("count", where=where)))
    return status, Extra(VOID, Plan(plan.table, (Filter(_is_void(status)), *before, totals)))


def totals(plan: Plan) -> list[Extra]:
    """Each is worked out from the rows, with fewer keys."""
    shows = [n for n, step in enumerate(plan.steps) if isinstance(step, Show) and step.totals]
    groupings = [
        n
        for n, step in enumerate(plan.steps[: shows[0] if shows else 0])
        if isinstance(step, Aggregate)
    ]
    if not groupings:
        return _for_the_sentence(plan)
    show, step = plan.steps[shows[0]], plan.steps[groupings[-1]]
    assert isinstance(show, Show)
    assert isinstance(step, Aggregate)
    if not (step.by and step.figures):
        return []
    derived = [
        column
        for later in plan.steps[groupings[-1] : shows[0]]
        for column in (later.columns if isinstance(later, Derive) else ())
        if _is_of_figures(column, step)
    ]

    def by(name: str, keys: list[Expression]) -> Extra:
        regrouped = replace(step, by=tuple(keys), figures=(*step.figures, *derived))
        steps: tuple[Step, ...] = (*plan.steps[: groupings[-1]], regrouped)
        return Extra(name, Plan(plan.table, steps))

    down = [key for key in step.by if not show.across or identity(key) != identity(show.across)]
    if not show.across or not down:
        return [by(TOTAL, [])]
    return [by(TOTAL, []), by(ROW_TOTALS, down), by(COLUMN_TOTALS, [show.across])]


def _for_the_sentence(plan: Plan) -> list[Extra]:
    """A breakdown is told with the whole that it breaks down."""
    places = [n for n, step in enumerate(plan.steps) if isinstance(step, Aggregate)]
    if plan.job or len(places) != 1 or any(extra.name == TOTAL for extra in plan.extras):
        return []
    step, *later = plan.steps[places[0] :]
    assert isinstance(step, Aggregate)
    first = step.figures and unnamed(step.figures[0])
    adds_up = isinstance(first, Figure) and first.statistic in ("sum", "count")
    if not (step.by and adds_up) or not all(isinstance(s, Sort | Derive | Show) for s in later):
        return []
    sides = tuple(
        f for f in step.figures[:2] if getattr(unnamed(f), "statistic", "") in ("sum", "count")
    )
    return [Extra(TOTAL, Plan(plan.table, (*plan.steps[: places[0]], Aggregate(sides))))]


def _is_of_figures(column: Expression, step: Aggregate) -> bool:
    figures = {figure for each in step.figures for figure in figures_in(each)}
    is_plain = not any(parts(column, Window)) and not any(parts(column, Overall))
    own = figures_in(column)
    return (
        is_plain and bool(own) and {*own} <= figures and {*columns_in(column)} <= {*columns_in(own)}
    )


def _unasked(plan: Plan, meaning: Meaning) -> list[Status]:
    named = columns_in(plan.steps)
    return [status for status in meaning.statuses if status.void and status.column not in named]


def _is_void(status: Status) -> Expression:
    return call("in", Column(status.column), *status.void)
