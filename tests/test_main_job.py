"""From a ledger as people save it to a proven answer, by both engines."""

from collections import Counter
from contextlib import closing

import pytest

from core.samples.ledger import build_ledger, ledger_rows
from core.workspace.service import Service
from schemas.settings import Settings
from tests.model_server import ModelServer, query

QUESTION = "研发部5月的经费主要用在哪些方面？总花费是多少？"
CODE = """
rows = df[(df["部门"] == "研发部") & (df["日期"].dt.month == 5)]
result = rows.groupby("费用类别")["实际支出 (元)"].sum().sort_values(ascending=False)
total, top = result.sum(), result.index[0]
"""


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.mark.parametrize("engine", ["builtin", "model"])
def test_the_breakdown_and_the_total_are_right_at_the_first_try(workspace, model, engine):
    spent = Counter()
    for _, day, department, category, _, _, _, amount, _ in ledger_rows():
        if department == "研发部" and day.month == 5:
            spent[category] += amount
    model.script(query(CODE, "研发部5月总花费 {total}，主要用在{top}。"))
    workspace.add_file("台账.xlsx", build_ledger())
    answer = workspace.ask(QUESTION, engine)
    assert (answer.status, answer.model_calls) == ("answered", int(engine == "model"))
    assert {"合计": spent.total(), **dict(answer.table.rows)} == pytest.approx(
        {"合计": spent.total(), **spent}
    )
    facts = {fact.key: fact.value for fact in answer.facts}
    assert pytest.approx(spent.total()) in [facts[claim.fact] for claim in answer.claims]
    assert spent.most_common(1)[0][0] in answer.text
    assert answer.chart


def test_an_endless_loop_ends_at_the_deadline_and_the_next_question_works(tmp_path, model):
    model.script(query("while True:\n    pass"))
    with closing(Service(Settings(home=tmp_path, run_seconds=3))) as service:
        workspace = service.create("ann")
        workspace.add_file("sales.csv", b"Region,Amount\nNorth,10\nSouth,32\n")
        stopped = workspace.ask("Total amount?", "model")
        assert stopped.status != "answered"
        assert "3 seconds" in stopped.text
        assert workspace.ask("Total amount?", "builtin").values == [42]
