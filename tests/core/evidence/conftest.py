from datetime import date

import pandas as pd
import pytest

from schemas.program import Program
from tests.proofs import proof_for

ORDERS = {
    "Date": ["2024-01-05", "2024-01-20", "2024-02-03", "2024-02-17", "2024-03-09", "2024-03-28"],
    "Region": ["East", "West", "East", "North", "West", "East"],
    "Amount": [1200.5, 800.25, 430.0, 2150.0, 615.75, 990.0],
}


@pytest.fixture
def proven(workspace):
    """`proven(code, question, answer=...)` is a Proof that has run the code on six orders."""

    def make(code, question="How are sales?", data=ORDERS, today=date(2024, 4, 10), **program):
        workspace.add_file("data.csv", pd.DataFrame(data).to_csv(index=False).encode())
        proof = proof_for(workspace, question, today)
        proof.run(Program(code=code, table=proof.catalog.focus, **program))
        return proof

    return make
