"""An ageing as a Plan."""

from functools import partial
from itertools import pairwise

from core.evidence.runner import Runner
from core.jobs.ageing.debts import debts
from core.jobs.ageing.figures import Aged
from core.jobs.ageing.parameters import GIVES, Ageing
from core.jobs.ageing.proposal import propose
from core.jobs.ageing.telling import finding, sentences
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.periods import as_of
from core.jobs.pieces import ROWS, TOTALS, columns, first_few, only
from core.jobs.telling import restated, teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words.phrases import listed
from core.present.charts import choose_chart
from core.present.translations import translate
from schemas.answer import Answer
from schemas.expression import Band, Expression, Named
from schemas.message import Language, msg
from schemas.plan import Aggregate, Derive, Extra, Plan, Select, Show, Sort, Step
from schemas.program import ChartSpec
from schemas.trees import call, total


def make(asked: Ageing, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    edges = tuple(sorted({edge for edge in asked.edges if edge > 0}))
    if not edges:
        raise PlanError(msg("Fill in “{setting}” first.", setting=msg("Bands end at")))
    aged = Aged(asked, debts(asked, catalog, runner.today), edges)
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
    plan = Plan(asked.table, (*aged.debts.steps, *_view(aged, catalog, language)), (totals,))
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
    is_overview = asked.give == "bands" and asked.due and not aged.test
    is_pivot = asked.give == "bands" and asked.by
    chart = (
        charted(None)
        if asked.give == "list"
        else charted(
            "bar",
            total(aged.debts.unpaid),
            aged.ranked,
            finding=partial(finding, aged) if is_overview else None,
        )
    )
    return Prepared(
        plan,
        teller(partial(sentences, aged), counts=True),
        understood,
        partial(_stacked, aged) if is_pivot else chart,
    )


def _stacked(aged: Aged, answer: Answer, outcome: Outcome) -> None:
    if answer.table and not outcome.asked.chart:
        bands = answer.table.columns[answer.table.labels : -1]
        answer.chart = choose_chart(answer.table, ChartSpec(kind="stacked_bar", y=bands))
        if answer.chart and aged.asked.due and not aged.test:
            answer.chart.title = translate(finding(aged, outcome), outcome.language)
            answer.chart.by_size = answer.chart.adds_up = True


def _view(aged: Aged, catalog: Catalog, language: Language) -> tuple[Step, ...]:
    asked, debts, by = aged.asked, aged.debts, columns(aged.asked.by)
    if asked.give == "bands":
        band = _band(aged, language)
        counts = () if by else (Named(msg("How many"), ROWS),)
        banded = Aggregate((Named(msg("Unpaid"), total(debts.unpaid)), *counts), (*by, band))
        return *only(aged.test), banded, Show(band if by else None, totals=True)
    if asked.give == "list":
        key = catalog.meaning(asked.table).grain.key
        few = first_few(asked.top, debts.days if asked.oldest else debts.unpaid, asked.lowest) or (
            Sort(debts.days, True),
        )
        rows = (
            *only(aged.test, call(">", debts.unpaid, 0)),
            Derive((debts.unpaid, debts.days)),
            *few,
        )
        return (*rows, Show(), Select(columns(key))) if key else rows
    figure = aged.ranked
    figures = (aged.count, figure) if asked.give == "both" else (figure,)
    if not by:
        return (Aggregate(figures),)
    kept = () if asked.give == "share" else only(aged.test)
    ranked = first_few(asked.top, figure, asked.lowest) or (Sort(figure, not asked.lowest),)
    grouped = (*kept, Aggregate(figures, by))
    if asked.give in ("names", "how_many"):
        direct = Select(by) if asked.give == "names" else Aggregate((ROWS,))
        return *grouped, *only(call(">", figure, 0)), *ranked, Show(), direct
    return *grouped, *ranked, Show(totals=True)


def _band(aged: Aged, language: Language) -> Expression:
    is_due = bool(aged.asked.due or aged.asked.terms)
    edges = (0, *aged.edges) if is_due else aged.edges
    labels = [msg("Not yet due") if is_due else msg("{first}–{last} days", first=0, last=edges[0])]
    labels += [msg("{first}–{last} days", first=a + 1, last=b) for a, b in pairwise(edges)]
    labels += [msg("Over {days} days", days=edges[-1])]
    words = tuple(translate(label, language) for label in labels)
    return Named(aged.debts.days.label, Band(aged.debts.days, edges, True, words))


AGEING = Job("ageing", msg("Ageing of what is unpaid"), Ageing, make, propose)
