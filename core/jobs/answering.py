"""The way to an Answer for any Plan. A job's is made again from its parameters first."""

from dataclasses import replace

from core.evidence.plan_answer import answer_of, refusal, unanswered
from core.evidence.plan_run import PlanRun, run_plan
from core.evidence.runner import Runner
from core.jobs.job import Prepared
from core.jobs.registry import read_call
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.words.phrases import title
from sandbox import RunError
from schemas.answer import Answer
from schemas.message import Language
from schemas.plan import Plan


def answer_any(plan: Plan, catalog: Catalog, runner: Runner, language: Language) -> Answer:
    """A refusal, or a fault of the run, is an Answer too. Its `question` is left to the caller."""
    try:
        prepared = prepare(plan, catalog, runner, language)
        return answer_prepared(prepared, run_plan(prepared.plan, catalog, runner, language), runner)
    except PlanError as error:
        return refusal(error, language)
    except RunError as error:
        return unanswered("failed", error.message, language)


def prepare(plan: Plan, catalog: Catalog, runner: Runner, language: Language = "en") -> Prepared:
    """Of a job's Plan only `job`, `chart` and `export` count. Raises `PlanError` or `RunError`."""
    if plan.job is None:
        return Prepared(plan)
    job, parameters = read_call(plan.job)
    made = job.prepare(parameters, catalog, runner, language)
    chart, export = plan.chart or made.plan.chart, plan.export or made.plan.export
    return replace(made, plan=replace(made.plan, chart=chart, export=export))


def answer_prepared(prepared: Prepared, run: PlanRun, runner: Runner) -> Answer:
    answer = answer_of(run, runner, prepared.teller)
    if prepared.understood:
        answer.understood_as = title(prepared.understood, answer.language)
    if prepared.finish:
        prepared.finish(answer, run.outcome)
    return answer
