"""What the tools share while one question is worked on."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from rapidfuzz import fuzz, process, utils

from core.agent.mentions import Mentions
from core.agent.privacy import Privacy
from core.agent.prompting import harness, quoted
from core.evidence import Proof
from core.evidence.inquiry import Inquiry
from core.store.table import Table
from schemas.answer import TraceStep


class SentBackError(Exception):
    """The model must go round again. `said` is what it is told."""

    def __init__(self, kind: Literal["repair", "interception"], summary: str, said: str) -> None:
        super().__init__(summary)
        self.kind, self.summary, self.said = kind, summary, said


@dataclass
class Desk:
    inquiry: Inquiry
    privacy: Privacy
    mentions: Mentions
    proof: Proof
    focus: str
    called: set[str] = field(default_factory=set)
    observed: bool = False  # a tool other than the code has given facts

    @property
    def shows_results(self) -> bool:
        return self.privacy.shows_all(table.info for table in self.inquiry.tables.values())

    def log(self, kind: Any, summary: str, seconds: float = 0.0, **detail: Any) -> TraceStep:
        step = TraceStep(kind=kind, summary=summary, seconds=seconds, detail=detail)
        self.proof.trace.append(step)
        return step

    def table(self, name: str | None, sheet: str | None = None) -> Table:
        """Only ever one of this workspace's: a name is looked up, never opened as a path."""
        tables = self.inquiry.tables
        name = name or (tables[self.focus].info.file if sheet else self.focus)
        bare = re.split(r"[/\\]", name)[-1].strip().casefold()
        in_sheet = [t for t in tables.values() if not sheet or sheet == t.info.sheet]
        if not in_sheet and name in tables and tables[name].info.sheet is None:
            return tables[name]  # a CSV file has no sheets to get wrong
        found = (
            [t for t in in_sheet if t.name == name]
            or [t for t in in_sheet if t.info.file.casefold() == bare]
            or [t for t in in_sheet if t.info.sheet == name]
        )
        if found:
            return found[0]
        wanted = f"{name} / {sheet}" if sheet else name
        said = harness("unknown_table", table=quoted(wanted), tables=nearest(wanted, list(tables)))
        raise SentBackError("repair", "unknown table", said)


def nearest(word: str, names: list[str], limit: int = 5) -> str:
    found = process.extract(
        word, names, scorer=fuzz.WRatio, processor=utils.default_process, limit=limit
    )
    return quoted([name for name, _, _ in found])
