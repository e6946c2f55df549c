import pytest

ORDERS = [
    (["revenue in May 2024", "and in June?"], [200]),
    (["revenue in 2024", "what about 2023"], [500]),
    (["revenue in 2024", "only the south"], [650]),
    (["revenue in 2024", "only the south", "the average instead"], [325]),
    (["revenue in the north", "and cost?"], [420]),
    (["revenue in 2023", "split that by region"], ["North", 400, "South", 100]),
    (["which region has the most revenue", "and the second?"], ["North", 600]),
    (["which region has the most revenue", "how many of those are paid"], [1]),
    (["best region", "how much is that", "and the lowest region?"], ["East", 150]),
    (["how many orders over 150", "and over 500?"], [1]),
    (["revenue in the north", "revenue by status"], ["Paid", 850, "Open", 600, "Cancelled", 50]),
    (["revenue in the north", "how many orders are there"], [6]),
]
LEDGER = [
    (["哪个费用类别花得最多", "那第二名呢"], ["广告费", 9000]),
    (["研发部5月花了多少", "换成市场部"], [9000]),
    (["研发部5月花了多少", "一共几笔"], [3]),
    (["研发部花了多少", "其中差旅费是多少"], [3300]),
]


@pytest.mark.parametrize(("turns", "values"), ORDERS)
def test_an_english_follow_up(orders, turns, values):
    assert orders(*turns).values == values


@pytest.mark.parametrize(("turns", "values"), LEDGER)
def test_a_chinese_follow_up(ledger, turns, values):
    assert ledger(*turns).values == values


@pytest.mark.parametrize("fragment", ["and the south?", "how many of those are paid"])
def test_a_follow_up_to_a_declined_question_does_not_reach_past_it(orders, fragment):
    assert orders("revenue in 2024", "freight for the north", fragment).status != "answered"


def test_a_question_that_may_or_may_not_go_on_from_the_last_is_offered_both_ways(orders):
    answer = orders("revenue in the north", "how many orders")
    offered = [orders.workspace.planned(each.plan, "en").values for each in answer.options]
    assert sorted(offered[:2]) == [[2], [6]]
