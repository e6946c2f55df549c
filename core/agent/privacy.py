"""What a person keeps from the model."""

import ast
import unicodedata
from collections.abc import Iterable

from pydantic import BaseModel

from core.store.shelf import Shelf
from schemas.settings import Settings
from schemas.table import Column, TableInfo

WITHHELD = "<withheld>"


class Privacy(BaseModel, frozen=True):
    """Columns are hidden by name in every table, so next month's file is covered too."""

    strict: bool = False
    hidden: tuple[str, ...] = ()

    def hides(self, column: str) -> bool:
        return bool(self.hidden) and _plain(column) in map(_plain, self.hidden)

    def columns(self, info: TableInfo) -> list[Column]:
        return [column for column in info.columns if not self.hides(column.name)]

    def shows_all(self, tables: Iterable[TableInfo]) -> bool:
        """Code can move any cell anywhere, so its output is sent only if no cell is private."""
        return not self.strict and not any(self.hides(c.name) for t in tables for c in t.columns)

    def names_hidden(self, text: str) -> bool:
        return any(_plain(column) in _plain(text) for column in self.hidden)


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def load_privacy(personal_shelf: Shelf) -> Privacy:
    return personal_shelf.drawer("privacy", Privacy).get("") or Privacy()


def privacy_in_force(personal_shelf: Shelf, settings: Settings) -> Privacy:
    """The operator may turn strict mode on for everyone."""
    chosen = load_privacy(personal_shelf)
    return Privacy(strict=chosen.strict or settings.strict_privacy, hidden=chosen.hidden)


def save_privacy(personal_shelf: Shelf, privacy: Privacy) -> None:
    personal_shelf.drawer("privacy", Privacy).put("", privacy)


def without_cells(code: str, known: str) -> str:
    """The code without its comments, or any literal that is not in `known` already.

    >>> without_cells("df[(df['Name'] == 'Ada') & (df['Pay'] > 5200)].head(3)", "Name Pay")
    "df[(df['Name'] == '<withheld>') & (df['Pay'] > '<withheld>')].head(3)"
    """
    tree, known = ast.parse(code), known.casefold()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and not _is_harmless(node.value, known):
            node.value = WITHHELD
    return ast.unparse(tree)


def _is_harmless(value: object, known: str) -> bool:
    is_count_or_month = isinstance(value, int) and value <= 12
    return value is None or is_count_or_month or str(value).casefold() in known
