"""A job's parameters. Each is marked with what it is, so that a form, a model's recipe and a
rerun on other files all follow from the one class.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ValidationInfo, WithJsonSchema, field_validator

from core.meaning import Catalog
from core.plan.errors import PlanError
from schemas.expression import Column, Expression, Other
from schemas.message import Message, msg
from schemas.plan import JobCall
from schemas.table import Column as ColumnInfo
from schemas.trees import all_of, call, columns_in, parts, rewritten

Holds = Literal["anything", "numbers", "dates", "labels"]


@dataclass(frozen=True, eq=False)
class Setting:
    """Marks a parameter for the form. One with no mark is carried along unseen."""

    label: Message
    choices: Mapping[str, Message] = field(default_factory=dict, kw_only=True)  # of a Literal
    is_rare: bool = field(default=False, kw_only=True)  # the form folds it away
    least: float | None = field(default=None, kw_only=True)
    most: float | None = field(default=None, kw_only=True)


@dataclass(frozen=True, eq=False)
class TableName(Setting):
    pass


@dataclass(frozen=True, eq=False)
class ColumnName(Setting):
    """One column, or a tuple of them."""

    holds: Holds = "anything"
    of: str = "table"  # the parameter that names their table

    def suits(self, column: ColumnInfo) -> bool:
        if self.holds == "labels":
            return column.kind not in ("number", "datetime", "duration")
        return {"numbers": column.is_numeric, "dates": column.is_date}.get(self.holds, True)


@dataclass(frozen=True, eq=False)
class Formula(Setting):
    """An expression over the columns of a table."""

    of: str = "table"


def _from_values(given: Any) -> Any:
    if not isinstance(given, dict) or isinstance(given.get("kind"), str):
        return given
    listed = {name: each if isinstance(each, list) else [each] for name, each in given.items()}
    return all_of(*(call("in", Column(name), *values) for name, values in listed.items()))


# A question may set any condition. A model is shown only the simplest way to write one.
Condition = Annotated[
    Expression | None,
    BeforeValidator(_from_values),
    WithJsonSchema(
        {
            "type": "object",
            "description": "Only the rows with one of these values, by column.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        }
    ),
]
Where = Annotated[Condition, Formula(msg("Only the rows where"))]


class Parameters(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """A default that depends on the data stays None, so that next month's file moves it."""

    table: Annotated[str, TableName(msg("Table"))]

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        marks = (
            (name, mark) for name, about in cls.model_fields.items() for mark in about.metadata
        )
        return {name: mark for name, mark in marks if isinstance(mark, Setting)}

    @field_validator("*")
    @classmethod
    def _within_limits(cls, value: object, info: ValidationInfo) -> object:
        mark = cls.settings().get(info.field_name or "")
        if mark and isinstance(value, int | float):
            is_low = mark.least is not None and value < mark.least
            if is_low or (mark.most is not None and value > mark.most):
                raise ValueError(value)
        return value

    def call(self, job: str) -> JobCall:
        given = self.model_dump(mode="json")
        return JobCall(job, {name: each for name, each in given.items() if each is not None})

    def but(self, **changes: object) -> Self:
        return self.model_validate(dict(self) | changes)

    def names(self) -> dict[str, list[str]]:
        """The tables that it uses, each with the columns that it names."""
        found: dict[str, list[str]] = {}
        for table, columns in self._named():
            found[table] = list(dict.fromkeys([*found.get(table, []), *columns]))
        return found

    def renamed(self, tables: Mapping[str, str]) -> Self:
        def moved(part: object) -> Other | None:
            if isinstance(part, Other):
                return Other(tables.get(part.table, part.table), part.of)
            return None

        changes: dict[str, object] = {}
        for name, mark in self.settings().items():
            if isinstance(mark, TableName):
                changes[name] = tables.get(getattr(self, name), getattr(self, name))
            elif isinstance(mark, Formula):
                changes[name] = rewritten(getattr(self, name), moved)
        return self.model_copy(update=changes)

    def require_names(self, catalog: Catalog) -> None:
        for table, columns in self.names().items():
            if table not in catalog.tables:
                raise PlanError(msg("{name} is no longer in this workspace.", name=table))
            held = [column.name for column in catalog.tables[table].info.columns]
            if missing := [column for column in columns if column not in held]:
                raise PlanError(
                    msg("{table} has no column “{column}”.", table=table, column=missing[0])
                )

    def _named(self) -> Iterator[tuple[str, list[str]]]:
        for name, mark in self.settings().items():
            if not (value := getattr(self, name)):
                continue
            if isinstance(mark, TableName):
                yield value, []
            elif isinstance(mark, ColumnName | Formula):
                table = getattr(self, mark.of) or self.table
                if isinstance(mark, ColumnName):
                    yield table, [value] if isinstance(value, str) else list(value)
                    continue
                yield table, columns_in(value)
                yield from ((other.table, columns_in(other.of)) for other in parts(value, Other))
