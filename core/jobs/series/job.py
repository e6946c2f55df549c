"""A series as a Plan."""

from datetime import date

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.periods import (
    around,
    days_of,
    during,
    in_words,
    require_overlap,
)
from core.jobs.pieces import (
    TOTALS,
    only,
)
from core.jobs.series.course import Course
from core.jobs.series.parameters import VIEWS, Series, propose
from core.jobs.telling import restated, teller
from core.jobs.timeline import Timeline, timeline
from core.meaning import Catalog
from core.plan.cells import StoredColumn
from core.plan.coverage import cut_short
from core.plan.errors import PlanError
from core.store.table import Table
from schemas.expression import Figure, Period
from schemas.message import Language, msg
from schemas.plan import Aggregate, Extra, Plan


def make(asked: Series, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table, meaning = catalog.tables[asked.table], catalog.meaning(asked.table)
    if not (line := timeline(table, meaning, runner.today.year, asked.date)):
        raise PlanError(msg("{table} has no dates to go by.", table=asked.table))
    days = days_of(asked.period, line.days, runner.today)
    require_overlap(days, line.days)
    days = max(days[0], line.days[0]), min(days[1], line.days[1])
    course = Course(asked, line, days, meaning.fiscal_year.first_month, _last_covered(table, line))
    compared = Aggregate(course.compared())
    present = Figure("distinct", course.key, during(line.day, days))
    totals = Extra(
        TOTALS,
        Plan(
            asked.table,
            (*only(asked.where), Aggregate((*compared.figures, course.figure(days), present))),
        ),
    )
    steps, drawn = course.steps()
    plan = Plan(asked.table, (*only(asked.where), *steps), (totals,))
    what = msg("{who}: {kinds}", who=course.name, kinds=VIEWS[asked.show])
    understood = restated(what, asked.table, catalog, asked.by, asked.where, in_words(days))
    chart = charted("grouped_bar" if asked.show == "like_for_like" else "line", *drawn)
    return Prepared(
        plan, teller(lambda outcome: course.sentences(outcome, present)), understood, chart
    )


def _last_covered(table: Table, line: Timeline) -> date:
    """The end of the last month, if the file stops no sooner than its usual gaps explain."""
    last = line.days[1]
    month = Period(last.year, (last.month,))
    cut = None if line.months else cut_short(month, StoredColumn(table, line.columns[0]))
    return last if cut and cut.is_end else around(last, 1)[1]


SERIES = Job("series", msg("Trend over time"), Series, make, propose)
