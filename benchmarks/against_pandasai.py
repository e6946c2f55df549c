"""A whole question against PandasAI 3, each with a model that answers at once.

PandasAI needs pandas 2, so it runs in an environment of its own:

    python3.11 -m venv /tmp/pandasai && /tmp/pandasai/bin/pip install "pandasai>=3,<4"
    python -m benchmarks.against_pandasai /tmp/pandasai/bin/python

Its model is a function in its own process. Ours is a server on loopback, so our time includes the
HTTP client, as well as the sandbox, the gate and saving the answer.
"""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import numpy as np

from benchmarks.common import ledger, side_by_side
from core.workspace.service import Service
from schemas.answer import EngineChoice
from schemas.settings import Settings
from tests.model_server import ModelServer, query

QUESTION = "What is the total Amount by Category for Research in May?"
OUR_CODE = """
rows = df[(df["Department"] == "Research") & (df["Date"].dt.month == 5)]
result = rows.groupby("Category")["Amount"].sum().sort_values(ascending=False)
top, amount = result.index[0], result.iloc[0]
"""
THEIR_PROGRAM = '''
import sys, pandas as pd, pandasai as pai
from pandasai.llm.fake import FakeLLM

df = pai.DataFrame(pd.read_parquet(sys.argv[1]))
sql = f"""SELECT Category, SUM(Amount) AS Amount FROM {df.schema.name}
    WHERE Department = 'Research' AND MONTH(Date) = 5 GROUP BY Category ORDER BY 2 DESC"""
code = f"result = {{'type': 'dataframe', 'value': execute_sql_query({sql!r})}}"
pai.config.set({"llm": FakeLLM(code), "save_logs": False})
for question in sys.stdin:
    print(pai.Agent([df]).chat(question).value["Amount"].tolist(), flush=True)
'''
NO_TELEMETRY = {"SCARF_NO_ANALYTICS": "true", "DO_NOT_TRACK": "true"}
ROUNDS = {2_500: 60, 1_000_000: 30}


def measure(service: Service, python: str, path: Path, rows: int) -> None:
    ledger(rows).to_parquet(path)
    command, pipe = [python, "-c", THEIR_PROGRAM, path], subprocess.PIPE
    with (
        service.scratch() as workspace,
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, cwd=path.parent, env=NO_TELEMETRY
        ) as rival,
    ):
        workspace.add_file(path.name, path)

        def theirs() -> list[float]:
            print(QUESTION, file=rival.stdin, flush=True)
            return json.loads(rival.stdout.readline())

        def ours(engine: EngineChoice) -> list[object]:
            workspace.personal_shelf.clear("code")  # or the model would be asked only once
            answer = workspace.ask(QUESTION, engine, chat=uuid4().hex)
            assert (answer.status, answer.engine) == ("answered", engine), answer.text
            return [cell for cell in answer.values if isinstance(cell, float)]

        tasks = {
            "PandasAI": theirs,
            "with a model": lambda: ours("model"),
            "built-in": lambda: ours("builtin"),
        }
        expected = theirs()
        assert all(np.allclose(task()[: len(expected)], expected) for task in tasks.values())
        seconds = side_by_side(tasks, ROUNDS[rows])
    print(f"{rows:,} rows")
    for name, taken in seconds.items():
        print(f"  {name:14}{taken * 1000:8.1f} ms  {taken / seconds['PandasAI']:.2f}")


def main(python: str) -> None:
    reply = query(OUR_CODE, "{top} is the largest, at {amount}.")
    with TemporaryDirectory() as folder, ModelServer(reply) as model:
        os.environ.update(model.environment)
        with closing(Service(Settings(home=Path(folder), questions_per_hour=10**6))) as service:
            for rows in ROUNDS:
                measure(service, python, Path(folder) / f"ledger{rows}.parquet", rows)


if __name__ == "__main__":
    main(sys.argv[1])
