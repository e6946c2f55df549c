"""What a person asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from schemas.answer import Answer, Engine, Option, Status
from schemas.message import Language


@dataclass(frozen=True)
class Question:
    text: str
    language: Language  # and so the reply's
    history: Sequence[Answer] = ()  # its chat, oldest first

    def reply(
        self, status: Status, engine: Engine, text: str, options: Sequence[Option] = ()
    ) -> Answer:
        """With no figure in it yet."""
        return Answer(
            question=self.text,
            language=self.language,
            status=status,
            engine=engine,
            text=text,
            options=list(options),
        )
