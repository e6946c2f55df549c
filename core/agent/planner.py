"""Splits a compound request into parts with no model call, and ticks each off only on a fact."""

from dataclasses import dataclass, field

from core.agent.mentions import Mentions, names_column
from core.agent.prompting import quoted
from core.agent.vocabulary import ASIDE, BOUNDARY, EXPORT, OPERATIONS
from core.evidence import Run
from core.evidence.inquiry import Inquiry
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


def plan_parts(inquiry: Inquiry, mentions: Mentions) -> list[Part]:
    """A simple question is one part, which any proven result answers."""
    texts = [text.strip(" ,，。.\n") for text in BOUNDARY.split("\n" + inquiry.question)]
    texts = [text for text in texts if len(text) > 1]
    texts[1:] = [text for text in texts[1:] if EXPORT.search(text) or not ASIDE.search(text)]
    texts = texts[:MAX_PARTS] or [inquiry.question]
    parts = []
    for number, text in enumerate(texts, start=1):
        anchors = _anchors(text, inquiry, mentions) if len(texts) > 1 else set()
        parts.append(Part(number, text, bool(EXPORT.search(text)), frozenset(anchors)))
    return parts


def _anchors(text: str, inquiry: Inquiry, mentions: Mentions) -> set[str]:
    anchors = set()
    for name, columns in mentions.columns.items():
        info = inquiry.tables[name].info
        anchors |= {c for c in columns if info.column(c).is_numeric and names_column(text, c)}
        for mention in mentions.values[name]:
            said = inquiry.question[slice(*mention.span)]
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
