"""A balance or a stock as it stood on a date."""

from collections.abc import Iterator
from typing import Annotated

from core.evidence.runner import Runner
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Where
from core.jobs.periods import as_of, covered, require_overlap
from core.jobs.pieces import TOTALS, AsOf, By, columns, only
from core.jobs.roles import focus_first
from core.jobs.telling import Figures, ranking, restated, teller
from core.meaning import Catalog
from core.plan.outcome import Outcome
from schemas.expression import Column, Figure
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Extra, Plan, Show
from schemas.trees import call, total


class Balance(Parameters, frozen=True):
    """A closing balance or stock as of a date. A column of movements is added up to that date."""

    measure: Annotated[str, ColumnName(msg("Figure"), "numbers")]
    date: Annotated[str, ColumnName(msg("Date"), "dates")]
    as_of: AsOf = None
    by: By = ()
    where: Where = None


def propose(catalog: Catalog) -> list[Balance]:
    return [
        Balance(table=name, measure=each.column, date=each.date, by=each.per[:1])
        for name in focus_first(catalog)
        for each in catalog.meaning(name).measures
        if each.adds == "latest" and each.date and not each.opening
        if catalog.tables[name].info.column(each.date).is_date
    ]


def make(asked: Balance, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    held = covered(catalog.tables[asked.table], [asked.date]) or (runner.today, runner.today)
    day = asked.as_of or held[1]
    require_overlap((min(day, held[0]), day), held)
    figure, last = total(asked.measure), Figure("max", Column(asked.date))
    rows = only(asked.where, call("<=", Column(asked.date), day))
    totals = Extra(TOTALS, Plan(asked.table, (*rows, Aggregate((figure, last)))))
    steps = (*rows, Aggregate((figure,), columns(asked.by)), Show(totals=True))

    def sentences(outcome: Outcome) -> Iterator[Message]:
        found = Figures.of(outcome, TOTALS)
        yield msg(
            "{when}, {column} stood at {amount}.",
            when=as_of(day),
            column=asked.measure,
            amount=found.cite(figure),
        )
        if str(found.value(last))[:10] != str(day):
            yield msg("The last entry by then is of {day}.", day=found.cite(last))
        if asked.by:
            yield ranking(Figures.of(outcome), figure, asked.measure)

    understood = restated(asked.measure, asked.table, catalog, asked.by, asked.where, as_of(day))
    return Prepared(Plan(asked.table, steps, (totals,)), teller(sentences), understood)


BALANCE = Job("balance", msg("Balance or stock on a date"), Balance, make, propose)
