"""Where the file does not settle how it is to be read, the reader asks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from schemas.message import Message
from schemas.table import Doubt

SHOWN_ROWS = 5
LONGEST_ROW = 120


@dataclass
class Doubts:
    """Those of one table, and the replies that a person or a template has given."""

    replies: Mapping[str, str] = field(default_factory=dict)
    raised: list[Doubt] = field(default_factory=list)

    def ask(
        self,
        key: str,
        question: Message,
        readings: dict[str, Message],
        columns: Sequence[str] = (),
        rows: Mapping[int, str] | None = None,
        meanwhile: str | None = None,
    ) -> str:
        """The name of the reading to take: the reply, or until then `meanwhile` or the first."""
        reply = self.replies.get(key) if self.replies.get(key) in readings else None
        taken = reply or meanwhile or next(iter(readings), "")
        shown = islice((rows or {}).items(), SHOWN_ROWS)
        self.raised.append(
            Doubt(
                key=key,
                question=question,
                readings=readings,
                columns=list(columns),
                rows={number: text[:LONGEST_ROW] for number, text in shown},
                taken=taken,
                reply=reply,
            )
        )
        return taken
