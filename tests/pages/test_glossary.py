import pytest

from schemas.expression import Column
from schemas.taught import TaughtWord
from schemas.trees import call
from tests.pages.controls import add_condition, control, enter, press, select


def teaching():
    from pages.widgets.data.glossary import teach_words

    teach_words("orders.csv")


@pytest.fixture
def glossary(workspace):
    workspace.add_file("orders.csv", b"Status,Net\nPaid,5\nCancelled,7\nPaid,9\n")
    return workspace.glossary("orders.csv")


def test_a_word_is_taught_and_forgotten(glossary, show):
    page = show(teaching)
    enter(page, "text_input", "When I say", " takings ")
    select(page, "I mean the column", "Net")
    add_condition(page, "Status", "is not")
    enter(page, "multiselect", "Any of", ["Cancelled"])
    press(page, "Save this word")
    kept = call("not", call("=", Column("Status"), "Cancelled"))
    assert glossary.all() == [TaughtWord(word="takings", column="Net", test=kept)]
    assert control(page, "text_input", "When I say").value == ""
    press(page, "Forget")
    assert glossary.all() == []


@pytest.mark.parametrize(
    ("word", "unfinished", "complaint"),
    [
        (" ? ", False, "Type the word"),
        ("takings", False, "Choose a column"),
        ("takings", True, "Finish or remove"),
    ],
)
def test_half_a_meaning_is_not_saved(glossary, show, word, unfinished, complaint):
    page = show(teaching)
    enter(page, "text_input", "When I say", word)
    if unfinished:
        add_condition(page, "Status")
    press(page, "Save this word")
    assert complaint in page.error[0].value
    assert glossary.all() == []
    assert control(page, "text_input", "When I say").value == word
