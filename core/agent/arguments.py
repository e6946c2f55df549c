"""The tools' arguments: what the model is told of them, and what is accepted from it."""

import re
import tomllib
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from core.agent.prompting import PROMPTS
from core.agent.replies import DECODER, FENCE, as_arguments
from schemas.kinds import Subject
from schemas.program import ChartSpec

MAX_TEXT = 4000


def _as_list(value: object) -> object:
    if not isinstance(value, str):
        return value
    return DECODER.decode(value) if value.startswith("[") else [value]


Words = Annotated[str, Field(min_length=1, max_length=MAX_TEXT)]
Texts = Annotated[list[Words], BeforeValidator(_as_list)]


class Arguments(BaseModel, str_strip_whitespace=True, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value not in (None, "")}


class Query(Arguments):
    code: str
    answer: Words | None = None
    understood_as: Words | None = None
    percents: Texts = []
    table: str | None = None
    subject: Subject = "data"
    export: str | None = None
    explore: bool = False
    chart: ChartSpec | None = None

    @field_validator("code")
    @classmethod
    def _unfenced(cls, code: str) -> str:
        fenced = FENCE.match(code)
        return fenced[1].strip() if fenced else code

    @field_validator("chart", mode="before")
    @classmethod
    def _chart_or_none(cls, chart: object) -> ChartSpec | None:
        """A bad chart is not worth a second call. Its title is dropped: no gate would read it."""
        given = as_arguments(chart) or {"kind": chart}
        try:
            axes = {"y": _as_list(given.get("y") or []), "title": None, "unit": None}
            return ChartSpec.model_validate(given | axes)
        except (ValidationError, ValueError):
            return None


class RunJob(Arguments):
    job: Words = Field(validation_alias=AliasChoices("job", "name"))
    parameters: Annotated[dict[str, Any], BeforeValidator(as_arguments)] = {}
    export: Literal["xlsx", "csv"] | None = None


class Decline(Arguments):
    reason: Words
    part: int | None = None


class AskBack(Arguments):
    question: Words
    options: Texts = []


class Look(Arguments):
    path: str | None = Field(None, validation_alias=AliasChoices("path", "table", "file", "name"))
    sheet: str | None = None
    search: str = ""
    sample_size: int | None = Field(None, ge=0)
    sample_offset: int = Field(0, ge=0)
    scan_rows: int | None = Field(None, gt=0)


class Export(Arguments):
    filename: str = Field("result", validation_alias=AliasChoices("filename", "path", "name"))
    source: Literal["result", "files"] = "result"


LOOKS = ("list_files", "lookup_schema", "inspect_file", "profile_dataset", "read_csv", "read_excel")
ARGUMENTS: dict[str, type[Arguments]] = {
    "execute_data_query": Query,
    "run_job": RunJob,
    "decline": Decline,
    "ask_back": AskBack,
    **dict.fromkeys(LOOKS, Look),
    "write_csv": Export,
    "create_excel": Export,
}


@cache
def tool_schemas() -> list[dict[str, Any]]:
    tools = tomllib.loads((PROMPTS / "tools.toml").read_text(encoding="utf-8"))
    return [
        {
            "type": "function",
            "function": {
                "name": name,
                "description": tool.pop("description"),
                "parameters": {"type": "object", "properties": {}} | tool,
            },
        }
        for name, tool in tools.items()
    ]


def download_name(wanted: str, suffix: str | None = None) -> str:
    """A name for the browser to save under. It is never used as a path.

    >>> download_name("../out/May: costs.csv"), download_name("list.xls", ".csv")
    ('May_ costs.csv', 'list.csv')
    """
    name = re.split(r"[/\\]", wanted)[-1]
    suffix = suffix or (".csv" if name.lower().endswith(".csv") else ".xlsx")
    stem = re.sub(r"[^\w\-. ()（）]", "_", re.sub(r"\.[A-Za-z]{1,7}$", "", name)).strip(". ")
    return (stem[:80] or "result") + suffix
