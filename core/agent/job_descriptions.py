"""The built-in jobs in words for the model."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from core.agent.prompting import clip, quoted
from core.agent.vocabulary import says
from core.jobs.job import Job
from core.jobs.registry import JOBS

MOST_IN_FULL = 3
BRIEF = 90  # characters
_TYPES = {"integer": "int", "string": "text", "boolean": "bool"}
_WORDS = tomllib.loads(Path(__file__).with_name("job_recipes.toml").read_text(encoding="utf-8"))


def jobs_for(question: str) -> list[Job[Any]]:
    """Those that its words suggest."""
    words = {name: listed.split(",") for name, listed in _WORDS.items()}
    named = (name for name in JOBS if any(says(question, w.strip()) for w in words.get(name, ())))
    return [JOBS[name] for name in named][:MOST_IN_FULL]


def in_brief(job: Job[Any]) -> str:
    return f"{job.name}: {clip(_about(job.name)[0].split('. ')[0], BRIEF)}"


def in_full(job: Job[Any], defaults: dict[str, Any]) -> str:
    summary, types = _about(job.name)
    parameters = [
        f"{name}={quoted(defaults[name])}" if name in defaults else f"{name}: {kind}"
        for name, kind in types.items()
    ]
    return f"{job.name}({', '.join(parameters)}): {summary}"


@cache
def _about(name: str) -> tuple[str, dict[str, str]]:
    schema = JOBS[name].parameters.model_json_schema()
    types = {key: _type(about, schema) for key, about in schema["properties"].items()}
    return " ".join(schema.get("description", "").split()), types


def _type(about: dict[str, Any], schema: dict[str, Any]) -> str:
    if reference := about.get("$ref"):
        name = reference.rpartition("/")[2]
        return "period" if name == "Period" else _type(schema["$defs"][name], schema)
    if choices := about.get("anyOf"):
        return "|".join(_type(each, schema) for each in choices if each.get("type") != "null")
    if "enum" in about or "const" in about:
        return "|".join(map(quoted, about.get("enum") or [about["const"]]))
    if about.get("type") == "array":
        return f"[{_type(about.get('items') or {}, schema)}]"
    if isinstance(values := about.get("additionalProperties"), dict):
        return f"{{column: {_type(values, schema)}}}"
    kind = str(about.get("format") or about.get("type") or "object")
    return _TYPES.get(kind, kind)
