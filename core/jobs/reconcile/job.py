"""A reconciliation as a Plan."""

from functools import partial

from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.pieces import ROWS, TOTALS
from core.jobs.reconcile.pairing import Group, Pairing
from core.jobs.reconcile.parameters import Reconcile
from core.jobs.reconcile.proposal import propose
from core.jobs.reconcile.sums import Sums
from core.jobs.reconcile.telling import AGREED, EXCEPTIONS, MOVING, sentences, understood
from core.jobs.reconcile.views import view
from core.jobs.telling import teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.present.translations import translate
from schemas.expression import Band, Figure, Named
from schemas.message import Language, msg
from schemas.plan import Aggregate, Extra, Plan
from schemas.trees import call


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
    plan = Plan(asked.table, (*grouped, *view(sums, result)), tuple(extras))
    return Prepared(
        plan, teller(partial(sentences, sums), counts=True), understood(pairing), charted(None)
    )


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


RECONCILE = Job("reconcile", msg("Reconcile two lists"), Reconcile, make, propose)
