"""Every check of the review, beside ydata-profiling's minimal mode on the same table.

    python -m venv /tmp/ydata && /tmp/ydata/bin/pip install ydata-profiling pyarrow "setuptools<80"
    python -m benchmarks.quality /tmp/ydata/bin/python

With no argument it measures only how the time grows with rows and with columns.

Both start from a typed table. Each round has a new table, so nothing is remembered from the last.
"""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import pandas as pd

from benchmarks.common import ledger
from core.workspace.service import Service
from schemas.settings import Settings

ROUNDS = {100_000: 3, 1_000_000: 1}
GROWTH_ROWS = 20_000
PLANTED = {"duplicate_row", "duplicate_key", "missing", "variant_spelling", "broken_formula"}

Seconds = tuple[float, float]  # on the clock, and of CPU


def faulty_ledger(rows: int, seed: int) -> pd.DataFrame:
    frame = ledger(rows, seed)
    frame.iloc[900] = frame.iloc[9]
    frame.loc[1000, "Voucher"] = frame.loc[10, "Voucher"]
    frame.loc[1100, "Supplier"] = None
    frame.loc[1200, "Department"] = "Reserach"
    frame.loc[1300, "Amount"] = 0.5
    return frame


def ours(service: Service, frame: pd.DataFrame) -> Seconds:
    with service.scratch() as workspace:
        workspace.add_file("ledger.csv", frame.to_csv(index=False).encode())
        wall, cpu = perf_counter(), process_time()
        findings = workspace.review("ledger.csv").findings()
        seconds = perf_counter() - wall, process_time() - cpu
    found = {finding.kind for finding in findings}
    if found != PLANTED:
        raise SystemExit(f"found {sorted(found)}, but planted {sorted(PLANTED)}")
    return seconds


def theirs(python: str, frame: pd.DataFrame, folder: Path) -> Seconds:
    frame.to_parquet(folder / "ledger.parquet")
    script = Path(__file__).with_name("quality_rival.py")
    printed = subprocess.check_output(
        [python, script, folder / "ledger.parquet"],
        stderr=subprocess.DEVNULL,
    )
    wall, cpu = json.loads(printed.splitlines()[-1])
    return wall, cpu


def widened(rows: int, times: int, seed: int) -> pd.DataFrame:
    """Several ledgers side by side, so that every check has as much to do in each."""
    parts = [faulty_ledger(rows, 100 * seed + n) for n in range(times)]
    return pd.concat([parts[0], *(p.add_prefix(f"B{n} ") for n, p in enumerate(parts[1:]))], axis=1)


def growth(service: Service) -> None:
    def cpu(rows: int, times: int) -> float:
        return median(ours(service, widened(rows, times, seed))[1] for seed in range(3))

    base = cpu(GROWTH_ROWS, 1)
    for name, seconds in (("rows", cpu(10 * GROWTH_ROWS, 1)), ("columns", cpu(GROWTH_ROWS, 10))):
        print(f"ten times the {name}: {seconds:.2f} s for {base:.2f} s, {seconds / base:.1f} times")


def main(python: str | None) -> None:
    with TemporaryDirectory() as home, closing(Service(Settings(home=Path(home)))) as service:
        ours(service, faulty_ledger(2000, seed=99))  # warm-up
        growth(service)
        if python is None:
            return
        for rows, rounds in ROUNDS.items():
            frames = (faulty_ledger(rows, seed) for seed in range(rounds))
            times = [(ours(service, f), theirs(python, f, Path(home))) for f in frames]
            for index, measure in enumerate(("clock", "CPU")):
                own, rival = (median(pair[side][index] for pair in times) for side in (0, 1))
                print(
                    f"{rows:>9,} rows, {measure:<5}  Sheetproof {own:.2f} s"
                    f"  ydata-profiling {rival:.2f} s  ratio {own / rival:.2f}"
                )


if __name__ == "__main__":
    main(next(iter(sys.argv[1:]), None))
