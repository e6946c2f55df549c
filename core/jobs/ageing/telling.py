"""An ageing in words."""

from collections.abc import Iterator

from core.jobs.ageing.figures import Aged
from core.jobs.periods import as_of
from core.jobs.pieces import TOTALS
from core.jobs.telling import Figures, ranking
from core.plan.outcome import Outcome
from core.plan.words import Naming
from core.plan.words.nouns import in_plural
from schemas.message import Message, counted, msg


def sentences(aged: Aged, outcome: Outcome) -> Iterator[Message]:
    asked, totals, shown = aged.asked, Figures.of(outcome, TOTALS), Figures.of(outcome)
    count, when = totals.count(aged.count), as_of(aged.debts.day)
    if not count and not totals.number(aged.amount):
        yield msg("{when}, nothing is {state}.", when=when, state=aged.state)
        return
    if asked.by and asked.give not in ("bands", "list") and shown.rows:
        is_amount = aged.ranked == aged.amount
        label = msg("amount {state}", state=aged.state) if is_amount else aged.ranked.label
        yield ranking(shown, aged.ranked, label, asked.lowest)
    noun = Naming(outcome.catalog, asked.table, True, outcome.language).row or msg("item")
    yield counted(
        "{when}, {amount} is {state}, on {rows} {noun}.",
        "{when}, {amount} is {state}, on {rows} {nouns}.",
        count,
        when=when,
        amount=(totals.about if asked.by else totals.cite)(aged.amount),
        state=aged.state,
        rows=totals.cite(aged.count),
        noun=noun,
        nouns=in_plural(noun, outcome.language),
    )
    if aged.test:
        yield msg(
            "That is {share} of the {amount} unpaid.",
            share=totals.cite(aged.share),
            amount=totals.about(aged.all_unpaid),
        )
    elif (asked.due or asked.terms) and totals.number(aged.late):
        yield msg(
            "Of that, {late} is overdue, and {oldest} by more than {days} days.",
            late=totals.about(aged.late),
            oldest=totals.about(aged.oldest),
            days=aged.edges[-1],
        )
    if asked.give == "days":
        yield msg("The average is {days} days.", days=totals.cite(aged.mean))
    if asked.give == "how_many" and asked.by:
        yield msg("{column}: {number} in all.", column=asked.by[0], number=shown.cite_rows())

    if not (asked.due or asked.terms):
        yield msg(
            "There is no due date, so the days count from {column}.", column=asked.issued or ""
        )
    if aged.debts.is_undated:
        yield msg("The file does not say when payments were made, so later ones count too.")


def finding(aged: Aged, outcome: Outcome) -> Message:
    totals = Figures.of(outcome, TOTALS)
    if 2 * totals.number(aged.late) > totals.number(aged.all_unpaid):
        return msg("Most of what is unpaid is overdue")
    return msg("Most of what is unpaid is not yet due")
