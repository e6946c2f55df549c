"""New, repeat and lapsed customers."""

from datetime import date
from functools import partial

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.customers.history import History
from core.jobs.customers.parameters import KINDS, Loyalty, propose
from core.jobs.job import Job, Prepared
from core.jobs.periods import (
    DAY,
    Days,
    around,
    covered,
    days_of,
    require_overlap,
)
from core.jobs.pieces import TOTALS, only
from core.jobs.telling import restated, teller
from core.meaning import Catalog
from core.plan.words.phrases import listed
from schemas.expression import Column
from schemas.message import Language, msg
from schemas.plan import Aggregate, Extra, Plan
from schemas.trees import call


def make(asked: Loyalty, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    held = covered(catalog.tables[asked.table], [asked.date]) or (runner.today, runner.today)
    history = History(asked, _days(asked, held, catalog, runner.today), held, runner.today)
    rows = (
        *only(
            asked.where,
            call("not", call("empty", Column(asked.who))),
            call("<=", Column(asked.date), history.days[1]),
        ),
        history.each_customer(),
    )
    kinds = [*KINDS][1:] if asked.kind == "all" else [asked.kind]
    kinds = [kind for kind in kinds if asked.kind != "all" or kind != "once"]
    figures = [history.count(kind) for kind in kinds] + [
        history.base(kinds[0]),
        history.share(kinds[0]),
    ]
    figures += [history.spent(kinds[0])] if asked.amount else []
    totals = Extra(
        TOTALS,
        Plan(
            asked.table,
            (rows[0], history.each_customer(is_grouped=False), Aggregate(tuple(figures))),
        ),
    )
    plan = Plan(asked.table, (*rows, *history.view(kinds)), (totals,))
    what = msg("{who}: {kinds}", who=asked.who, kinds=listed(KINDS[kind] for kind in kinds))
    understood = restated(what, asked.table, catalog, asked.by, asked.where, history.when)
    is_list = asked.give == "list" and not (asked.by or asked.every)
    return Prepared(
        plan,
        teller(partial(history.sentences, kinds), counts=True),
        understood,
        charted(None) if is_list else None,
    )


def _days(asked: Loyalty, held: Days, catalog: Catalog, today: date) -> Days:
    """With no period: all the time for repeat buying, and else the last year, or the last month."""
    end = asked.as_of or held[1]
    if asked.quiet_days:
        return end - asked.quiet_days * DAY, end
    if asked.period:
        days = days_of(asked.period, (held[0], end), today)
        require_overlap(days, held)
        return days[0], min(days[1], asked.as_of or days[1])
    require_overlap((min(held[0], end), end), held)
    if asked.kind in ("repeat", "once") or asked.every:
        return held[0], end
    year = around(end, 12, catalog.meaning(asked.table).fiscal_year.first_month)
    return (year[0] if year[0] > held[0] else end.replace(day=1)), end


LOYALTY = Job("loyalty", msg("New, repeat and lapsed customers"), Loyalty, make, propose)
