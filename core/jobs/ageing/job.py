"""An ageing as a Plan, and in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.evidence.runner import Runner
from core.jobs.ageing.debts import Debts, debts
from core.jobs.ageing.parameters import GIVES, Ageing, propose
from core.jobs.job import Job, Prepared
from core.jobs.periods import as_of
from core.jobs.pieces import ROWS, TOTALS, charted, columns, first_few, only
from core.jobs.telling import Figures, ranking, restated, teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words.phrases import listed
from core.present.translations import translate
from schemas.expression import Band, Expression, Figure, Named
from schemas.message import Language, Message, counted, msg
from schemas.plan import Aggregate, Derive, Extra, Plan, Select, Show, Sort, Step
from schemas.trees import all_of, call, total


def make(asked: Ageing, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    edges = tuple(sorted({edge for edge in asked.edges if edge > 0}))
    if not edges:
        raise PlanError(msg("Fill in “{setting}” first.", setting=msg("Bands end at")))
    aged = _Aged(asked, debts(asked, catalog, runner.today), edges)
    figures = (
        aged.all_unpaid,
        aged.amount,
        aged.count,
        aged.share,
        aged.late,
        aged.oldest,
        aged.mean,
    )
    totals = Extra(TOTALS, Plan(asked.table, (*aged.debts.steps, Aggregate(figures))))
    plan = Plan(asked.table, (*aged.debts.steps, *aged.view(catalog, language)), (totals,))
    unpaid = (
        f"{asked.amount} − {taken}" if (taken := asked.paid or asked.payments) else asked.amount
    )
    what = msg(
        "what is {state} ({amount}), with days counted from {date}",
        amount=unpaid,
        state=aged.state,
        date=asked.due or asked.issued or "",
    )
    what = msg("{who}: {kinds}", who=GIVES.get(asked.give, listed(asked.by)), kinds=what)
    understood = restated(what, asked.table, catalog, asked.by, asked.where, as_of(aged.debts.day))
    is_pivot = asked.give == "bands" and asked.by
    chart = charted(None) if asked.give == "list" else charted("bar", aged.all_unpaid, aged.amount)
    return Prepared(plan, teller(aged.sentences), understood, None if is_pivot else chart)


@dataclass(frozen=True)
class _Aged:
    asked: Ageing
    debts: Debts
    edges: tuple[int, ...]

    @property
    def test(self) -> Expression | None:
        over, up_to, days = self.asked.over, self.asked.up_to, self.debts.days
        low = None if over is None else call(">", days, over)
        return all_of(low, None if up_to is None else call("<=", days, up_to))

    @property
    def state(self) -> Message:
        over, up_to = self.asked.over, self.asked.up_to
        if over is None:
            if up_to is None:
                return msg("unpaid")
            return msg("at most {days} days overdue", days=up_to) if up_to else msg("not yet due")
        if over < 0:
            return msg("due within {days} days", days=-over - 1)
        if up_to is not None:
            return msg("{first} to {last} days overdue", first=over + 1, last=up_to)
        return msg("more than {days} days overdue", days=over) if over else msg("overdue")

    @property
    def all_unpaid(self) -> Named:
        return Named(msg("Unpaid"), self._sum(None))

    @property
    def amount(self) -> Named:
        is_late = self.asked.over is not None and self.asked.over >= 0
        return Named(msg("Overdue") if is_late else msg("Unpaid"), self._sum(self.test))

    @property
    def late(self) -> Expression:
        return Named(msg("Overdue"), self._sum(call(">", self.debts.days, 0)))

    @property
    def oldest(self) -> Expression:
        label = msg("Over {days} days", days=self.edges[-1])
        return Named(label, self._sum(call(">", self.debts.days, self.edges[-1])))

    @property
    def count(self) -> Named:
        is_owed = all_of(call(">", self.debts.unpaid, 0), self.test)
        return Named(msg("Rows"), Figure("count", where=is_owed))

    @property
    def share(self) -> Named:
        return Named(msg("Share"), call("share", self.amount.of, self.all_unpaid.of))

    @property
    def mean(self) -> Named:
        return Named(msg("Average days"), Figure("mean", self.debts.days, self.count.of.where))  # type: ignore[union-attr]

    @property
    def ranked(self) -> Named:
        figures = {"count": self.count, "share": self.share, "days": self.mean}
        longest = Named(self.debts.days.label, Figure("max", self.debts.days, self.count.of.where))  # type: ignore[union-attr]
        return figures.get(self.asked.give, longest if self.asked.oldest else self.amount)

    def _sum(self, where: Expression | None) -> Expression:
        return call("first_filled", total(self.debts.unpaid, where), 0)

    def view(self, catalog: Catalog, language: Language) -> tuple[Step, ...]:
        asked, debts, by = self.asked, self.debts, columns(self.asked.by)
        if asked.give == "bands":
            band = self._band(language)
            counts = () if by else (Named(msg("Rows"), ROWS),)
            figures = Aggregate((Named(msg("Unpaid"), total(debts.unpaid)), *counts), (*by, band))
            return *only(self.test), figures, Show(band if by else None, totals=True)
        if asked.give == "list":
            key = catalog.meaning(asked.table).grain.key
            few = first_few(
                asked.top, debts.days if asked.oldest else debts.unpaid, asked.lowest
            ) or (Sort(debts.days, True),)
            rows = (
                *only(self.test, call(">", debts.unpaid, 0)),
                Derive((debts.unpaid, debts.days)),
                *few,
            )
            return (*rows, Show(), Select(columns(key))) if key else rows
        figure = self.ranked
        figures = (self.count, figure) if asked.give == "both" else (figure,)
        if not by:
            return (Aggregate(figures),)
        kept = () if asked.give == "share" else only(self.test)
        ranked = first_few(asked.top, figure, asked.lowest) or (Sort(figure, not asked.lowest),)
        grouped = (*kept, Aggregate(figures, by))
        if asked.give in ("names", "how_many"):
            direct = Select(by) if asked.give == "names" else Aggregate((ROWS,))
            return *grouped, *only(call(">", figure, 0)), *ranked, Show(), direct
        return *grouped, *ranked, Show(totals=True)

    def _band(self, language: Language) -> Expression:
        is_due = bool(self.asked.due or self.asked.terms)
        edges = (0, *self.edges) if is_due else self.edges
        labels = [
            msg("Not yet due") if is_due else msg("{first}–{last} days", first=0, last=edges[0])
        ]
        labels += [msg("{first}–{last} days", first=a + 1, last=b) for a, b in pairwise(edges)]
        labels += [msg("Over {days} days", days=edges[-1])]
        words = tuple(translate(label, language) for label in labels)
        return Named(self.debts.days.label, Band(self.debts.days, edges, True, words))

    def sentences(self, outcome: Outcome) -> Iterator[Message]:
        asked, totals, shown = self.asked, Figures.of(outcome, TOTALS), Figures.of(outcome)
        count, when = totals.count(self.count), as_of(self.debts.day)
        if not count and not totals.number(self.amount):
            yield msg("{when}, nothing is {state}.", when=when, state=self.state)
            return
        yield counted(
            "{when}, {amount} is {state}, in {rows} row.",
            "{when}, {amount} is {state}, in {rows} rows.",
            count,
            when=when,
            amount=totals.cite(self.amount),
            state=self.state,
            rows=totals.cite(self.count),
        )
        if self.test:
            yield msg(
                "That is {share} of the {amount} unpaid.",
                share=totals.cite(self.share),
                amount=totals.cite(self.all_unpaid),
            )
        elif (asked.due or asked.terms) and totals.number(self.late):
            yield msg(
                "Of that, {late} is overdue, and {oldest} by more than {days} days.",
                late=totals.cite(self.late),
                oldest=totals.cite(self.oldest),
                days=self.edges[-1],
            )
        if asked.give == "days":
            yield msg("The average is {days} days.", days=totals.cite(self.mean))
        if asked.give == "how_many" and asked.by:
            yield msg("{column}: {number} in all.", column=asked.by[0], number=shown.cite_rows())
        if asked.by and asked.give not in ("bands", "list") and shown.rows:
            yield ranking(shown, self.ranked, self.ranked.label, asked.lowest)
        if not (asked.due or asked.terms):
            yield msg(
                "There is no due date, so the days count from {column}.", column=asked.issued or ""
            )
        if self.debts.is_undated:
            yield msg("The file does not say when payments were made, so later ones count too.")


AGEING = Job("ageing", msg("Ageing of what is unpaid"), Ageing, make, propose)
