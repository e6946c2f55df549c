"""How many rows fall in each range of a figure, an age or a length of service."""

from collections.abc import Iterator
from math import floor, log10
from typing import Annotated

from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.people.roll import Roll, age, tenure
from core.jobs.periods import as_of, last_day
from core.jobs.pieces import ROWS, AsOf, By, columns, only
from core.jobs.roles import amounts
from core.jobs.telling import Figures, restated, teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words import name
from core.present.numbers import is_number
from schemas.expression import Band, Column, Expression, Figure, Named, Overall
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Derive, Plan, Show, Step
from schemas.trees import call, total

MOST_EDGES = 50


class Bands(Parameters, frozen=True):
    """Counts rows in bands of a number, or of the years since a date (age, tenure).

    With no `edges`, round ones are proposed. With `per`, each one's total is banded.
    """

    of: Annotated[str, ColumnName(msg("Figure or date"))]
    edges: Annotated[tuple[float, ...], Setting(msg("Edges"))] = ()
    upper_included: Annotated[bool, Setting(msg("An edge belongs to the band below"))] = False
    width: Annotated[float | None, Setting(msg("Or the width of each"), least=1e-6)] = None
    by: By = ()
    as_of: AsOf = None
    employed: Annotated[bool, Setting(msg("Only current staff"), is_rare=True)] = False
    per: Annotated[str | None, ColumnName(msg("First total for each"), "labels", is_rare=True)] = (
        None
    )
    summed: Annotated[str | None, ColumnName(msg("Also add up"), "numbers", is_rare=True)] = None
    averaged: Annotated[str | None, ColumnName(msg("Also average"), "numbers", is_rare=True)] = None
    where: Where = None


def propose(catalog: Catalog) -> list[Bands]:
    name, found = catalog.focus, []
    meaning, is_staff = catalog.meaning(name), bool(Roll.of(catalog, name))
    for column in filter(
        None, [meaning.date("birth"), *amounts(meaning), *(m.column for m in meaning.measures)]
    ):
        found.append(Bands(table=name, of=column, employed=is_staff))
    return found


def make(asked: Bands, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table, meaning = catalog.tables[asked.table], catalog.meaning(asked.table)
    roll, is_date = Roll.of(catalog, asked.table), table.info.column(asked.of).is_date
    dates = [roll.hired, roll.left] if roll else [meaning.date("booked")]
    day = asked.as_of or last_day(table, dates, runner.today)
    figure: Expression = Column(asked.of)
    if is_date and asked.of == meaning.date("birth"):
        figure = Named(msg("Age"), age(figure, day))
    elif is_date:
        figure = Named(msg("Years since {column}", column=asked.of), tenure(figure, day))
    rows, by = (
        only(asked.where, roll.employed(day) if roll and asked.employed else None),
        columns(asked.by),
    )
    more = [total(asked.summed)] if asked.summed else []
    if asked.per:
        figure = total(figure)
        rows += (Aggregate((figure, *more), (*by, Column(asked.per))),)
        more = [total(each) for each in more]
    elif asked.averaged:
        more.append(Figure("mean", Column(asked.averaged)))
    edges = tuple(sorted({*asked.edges})) or _proposed(
        Plan(asked.table, rows), figure, asked.width, catalog, runner
    )
    if len(edges) > MOST_EDGES:
        raise PlanError(msg("“{setting}” cannot take that value.", setting=msg("Edges")))
    band, count = Band(figure, edges, asked.upper_included), Named(msg("How many"), ROWS)
    share = Named(msg("Share"), call("share", ROWS, Overall(total(ROWS), by)))
    last: tuple[Step, ...] = (Show(band, totals=True),) if by and not more else (Derive((share,)),)
    plan = Plan(asked.table, (*rows, Aggregate((count, *more), (*by, band)), *last))
    when = as_of(day) if is_date or (roll and asked.employed) else None

    def sentences(outcome: Outcome) -> Iterator[Message]:
        shown = Figures.of(outcome)
        if not shown.rows:
            yield msg("No row matched.")
            return
        found = msg("the most are in {bands}", bands=shown.largest(count))
        yield msg("{when}, {found}.", when=when, found=found) if when else found
        if roll and asked.employed:
            yield msg("Only current staff are counted.")

    what = msg("bands of {figure}", figure=name(figure))
    what = msg("{what}, for current staff", what=what) if roll and asked.employed else what
    understood = restated(what, asked.table, catalog, asked.by, asked.where, when)
    return Prepared(plan, teller(sentences), understood, None if by else charted("bar", count))


def _proposed(
    rows: Plan, figure: Expression, width: float | None, catalog: Catalog, runner: Runner
) -> tuple[float, ...]:
    ends = Aggregate(
        tuple(Figure("percentile", figure, fraction=f) for f in ((0, 1) if width else (0.05, 0.95)))
    )
    found = run_plan(Plan(rows.table, (*rows.steps, ends)), catalog, runner).outcome.result.rows
    cells = [float(cell) for row in found for cell in row[-2:] if is_number(cell)]
    return round_edges(min(cells, default=0), max(cells, default=0), width)


def round_edges(low: float, high: float, step: float | None = None) -> tuple[float, ...]:
    """
    >>> round_edges(24, 57), round_edges(3900, 21_000)
    ((30, 40, 50), (5000, 10000, 15000, 20000))
    """
    if high <= low:
        return (low,)
    power = 10 ** floor(log10((high - low) / 6))
    step = step or next(power * n for n in (1, 2, 5, 10) if power * n >= (high - low) / 6)
    return tuple(
        round(n * step, 10)
        for n in range(floor(low / step) + 1, floor(high / step) + 1)[: MOST_EDGES + 1]
    ) or (low,)


BANDS = Job("bands", msg("Count in bands"), Bands, make, propose)
