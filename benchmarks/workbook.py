"""A workbook of live formulas, beside pandas writing only the columns that its question used.

python -m benchmarks.workbook [ROWS] [ROUNDS]
"""

import io
import sys
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import ledger, side_by_side
from core.reports.workbook import answer_workbook
from core.workspace.service import Service
from schemas.expression import Column, Figure
from schemas.plan import Aggregate, Filter, Plan
from schemas.settings import Settings
from schemas.trees import call, total

DEPARTMENT, DATE, QUANTITY = map(Column, ("Department", "Date", "Quantity"))
QUESTIONS = {
    "total by department": (Aggregate((total("Amount"),), (DEPARTMENT,)),),
    "total and count by month and department, with a filter": (
        Filter(call(">", QUANTITY, 0)),
        Aggregate((total("Amount"), Figure("count")), (call("month", DATE), DEPARTMENT)),
    ),
}


def main(rows: int = 100_000, rounds: int = 3) -> None:
    frame = ledger(rows)
    with (
        TemporaryDirectory() as home,
        closing(Service(Settings(home=Path(home)))) as service,
        service.scratch() as workspace,
    ):
        workspace.add_file("ledger.csv", frame.to_csv(index=False).encode())
        for name, steps in QUESTIONS.items():
            answer = workspace.run_plan(Plan("ledger.csv", steps))
            ours = partial(answer_workbook, workspace, answer, "en")
            files: list[bytes] = []
            used = frame[answer.sources[0].columns]
            seconds = side_by_side(
                {
                    "ours": lambda ours=ours, files=files: files.append(ours()),
                    "pandas": lambda used=used: used.to_excel(io.BytesIO(), index=False),
                },
                rounds,
            )
            with zipfile.ZipFile(io.BytesIO(files[0])) as book:
                if b"<f>" not in book.read("xl/worksheets/sheet1.xml"):
                    raise SystemExit(f"{name}: the answer was written as values")
            ratio = seconds["ours"] / seconds["pandas"]
            print(f"{name}: {seconds['ours']:.2f} s, pandas {seconds['pandas']:.2f} s, {ratio:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
