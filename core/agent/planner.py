"""Splits a compound request into parts with no model call, and ticks each off only on a fact."""

from dataclasses import dataclass, field

from core.agent.mentions import names_column
from core.agent.prompting import quoted
from core.agent.task import Task
from core.agent.vocabulary import (
    ASIDE,
    BOUNDARY,
    EXPORT,
    INTERROGATIVE,
    OPERATIONS,
    QUALIFIES,
    REQUESTS,
)
from core.evidence import Run
from schemas.answer import Download

MAX_PARTS = 8


@dataclass(frozen=True)
class Part:
    number: int
    text: str
    is_export: bool
    anchors: frozenset[str]  # the measures and values that it names

    def __str__(self) -> str:
        return f"{self.number}. {quoted(self.text)}"


def plan_parts(task: Task) -> list[Part]:
    """A simple question is one part, which any proven result answers."""
    texts = [text.strip(" ,，。.\n") for text in BOUNDARY.split("\n" + task.question.text)]
    texts = [text for text in texts if len(text) > 1]
    texts[1:] = [text for text in texts[1:] if _asks_for_more(text, task)]
    texts = texts[:MAX_PARTS] or [task.question.text]
    parts = []
    for number, text in enumerate(texts, start=1):
        anchors = _anchors(text, task) if len(texts) > 1 else set()
        parts.append(Part(number, text, bool(EXPORT.search(text)), frozenset(anchors)))
    return parts


def _asks_for_more(text: str, task: Task) -> bool:
    """Or else it only qualifies what came before, as "without cancelled orders" does."""
    if EXPORT.search(text):
        return True
    if ASIDE.search(text) or (QUALIFIES.search(text) and not INTERROGATIVE.search(text)):
        return False
    names_a_column = any(
        names_column(text, column) for each in task.mentions.columns.values() for column in each
    )
    return bool(INTERROGATIVE.search(text) or REQUESTS.search(text)) or names_a_column


def _anchors(text: str, task: Task) -> set[str]:
    anchors, mentions = set(), task.mentions
    for name, columns in mentions.columns.items():
        info = task.catalog.tables[name].info
        anchors |= {c for c in columns if info.column(c).is_numeric and names_column(text, c)}
        for mention in mentions.values[name]:
            said = task.question.text[slice(*mention.span)]
            is_everyday_word = said.isascii() and (len(said) < 4 or said != mention.value)
            if said in text and not is_everyday_word:
                anchors |= {mention.value, mention.column}
    return anchors


@dataclass
class Tracker:
    parts: list[Part]
    impossible: dict[int, str] = field(default_factory=dict)  # part number to the reason given

    def open_parts(self, runs: list[Run], downloads: list[Download]) -> list[Part]:
        return [
            part
            for part in self.parts
            if part.number not in self.impossible
            and not (downloads if part.is_export else any(self._answers(r, part) for r in runs))
        ]

    def still_needed(self, earlier: list[Run], latest: list[Run]) -> list[Run]:
        """The earlier runs that answer a part which the latest ones do not."""
        left = [part for part in self.open_parts(latest, []) if not part.is_export]
        return [run for run in earlier if any(self._answers(run, part) for part in left)]

    def _answers(self, run: Run, part: Part) -> bool:
        if len(self.parts) == 1 or run.program.subject != "data":
            return True
        code = run.program.code
        if any(
            asks.search(part.text) and not does.search(code) for asks, does in OPERATIONS.items()
        ):
            return False
        used = [code, *run.shown.columns, *(str(row[0]) for row in run.shown.rows if row)]
        return not part.anchors or any(anchor in text for anchor in part.anchors for text in used)
