import random

import pytest

from schemas.answer import Fact
from tests.proofs import proof_for

BY_REGION = "result = df.groupby('Region')['Amount'].sum()"
JUMBLE = (
    "East West 比 多 少 than more fell from to 最高 2,150 1,416 0 -5 三成 half 2024 March "
    "Q1 % 万 $ and , . 。 : ( ) \n 1. respectively 分别 第二 top 3 times 合计 between 之间 "
    "not yes 前者"
)


def traced(answer):
    facts = {fact.key: fact for fact in answer.facts}
    return {answer.text[claim.start : claim.end]: facts[claim.fact] for claim in answer.claims}


def test_each_figure_leads_to_its_fact_with_labels_column_and_origin(proven):
    proof = proven(BY_REGION)
    facts = traced(proof.answer("In 2024 East sold 2,620.50 and West about 1.4k.", "model"))
    assert {said: (f.value, f.labels, f.column) for said, f in facts.items()} == {
        "2,620.50": (2620.5, ["East"], "Amount"),
        "1.4k": (1416, ["West"], "Amount"),
    }
    info = proof.runs[0].table.info
    assert (facts["1.4k"].origin.file_digest, facts["1.4k"].origin.run) == (info.file_digest, "r1")


@pytest.mark.parametrize(
    ("text", "said", "formula"),
    [
        ("East sold 470.50 more than North.", "470.50", "2,620.5 − 2,150"),
        ("East and West together sold 4,036.50.", "4,036.50", "2,620.5 + 1,416"),
        ("North has 34.8% of the total.", "34.8%", "2,150 ÷ 6,186.5"),
        ("East sold 85% more than West.", "85%", "(2,620.5 − 1,416) ÷ 1,416"),
    ],
)
def test_a_derived_fact_is_recorded_with_its_formula(proven, text, said, formula):
    assert traced(proven(BY_REGION).answer(text, "model"))[said].formula == formula


def test_a_refused_sentence_is_left_out_and_the_claims_still_point_at_their_figures(proven):
    proof = proven(BY_REGION)
    answer = proof.answer("Yes. West sold 9,999. North sold 2,150. That is a lot.", "model")
    assert answer.text == "North sold 2,150."
    assert list(traced(answer)) == ["2,150"]
    assert "could not be proven" in str(answer.notes[0])
    assert "9,999" in proof.trace[-1].detail["refused"]
    assert "9,999" not in answer.model_dump_json(exclude={"trace"})


def test_with_no_sentence_left_the_table_still_stands(proven):
    answer = proven(BY_REGION).answer("West sold the most.", "model")
    assert answer.text == "The result is in the table."
    assert answer.values == ["East", 2620.5, "North", 2150, "West", 1416]


def test_a_refusal_names_the_label_but_gives_away_no_other_cell(proven):
    [refusal] = proven(BY_REGION).check("West sold 2,150.").refusals
    assert (refusal.claim, refusal.reason) == ("2,150", "It is not the figure for “West”.")


@pytest.mark.parametrize(
    ("understood_as", "kept"),
    [("Sum of Amount over 500, by Region", True), ("Sum of Amount, which is 7,777", False)],
)
def test_the_account_of_the_question_is_gated_too(proven, understood_as, kept):
    code = "result = df[df['Amount'] > 500].groupby('Region')['Amount'].sum()"
    answer = proven(code, understood_as=understood_as).answer(None, "model")
    assert (understood_as in answer.understood_as) is kept


def test_what_a_tool_observed_supports_a_reply_with_no_run(workspace):
    workspace.add_file("data.csv", b"a\n1\n2\n3\n")
    proof = proof_for(workspace, "How many files?")
    proof.observe(Fact(key="workspace:file_count=75", value=75, column="files"))
    assert proof.answer("There are 75 files.", "model").claims[0].fact == "workspace:file_count=75"
    assert not proof.check("There are 57 files.").passed


def test_nothing_computed_proves_nothing(workspace):
    workspace.add_file("data.csv", b"a\n1\n2\n3\n")
    answer = proof_for(workspace, "Total?").answer("It is 1,243.", "model")
    assert answer.status == "declined"
    assert "1,243" not in answer.text


def test_changing_any_digit_of_a_true_figure_is_caught(proven):
    proof, true = proven(BY_REGION), "2620.50"
    assert proof.check(f"East sold {true}.").passed
    for place in (0, 1, 2, 3, 5, 6):
        for digit in set("0123456789") - {true[place]}:
            figure = (true[:place] + digit + true[place + 1 :]).lstrip("0")
            assert not proof.check(f"East sold {figure}.").passed, figure


def test_any_jumble_of_words_gets_a_verdict_whose_claims_are_in_its_text(proven):
    pieces = JUMBLE.split(" ")
    proof, chance = proven(BY_REGION), random.Random(4)
    for _ in range(300):
        text = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randint(0, 14)))
        verdict = proof.check(text)
        assert all(verdict.verified_text[c.start : c.end] == c.text for c in verdict.claims), text
        assert {claim.fact for claim in verdict.claims} <= {fact.key for fact in verdict.facts}
