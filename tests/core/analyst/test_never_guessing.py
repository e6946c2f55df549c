from dataclasses import replace
from datetime import date
from random import Random

import pytest

from core.analyst import understand
from core.analyst.vocabulary import COMPOUNDS, OPERATORS
from tests.core.analyst import shop


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("revenue excluding wholesalers", "wholesalers"),
        ("how many orders in the west", "west"),
        ("total freight in 2024", "freight"),
        ("how many women ordered", "women"),
        ("revenue in the north? and how many orders in the south?", "south"),
    ],
)
def test_the_word_that_has_no_part_is_named(orders, question, word):
    answer = orders(question)
    assert (answer.status, answer.values) == ("declined", [])
    assert word in answer.text


@pytest.mark.parametrize(
    "question", ["法务部花了多少", "5月退款多少", "3月花了多少", "市场部的设备费是多少"]
)
def test_what_the_file_lacks_is_never_nought(ledger, question):
    assert ledger(question).status == "declined"


def test_a_count_of_known_things_may_be_nought(orders):
    assert orders("how many open orders in the north").values == [0]


@pytest.mark.parametrize(
    ("question", "reason"),
    [("what will revenue be in 2026", "forecasts"), ("why did revenue rise", "not why")],
)
def test_forecasts_and_causes_are_declined(orders, question, reason):
    answer = orders(question)
    assert (answer.status, reason in answer.text) == ("declined", True)


def test_a_month_of_two_years_is_asked_about_and_each_button_runs(orders):
    answer = orders("revenue in May")
    assert answer.status == "needs_clarification"
    totals = [orders.workspace.run_plan(option.old_plan).values for option in answer.options]
    assert totals == [[800], [400], [1200]]


def test_a_word_that_fits_two_columns_is_asked_about(service):
    frame = shop.LEDGER.rename(columns={"预算金额 (元)": "境内费用", "实际支出 (元)": "境外费用"})
    answer = shop.asker(service, 明细=frame)("研发部费用合计")
    assert answer.status == "needs_clarification"
    assert [option.label[:4] for option in answer.options] == ["境内费用", "境外费用"]


def test_last_month_counts_from_today_and_says_its_dates(orders):
    inquiry = orders.workspace.inquiry("revenue last month", "none")
    answer = understand(replace(inquiry, today=date(2024, 7, 9)))
    assert answer.values == [200]
    assert "2024-06-01" in answer.understood_as
    later = understand(replace(inquiry, today=date(2025, 7, 9)))
    assert later.status == "declined"
    assert orders.workspace.run_plan(later.options[0].plan).values == [200]


@pytest.mark.parametrize(("table", "frame"), [("orders", shop.ORDERS), ("branches", shop.BRANCHES)])
def test_no_jumble_of_known_words_breaks_it(request, table, frame):
    ask, random = request.getfixturevalue(table), Random(5)
    operators = sorted(" ".join(words) for words in (*OPERATORS, *COMPOUNDS))
    names = [*frame.columns, *map(str, frame.iloc[0]), "3", "2024", "May", "month", "一季度"]
    for _ in range(150):
        words = [
            random.choice(random.choice([operators, names])) for _ in range(random.randint(1, 5))
        ]
        assert ask(" ".join(words)).status != "failed", words
