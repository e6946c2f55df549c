"""From upload to finished profile, beside pandas reading the same file with no checks at all.

python -m benchmarks.reading [xlsx|csv|wide]
"""

import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pandas as pd
import psutil

from benchmarks.common import ledger, side_by_side
from core.workspace.service import Service
from schemas.settings import Settings

ROUNDS = 3
LEDGER_COLUMNS = 10
PANDAS: dict[str, Callable[[Path], object]] = {
    "xlsx": lambda path: pd.read_excel(path, engine="openpyxl"),
    "csv": pd.read_csv,
}
# A format, and the rows and columns of a small file and of one ten times as large.
CASES = {
    "xlsx": ("xlsx", (10_000, 10), (100_000, 10)),
    "csv": ("csv", (100_000, 10), (1_000_000, 10)),
    "wide": ("csv", (1_000, 800), (1_000, 8_000)),
}


def write(folder: Path, suffix: str, rows: int, columns: int) -> Path:
    """A wide file is many ledgers side by side."""
    path = folder / f"{rows}x{columns}.{suffix}"
    ledgers = (ledger(rows, seed) for seed in range(columns // LEDGER_COLUMNS))
    named = (each.add_prefix(f"Unit {n} " if n else "") for n, each in enumerate(ledgers))
    frame = pd.concat(named, axis="columns")
    if suffix == "csv":
        frame.to_csv(path, index=False)
    else:
        frame.to_excel(path, index=False, engine="xlsxwriter")
    return path


def upload(service: Service, path: Path, progress: list[float]) -> None:
    with service.scratch() as workspace:
        progress.clear()
        [table] = workspace.add_file(path.name, path, progress.append).tables
        assert f"{workspace.profile(table.name).rows}x{len(table.columns)}" == path.stem


@contextmanager
def peak_memory() -> Iterator[list[int]]:
    """Of the largest child process, which is the one that reads."""
    peak, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    peak[0] = max(peak[0], child.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def measure(folder: Path, suffix: str, rows: int, columns: int) -> tuple[float, int]:
    path, progress = write(folder, suffix, rows, columns), list[float]()
    with closing(Service(Settings(home=folder / "home"))) as service:
        with peak_memory() as peak:  # watching costs time, so this first run is not timed
            upload(service, path, progress)
        tasks = {
            "ours": lambda: upload(service, path, progress),
            "pandas": lambda: PANDAS[suffix](path),
        }
        seconds = side_by_side(tasks, ROUNDS if columns == LEDGER_COLUMNS else 1)
    print(
        f"{suffix:4} {rows:>9,} x {columns:,}: {seconds['ours']:.2f} s, "
        f"pandas {seconds['pandas']:.2f} s, ratio {seconds['ours'] / seconds['pandas']:.2f}; "
        f"peak {peak[0] / 2**20:,.0f} MB; {len(progress)} steps of progress"
    )
    return seconds["ours"], peak[0]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for case in sys.argv[1:] or CASES:
            suffix, *sizes = CASES[case]
            small, large = (measure(Path(folder), suffix, *size) for size in sizes)
            time, memory = (big / little for big, little in zip(large, small, strict=True))
            grown = "columns" if case == "wide" else "rows"
            print(f"ten times the {grown}: {time:.1f} times the time, {memory:.1f} the memory")


if __name__ == "__main__":
    main()
