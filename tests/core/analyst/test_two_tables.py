import pytest

from tests.core.analyst import shop


@pytest.fixture(scope="module")
def ask(service):
    return shop.asker(service, orders=shop.ORDERS, customers=shop.CUSTOMERS)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("revenue by country", ["France", 1250, "Japan", 250]),
        ("how many orders from french customers", [4]),
        ("how many customers are in Spain", [1]),
        ("which customers have no orders", ["Di Roy"]),
    ],
)
def test_a_shared_key_joins_them(ask, question, values):
    assert ask(question).values == values


def test_a_row_with_no_match_is_kept_and_noted(service):
    ask = shop.asker(service, orders=shop.ORDERS, customers=shop.CUSTOMERS.drop(index=1))
    answer = ask("revenue by country")
    assert answer.values == ["France", 1250, None, 250]
    assert any("no match" in str(note) for note in answer.notes)


def test_a_key_that_repeats_joins_nothing(service):
    twice = shop.CUSTOMERS.assign(Customer=["Ada Lee", "Ada Lee", "Bo Chen", "Bo Chen"])
    ask = shop.asker(service, orders=shop.ORDERS, customers=twice)
    assert ask("revenue by country").status != "answered"
