import pytest

from sandbox import RunError
from schemas.program import Program
from tests.proofs import proof_for

SHARE = "result = (df['Region'] == 'East').mean()"


def test_slots_are_formatted_by_us(proven):
    code = f"{SHARE}\ntotals = df.groupby('Region')['Amount'].sum()"
    proof = proven(
        code, answer="East has {result}% of {{all}} orders. {totals}", percents=["result"]
    )
    assert proof.runs[0].sentence == (
        "East has 50% of {all} orders. East 2,620.50, North 2,150, West 1,416"
    )
    assert len(proof.check(proof.runs[0].sentence).claims) == 4


def test_a_long_list_is_cut_and_says_how_many_are_left(proven):
    names = {"Name": [f"item {letter}" for letter in "abcdefghijklmnop"], "Size": range(16)}
    proof = proven("result = list(df['Name'])", data=names, answer="They are {result}.")
    assert proof.answer(proof.runs[0].sentence, "model").text.endswith("item l and 4 more.")


@pytest.mark.parametrize("answer", ["{missing}", "{result.__class__}", "{result + 1}", "{0}"])
def test_a_slot_is_only_ever_a_variable_of_the_code(proven, answer):
    with pytest.raises(RunError) as raised:
        proven(SHARE, answer=answer)
    assert answer in raised.value.failure.reason


def test_a_percentage_is_not_multiplied_twice(proven):
    proof = proven(f"{SHARE} * 100", answer="East has {result}.", percents=["result"])
    assert not proof.check(proof.runs[0].sentence).passed


def test_the_words_and_numbers_of_a_quoted_cell_claim_nothing(proven):
    notes = {"Note": ["Costs rose 40%, the highest in 9 years", "Quiet"], "Size": [2, 1]}
    proof = proven("result = df['Note'].iloc[0]", data=notes, answer="It says: {result}")
    assert proof.check(proof.runs[0].sentence).passed


def test_code_that_fails_is_an_answer_and_not_an_exception(workspace):
    workspace.add_file("data.csv", b"a\n1\n2\n3\n")
    proof = proof_for(workspace, "Total?")
    failed = proof.prove(Program(code="result = df['b']", table="data.csv"), "builtin")
    typed = proof.prove(Program(code="result = 1243", table="data.csv"), "cache")
    assert (failed.status, typed.status, typed.values) == ("failed", "declined", [])


def test_a_year_is_written_without_a_separator(proven):
    code = "result = df.groupby(df['Date'].dt.year.rename('Year')).size()"
    assert proven(code, answer="{result}").runs[0].sentence == "2024 6"
