"""The rows that may be added together: live ones, of one currency, going one way."""

from dataclasses import replace

import pyarrow.compute as pc

from core.jobs.findings.subject import Subject, is_one_of
from core.meaning.vocabulary import cell_senses
from schemas.expression import Column, Expression, Figure, Named
from schemas.meaning import Meaning
from schemas.message import msg
from schemas.plan import Aggregate
from schemas.trees import all_of, call, columns_in

MIXED_SIGNS = 0.2  # fewer negative amounts than this are refunds, not a side of their own


def live_rows(meaning: Meaning, asked: Expression | None) -> Expression | None:
    """Void rows are left out, unless they are what is asked about."""
    statuses = [s for s in meaning.statuses if s.void and s.column not in columns_in(asked)]
    return all_of(asked, *(call("not", is_one_of(s.column, *s.void)) for s in statuses))


def in_one_unit(subject: Subject) -> Subject:
    """Currencies, and budgets beside actuals, do not add up: the usual one is looked into."""
    meaning = subject.meaning
    measures = filter(None, map(meaning.measure, columns_in((subject.amount, subject.base))))
    units = [m.unit_column for m in sorted(measures, key=lambda m: not m.money)][:1]
    for column in filter(None, [meaning.scenario.column, *units]):
        counts = subject.probe(Aggregate((Figure("count"),), (Column(column),)))
        values = counts[0][counts[1].sort_values(ascending=False).index].dropna().tolist()
        values.sort(key=lambda value: "actual" not in cell_senses(value, "scenarios"))
        subject = subject.narrowed(
            is_one_of(column, values[0]) if values and len(counts) > 1 else None
        )
    return subject


def sides(subject: Subject) -> list[Subject]:
    """Money in and money out are two stories, and their net is neither."""
    amount = subject.amount
    measure = subject.meaning.measure(amount.name) if isinstance(amount, Column) else None
    if measure is None or subject.kind != "flow":
        return [subject]
    going = (msg("money out"), msg("money in"))
    if not measure.money:
        going = msg("{figure} out", figure=subject.name), msg("{figure} in", figure=subject.name)
    if sign := measure.sign:
        out = is_one_of(sign.column, *sign.negative)
        into = is_one_of(sign.column, *sign.positive) if sign.positive else call("not", out)
        return [replace(subject, name=n, side=s) for n, s in zip(going, (out, into), strict=True)]
    cells = subject.catalog.tables[subject.table].arrow[measure.column]
    below = pc.mean(pc.less(cells, 0)).as_py() or 0
    if below < MIXED_SIGNS or "profit" in subject.meaning.concepts.get(measure.column, ()):
        return [subject]
    spent = Named(going[0], call("negative", amount))
    return [
        replace(subject, name=going[0], asked=spent, amount=spent, side=call("<", amount, 0)),
        replace(subject, name=going[1], side=call(">", amount, 0)),
    ]
