"""Inferred Meaning against labelled tables, and its cost beside reading the file.

python -m benchmarks.meaning [score|speed [ROWS]...]

The tables in meaning_tables/ are synthetic and model-labelled. They have been seen since their
first score, so they guard against regressions and no longer say how good the inference is.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.common import ledger
from core.ingest.files import Order, read_file
from core.meaning import infer_meaning
from core.store.table import Table
from core.workspace.service import Service
from schemas.meaning import Meaning
from schemas.settings import Settings
from schemas.trees import columns_in

SETS = Path(__file__).with_name("meaning_tables")
ROUNDS = 3
PLAIN = ("freely", frozenset())

Subject = tuple[str, str]  # a kind of item, and its column


def inferred(meaning: Meaning) -> Iterator[tuple[Subject, object, str]]:
    """Each thing that is said, with its basis."""
    if meaning.grain.key:
        yield ("key", ""), frozenset(meaning.grain.key), meaning.grain.basis
    for each in meaning.measures:
        yield ("adds", each.column), (each.adds, frozenset(each.per)), each.basis
        if each.ratio:
            parts = (each.ratio.numerator, each.ratio.denominator)
            yield ("ratio", each.column), [set(columns_in(part)) for part in parts], each.basis
        if each.unit_column:
            yield ("unit", each.column), each.unit_column, each.basis
        if each.sign:
            yield ("sign", each.column), each.sign.column, each.basis
    yield from ((("date", each.column), each.role, each.basis) for each in meaning.dates)
    if meaning.calendar.default:
        yield ("default date", ""), meaning.calendar.default, meaning.calendar.basis
    if meaning.fiscal_year.first_month != 1:
        yield ("fiscal year", ""), meaning.fiscal_year.first_month, meaning.fiscal_year.basis
    yield from ((("void", s.column), set(s.void), s.basis) for s in meaning.statuses if s.void)
    if meaning.scenario.column:
        yield ("scenario", ""), meaning.scenario.column, meaning.scenario.basis
    for link in (link for link in meaning.links if link.cardinality.endswith("to_one")):
        yield ("link", link.column), [link.table, link.other_column], link.basis


def labelled(label: dict[str, Any]) -> dict[Subject, list[object]]:
    """What is right for each subject. A table may have several keys."""
    single = {
        ("default date", ""): label["default_date"],
        ("fiscal year", ""): label["fiscal_first_month"] != 1 and label["fiscal_first_month"],
        ("scenario", ""): label["scenario"],
    }
    for column, each in label["measures"].items():
        single["adds", column] = (each["adds"], frozenset(each["per"]))
        single["ratio", column] = each["ratio"] and list(map(set, each["ratio"]))
        single["unit", column], single["sign", column] = each["unit_column"], each["sign_column"]
    single |= {("date", column): role for column, role in label["dates"].items()}
    single |= {("void", column): set(values) for column, values in label["void"].items()}
    single |= {("link", column): other for column, *other in label["links"]}
    keys = {("key", ""): list(map(frozenset, label["key"]))} if label["key"] else {}
    return keys | {subject: [value] for subject, value in single.items() if value}


def score(folder: Path, scratch: Path) -> Counter[str]:
    lines = (folder / "labels.jsonl").read_text("utf-8").splitlines()
    labels = {label["file"]: label for label in map(json.loads, lines)}
    tables = {name: _read(folder / name, scratch) for name in labels}
    pairs = [{name, link[1]} for name, label in labels.items() for link in label["links"]]
    tally = Counter(tables=len(tables))
    for name, label in labels.items():
        others = [tables[other] for other in tables if {name, other} in pairs]
        truth, found = labelled(label), set()
        for subject, said, basis in inferred(infer_meaning(tables[name], others)):
            tally[basis] += 1
            if said in truth.get(subject, []):
                found.add(subject)
            else:
                tally[f"{basis} wrong"] += 1
                print(f"{name}: {basis} {subject} {said}, labelled {truth.get(subject)}")
        for subject in (subject for subject in truth if truth[subject] != [PLAIN]):
            tally["to find"] += 1
            tally["found"] += subject in found
            tally["traps"] += subject[0] == "adds"
            tally["traps found"] += subject[0] == "adds" and subject in found
            if subject not in found:
                print(f"{name}: missed {subject} {truth[subject]}")
    return tally


def _read(path: Path, folder: Path) -> Table:
    order = Order(name=path.name, folder=folder, choices={}, templates=[])
    return Table(read_file(path, order, lambda done: None).tables[0], folder)


def order_lines(rows: int, seed: int) -> pd.DataFrame:
    """The costly case: a parent's total, a price and a running balance all need every row."""
    random = np.random.default_rng(seed)
    orders = np.cumsum(random.random(rows) < 0.4)
    frame = pd.DataFrame({"Order": np.char.add("SO-", orders.astype(str))})
    frame["Date"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(orders * 700 // rows, "D")
    frame["Account"] = random.choice(["Trade", "Retail", "Online"], rows)
    frame["Quantity"], frame["Price"] = random.integers(1, 9, rows), random.integers(5, 90, rows)
    frame["Amount"] = frame.Quantity * frame.Price
    frame["Order total"] = frame.groupby("Order").Amount.transform("sum")
    return frame.assign(Balance=frame.groupby("Account").Amount.cumsum())


def speed(rows: int, home: Path) -> None:
    with closing(Service(Settings(home=home))) as service:
        for make in (ledger, order_lines):
            ratios = []
            for seed in range(ROUNDS + 1):  # the first starts the reader, and is left out
                content = make(rows, seed).to_csv(index=False).encode()
                with service.scratch() as workspace:
                    start = time.perf_counter()
                    [info] = workspace.add_file("data.csv", content).tables
                    table, read = workspace.tables()[info.name], time.perf_counter()
                    infer_meaning(table)
                    ratios.append((time.perf_counter() - read) / (read - start))
            print(f"{make.__name__}, {rows:,} rows of CSV: {median(ratios[1:]):.2f} of reading")


def main() -> None:
    task, *sizes = sys.argv[1:] or ["score"]
    with tempfile.TemporaryDirectory() as scratch:
        if task == "speed":
            for rows in sizes or (2_500, 100_000, 1_000_000):
                speed(int(rows), Path(scratch))
        else:
            for folder in sorted(SETS.iterdir()):
                print(folder.name, dict(score(folder, Path(scratch))))


if __name__ == "__main__":
    main()
