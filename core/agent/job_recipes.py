"""The built-in jobs as recipes: the model fills in a job's parameters, and writes no code."""

import json
from typing import Any

from core.agent.arguments import RunJob
from core.agent.job_descriptions import in_brief, in_full, jobs_for
from core.agent.privacy import WITHHELD
from core.agent.prompting import as_data, clip, harness, quoted
from core.agent.task import SentBackError, Task
from core.evidence.tags import is_everyday
from core.jobs.answering import answer_any
from core.jobs.job import Job
from core.jobs.parameters import ColumnName, Parameters, TableName
from core.jobs.registry import JOBS
from schemas.answer import Answer
from schemas.plan import JobCall, Plan


def job_lines(task: Task) -> list[str]:
    """In full, those that the question suggests. Then the names of the rest."""
    suited = jobs_for(task.question.text)
    lines = [_described(task, job, {}) for job in suited]
    return lines + [in_brief(job) for job in JOBS.values() if job not in suited]


def run_job(task: Task, wanted: RunJob) -> Answer | str:
    """A job that the model has not seen in full is described, not run. Raises `SentBackError`."""
    if (job := JOBS.get(wanted.job)) is None:
        said = harness("unknown_job", job=quoted(wanted.job), jobs=", ".join(JOBS))
        raise SentBackError("repair", "unknown job", said)
    if job.name not in task.jobs_described:
        return f"{harness('job_described')}\n{as_data([_described(task, job, wanted.parameters)])}"
    given = {"table": task.catalog.focus} | _defaults(task, job, wanted.parameters)
    given |= wanted.parameters
    plan = Plan(str(given["table"]), job=JobCall(job.name, given), export=wanted.export)
    answer = answer_any(plan, task.catalog, task.runner, task.question.language)
    if answer.status == "declined":  # its reason may quote a cell
        reason = as_data([quoted(clip(answer.text, 600))]) if task.shows_results else ""
        raise SentBackError("repair", answer.text, harness("job_refused", reason=reason))
    task.log("run", job.name)
    answer.question, answer.engine, answer.trace = task.question.text, "model", task.proof.trace
    return answer


def unused_values(task: Task, wanted: RunJob) -> list[str]:
    """Words of the question that name a cell, and that the job is not told of."""
    given = json.dumps(wanted.parameters, ensure_ascii=False).casefold()
    said = {
        task.question.text[slice(*mention.span)]: mention.value
        for mention in task.mentions.values[task.catalog.focus]
        if not task.privacy.hides(mention.column)
    }
    return [
        words
        for words, value in said.items()
        if not is_everyday(words) and not any(each.casefold() in given for each in (words, value))
    ]


def _described(task: Task, job: Job[Any], given: dict[str, Any]) -> str:
    task.jobs_described.add(job.name)
    defaults, hides = _defaults(task, job, given), task.privacy.names_hidden
    return in_full(job, {n: WITHHELD if hides(quoted(v)) else v for n, v in defaults.items()})


def _defaults(task: Task, job: Job[Any], given: dict[str, Any]) -> dict[str, Any]:
    """Of the proposal about the same tables, so that no column of another table slips in."""
    tables = [n for n, mark in job.parameters.settings().items() if isinstance(mark, TableName)]
    for filled in map(_names, job.propose(task.catalog)):
        if all(given.get(name, filled.get(name)) == filled.get(name) for name in tables):
            return filled
    return {"table": task.catalog.focus}


def _names(filled: Parameters) -> dict[str, Any]:
    """Only the tables and columns: any other parameter might hold a cell."""
    marks = filled.settings()
    named = {name for name in marks if isinstance(marks[name], TableName | ColumnName)}
    return {
        name: each for name, each in filled.model_dump(mode="json", include=named).items() if each
    }
