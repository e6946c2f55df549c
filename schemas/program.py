"""What the built-in analyst and the model both produce, and what running it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
import numpy.typing as npt
import pyarrow as pa
from pydantic import BaseModel

from schemas.kinds import Cell, ChartKind, Subject
from schemas.message import Message
from schemas.plan import Plan


class ChartSpec(BaseModel):
    """A chart over the columns of the table that is shown. What is left out is chosen for it."""

    kind: ChartKind
    x: str | None = None
    y: list[str] = []
    series: str | None = None
    title: str | None = None  # the finding
    subtitle: str | None = None  # what is drawn, where that is shorter than "Understood as"
    edited_title: str | None = None  # a person's own, which is shown in its place
    unit: str | None = None
    table: int | None = None  # which of the answer's `more_tables`, if not its main one
    behind: str | None = None  # the one of `y` that is only for comparison, such as last year
    adds_up: bool = False  # so a long tail may be folded into "Other"
    by_size: bool = False  # the rows have no order of their own, so the largest comes first
    less_is_better: bool = False  # a rise is drawn in the warning colour
    incomplete: list[Cell] = []  # the periods in `x` that the file covers only in part


class Program(BaseModel):
    """Pandas code and a sentence whose `{slots}` are the code's variables.

    The code sees `df`, `tables`, `pd`, `np` and `today`. It assigns `result`, the direct answer
    and nothing else; may assign `detail`, a fuller table to show and chart in its place; and
    should assign `rows`, the source rows it used.
    """

    code: str
    table: str  # the table that is `df`
    subject: Subject = "data"  # other than "data", `df` is a table from `core.workspace.overviews`
    answer: str | None = None  # literal braces are doubled
    understood_as: str | None = None  # may hold slots too
    chart: ChartSpec | None = None
    percents: list[str] = []  # slots and result columns that are fractions shown as percentages
    units: dict[str, str] = {}  # of slots and result columns
    export: str | None = None  # a .csv or .xlsx name: the shown table is offered as a download
    sheets_by: str | None = None  # a column of that table: a workbook has a sheet for each value
    plan: Plan | None = None  # as it was asked: for follow-ups, the controls and reruns
    checked: Plan | None = None  # as it ran: held against the Meaning, with its periods as dates


@dataclass(frozen=True)
class Job:
    """One run in the sandbox."""

    workspace: str
    code: str
    tables: dict[str, Path]  # `<digest>.arrow` files, all in the workspace's one folder of tables
    focus: str
    slots: tuple[str, ...] = ()  # variables to send back; those never assigned are left out
    today: str | None = None  # ISO; the real date by default


@dataclass(frozen=True)
class Cells:
    """Any value as a table of labelled cells. Column names are unique and each has one type.

    The first `labels` columns came from an index or a dict's keys. A scalar is one cell in the
    column "value"; a list is that column alone; an index of mere row positions is dropped.
    """

    table: pa.Table
    labels: int = 0
    # Where one column had to hold mixed values, `table` has their text and this has the values.
    mixed: dict[str, list[Cell]] = field(default_factory=dict)


@dataclass(frozen=True)
class JoinReport:
    left_rows: int
    right_rows: int
    result_rows: int
    dropped_rows: int  # left rows with no match that are missing from the result
    unmatched_rows: int  # left rows with no match, kept or not
    multiplied_rows: int  # left rows that matched more than once


@dataclass(frozen=True)
class Result:
    cells: Cells
    detail: Cells | None = None
    slots: dict[str, Cells] = field(default_factory=dict)
    rows_table: str | None = None  # set only when `rows` provably are rows of that table
    rows: npt.NDArray[np.integer[Any]] | None = None  # their positions in it
    joins: tuple[JoinReport, ...] = ()
    printed: str = ""
    seconds: float = 0.0

    @property
    def shown(self) -> Cells:
        return self.detail or self.cells


class RunFailure(BaseModel):
    kind: Literal[
        "refused",
        "error",
        "timeout",
        "memory",
        "crash",
        "too_large",
        "cancelled",
        "busy",
        "unreachable",
    ]
    message: Message  # for the person
    reason: str = ""  # for a model to act on; it may quote cell values
    exception: str | None = None  # the type's name, such as "KeyError"
    line: int | None = None
