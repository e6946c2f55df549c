"""A word that a person has explained, by a click or in the glossary."""

from pydantic import BaseModel

from schemas.expression import Expression


class TaughtWord(BaseModel, frozen=True):
    """It stands for a column, a test of the rows, both, or other words. With none, for nothing."""

    word: str
    column: str | None = None
    test: Expression | None = None
    same_as: str | None = None  # words that the analyst knows: "profit", "highest"

    @property
    def key(self) -> str:
        return word_key(self.word)


Lessons = dict[str, list[TaughtWord]]  # by table


def word_key(word: str) -> str:
    return word.strip().casefold()
