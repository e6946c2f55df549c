"""A pivot table with its totals."""

from collections.abc import Iterator
from typing import Annotated, Literal

from core.evidence.runner import Runner
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.periods import dated
from core.jobs.pieces import ROWS, TOTALS, UNITS, Unit, Within, only
from core.jobs.roles import amounts, groupings
from core.jobs.telling import Figures, ranking, restated, teller
from core.meaning import Catalog
from core.plan.outcome import Outcome
from core.plan.words import name
from schemas.expression import Column, Expression, Figure
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Extra, Plan, Show
from schemas.trees import call

STATISTICS = {"sum": msg("Total"), "mean": msg("Average")}


class Pivot(Parameters, frozen=True):
    """A pivot table with totals, as a file. With no `measure`, rows are counted."""

    down: Annotated[tuple[str, ...], ColumnName(msg("Down the side"))]
    across: Annotated[str, ColumnName(msg("Across the top"))]
    measure: Annotated[str | None, ColumnName(msg("Figure"), "numbers")] = None
    statistic: Annotated[Literal["sum", "mean"], Setting(msg("Show"), choices=STATISTICS)] = "sum"
    every: Annotated[Unit, Setting(msg("Dates go by"), choices=UNITS)] = "month"
    period: Within = None
    where: Where = None


def propose(catalog: Catalog) -> list[Pivot]:
    meaning = catalog.meaning(catalog.focus)
    labels = groupings(catalog.tables[catalog.focus], meaning)
    across = meaning.date("booked") or next(iter(labels[1:]), None)
    if not (labels and across):
        return []
    measure = next(iter(amounts(meaning)), None)
    return [Pivot(table=catalog.focus, down=(labels[0],), across=across, measure=measure)]


def make(asked: Pivot, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table = catalog.tables[asked.table]

    def key(column: str) -> Expression:
        is_date = table.info.column(column).is_date
        return call(asked.every, Column(column)) if is_date else Column(column)

    names = [*dict.fromkeys([*asked.down, asked.across])]
    day = next(
        (c for c in names if table.info.column(c).is_date),
        catalog.meaning(asked.table).calendar.default,
    )
    in_period, when = dated(table, day, asked.period, runner.today)
    figure, rows = (
        Figure(asked.statistic, Column(asked.measure)) if asked.measure else ROWS,
        only(asked.where, in_period),
    )
    steps = (
        *rows,
        Aggregate((figure,), tuple(map(key, names))),
        Show(key(asked.across), totals=True),
    )
    totals = Extra(TOTALS, Plan(asked.table, (*rows, Aggregate((figure,)))))

    def sentences(outcome: Outcome) -> Iterator[Message]:
        yield msg(
            "Overall, {figure} is {amount}.",
            figure=name(figure),
            amount=Figures.of(outcome, TOTALS).cite(figure),
        )
        yield ranking(Figures.of(outcome), figure, name(figure))

    understood = restated(
        name(figure), asked.table, catalog, [name(key(c)) for c in names], asked.where, when
    )
    return Prepared(
        Plan(asked.table, steps, (totals,), export="xlsx"), teller(sentences), understood
    )


PIVOT = Job("pivot", msg("Pivot table"), Pivot, make, propose)
