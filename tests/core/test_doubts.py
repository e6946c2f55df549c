"""A figure that depends on how the file is read waits for a reply, which is then kept."""

from tests.core.ingest.sheets import as_xlsx

PLACES = b"Place,Sales\nPeru,3627\nLima,1604\nCusco,2023\nChile,1399\nArica,731\nTalca,668\n"
NEXT_MONTH = b"Place,Sales\nPeru,711\nLima,300\nCusco,411\nChile,95\nArica,40\nTalca,55\n"
GUESTS = "Guest,Due,Charge\nAna,01/02/2024,160\nBo,03/04/2024,80\nCy,05/06/2024,240\n"


def click(workspace, answer, number=0):
    return workspace.choose(answer, answer.options[number])


def test_a_total_that_could_count_rows_twice_is_asked_about_and_shows_no_figure(workspace):
    workspace.add_file("places.csv", PLACES)
    asked = workspace.ask("total sales")
    assert (asked.status, asked.values, asked.table) == ("needs_clarification", [], None)
    assert "Row 2: Peru | 3627" in asked.text
    assert click(workspace, asked).values == [5026]
    assert workspace.ask("total sales for Peru").values == [3627]


def test_the_other_reply_counts_every_row(workspace):
    workspace.add_file("places.csv", PLACES)
    assert click(workspace, workspace.ask("total sales"), 1).values == [10052]


def test_a_doubt_that_changes_nothing_is_not_raised(workspace):
    workspace.add_file("places.csv", PLACES)
    assert workspace.ask("sales for Lima").values == [1604]
    assert workspace.ask("sales for Peru").values == [3627]


def test_the_reply_holds_for_next_months_file_in_another_workspace(service, workspace):
    workspace.add_file("places.csv", PLACES)
    click(workspace, workspace.ask("total sales"))
    later = service.create(workspace.owner)
    later.add_file("june.csv", NEXT_MONTH)
    assert later.ask("total sales").values == [806]


def test_one_click_settles_every_part_of_a_stack(workspace):
    files = [workspace.add_file("may.csv", PLACES), workspace.add_file("june.csv", NEXT_MONTH)]
    workspace.focus_on_files(files)
    assert click(workspace, workspace.ask("total sales")).values == [5026 + 806]


def test_one_click_settles_two_doubts(workspace):
    rows = "Team,Name,Pay\nRed,Ana,1117\n,Bo,2129\nBlue,Cy,557\n,Di,706\n,Everyone,4509\n"
    workspace.add_file("pay.csv", rows.encode())
    asked = workspace.ask("total pay for Blue")
    assert len(asked.options) == 3
    assert click(workspace, asked).values == [1263]


def test_the_order_of_day_and_month_matters_only_to_some_questions(workspace):
    workspace.add_file("guests.csv", GUESTS.encode())
    assert workspace.ask("total charge").values == [480]
    asked = workspace.ask("latest due")
    assert asked.status == "needs_clarification"
    assert click(workspace, asked).values[0][:10] in ("2024-06-05", "2024-05-06")


def test_a_saved_report_shows_no_figure_on_a_file_in_doubt(workspace):
    workspace.add_file("may.csv", b"Place,Sales\nLima,1604\nCusco,2023\n")
    pinned = workspace.ask("total sales")
    workspace.add_file("june.csv", NEXT_MONTH)
    again = workspace.rerun(pinned, "june.csv")
    assert (again.status, again.values) == ("needs_clarification", [])


def test_a_formula_that_cannot_be_computed_is_never_summed_as_nothing(workspace):
    rows = [["Item", "Boxes", "Cost"], ["Tea", 2, "=RATEOF(B2)"], ["Jam", 5, "=RATEOF(B3)"]]
    for name, last in ("none.xlsx", ["Oats", 1, "=RATEOF(B4)"]), ("some.xlsx", ["Oats", 1, 9]):
        workspace.focus_on_files([workspace.add_file(name, as_xlsx([*rows, last]))])
        reply = workspace.ask("total cost")
        assert (reply.status, reply.values) == ("declined", [])
        assert "Open the file in Excel" in reply.text
        assert workspace.ask("total boxes").values == [8]


def test_a_reply_that_would_leave_the_question_unclear_settles_that_too(service):
    rows = "Guest,Booked,Paid on,Charge\nAna,01/02/2024,03/02/2024,160\n"
    rows += "Bo,03/04/2024,02/05/2024,80\nCy,05/06/2024,07/06/2024,240\n"
    for number in range(2):
        with service.scratch() as workspace:
            workspace.add_file("guests.csv", rows.encode())
            asked = workspace.ask("total charge in May")
            assert click(workspace, asked, number).values == [[80], [240]][number]
