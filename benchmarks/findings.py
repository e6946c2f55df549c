"""Findings on seeded tables, and their cost beside that of reading the file.

python -m benchmarks.findings accuracy [first seed] [tables of each sort]
python -m benchmarks.findings speed [rows]
"""

import sys
from contextlib import closing
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.common import ledger
from benchmarks.story_tables import StoryTable, story_table
from core.jobs.findings.first_look import Card, first_look
from core.workspace import Workspace
from core.workspace.service import Service
from schemas.settings import Settings

CLAIMS = ("trend", "falling", "rising", "outlier")
ROUNDS = 3


def cards_of(workspace: Workspace, file: str, content: bytes) -> list[Card]:
    """The file is removed again, so that the next is not taken for its new version."""
    table = workspace.add_file(file, content).tables[0].name
    cards = first_look(workspace.catalog(), table, workspace.runner(), "en")
    workspace.remove_file(file)
    if cards is None:
        raise SystemExit(f"{file} cannot be read without a question")
    return cards


def is_right(table: StoryTable, cards: list[Card]) -> bool:
    """The story is among the first three; or, with none, no trend, break or outlier is claimed."""
    if table.kind is None:
        return not any(card.kind in CLAIMS for card in cards)
    return any(card.kind == table.kind and table.member in card.text for card in cards[:3])


def accuracy(service: Service, first: int = 0, count: int = 40) -> None:
    with service.scratch() as workspace:
        for is_planted in (True, False):
            right = silent = 0
            for seed in range(first, first + count):
                table = story_table(seed, is_planted)
                cards = cards_of(workspace, f"{seed}.csv", table.content)
                right, silent = right + is_right(table, cards), silent + (not cards)
                if not is_right(table, cards):
                    print(f"  {seed}: {table.about}: {[card.text for card in cards]}")
            if is_planted:
                print(f"planted story in the first three: {right} of {count}")
            else:
                print(f"no story, yet a trend, a break or an outlier: {count - right} of {count}")
                print(f"no story, and nothing said at all: {silent} of {count}")


def speed(service: Service, rows: int = 100_000) -> None:
    """Each round has a new table. Findings include the Meaning, the review and a cold worker."""
    times = []
    for seed, size in enumerate([2000, *[rows] * ROUNDS]):
        frame, saved = ledger(size, seed), BytesIO()
        is_late = (frame["Date"].dt.month >= 9) & (frame["Department"] == "Sales")
        frame.loc[is_late, ["Quantity", "Amount"]] *= 3
        frame.to_excel(saved, index=False, engine="xlsxwriter")
        with service.scratch() as workspace:
            start = perf_counter()
            table = workspace.add_file("ledger.xlsx", saved.getvalue()).tables[0].name
            read = perf_counter()
            cards = first_look(workspace.catalog(), table, workspace.runner(), "en")
            times.append((read - start, perf_counter() - read))
        if size == rows and not any("Sales" in card.text for card in cards or ()):
            raise SystemExit("the planted story was not found")
    reading, finding = (median(each) for each in zip(*times[1:], strict=True))
    print(f"{rows:,} rows: reading {reading:.2f} s, findings {finding:.2f} s")
    print(f"ratio {finding / reading:.2f}")


if __name__ == "__main__":
    with TemporaryDirectory() as home, closing(Service(Settings(home=Path(home)))) as started:
        {"accuracy": accuracy, "speed": speed}[sys.argv[1]](started, *map(int, sys.argv[2:]))
