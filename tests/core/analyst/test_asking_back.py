"""What is not sure is never answered alone, and a click finishes the job."""

from random import Random

import pandas as pd
import pytest

from core.analyst.lexicon import general
from core.analyst.taught_words import Glossary
from core.analyst.understanding import MOST_PIECES
from schemas.expression import Column
from schemas.taught import TaughtWord
from schemas.trees import call
from tests.core.analyst import shop


def offered(ask, question):
    answer = ask(question)
    assert answer.status != "answered", answer.understood_as
    return [ask.workspace.planned(each.plan, "en").values for each in answer.options if each.plan]


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("total takeup for Ada", [650]),
        ("who spent the most", ["Ada Lee", 650]),
        ("average revenue per customer", [500]),
        ("how many customers spent more than 300", [2]),
    ],
)
def test_a_button_gives_what_was_meant(orders, question, values):
    assert values in offered(orders, question)


def test_a_plain_slip_is_read_at_once_and_said(orders):
    answer = orders("total revnue in the south")
    assert answer.values == [750]
    assert any("revnue" in str(note) for note in answer.notes)


def test_a_slip_in_a_name_is_only_offered(orders):
    assert offered(orders, "total revenue for Ada Lea")[0] == [650]


def test_a_month_of_two_years_is_offered_in_each(orders):
    assert offered(orders, "revenue in May") == [[800], [400], [1200]]


def test_a_word_that_fits_two_columns_is_offered_as_each(service):
    frame = shop.LEDGER.rename(columns={"预算金额 (元)": "境内费用", "实际支出 (元)": "境外费用"})
    assert sorted(offered(shop.asker(service, 明细=frame), "研发部费用合计")[:2]) == [
        [15800],
        [18000],
    ]


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("revenue excluding wholesalers", "wholesalers"),
        ("how many orders in the west", "west"),
        ("total freight in 2024", "freight"),
        ("how many women ordered", "women"),
    ],
)
def test_the_word_that_has_no_part_is_named(orders, question, word):
    answer = orders(question)
    assert (answer.values, word in answer.text) == ([], True)


@pytest.mark.parametrize(
    "question", ["法务部花了多少", "5月退款多少", "3月花了多少", "市场部的设备费是多少"]
)
def test_what_the_file_lacks_is_never_nought(ledger, question):
    assert ledger(question).status != "answered"


def test_a_count_of_known_things_may_be_nought(orders):
    assert orders("how many open orders in the north").values == [0]


def test_a_forecast_is_declined(orders):
    assert orders("what will revenue be in 2026").status == "declined"


def test_a_fragment_after_a_question_with_no_answer_is_not_taken_afresh(orders):
    assert orders("orders in the west", "what's the total").status != "answered"


def test_a_click_teaches_the_word(service):
    ask = shop.asker(service, orders=shop.ORDERS)
    asked = ask.workspace.ask("total moolah", "builtin")
    assert ask.workspace.choose(asked, asked.options[0]).values == [1500]
    assert ask("moolah in the south").values == [750]
    assert ask("cost and moolah in the south").values == [500, 750]


def test_a_taught_word_brings_its_test_and_leaves_longer_headers_alone(service):
    ask = shop.asker(service, orders=shop.ORDERS.rename(columns={"Customer": "Sales Rep"}))
    glossary = Glossary(
        ask.workspace.personal_shelf, ask.workspace.tables()["orders.csv"].info.family
    )
    glossary.teach(
        TaughtWord(word="sales", column="Revenue", test=call("=", Column("Status"), "Paid"))
    )
    assert ask("sales in the south").values == [100]
    assert ask("how many sales reps are there").values == [3]
    glossary.forget("Sales")
    assert ask("sales in the south").values == [750]


def test_a_question_is_read_whole_or_not_at_all(orders):
    assert orders(f"total revenue {'please ' * (MOST_PIECES - 4)}in North").values == [600]
    assert "too long" in orders("total revenue by region and " * 60).text


def test_the_bound_is_lower_where_there_are_many_tables_to_try(service):
    tables = {f"t{n}": pd.DataFrame({"Cost": [n, 1], f"c{n}": [2, 3]}) for n in range(7)}
    assert "too long" in shop.asker(service, **tables)("total cost" + " please" * 90).text


@pytest.mark.parametrize(("table", "frame"), [("orders", shop.ORDERS), ("branches", shop.BRANCHES)])
def test_no_jumble_of_known_words_breaks_it(request, table, frame):
    ask, random = request.getfixturevalue(table), Random(5)
    operators = sorted(" ".join(words) for words in (*general().operators, *general().compounds))
    names = [*frame.columns, *map(str, frame.iloc[0]), "3", "2024", "May", "month", "一季度"]
    for _ in range(20):
        words = [
            random.choice(random.choice([operators, names])) for _ in range(random.randint(1, 5))
        ]
        assert ask(" ".join(words)).status != "failed", words
