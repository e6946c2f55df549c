"""Every job, by its name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from core.jobs.ageing.job import AGEING
from core.jobs.attendance import ATTENDANCE
from core.jobs.balance import BALANCE
from core.jobs.bands import BANDS
from core.jobs.budget.job import BUDGET
from core.jobs.change import CHANGE
from core.jobs.customers.concentration import CONCENTRATION
from core.jobs.customers.loyalty import LOYALTY
from core.jobs.findings.job import FINDINGS
from core.jobs.findings.movers import MOVERS
from core.jobs.job import Job
from core.jobs.parameters import Parameters
from core.jobs.people.job import HEADCOUNT
from core.jobs.reconcile.job import RECONCILE
from core.jobs.reshape.columns import SPLIT, UNPIVOT
from core.jobs.reshape.look_up import LOOK_UP
from core.jobs.reshape.pivot import PIVOT
from core.jobs.reshape.rows import SHEETS, UNIQUE
from core.jobs.select_all import SELECT_ALL
from core.jobs.series.job import SERIES
from core.jobs.spread import SPREAD
from core.meaning import Catalog
from core.plan.errors import PlanError
from schemas.message import msg
from schemas.plan import JobCall, Plan

# Files suit these only when they were made for them, so each is worth a button of its own.
PROMINENT: list[Job[Any]] = [RECONCILE, BUDGET, AGEING, HEADCOUNT, ATTENDANCE, SELECT_ALL]
_ALL: list[Job[Any]] = [
    *PROMINENT,
    *(CHANGE, FINDINGS, MOVERS),
    *(SERIES, CONCENTRATION, LOYALTY, BALANCE, BANDS, SPREAD),
    *(LOOK_UP, PIVOT, SHEETS, UNIQUE, SPLIT, UNPIVOT),
]
JOBS = {job.name: job for job in _ALL}


def read_call(call: JobCall) -> tuple[Job[Any], Parameters]:
    """Raises `PlanError`."""
    if (job := JOBS.get(call.name)) is None:
        raise PlanError(msg("There is no job called “{name}”.", name=call.name))
    try:
        return job, job.parameters.model_validate(call.parameters)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(next(iter(fault["loc"]), ""))
        label = mark.label if (mark := job.parameters.settings().get(name)) else name
        if fault["type"] == "missing" or fault["input"] in (None, [], ()):
            raise PlanError(msg("Fill in “{setting}” first.", setting=label)) from error
        raise PlanError(msg("“{setting}” cannot take that value.", setting=label)) from error


def proposals(catalog: Catalog) -> list[tuple[Job[Any], Parameters]]:
    """The jobs that the files suit, each with its form filled in."""
    return [(job, found[0]) for job in JOBS.values() if (found := job.propose(catalog))]


def on_tables(plan: Plan, tables: Mapping[str, str]) -> Plan:
    """A job's Plan for next month's tables, given by the names of this month's."""
    assert plan.job
    job, parameters = read_call(plan.job)
    return replace(job.plan(parameters.renamed(tables)), chart=plan.chart, export=plan.export)
