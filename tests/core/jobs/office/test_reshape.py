import openpyxl

from core.jobs.attendance import ATTENDANCE
from core.jobs.reshape.columns import SPLIT, UNPIVOT
from core.jobs.reshape.look_up import LOOK_UP
from core.jobs.reshape.pivot import PIVOT
from core.jobs.reshape.rows import SHEETS, UNIQUE
from core.jobs.select_all import SELECT_ALL

STAFF = {
    "Employee ID": ["E1", "E2", "E3", "E4"],
    "Name": ["Ann Lee", "Bo van Dam", "Cy", "Ann Lee"],
    "Department": ["Sales", "Legal", "sales", "Sales"],
}
DAYS = {f"{day}日": ["√", "迟到" if day < 3 else "√", None, "√"] for day in range(1, 7)}


def sheets(office, answer):
    with office.runner.artifacts.path(answer.downloads[0].file).open("rb") as stream:
        return {sheet.title: [*sheet.values] for sheet in openpyxl.load_workbook(stream)}


def test_a_look_up_keeps_every_row_and_lists_those_with_no_match(office):
    office.add("staff", STAFF)
    office.add("mail", {"Employee ID": ["e2", "E1", "E4"], "Email": ["b@x", "a@x", "d@x"]})
    answer = office.run(LOOK_UP)
    (rows,) = sheets(office, answer).values()
    assert [row[-1] for row in rows] == ["Email", "a@x", "b@x", None, "d@x"]
    assert [row[0] for row in answer.more_tables[0].rows] == ["E3"]


def test_a_split_loses_no_piece(office):
    office.add("staff", STAFF)
    answer = office.run(SPLIT, column="Name", into=("First", "Last"))
    assert [row[2:4] for row in answer.table.rows[:3]] == [
        ["Ann", "Lee"],
        ["Bo", "van Dam"],
        ["Cy", None],
    ]


def test_a_sheet_for_each_department(office):
    office.add("staff", STAFF)
    book = sheets(office, office.run(SHEETS, column="Department"))
    assert {name.lower(): len(rows) for name, rows in book.items()} == {"legal": 2, "sales": 4}


def test_rows_with_no_key_are_not_duplicates(office):
    office.add("list", {"Email": ["a@x", None, "A@x", None], "Visits": [1, 2, 3, 4]})
    answer = office.run(UNIQUE, key=("Email",), keep="last")
    assert [row[1] for row in answer.table.rows] == [2, 3, 4]
    assert answer.more_tables[0].rows == [["a@x", 1]]


def test_namesakes_keep_their_own_days(office):
    office.add("days", STAFF | DAYS)
    table = office.run(ATTENDANCE).table
    assert table.columns == ["Employee ID", "Name", "√", "迟到", "Total"]
    assert [row[2:] for row in table.rows] == [[6, None, 6], [4, 2, 6], [6, None, 6], [16, 2, 18]]
    assert office.run(UNPIVOT).downloads[0].rows == 24


def test_shares_of_options_are_of_those_who_answered(office):
    office.add("survey", {"Perks": ["Gym; Car", "Car; Gym", "Car", None, "Car;Lunch"]})
    assert office.run(SELECT_ALL).table.rows == [["Car", 4, 1], ["Gym", 2, 0.5], ["Lunch", 1, 0.25]]


def test_a_pivot_is_handed_back_with_its_totals(office):
    days = ["2025-01-05", "2025-01-06", "2025-02-01", "2025-02-02"]
    office.add(
        "sales", {"Date": days, "Region": ["N", "S", "N", "N"], "Sales": [1.0, 2.0, 3.0, 4.0]}
    )
    (rows,) = sheets(office, office.run(PIVOT)).values()
    assert rows[1:] == [("N", 1, 7, 8), ("S", 2, None, 2), ("Total", 3, 7, 10)]
