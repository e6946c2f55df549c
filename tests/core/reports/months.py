"""Two months of one export, and answers about them made from hand-written programs."""

import io

import pandas as pd

from schemas.program import Program
from tests.proofs import proof_for

MAY = {"Id": ["007", "008", "009"], "Team": ["Audit", "Legal", "Audit"], "Cost": [100, 250, 1000]}
JUNE = {"Id": ["010", "011"], "Team": ["Legal", "Audit"], "Cost": [4000, 35]}
TOTAL = 'rows = df\nresult = total = df["Cost"].sum()'
BY_TEAM = 'rows = df\nresult = df.groupby("Team")["Cost"].sum()'


def add_csv(workspace, name, data):
    return workspace.add_file(name, pd.DataFrame(data).to_csv(index=False).encode())


def add_workbook(workspace, name, **sheets):
    stream = io.BytesIO()
    with pd.ExcelWriter(stream) as writer:
        for sheet, data in sheets.items():
            pd.DataFrame(data).to_excel(writer, sheet_name=sheet, index=False)
    return workspace.add_file(name, stream.getvalue())


def answer(workspace, code=TOTAL, question="What did it cost?", table=None, **program):
    sentence = "It cost {total}." if "total =" in code else None
    program = Program(code=code, table=table or workspace.focus, answer=sentence, **program)
    proven = proof_for(workspace, question).prove(program, "model")
    assert proven.status == "answered", proven.text
    return proven
