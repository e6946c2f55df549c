"""What the page, the deck and the workbook are all made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from core.exports.outgoing import Outgoing
from core.reports.evidence import caveats, outgoing
from core.reports.report import Entry
from core.workspace import Workspace
from schemas.answer import Answer
from schemas.message import Message


class Contents(Protocol):
    """The saved report, or `Asked`."""

    @property
    def workspace(self) -> Workspace: ...

    @property
    def title(self) -> str: ...

    @property
    def comment(self) -> str: ...

    @property
    def template(self) -> bytes | None: ...

    def entries(self) -> list[Entry]: ...

    def changes(self) -> list[Message]: ...


@dataclass(frozen=True)
class Asked:
    """Answers as they were given, with nothing pinned."""

    workspace: Workspace
    title: str
    answers: Sequence[Answer]
    comment: str = ""
    template: bytes | None = None

    def entries(self) -> list[Entry]:
        return [Entry(answer.id, answer.question, answer) for answer in self.answers]

    def changes(self) -> list[Message]:
        return []


@dataclass(frozen=True, eq=False)
class Section:
    number: int
    question: str
    comment: str
    text: str  # the sentence, or the reply to a question that was not answered
    warnings: list[Message]
    notes: list[Message]
    leaving: Outgoing | None = None  # None where there is no figure
    pinned: Answer | None = None  # as it may leave, where this is computed on other data

    @property
    def answer(self) -> Answer | None:
        return self.leaving.answer if self.leaving else None

    @property
    def title(self) -> str:
        """The finding, where a chart has one."""
        chart = self.answer.chart if self.answer else None
        return (chart and (chart.edited_title or chart.title)) or self.question


def as_heading(question: str) -> str:
    """
    >>> as_heading("total sales 2024"), as_heading("iPhone sales")
    ('Total sales 2024', 'iPhone sales')
    """
    first = question.partition(" ")[0]
    return question[0].upper() + question[1:] if first.isalpha() and first.islower() else question


def sections_of(report: Contents, with_hidden: bool) -> list[Section]:
    return [
        _section(number, entry, report.workspace, with_hidden)
        for number, entry in enumerate(report.entries(), start=1)
    ]


def _section(number: int, entry: Entry, workspace: Workspace, with_hidden: bool) -> Section:
    head = number, as_heading(entry.question), entry.comment
    if entry.answer is None or entry.answer.status != "answered":
        return Section(*head, entry.answer.text if entry.answer else "", entry.warnings, [])
    leaving = outgoing(workspace, entry.answer, with_hidden)
    notes = caveats(workspace, leaving.answer)
    pinned = entry.pinned and outgoing(workspace, entry.pinned, with_hidden).answer
    return Section(*head, leaving.answer.text, entry.warnings, notes, leaving, pinned)
