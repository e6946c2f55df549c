"""The column that plays a part in a job, as the Meaning has it."""

from functools import lru_cache
from itertools import combinations

import numpy as np
import numpy.typing as npt
import pyarrow.compute as pc

from core.meaning import Catalog
from core.meaning.formulas import holders
from core.meaning.headers import header
from core.meaning.vocabulary import KINDS, is_a
from core.store.table import Table
from schemas.meaning import Meaning

MOST_GROUPS = 30
MOST_TABLES = 12


def focus_first(catalog: Catalog) -> list[str]:
    """Then the sheets of its workbook, and then the newest."""
    file = catalog.tables[catalog.focus].info.file
    newest = [*catalog.tables][::-1]
    names = sorted(newest, key=lambda n: catalog.tables[n].info.file != file)
    return sorted(names, key=lambda name: name != catalog.focus)[:MOST_TABLES]


def pairs_of_tables(catalog: Catalog) -> list[tuple[str, str]]:
    """In the order of upload. Those with the table in focus come first."""
    pairs = combinations(catalog.tables, 2)
    near = focus_first(catalog)
    return sorted((p for p in pairs if {*p} <= {*near}), key=lambda pair: catalog.focus not in pair)


def holder(meaning: Meaning, *concepts: str) -> str | None:
    return next((column for each in concepts for column in holders(each, meaning)), None)


def amounts(meaning: Meaning) -> list[str]:
    """The figures that add up, with what "how much" means first."""
    adding = [m.column for m in meaning.measures if m.adds in ("freely", "once")]
    named = [column for concept in KINDS["money"] for column in holders(concept, meaning)]
    money = [m.column for m in meaning.measures if m.money]
    plain = [
        column
        for column in dict.fromkeys([*named, *money, *adding])
        if column in adding and not is_a_plan(column, meaning)
    ]
    return sorted(
        plain, key=lambda c: any(is_a(x, "secondary") for x in meaning.concepts.get(c, ()))
    )


def is_a_plan(column: str, meaning: Meaning) -> bool:
    return not {"budget", "target"}.isdisjoint(meaning.concepts.get(column, ()))


def called(table: Table) -> frozenset[str]:
    """What the table's own name speaks of. A workbook's name is not that of each of its sheets."""
    info = table.info
    names = [info.title, info.sheet, *[info.file] * (info.name == info.file)]
    return frozenset(concept for name in names if name for concept in header(name).mentioned)


def named_by(meaning: Meaning, *concepts: str) -> str | None:
    """A column of names before one of codes."""
    found = [c for concept in concepts for c in meaning.about(concept) if not meaning.measure(c)]
    return min(found, key=lambda column: column in meaning.codes, default=None)


def groupings(table: Table, meaning: Meaning) -> list[str]:
    """Columns of a few labels that recur. Departments and regions come first."""
    found = [
        column.name
        for column in table.info.columns
        if column.kind == "text"
        and 1 < different(table, column.name) <= min(MOST_GROUPS, table.info.rows * 0.75)
    ]
    usual = [c for each in ("department", "region", "store", "team") for c in meaning.about(each)]
    return sorted(found, key=lambda column: column not in usual)


@lru_cache(maxsize=1024)
def different(table: Table, column: str) -> int:
    return len(pc.unique(table.arrow[column]).drop_null())


def values_of(table: Table, column: str) -> list[str]:
    return [str(value) for value in pc.unique(table.arrow[column]).drop_null().to_pylist()]


def sizes(table: Table, column: str) -> npt.NDArray[np.float64]:
    """Without their signs, and 0 for an empty cell."""
    return np.abs(np.nan_to_num(np.asarray(table.arrow[column], dtype=np.float64)))
