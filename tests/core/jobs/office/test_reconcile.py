from datetime import date, timedelta
from random import Random

import pytest

from core.jobs.reconcile.job import RECONCILE
from core.jobs.reconcile.parameters import Reconcile
from core.jobs.reconcile.proposal import filled_in

COLUMNS = ("Date", "Reference", "Amount")


def entries(*rows):
    rows = [(f"2025-03-{day:02}", *rest) for day, *rest in rows]
    return dict(zip(COLUMNS, map(list, zip(*rows, strict=True)), strict=True))


AGREED = [(n, f"R{n}", 1000.5 + n) for n in range(1, 13)]


def results(answer):
    return sorted((row[0], row[1]) for row in answer.table.rows)


def test_each_kind_of_exception_is_told_apart(office):
    book = [(1, "A", 10.0), (2, "B", 20.0), (3, "C", 30.0), (3, "C", 30.0), (4, "D", 100.0)]
    bank = [(2, "b ", 25.0), (3, "C", 30.0), (4, "D", 60.0), (5, "D", 40.0), (9, "E", 7.0)]
    office.add("book", entries(*AGREED, *book, (20, "F1", 55.0)))
    office.add("bank", entries(*AGREED, *bank, (21, "FI", 55.0)))
    answer = office.run(RECONCILE)
    assert results(answer) == [
        ("A", "Only in book"),
        ("B", "Amounts differ"),
        ("C", "Duplicate"),
        ("E", "Only in bank"),
        ("F1", "Doubtful match"),
    ]
    assert "book is 28 higher than bank" in answer.text
    assert office.run(RECONCILE, show="only_second").values == ["E", "FI"]
    assert office.run(RECONCILE, show="only_first", give="total").values == [65]


def test_without_a_key_signs_and_columns_may_differ_and_rivals_are_doubtful(office):
    days = ["2025-03-01", "2025-03-05", "2025-03-10", "2025-03-12", "2025-03-20"]
    office.add(
        "book",
        {"Date": days, "Debit": [9.5, None, 50, 50, 7], "Credit": [None, 4.25, None, None, None]},
    )
    dates = ["2025-03-03", "2025-03-05", "2025-03-11", "2025-03-28"]
    office.add("bank", {"Date": dates, "Amount": [-9.5, 4.25, -50, -7]})
    answer = office.run(RECONCILE)
    assert [(row[0], row[1][-2:]) for row in answer.table.rows] == [
        ("Only in book", "12"),
        ("Only in book", "20"),
        ("Only in bank", "28"),
        ("Doubtful match", "10"),
    ]
    assert "signs in bank were reversed" in answer.text
    assert office.run(RECONCILE, days=8).table.total_rows == 2


def test_currencies_are_compared_but_never_totalled(office):
    book = entries(*AGREED)
    office.add("book", book | {"Currency": ["USD", "EUR"] * 6})
    office.add("bank", book | {"Currency": ["EUR", *["EUR", "USD"] * 5, "EUR"]})
    answer = office.run(RECONCILE)
    (row,) = answer.table.rows
    assert {"R1", "Amounts differ", "USD", "EUR"} <= {*row}
    assert "The other 11 rows match" in answer.text
    assert answer.more_tables[0].columns[-2:] == ["Result", "How many"]


def test_two_versions_of_a_list_are_compared_in_every_column(office):
    ids = ["E1", "E2", "E3", "E4"]
    office.add("old", {"Employee ID": ids, "Team": ["a", "b", None, "d"]})
    office.add("new", {"Employee ID": [*ids[1:], "E5"], "Team": ["x", None, "D", "e"]})
    answer = office.run(RECONCILE, filled_in(office.catalog, "old", "new"))
    assert results(answer) == [
        ("E1", "Only in old"),
        ("E2", "Details differ"),
        ("E5", "Only in new"),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_every_row_lands_in_one_group_and_the_bridge_closes(office, seed):
    random, sides = Random(seed), {}
    for name, first in (("book", 0), ("bank", 1000)):
        rows = range(random.randint(20, 40))
        sides[name] = {
            "Date": [date(2025, 3, 1) + timedelta(random.randrange(12)) for _ in rows],
            "Reference": [random.choice([None, *(f"R{n}" for n in range(25))]) for _ in rows],
            "Amount": [random.choice([-20.1, 5.0, 5.05, 99.99, 300.0]) for _ in rows],
            "Line": [first + n for n in rows],
        }
        office.add(name, sides[name])
    key = ("Reference",) * (seed % 2)
    both = {"amount": "Amount", "other_amount": "Amount", "date": "Date", "other_date": "Date"}
    asked = Reconcile(
        table="book", other_table="bank", key=key, other_key=key, opposite=False, **both
    )
    answer = office.run(RECONCILE, asked, show="all", compared=("Line",))
    for name, side in sides.items():
        column = answer.table.columns.index(f"Line · {name}")
        assert sorted(r[column] for r in answer.table.rows if r[column] is not None) == side["Line"]

    answer = office.run(RECONCILE, asked)
    bridge = answer.more_tables[0].rows
    first, second = (sum(side["Amount"]) for side in sides.values())
    assert sum(row[2] or 0 for row in bridge) == pytest.approx(first)
    moves = [row[4] for row in bridge if not row[0].startswith(("Matched", "Doubtful"))]
    assert first + sum(moves) == pytest.approx(second)
