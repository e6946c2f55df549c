"""The words that a person has taught, kept for every file of the same shape."""

from core.store.shelf import Shelf
from schemas.taught import TaughtWord, word_key


class Glossary:
    def __init__(
        self, personal_shelf: Shelf, family: str, scratch_shelf: Shelf | None = None
    ) -> None:
        """With a scratch shelf, new words go there and last only as long as it does."""
        self._personal = personal_shelf.drawer(f"glossary:{family}", TaughtWord)
        self._own = (scratch_shelf or personal_shelf).drawer(f"glossary:{family}", TaughtWord)

    def all(self) -> list[TaughtWord]:
        return list({each.key: each for each in (*self._personal.all(), *self._own.all())}.values())

    def get(self, word: str) -> TaughtWord | None:
        return self._own.get(word_key(word)) or self._personal.get(word_key(word))

    def teach(self, taught: TaughtWord) -> None:
        self._own.put(taught.key, taught)

    def forget(self, word: str) -> None:
        self._own.remove(word_key(word))
