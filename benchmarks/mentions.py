"""Finding the cell values that a question names: the index against a scan of every cell.

python -m benchmarks.mentions
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.common import ledger, side_by_side
from core.language.values import ValueIndex, value_index
from core.store.table import Table
from tests.tables import make_table

QUESTION = "How much did Research pay Supplier 017 for Travel, leaving out V00000042?"
NAMED = {"Research", "Supplier 017", "Travel", "V00000042"}
SMALL, LARGE = 2_500, 1_000_000


def by_index(table: Table) -> set[str]:
    return {mention.value for mention in value_index(table).find(QUESTION)}


def by_scan(table: Table) -> set[str]:
    """The cheapest scan there is: one Arrow pass over each text column, exact spellings only."""
    words = QUESTION.replace(",", "").rstrip("?").split()
    phrases = pa.array(" ".join(words[i : i + n]) for i in range(len(words)) for n in (1, 2, 3))
    columns = (table.arrow[column.name] for column in table.info.columns if column.kind == "text")
    found = (pc.unique(cells.filter(pc.is_in(cells, phrases))) for cells in columns)
    return {value for values in found for value in values.to_pylist()}


def main() -> None:
    with TemporaryDirectory() as folder:
        small, large = (make_table(Path(folder), ledger(rows)) for rows in (SMALL, LARGE))
        assert by_index(small) == by_index(large) == by_scan(large) == NAMED
        tasks = {
            "index, 2,500 rows": partial(by_index, small),
            "index, 1,000,000 rows": partial(by_index, large),
            "scan, 1,000,000 rows": partial(by_scan, large),
            "building the index, once": partial(ValueIndex, large),
        }
        seconds = side_by_side(tasks, rounds=9)
    for name, taken in seconds.items():
        ratio = taken / seconds["index, 2,500 rows"]
        print(f"{name:<28}{taken * 1000:>9.1f} ms{ratio:>9.1f}x")


if __name__ == "__main__":
    main()
