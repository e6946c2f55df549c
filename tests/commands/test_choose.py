import json
from pathlib import Path

PLACES = "Place,Sales\nPeru,3627\nLima,1604\nCusco,2023\nChile,1399\nArica,731\nTalca,668\n"


def total(sheetproof, *flags):
    Path("places.csv").write_text(PLACES)
    [reply] = sheetproof("ask", "places.csv", "-q", "total sales", "--json", *flags).json
    return reply["status"], reply["values"], len(reply["options"])


def test_a_choice_answers_as_a_click_would_and_is_not_stored(sheetproof):
    assert total(sheetproof, "--choose", "1") == ("answered", [5026], 0)
    assert total(sheetproof, "--choose", "2") == ("answered", [10052], 0)
    assert total(sheetproof, "--choose", "3") == ("needs_clarification", [], 2)
    assert total(sheetproof) == ("needs_clarification", [], 2)


def test_a_choice_holds_for_its_own_conversation_only(sheetproof):
    Path("places.csv").write_text(PLACES)
    lines = [("total sales", "a"), ("total sales", None), *(("sales for Peru", c) for c in "ab")]
    lines.append(("sales for Peru", None))
    records = [{"files": ["places.csv"], "question": q, "conversation": c} for q, c in lines]
    Path("batch.jsonl").write_text("\n".join(map(json.dumps, records)))
    replies = sheetproof("ask", "--batch", "batch.jsonl", "--json", "--choose", "1").json
    assert [reply["sources"][0]["total_rows"] for reply in replies] == [4, 4, 4, 6, 6]


def test_files_that_repeat_each_other_are_added_up_only_on_request(sheetproof):
    rows = "Item,Cost\nTea,11\nJam,23\nOats,47\n"
    Path("a.csv").write_text(rows)
    Path("b.csv").write_text(rows + "Rice,100\n")
    ask = ("ask", "a.csv", "b.csv", "-q", "total cost", "--json")
    assert sheetproof(*ask).json[0]["values"] == [81]
    assert sheetproof(*ask, "--stack").json[0]["values"] == [262]


def test_a_word_that_a_choice_teaches_is_known_in_its_conversation_only(sheetproof):
    Path("hours.csv").write_text("Name,Weeks,Hours\nAna,2,7\nBo,3,11\n")
    lines = [("total zorks", "a"), ("average zorks", "a"), ("average zorks", None)]
    records = [{"files": ["hours.csv"], "question": q, "conversation": c} for q, c in lines]
    Path("batch.jsonl").write_text("\n".join(map(json.dumps, records)))
    first, second, _ = sheetproof("ask", "--batch", "batch.jsonl", "--json", "--choose", "2").json
    assert (first["question"], second["values"]) == ("total zorks", [first["values"][0] / 2])
    [later] = sheetproof("ask", "hours.csv", "-q", "total zorks", "--json").json
    assert later["status"] == "needs_clarification"
