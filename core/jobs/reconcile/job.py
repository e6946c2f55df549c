"""A reconciliation as a Plan."""

from functools import partial

from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.pieces import ROWS, TOTALS, only
from core.jobs.reconcile.pairing import IN_FIRST, IN_SECOND, PAIRED, Group, Pairing
from core.jobs.reconcile.parameters import Reconcile
from core.jobs.reconcile.proposal import propose
from core.jobs.reconcile.sums import Sums
from core.jobs.reconcile.telling import AGREED, EXCEPTIONS, MOVING, sentences, understood
from core.jobs.roles import named_by
from core.jobs.telling import teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.present.translations import translate
from schemas.expression import Band, Column, Expression, Figure, Named, Paired
from schemas.message import Language, msg
from schemas.plan import Aggregate, Extra, Key, Plan, Select, Show, Sort, Step
from schemas.trees import call

PARTIES = ("name", "employee", "company", "customer", "supplier", "product", "description")


def make(asked: Reconcile, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    _require_sense(asked)
    is_opposite = (
        _are_opposite(asked, catalog, runner) if asked.opposite is None else asked.opposite
    )
    sums = Sums(pairing := Pairing(asked, catalog, is_opposite))
    labels = tuple(translate(label, language) for label in sums.labels.values())
    result = Named(msg("Result"), Band(pairing.group, tuple(map(int, Group))[1:], labels=labels))
    counts = [sums.count(*AGREED), *map(sums.count, EXCEPTIONS)]
    moves = [*map(sums.move, MOVING)] if sums.add_up else []
    grouped = pairing.grouped()
    totals = Plan(asked.table, (*grouped, Aggregate((*counts, *sums.totals(), *moves))))
    extras = [Extra(TOTALS, totals)]
    if asked.show in ("exceptions", "all", "totals"):
        bridge = Aggregate((Named(msg("How many"), ROWS), *sums.totals()), (result,))
        title = msg("From one total to the other") if sums.add_up else msg("Rows by result")
        extras.append(Extra("bridge", Plan(asked.table, (*grouped, bridge)), title))
    plan = Plan(asked.table, (*grouped, *_view(sums, result)), tuple(extras))
    return Prepared(plan, teller(partial(sentences, sums)), understood(pairing), charted(None))


def _require_sense(asked: Reconcile) -> None:
    if asked.table == asked.other_table:
        raise PlanError(msg("Choose two different tables."))
    if len(asked.key) != len(asked.other_key) or bool(asked.amount) != bool(asked.other_amount):
        raise PlanError(msg("Choose the same number of columns on each side."))
    if not (asked.key or asked.amount):
        raise PlanError(msg("Choose a reference or an amount to match the rows by."))
    if asked.period and not (asked.date and asked.other_date):
        raise PlanError(msg("A period needs a date in each list."))


def _are_opposite(asked: Reconcile, catalog: Catalog, runner: Runner) -> bool:
    """A bank's credit is the books' debit. Whichever way more amounts agree is taken."""
    if not asked.amount:
        return False
    agreeing = []
    for is_opposite in (False, True):
        pairing = Pairing(asked, catalog, is_opposite)
        assert pairing.amounts
        same = call("=", pairing.amounts.own, pairing.theirs(pairing.amounts.other))
        counts = Aggregate((Figure("count", where=same), ROWS))
        probe = run_plan(Plan(asked.table, (*pairing.matched(), counts)), catalog, runner)
        agreed, lines = (int(count or 0) for count in probe.outcome.result.rows[0])
        if 3 * agreed > 2 * lines:
            return is_opposite
        agreeing.append(agreed)
    return agreeing[1] > agreeing[0]


def _view(sums: Sums, result: Expression) -> tuple[Step, ...]:
    pairing, asked = sums.pairing, sums.pairing.asked
    if asked.show == "totals":
        counts = (
            Named(n, Figure("count", where=side))
            for n, side in zip(sums.names.values(), (IN_FIRST, IN_SECOND), strict=True)
        )
        direct = (
            (Show(), Select(sums.totals()[2:])) if asked.give == "total" and sums.add_up else ()
        )
        return Aggregate(sums.totals() or tuple(counts)), *direct
    listed = (*only(_test(pairing)), Sort(pairing.group), Select(_columns(sums, result)), Show())
    is_second = asked.show == "only_second"
    named: list[Expression] = [
        Named(name, pairing.either(key)) for name, key in zip(asked.key, pairing.keys, strict=True)
    ]
    if is_second or asked.show == "only_first":
        named = [pairing.theirs(key.other) if is_second else key.own for key in pairing.keys]
    if asked.listing:
        named = [pairing.theirs(Column(asked.listing)) if is_second else Column(asked.listing)]
    if asked.give == "total" and sums.add_up:
        side = {"only_first": 0, "matched": 0, "both": 0, "only_second": 1}.get(asked.show, 2)
        return *listed, Aggregate((sums.totals()[side],))
    if asked.give != "list":
        return *listed, Aggregate((Figure("distinct", named[0]) if asked.listing else ROWS,))
    if named:
        return *listed, Aggregate(by=tuple(named), as_listed=True)
    return (
        (*listed, Select((sums.of_a_line()[is_second],))) if "only" in asked.show else listed[:-1]
    )


def _test(pairing: Pairing) -> Expression | None:
    """A row whose reference the other list lacks is missing there, whatever else agrees."""

    def missing(group: Group, paired: int) -> Expression:
        is_left = pairing.is_in(group) if pairing.keys else call("=", Paired(), paired)
        return call("or", is_left, pairing.has_other_key) if pairing.has_other_key else is_left

    first, second = missing(Group.ONLY_FIRST, 0), missing(Group.ONLY_SECOND, -1)
    return {
        "exceptions": pairing.is_in(*EXCEPTIONS),
        "only_first": first,
        "only_second": second,
        "unmatched": call("or", first, second),
        "different": pairing.is_in(Group.DIFFERENT),
        "duplicates": pairing.is_in(Group.DUPLICATE),
        "doubtful": pairing.is_in(Group.DOUBTFUL),
        "matched": pairing.is_in(*AGREED) if pairing.keys else PAIRED,
        "both": call("and", PAIRED, call("not", call("or", first, second))),
    }.get(pairing.asked.show)


def _columns(sums: Sums, result: Expression) -> tuple[Expression, ...]:
    pairing, asked, catalog = sums.pairing, sums.pairing.asked, sums.pairing.catalog
    if asked.show == "only_first":
        return tuple(Column(each.name) for each in catalog.tables[asked.table].info.columns)
    if asked.show == "only_second":
        theirs = catalog.tables[asked.other_table].info.columns
        return tuple(Named(each.name, pairing.theirs(Column(each.name))) for each in theirs)
    parties = [named_by(catalog.meaning(t), *PARTIES) for t in (asked.table, asked.other_table)]
    both = [*zip(asked.key, pairing.keys, strict=True)]
    both += [(asked.date, pairing.dates)] if asked.date and pairing.dates else []
    if parties[0] and parties[1] and parties[0] not in (*asked.key, *asked.compared):
        both.append((parties[0], Key(Column(parties[0]), Column(parties[1]))))
    shown: list[Expression] = [Named(name, pairing.either(key)) for name, key in both]
    shown.insert(len(asked.key), result)
    shown += sums.of_a_line()
    for name in asked.compared:
        sides = zip(sums.names.values(), (Column(name), pairing.theirs(Column(name))), strict=True)
        shown += [Named(f"{name} · {table}", side) for table, side in sides]
    if pairing.has_other_key and asked.show != "different":
        reference = call("if", pairing.has_other_key, pairing.theirs(pairing.keys[0].other), None)
        shown.append(Named(msg("Paired with"), reference))
    elif pairing.dates and not pairing.keys:
        day = pairing.theirs(pairing.dates.other)
        shown.append(Named(msg("Date in {table}", table=sums.names["second"]), day))
    return tuple(shown)


RECONCILE = Job("reconcile", msg("Reconcile two lists"), Reconcile, make, propose)
