"""The Meaning of a workspace's tables: as inferred, with what the person has corrected."""

from collections.abc import Mapping
from functools import cache, partial

from core.meaning import Catalog, infer_meaning
from core.meaning.corrections import Corrected, fits
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.meaning import Corrections, Link, Meaning
from schemas.message import SheetproofError, msg


class Meanings:
    def __init__(self, personal_shelf: Shelf, scratch_shelf: Shelf | None = None) -> None:
        """With a scratch shelf, corrections go there and last only as long as it does."""
        self._personal = personal_shelf.drawer("meaning", Corrected)
        self._own = (scratch_shelf or personal_shelf).drawer("meaning", Corrected)

    def of(self, tables: Mapping[str, Table], name: str) -> Meaning:
        table = tables[name]
        others = [other for other in tables.values() if other is not table]
        return self._stored(table).applied(infer_meaning(table, others), table, others)

    def catalog(self, tables: Mapping[str, Table], focus: str) -> Catalog:
        return Catalog(tables, focus, cache(partial(self.of, tables)))

    def correct(self, tables: Mapping[str, Table], corrections: Corrections) -> None:
        for name, items in corrections.items():
            linked = {item.table for item in items if isinstance(item, Link)}
            if not tables.keys() >= {name, *linked} or not all(
                fits(i, tables[name]) for i in items
            ):
                raise SheetproofError(msg("That correction no longer fits {name}.", name=name))
        for name, items in corrections.items():
            stored = self._stored(tables[name]).plus(items, self.of(tables, name), tables)
            self._own.put(tables[name].info.family, stored)

    def retract(self, tables: Mapping[str, Table], corrections: Corrections) -> None:
        """What these are about is inferred again."""
        for name in corrections.keys() & tables.keys():
            left = self._stored(tables[name]).without(corrections[name], tables)
            self._own.put(tables[name].info.family, left)

    def forget(self, table: Table) -> None:
        self._own.put(table.info.family, Corrected())

    def _stored(self, table: Table) -> Corrected:
        family = table.info.family
        return self._own.get(family) or self._personal.get(family) or Corrected()
