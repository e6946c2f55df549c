"""The largest customers, or products, with their shares."""

from collections.abc import Iterator
from typing import Annotated, Literal

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.periods import dated
from core.jobs.pieces import ROWS, TOTALS, Within, columns, only
from core.jobs.roles import amounts, different, focus_first, named_by
from core.jobs.telling import MOST_NAMED, Figures, restated, teller
from core.meaning import Catalog
from core.plan.outcome import Outcome
from core.plan.words import Naming
from core.plan.words.statistics import plain
from schemas.expression import Column, Expression, Figure, Named, Overall, Window
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Derive, Extra, Plan, Select, Show, Sort, Step
from schemas.trees import call, total

FEWEST = 8


class Concentration(Parameters, frozen=True):
    """The largest customers (or products...) with their shares, overall or `within` each group.

    It keeps the `top` few, or the top `top_percent` of them, or else those that make up `percent`.
    """

    who: Annotated[str, ColumnName(msg("Of"), "labels")]
    amount: Annotated[str, ColumnName(msg("Figure"), "numbers")]
    percent: Annotated[float, Setting(msg("Those that make up (%)"), least=1, most=100)] = 80
    top: Annotated[int | None, Setting(msg("Or the first"), least=1)] = None
    within: Annotated[tuple[str, ...], ColumnName(msg("Within each"), "labels")] = ()
    period: Within = None
    top_percent: Annotated[
        float | None, Setting(msg("Or the first (%)"), is_rare=True, least=0, most=100)
    ] = None
    date: Annotated[str | None, ColumnName(msg("Date"), "dates", is_rare=True)] = None
    where: Where = None
    give: Literal["list", "count", "share"] = "list"


def propose(catalog: Catalog) -> list[Concentration]:
    found = []
    for name in focus_first(catalog):
        meaning = catalog.meaning(name)
        who = named_by(meaning, "customer") or named_by(meaning, "supplier", "product")
        if who and amounts(meaning) and different(catalog.tables[name], who) >= FEWEST:
            day = meaning.calendar.default
            found.append(Concentration(table=name, who=who, amount=amounts(meaning)[0], date=day))
    return found


def make(asked: Concentration, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    who, within, amount = Column(asked.who), columns(asked.within), total(asked.amount)
    in_period, when = dated(catalog.tables[asked.table], asked.date, asked.period, runner.today)
    naming = Naming(catalog, asked.table, True, language)
    things = naming.things(who)
    whole, everyone = Overall(total(amount), within), Overall(Figure("count", who), within)
    is_named = call("not", call("empty", who))
    running = Window("running", call("if", is_named, amount, 0), amount, within, descending=True)
    share = Named(msg("Share"), call("share", amount, whole))
    reached = Named(msg("Cumulative share"), call("share", running, whole))
    before = call("share", call("minus", running, amount), whole)
    place = Window("rank", order=call("if", is_named, amount, None), by=within, descending=True)
    kept = call("and", call("<", before, asked.percent / 100), call(">", amount, 0))
    if asked.top or asked.top_percent:
        most = call("round", call("times", everyone, (asked.top_percent or 0) / 100), 0)
        kept = call("<=", place, asked.top or call("greatest", most, 1))
    ranked: tuple[Step, ...] = (
        *only(asked.where, in_period),
        Aggregate((amount,), (*within, who)),
        Derive((share, reached, kept)),
    )
    is_kept = call("and", is_named, kept)
    count = Named(msg("How many"), Figure("count", where=is_kept))
    part = Named(msg("Share"), call("share", total(amount, is_kept), total(amount)))
    their = Named(msg("{figure} of these", figure=asked.amount), total(amount, is_kept))
    figures: tuple[Expression, ...] = (
        count,
        Named(msg("Out of"), Figure("count", who)),
        their,
        total(amount),
        part,
    )
    totals = Extra(TOTALS, Plan(asked.table, (*ranked, Aggregate(figures))))
    order = (Sort(amount, descending=True), *map(Sort, reversed(within)))
    listed = (*only(is_kept), *order, Select((*within, who, amount, share, reached)), Show())
    direct: dict[str, Step] = {
        "list": Select((*within, who)),
        "count": Aggregate((Named(msg("How many"), ROWS),), within),
        "share": Aggregate((Named(msg("Share"), Figure("max", reached)),), within),
    }
    plan = Plan(asked.table, (*ranked, *listed, direct[asked.give]), (totals,))
    what = msg("the largest {who} by {figure}, with their shares", who=things, figure=asked.amount)
    understood = restated(what, asked.table, catalog, asked.within, asked.where, when)

    def sentences(outcome: Outcome) -> Iterator[Message]:
        found, shown = Figures.of(outcome, TOTALS), Figures.of(outcome)
        count, everyone, part, whole, percent = map(found.about, figures)

        cited = {"count": count, "all": everyone, "share": percent, "who": things}
        said = msg(
            "the top {count} of {all} {who} make up {share} of {figure}",
            figure=found.noun(amount),
            **cited,
        )
        yield msg("{said}: {a} out of {b}", said=said, a=part, b=whole)
        if within:
            yield msg("Shares in the table are within each {group}.", group=asked.within[0])
        elif len(shown.rows) > MOST_NAMED:
            yield msg("the largest are {names}", names=shown.named(shown.rows[:3], share))
        elif shown.rows:
            yield msg("they are {names}", names=shown.named(shown.rows, share))

    drawn = msg("the largest {who} by {figure}", who=things, figure=plain(naming, amount))
    drawn = restated(drawn, asked.table, catalog, asked.within, asked.where, when)
    return Prepared(plan, teller(sentences), understood, charted("bar", amount, subtitle=drawn))


CONCENTRATION = Job(
    "concentration", msg("Largest customers and their shares"), Concentration, make, propose
)
