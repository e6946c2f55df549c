"""The built-in jobs as recipes: the model fills in a job's parameters, and writes no code."""

import json
from typing import Any

from core.agent.arguments import RunJob
from core.agent.prompting import as_data, clip, harness, quoted
from core.agent.task import SentBackError, Task
from core.evidence.tags import is_everyday
from core.jobs.answering import answer_any
from core.jobs.job import Job
from core.jobs.parameters import ColumnName, Parameters, TableName
from core.jobs.registry import JOBS, proposals
from schemas.answer import Answer
from schemas.plan import JobCall, Plan

SUMMARY = 220  # characters
_TYPES = {"integer": "int", "string": "text", "boolean": "bool"}


def job_lines(task: Task) -> list[str]:
    """Those that the files suit. The names that the Meaning would fill in stand as defaults."""
    lines = [_line(job, filled) for job, filled in proposals(task.catalog)]
    return [line for line in lines if not task.privacy.names_hidden(line)]


def run_job(task: Task, wanted: RunJob) -> Answer:
    """Raises `SentBackError`."""
    if (job := JOBS.get(wanted.job)) is None:
        said = harness("unknown_job", job=quoted(wanted.job), jobs=", ".join(JOBS))
        raise SentBackError("repair", "unknown job", said)
    given = _defaults(task, job, wanted.parameters) | wanted.parameters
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


def _line(job: Job[Any], filled: Parameters) -> str:
    schema, defaults = job.parameters.model_json_schema(), _names(filled)
    parameters = [
        f"{name}={quoted(defaults[name])}"
        if name in defaults
        else f"{name}: {_type(about, schema)}"
        for name, about in schema["properties"].items()
    ]
    summary = clip(" ".join(schema.get("description", "").split()), SUMMARY)
    return f"{job.name}({', '.join(parameters)}): {summary}"


def _type(about: dict[str, Any], schema: dict[str, Any]) -> str:
    if reference := about.get("$ref"):
        return _type(schema["$defs"][reference.rpartition("/")[2]], schema)
    if choices := about.get("anyOf"):
        return "|".join(_type(each, schema) for each in choices if each.get("type") != "null")
    if "enum" in about or "const" in about:
        return "|".join(map(quoted, about.get("enum") or [about["const"]]))
    if about.get("type") == "array":
        return f"[{_type(about.get('items') or {}, schema)}]"
    if isinstance(values := about.get("additionalProperties"), dict):
        return f"{{name: {_type(values, schema)}}}"
    if fields := about.get("properties"):
        return f"{{{', '.join(fields)}}}"
    kind = str(about.get("format") or about.get("type") or "object")
    return _TYPES.get(kind, kind)
