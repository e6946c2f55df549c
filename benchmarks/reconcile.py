"""Reconciling two long lists, beside the same for a tenth of their rows.

python -m benchmarks.reconcile [ROWS] [ROUNDS]
"""

import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.common import ledger, side_by_side
from core.jobs.reconcile.job import RECONCILE
from core.workspace import Workspace
from core.workspace.service import Service
from schemas.settings import Settings


def two_lists(rows: int) -> dict[str, pd.DataFrame]:
    """Of each hundred rows, one is missing from either side and one differs."""
    rng = np.random.default_rng(1)
    whole = ledger(rows + rows // 100)[["Voucher", "Date", "Supplier", "Amount"]]
    bank = whole.iloc[rows // 100 :].sample(frac=1, random_state=1)
    bank["Date"] += pd.to_timedelta(rng.integers(0, 3, rows), "D")
    bank["Amount"] = (bank["Amount"] + 10 * (rng.random(rows) < 0.01)).round(2)
    return {"books.csv": whole.iloc[:rows], "bank.csv": bank.rename(columns={"Supplier": "Payee"})}


def reconciled(workspace: Workspace, by_key: bool) -> None:
    asked = RECONCILE.propose(workspace.catalog())[0]
    answer = workspace.planned(
        RECONCILE.plan(asked if by_key else asked.but(key=(), other_key=())), "en"
    )
    assert answer.status == "answered", answer.text


def main(rows: int = 100_000, rounds: int = 3) -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        service = stack.enter_context(closing(Service(Settings(home=home))))
        workspaces = {size: stack.enter_context(service.scratch()) for size in (rows // 10, rows)}
        for size, workspace in workspaces.items():
            for name, frame in two_lists(size).items():
                workspace.add_file(name, frame.to_csv(index=False).encode())
            reconciled(workspace, by_key=True)  # starts its worker
        for name, by_key in (("by reference", True), ("by amount and date", False)):
            tasks = {str(size): partial(reconciled, w, by_key) for size, w in workspaces.items()}
            small, large = side_by_side(tasks, rounds).values()
            print(f"{name}: {small:.2f} s and {large:.2f} s, {large / small:.1f} times")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
