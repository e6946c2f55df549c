"""The tables that a question can be about, each with its Meaning."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.store.table import Table
from schemas.meaning import Meaning


@dataclass(frozen=True, eq=False)
class Catalog:
    tables: Mapping[str, Table]  # with their fixes applied
    focus: str  # the one that a question is about unless it names another
    meaning: Callable[[str], Meaning]  # of a table, by its name
