import pytest

from core.workspace import NoTableError
from core.workspace.limits import LimitError
from schemas.message import SheetproofError
from schemas.table import ReadingChoices

JANUARY = b"Sales report\n\nRegion,Amount\nNorth,10\nSouth,32\nNorth,5\n"
FEBRUARY = b"Amount,Region\n100,North\n200,South\n"


def names(workspace):
    return [file.name for file in workspace.files()]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", bytes(range(256)) * 4])
def test_a_bad_file_loses_nothing(workspace, content):
    workspace.add_file("sales.csv", JANUARY)
    answer = workspace.ask("Total amount?")
    with pytest.raises(SheetproofError, match=r"bad\.xlsx"):
        workspace.add_file("bad.xlsx", content)
    assert names(workspace) == ["sales.csv"]
    assert workspace.answers() == [answer]
    assert workspace.ask("Total amount for South?").values == [32]


def test_a_name_used_twice_keeps_both_files_but_not_two_copies_of_one(workspace):
    for content in (JANUARY, FEBRUARY, JANUARY, FEBRUARY):
        workspace.add_file("sales.csv", content)
    assert names(workspace) == ["sales.csv", "sales (2).csv"]


def test_evidence_gives_the_row_numbers_of_excel(workspace):
    workspace.add_file("sales.csv", JANUARY)
    [source] = workspace.ask("Total amount for North?").sources
    rows = workspace.source_rows(source)
    assert rows.column(0).to_pylist() == [4, 6]
    assert rows["Amount"].to_pylist() == [10, 5]


def test_an_answer_says_whether_it_covers_one_file_or_those_like_it(workspace):
    files = [workspace.add_file("jan.csv", JANUARY), workspace.add_file("feb.csv", FEBRUARY)]
    alone = workspace.ask("Total amount?")
    assert alone.values == [300]
    assert "covers feb.csv only" in str(alone.notes[0])
    workspace.focus_on_files(files)
    together = workspace.ask("Total amount?")
    assert together.values == [347]
    assert "jan.csv, feb.csv" in str(together.notes[0])


def test_an_earlier_answer_knows_that_the_reading_has_changed(workspace):
    workspace.add_file("sales.csv", JANUARY)
    before = workspace.ask("Total amount?")
    assert not workspace.has_changed_since(before)
    workspace.reread("sales.csv", ReadingChoices(set_aside_rows=[5]))
    assert workspace.has_changed_since(before)
    assert workspace.ask("Total amount?").values == [15]
    assert workspace.source_rows(before.sources[0]).num_rows == 3


def test_removing_a_file_erases_its_rows_and_keeps_the_chat(workspace):
    workspace.add_file("sales.csv", JANUARY)
    answer = workspace.ask("Total amount for North?")
    workspace.remove_file("sales.csv")
    assert [(kept.id, kept.text) for kept in workspace.answers()] == [(answer.id, answer.text)]
    assert workspace.source_rows(answer.sources[0]) is None
    with pytest.raises(NoTableError):
        workspace.ask("Total amount?")


def test_a_cleared_chat_leaves_nothing_to_follow_up(workspace):
    workspace.add_file("sales.csv", JANUARY)
    workspace.ask("Total amount for North?")
    workspace.clear_chat()
    assert not workspace.history()


@pytest.mark.parametrize("question", [" ", "total " * 400])
def test_an_empty_or_endless_question_is_refused(workspace, question):
    workspace.add_file("sales.csv", JANUARY)
    with pytest.raises(LimitError):
        workspace.ask(question)


def test_exported_source_rows_can_be_asked_about_again(workspace):
    workspace.add_file("rows.csv", b"Excel #,Region,Amount\n40,North,10\n70,South,32\n")
    [source] = workspace.ask("Total amount for South?").sources
    assert workspace.source_rows(source).to_pylist() == [
        {"Excel ##": 3, "Excel #": 70, "Region": "South", "Amount": 32}
    ]


def test_a_description_names_the_types_in_the_language_asked(workspace):
    workspace.add_file("sales.csv", JANUARY)
    assert [row[1] for row in workspace.ask("描述一下这个文件").table.rows] == ["文本", "整数"]
