"""The middle and the spread of a figure, and how it moves with another."""

from collections.abc import Iterator
from typing import Annotated

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.pieces import TOTALS, By, columns, only
from core.jobs.roles import amounts
from core.jobs.telling import Figures, ranking, restated, teller
from core.meaning import Catalog
from core.plan.outcome import Outcome
from schemas.expression import Column, Figure, Named
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Extra, Plan, Show


class Spread(Parameters, frozen=True):
    """Average, median, quartiles, standard deviation, a percentile, and a correlation."""

    of: Annotated[str, ColumnName(msg("Figure"), "numbers")]
    by: By = ()
    percentile: Annotated[float, Setting(msg("Percentile"), least=0, most=100)] = 90
    against: Annotated[str | None, ColumnName(msg("Correlation with"), "numbers")] = None
    where: Where = None


def propose(catalog: Catalog) -> list[Spread]:
    meaning = catalog.meaning(catalog.focus)
    names = dict.fromkeys([*amounts(meaning), *(each.column for each in meaning.measures)])
    return [Spread(table=catalog.focus, of=name) for name in names]


def make(asked: Spread, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    of, rows = Column(asked.of), only(asked.where)
    median, mean = (
        Named(msg("Median"), Figure("median", of)),
        Named(msg("Average"), Figure("mean", of)),
    )
    low, high, chosen = (
        Named(msg("Percentile {number}", number=n), Figure("percentile", of, fraction=n / 100))
        for n in (25.0, 75.0, float(asked.percentile))
    )
    figures = [
        Named(msg("Rows"), Figure("count", of)),
        mean,
        Named(msg("Standard deviation"), Figure("std", of)),
    ]
    figures += [
        Named(msg("Lowest"), Figure("min", of)),
        low,
        median,
        high,
        chosen,
        Named(msg("Highest"), Figure("max", of)),
    ]
    if asked.against:
        figures.append(
            Named(msg("Correlation"), Figure("correlation", of, second=Column(asked.against)))
        )
    shown = tuple(dict.fromkeys(figures))
    totals = Extra(TOTALS, Plan(asked.table, (*rows, Aggregate(shown))))
    plan = Plan(
        asked.table, (*rows, Aggregate(shown, columns(asked.by)), Show(totals=True)), (totals,)
    )

    def sentences(outcome: Outcome) -> Iterator[Message]:
        found = Figures.of(outcome, TOTALS)
        yield msg(
            "The median of {column} is {median} and the average {mean}; "
            "the middle half lies between {low} and {high}.",
            column=asked.of,
            median=found.cite(median),
            mean=found.cite(mean),
            low=found.cite(low),
            high=found.cite(high),
        )
        if asked.against:
            yield msg(
                "Its correlation with {column} is {number}.",
                column=asked.against,
                number=found.cite(figures[-1]),
            )
        if asked.by:
            yield ranking(Figures.of(outcome), median, median.label)

    understood = restated(
        msg("the spread of {column}", column=asked.of), asked.table, catalog, asked.by, asked.where
    )
    return Prepared(plan, teller(sentences), understood, charted("bar", median))


SPREAD = Job("spread", msg("Median, spread and correlation"), Spread, make, propose)
