import pytest

from core.ingest.templates import template_from
from core.reports import Report
from core.reports.report import CannotPinError
from schemas.expression import Column, Figure, Listed, Other
from schemas.plan import Aggregate, Filter, Key, LookUp, Plan
from schemas.table import ReadingChoices
from tests.core.reports.months import BY_TEAM, JUNE, MAY, add_csv, add_workbook, answer

TEAMS = {"Team": ["Audit", "Legal"], "Heads": [2, 5], "Floor": ["Top", "Ground"]}
HEADS = 'result = df.merge(tables["teams.csv"], on="Team")["Heads"].sum()'


@pytest.fixture
def pinned(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(answer(workspace))
    return report


def values(report):
    return [entry.answer and entry.answer.values for entry in report.entries()]


def warnings(entry):
    return " ".join(map(str, entry.warnings))


def test_every_pin_is_computed_again_on_the_next_file_with_no_model(pinned, workspace):
    pinned.pin(answer(workspace, BY_TEAM))
    pinned.use_files(add_csv(workspace, "june.csv", JUNE))
    assert values(pinned) == [[4035], ["Audit", 35, "Legal", 4000]]
    total = pinned.entries()[0].answer
    assert (total.question, total.text) == ("What did it cost?", "It cost 4,035.")
    assert ([source.table for source in total.sources], total.model_calls) == (["june.csv"], 0)
    assert pinned.changes() == total.notes == []


def test_a_question_of_the_built_in_analyst_moves_too(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(workspace.ask("Total cost of Audit", engine="builtin"))
    assert values(report) == [[1100]]
    report.use_files(add_csv(workspace, "june.csv", JUNE))
    assert values(report) == [[35]]


def test_the_report_is_kept_and_can_go_back_to_what_was_pinned(pinned, workspace, service):
    pinned.rename(" Costs ")
    pinned.use_files(add_csv(workspace, "june.csv", JUNE))
    workspace.clear_chat()
    reopened = Report(service.open(workspace.owner, workspace.id))
    assert (reopened.title, values(reopened)) == ("Costs", [[4035]])
    reopened.use_table(None)
    assert values(reopened) == [[1350]]


def test_a_result_is_kept_until_the_data_changes(pinned, workspace):
    pinned.use_files(add_csv(workspace, "june.csv", JUNE))
    assert pinned.entries()[0].answer.id == pinned.entries()[0].answer.id
    workspace.remove_file("june.csv")
    add_csv(workspace, "june.csv", JUNE | {"Cost": [1, 2]})
    assert values(pinned) == [[3]]


@pytest.mark.parametrize(
    ("column", "told"),
    [
        ({"Amount": [1, 2]}, "“Cost” is gone; “Amount” is in its place"),
        ({}, "“Cost” is gone."),
        ({"Cost": ["high", "low"]}, "“Cost” held numbers and now holds text"),
        ({"Cost": ["10%", "20%"]}, "was not stated and is now %"),
    ],
)
def test_a_changed_column_stops_only_the_questions_that_use_it(pinned, workspace, column, told):
    pinned.pin(answer(workspace, 'result = df["Team"].nunique()'))
    june = {"Id": JUNE["Id"], "Team": JUNE["Team"]} | column
    pinned.use_files(add_csv(workspace, "june.csv", june))
    assert values(pinned) == [None, [2]]
    assert told in warnings(pinned.entries()[0])
    assert told in str(pinned.changes()[0])


def test_figures_in_another_unit_are_not_passed_off_as_the_old_one(report, workspace):
    add_csv(workspace, "may.csv", MAY | {"Cost": ["$1.50", "$20.00", "$3.25"]})
    report.pin(answer(workspace, units={"total": "$"}))
    report.use_files(add_csv(workspace, "june.csv", JUNE | {"Cost": ["€1.50", "€20.00"]}))
    [entry] = report.entries()
    assert entry.answer is None
    assert "was $ and is now €" in warnings(entry)


def test_a_new_column_is_pointed_out_and_stops_nothing(pinned, workspace):
    pinned.use_files(add_csv(workspace, "june.csv", {"Note": ["a", "b"]} | JUNE))
    assert [str(change) for change in pinned.changes()] == ["The column “Note” is new."]
    assert values(pinned) == [[4035]]


def test_code_that_names_the_old_table_reads_the_new_one(pinned, workspace):
    pinned.pin(answer(workspace, 'result = tables["may.csv"]["Cost"].max()'))
    pinned.use_files(add_csv(workspace, "june.csv", JUNE))
    assert values(pinned)[1] == [4000]


def test_each_question_moves_to_its_own_sheet(report, workspace):
    file = add_workbook(workspace, "may.xlsx", North=MAY, South=MAY | {"Cost": [1, 2, 3]})
    for table in sorted(file.tables, key=lambda table: table.sheet):
        report.pin(answer(workspace, table=table.name))
    report.use_files(
        add_workbook(workspace, "june.xlsx", South=JUNE | {"Cost": [5, 6]}, North=JUNE)
    )
    assert values(report) == [[4035], [11]]


def test_a_question_whose_sheet_is_gone_does_not_take_another_sheet(report, workspace):
    file = add_workbook(workspace, "may.xlsx", North=MAY, South=MAY | {"Cost": [1, 2, 3]})
    for table in sorted(file.tables, key=lambda table: table.sheet):
        report.pin(answer(workspace, table=table.name))
    report.use_files(add_workbook(workspace, "june.xlsx", North=JUNE))
    assert values(report) == [[4035], None]
    assert "nothing in the new data matches" in warnings(report.entries()[1])


def test_a_sheet_named_for_its_month_moves_to_the_new_month(report, workspace):
    add_workbook(workspace, "may.xlsx", May=MAY)
    report.pin(answer(workspace))
    report.use_files(add_workbook(workspace, "june.xlsx", Teams=TEAMS, June=JUNE))
    assert values(report) == [[4035]]


def test_a_lookup_table_stays_and_is_named_and_is_missed_once_removed(report, workspace):
    add_csv(workspace, "teams.csv", TEAMS)
    add_csv(workspace, "may.csv", MAY)
    report.pin(answer(workspace, HEADS))
    report.use_files(add_csv(workspace, "june.csv", JUNE))
    assert values(report) == [[7]]
    assert "still reads teams.csv" in warnings(report.entries()[0])
    workspace.remove_file("teams.csv")
    assert "needs teams.csv, which was removed" in warnings(report.entries()[0])


def test_a_lookup_table_that_is_dropped_in_too_is_replaced(report, workspace):
    add_csv(workspace, "teams.csv", TEAMS)
    add_csv(workspace, "may.csv", MAY)
    report.pin(answer(workspace, HEADS))
    teams = add_csv(workspace, "new teams.csv", TEAMS | {"Heads": [10, 20]})
    report.use_files(teams, add_csv(workspace, "june.csv", JUNE))
    assert (values(report), report.entries()[0].warnings) == ([[30]], [])


LOOK_UP = LookUp(Plan("teams.csv"), (Key(Column("Team"), Column("Team")),))
LISTED = Filter(Listed(Column("Team"), "teams.csv", "Team"))


@pytest.mark.parametrize(
    ("plan", "before", "after"),
    [
        ((LOOK_UP, Aggregate((Figure("max", Other("teams.csv", Column("Heads"))),))), 5, 10),
        ((LISTED, Aggregate((Figure("count"),))), 3, 1),
    ],
)
def test_a_plan_follows_its_lookup_table_too(report, workspace, plan, before, after):
    add_csv(workspace, "teams.csv", TEAMS)
    add_csv(workspace, "may.csv", MAY)
    report.pin(workspace.run_plan(Plan("may.csv", plan)))
    assert values(report) == [[before]]
    teams = add_csv(workspace, "new.csv", TEAMS | {"Team": ["Audit", "Tax"], "Heads": [10, 20]})
    report.use_files(add_csv(workspace, "june.csv", JUNE), teams)
    assert values(report) == [[after]]


def test_questions_about_two_exports_each_wait_for_their_own(pinned, workspace):
    trips = {"City": ["Oslo", "Lima"], "Team": ["Audit", "Legal"]}
    add_csv(workspace, "may trips.csv", trips | {"Cost": [1, 2]})
    pinned.pin(answer(workspace))
    june = add_csv(workspace, "june.csv", JUNE)
    pinned.use_files(june)
    assert values(pinned) == [[4035], None]
    pinned.use_files(june, add_csv(workspace, "june trips.csv", trips | {"Cost": [3, 4]}))
    assert values(pinned) == [[4035], [7]]


def test_questions_pinned_in_different_months_all_move(pinned, workspace):
    add_csv(workspace, "june.csv", JUNE | {"Note": ["a", "b"]})
    pinned.pin(answer(workspace, "result = len(df)"))
    pinned.use_files(add_csv(workspace, "july.csv", MAY | {"Cost": [1, 1, 5], "Note": "c"}))
    assert values(pinned) == [[7], [3]]


def test_a_question_about_all_the_months_takes_in_the_new_one(pinned, workspace):
    add_csv(workspace, "june.csv", JUNE)
    [stack] = [name for name, table in workspace.tables().items() if table.info.stacked_from]
    pinned.pin(answer(workspace, table=stack))
    pinned.use_files(add_csv(workspace, "july.csv", JUNE | {"Id": ["012", "013"], "Cost": [1, 2]}))
    assert values(pinned) == [[3], [1350 + 4035 + 3]]


def test_a_renamed_column_neither_mixes_the_months_nor_leaves_one_out(report, workspace):
    wide = dict.fromkeys(["City", "Office", "Kind", "Payer", "Status", "Memo"], "x")
    add_csv(workspace, "april.csv", MAY | wide | {"Id": ["001", "002", "003"]})
    add_csv(workspace, "may.csv", MAY | wide)
    # A template lets a month stack with the others although a column differs.
    workspace.templates.save(
        template_from(workspace.tables()["may.csv"], ReadingChoices(), "Costs")
    )
    [stack] = [name for name, table in workspace.tables().items() if table.info.stacked_from]
    report.pin(answer(workspace, "result = len(df)", table="may.csv"))
    june = {"Id": JUNE["Id"], "Team": JUNE["Team"], "Amount": JUNE["Cost"]} | wide
    all_months = answer(workspace, table=stack)
    report.pin(all_months)
    file = add_csv(workspace, "june.csv", june)
    report.use_files(file)
    assert values(report) == [[2], None]
    assert "“Cost” is gone" in warnings(report.entries()[1])
    report.unpin(all_months.id)
    report.use_files(file)
    assert (report.table, values(report)) == ("june.csv", [[2]])


def test_pins_can_be_reordered_and_removed(pinned, workspace):
    second = answer(workspace, "result = len(df)")
    pinned.pin(second)
    pinned.move(second.id, -1)
    assert values(pinned) == [[3], [1350]]
    pinned.unpin(second.id)
    assert values(pinned) == [[1350]]


def test_what_cannot_be_computed_again_cannot_be_pinned(pinned, workspace):
    proven = answer(workspace)
    with pytest.raises(CannotPinError, match="Only a computed answer"):
        pinned.pin(proven.model_copy(update={"status": "declined"}))
    workspace.remove_file("may.csv")
    with pytest.raises(CannotPinError, match="file was removed"):
        pinned.pin(proven)
