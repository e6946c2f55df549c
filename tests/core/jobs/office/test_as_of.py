from datetime import date, timedelta
from random import Random

import pytest

from core.jobs.ageing.job import AGEING
from core.jobs.balance import BALANCE
from core.jobs.bands import BANDS
from core.jobs.people.job import HEADCOUNT
from schemas.expression import Period

INVOICES = {
    "Invoice No": ["I-1", "I-2", "I-3", "I-4"],
    "Invoice date": ["2025-01-01", "2025-02-01", "2025-03-01", "2025-04-10"],
    "Due date": ["2025-01-30", "2025-03-01", "2025-03-31", "2025-05-10"],
    "Amount": [100.0, 20.0, 3.0, 4000.0],
}
MARCH_31 = date(2025, 3, 31)
STAFF = {
    "Employee": ["Ann", "Bo", "Cy", "Di", "Ed"],
    "Birth date": ["1995-04-01", "1995-03-31", "1980-01-01", "1970-01-01", "2000-01-01"],
    "Hire date": ["2023-05-01", "2024-12-31", "2024-02-01", "2025-01-01", "2025-04-02"],
    "Leaving date": [None, None, "2025-03-31", None, None],
}


@pytest.mark.parametrize("seed", range(4))
def test_the_bands_add_up_to_what_is_unpaid(office, seed):
    random, rows = Random(seed), range(60)
    issued = [date(2025, 1, 1) + timedelta(random.randrange(300)) for _ in rows]
    due = [random.choice([None, *[day + timedelta(30)] * 9]) for day in issued]
    amounts = [round(random.uniform(-50, 900), 2) for _ in rows]
    paid = [random.choice([None, 0, amount, round(amount / 3, 2)]) for amount in amounts]
    office.add(
        "invoices", {"Invoice date": issued, "Due date": due, "Amount": amounts, "Paid": paid}
    )
    day, edges = random.choice(issued), tuple(random.sample(range(1, 200), 3))
    *bands, whole = office.run(AGEING, as_of=day, edges=edges).table.rows
    unpaid = sum(a - (p or 0) for a, p, d in zip(amounts, paid, issued, strict=True) if d <= day)
    assert sum(row[1] for row in bands) == pytest.approx(unpaid)
    assert whole[1] == pytest.approx(unpaid)


def bands(office):
    return [row[:2] for row in office.run(AGEING, as_of=MARCH_31).table.rows[:-1]]


def test_an_invoice_paid_after_the_date_was_unpaid_on_it(office):
    office.add("invoices", INVOICES | {"Paid date": ["2025-04-02", "2025-03-31", None, None]})
    assert bands(office) == [["Not yet due", 3], ["31–60 days", 100]]


def test_payments_may_be_a_table_of_their_own(office):
    office.add("invoices", INVOICES)
    days = ["2025-02-01", "2025-03-01", "2025-04-05", "2025-03-02"]
    numbers = ["I-1", "I-1", "I-2", "I-3"]
    office.add("payments", {"Invoice No": numbers, "Payment date": days, "Amount": [60, 30, 20, 3]})
    assert bands(office) == [["1–30 days", 20], ["31–60 days", 10]]


def test_part_payments_are_found_by_their_shape_under_any_name(office):
    office.add("invoices", INVOICES | {"Banked": [100.0, 5.0, 0.0, 0.0]})
    assert bands(office) == [["Not yet due", 3], ["1–30 days", 15]]
    assert len(AGEING.propose(office.catalog)) > 1  # so a question about them is asked back


def test_paid_and_cancelled_invoices_are_not_owed(office):
    office.add("invoices", INVOICES | {"Status": ["Paid", "Open", "Cancelled", "Open"]})
    assert bands(office) == [["1–30 days", 20]]
    assert "As of 10 April 2025" in office.run(AGEING).text


def test_headcount_moves_by_its_joiners_and_leavers(office):
    office.add("staff", STAFF)
    figures = ("opening", "joiners", "leavers", "headcount", "attrition")
    quarter = office.run(HEADCOUNT, figures=figures, period=Period(2025, (1, 2, 3)))
    assert quarter.values == [3, 1, 1, 3, pytest.approx(1 / 3)]
    monthly = office.run(HEADCOUNT, figures=("headcount",), every="month")
    assert monthly.table.rows == [["2025-01", 4], ["2025-02", 4], ["2025-03", 3], ["2025-04", 4]]


def test_the_dates_of_a_staff_list_are_known_by_their_cells(office):
    renamed = {"Hire date": "In date", "Leaving date": "Cease date"}
    promoted = {"Promotion date": ["2024-06-01", None, None, None, None]}
    office.add(
        "staff", {renamed.get(name, name): cells for name, cells in STAFF.items()} | promoted
    )
    assert office.run(HEADCOUNT, figures=("headcount",), as_of=MARCH_31).values == [3]


def test_ages_are_completed_years_of_those_employed_on_the_day(office):
    office.add("staff", STAFF)
    answer = office.run(BANDS, as_of=MARCH_31, edges=(30, 50))
    assert [row[1] for row in answer.table.rows] == [1, 1, 1]


def test_a_balance_is_that_of_the_last_row_by_then(office):
    days = [f"2025-03-{day:02}" for day in (1, 3, 3, 9, 12, 14)]
    amounts, balances = [5.0, 7.0, -2.0, 1.0, 4.0, 6.0], [105.0, 112.0, 110.0, 111.0, 115.0, 121.0]
    office.add("bank", {"Date": days, "Amount": amounts, "Balance": balances})
    assert office.run(BALANCE, as_of=date(2025, 3, 8)).values == [110]
    assert office.run(BALANCE, as_of=date(2025, 2, 1)).status == "declined"


def test_an_invoices_total_is_what_is_owed_though_no_header_speaks_of_money(office):
    days = {"Issue date": ["2026-01-05", "2026-02-05"], "Due date": ["2026-02-05", "2026-03-05"]}
    office.add("t", {"No": ["a", "b"], **days, "Invoice Total": [90, 70], "Paid to Day": [0, 30]})
    assert AGEING.propose(office.catalog)[0].amount == "Invoice Total"
