"""The review's recall and precision, cell by cell, on generated tables with slips.

    python -m benchmarks.quality_accuracy [SEED]

Notes do not count. Each table is also checked before it is spoilt, when any alarm is false.
"""

import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.quality_slips import spoil
from benchmarks.quality_tables import KEPT_BACK, TUNED, Trade, sound_table
from core.workspace.service import Service
from schemas.settings import Settings

SIZES = [(300, 0.02), (1200, 0.04)]  # rows, and the share of cells with a slip


def flagged(service: Service, frame: pd.DataFrame) -> set[tuple[str | None, int]]:
    with service.scratch() as workspace:
        workspace.add_file("list.csv", frame.to_csv(index=False).encode())
        findings = workspace.review("list.csv").findings()
    return {(f.column, row) for f in findings if f.severity != "note" for row in f.rows}


def score(service: Service, trades: list[Trade], seed: int) -> None:
    recalls, precisions, alarms = [], [], 0
    planted, missed = Counter[str](), Counter[str]()
    for trade in trades:
        for rows, share in SIZES:
            sound = sound_table(trade, seed, rows)
            dirty, faults = spoil(sound, seed, share)
            raised = flagged(service, dirty)
            found = len(raised & faults.keys())
            recalls.append(found / len(faults))
            precisions.append(found / max(len(raised), 1))
            alarms += len(flagged(service, sound))
            planted.update(faults.values())
            missed.update(kind for cell, kind in faults.items() if cell not in raised)
            print(f"  {trade.__name__}, {rows} rows: {recalls[-1]:.0%}, {precisions[-1]:.0%}")
    print("  found:", ", ".join(f"{k} {1 - missed[k] / n:.0%}" for k, n in planted.items()))
    print(
        f"  recall {mean(recalls):.1%}, precision {mean(precisions):.1%} of {planted.total()} slips"
    )
    print(f"  {alarms} cells flagged in the sound tables")


def main(seed: int) -> None:
    with TemporaryDirectory() as home, closing(Service(Settings(home=Path(home)))) as service:
        for title, trades in (("Tuned to", TUNED), ("Kept back", KEPT_BACK)):
            print(title)
            score(service, trades, seed)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
