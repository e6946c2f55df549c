"""The tables that a question can be about, each with its Meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from core.store.table import Table
from schemas.meaning import Meaning
from schemas.quality import Finding


@dataclass(frozen=True, eq=False)
class Catalog:
    tables: Mapping[str, Table]  # with their fixes applied
    focus: str  # the one that a question is about unless it names another
    meaning: Callable[[str], Meaning]  # of a table, by its name
    # Of a table: the review's open faults that would move a total.
    faults: Callable[[str], Sequence[Finding]] = lambda _: ()
