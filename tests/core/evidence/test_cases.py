"""True replies pass unchanged and false ones are stopped, in the many ways that models write."""

import tomllib
from pathlib import Path

import pytest

from core.evidence import FalseResultError
from schemas.program import Program
from tests.proofs import proof_for

CASES = Path(__file__).with_name("cases")


def cases(kind):
    return [
        pytest.param(file.stem, case, text, id=f"{file.stem}-{number}-{place}")
        for file in sorted(CASES.glob("*.toml"))
        for number, case in enumerate(tomllib.loads(file.read_text("utf-8"))["case"], start=1)
        for place, text in enumerate(case.get(kind, []), start=1)
    ]


@pytest.fixture(scope="module")
def proof_of(service):
    workspaces = {}
    for file in CASES.glob("*.csv"):
        workspace = service.create(owner=f"cases of {file.stem}")
        workspace.add_file(file.name, file)
        workspaces[file.stem] = workspace
    return lambda table, case: proof_for(workspaces[table], case["question"])


def reply(proof, code, text):
    template = text if "{" in text else None
    run = proof.run(Program(code=code, table=proof.catalog.focus, answer=template))
    return run.sentence or text


@pytest.mark.parametrize(("table", "case", "text"), cases("true"))
def test_a_true_reply_reaches_the_person_unchanged(proof_of, table, case, text):
    proof = proof_of(table, case)
    said = reply(proof, case["code"], text)
    assert [(r.claim, r.reason) for r in proof.check(said).refusals] == [], said
    assert proof.answer(said, "model").text == said


@pytest.mark.parametrize(("table", "case", "text"), cases("false"))
def test_a_false_reply_is_stopped(proof_of, table, case, text):
    proof = proof_of(table, case)
    said = reply(proof, case["code"], text)
    assert not proof.check(said).passed, said
    assert said not in proof.answer(said, "model").text


@pytest.mark.parametrize(("table", "case", "code"), cases("right"))
def test_code_that_does_what_was_asked_is_accepted(proof_of, table, case, code):
    proof = proof_of(table, case)
    proof.run(Program(code=code, table=proof.catalog.focus))
    assert proof.answer(None, "model").status == "answered"


@pytest.mark.parametrize(("table", "case", "code"), cases("wrong"))
def test_a_false_result_is_refused_and_leaves_nothing_to_show(proof_of, table, case, code):
    proof = proof_of(table, case)
    with pytest.raises(FalseResultError):
        proof.run(Program(code=code, table=proof.catalog.focus))
    answer = proof.answer(None, "model")
    assert (answer.status, answer.values, answer.table) == ("declined", [], None)
