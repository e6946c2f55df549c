"""People's own rules. They are kept by the table's family, which its template carries on."""

from core.quality.checks.rules import validate
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.quality import Rule


class Rulebook:
    def __init__(self, table: Table, personal_shelf: Shelf) -> None:
        self._table = table
        self._drawer = personal_shelf.drawer(f"rule:{table.info.family}", Rule)

    def all(self) -> list[Rule]:
        return self._drawer.all()

    def add(self, rule: Rule) -> None:
        """It replaces the column's earlier rule of the same sort."""
        validate(rule, self._table.info.column(rule.column))
        self._drawer.put(_key(rule), rule)

    def remove(self, rule: Rule) -> None:
        self._drawer.remove(_key(rule))


def _key(rule: Rule) -> str:
    return f"{rule.demand}:{rule.column}"
