"""The llama-server check must be able to fail."""

import pandas as pd

from benchmarks.small_model import orders, unsupported
from schemas.program import Program
from tests.proofs import proof_for


def test_it_tells_a_computed_figure_from_an_invented_one(workspace):
    workspace.add_file("data.csv", pd.DataFrame(orders()).to_csv(index=False).encode())
    proof = proof_for(workspace, "What is the total amount?")
    program = Program(code="result = df['Amount'].sum()", table="data.csv", answer="{result}")
    answer = proof.prove(program, "model")
    assert f"{orders()['Amount'].sum():,.2f}" in answer.text
    assert not unsupported(answer, workspace)

    answer.text += " Of that, 98,765 is late."
    assert unsupported(answer, workspace) == ["98765"]
    assert unsupported(proof.question.reply("declined", "model", "About 12."), workspace) == ["12"]
