"""Pinned Plans on next month's files."""

import pytest

from core.jobs.reconcile.job import RECONCILE
from core.jobs.reconcile.parameters import Reconcile
from schemas.expression import Column, During, Figure, Paired, Period
from schemas.meaning import Status
from schemas.plan import Aggregate, Filter, Key, Match, Plan, Rule
from schemas.trees import call, total
from tests.core.reports.months import add_csv, add_workbook
from tests.core.reports.test_named_values import JUNE, MAY, figures, rerun, told

COST, REF = Aggregate((total("Cost"),)), Column("Ref")
LEFT_OUT = Status(column="Status", void=("Written off",), left_out=True)


@pytest.fixture
def pin(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    return lambda *steps: report.pin(workspace.run_plan(Plan("may.csv", steps)))


@pytest.mark.parametrize("more", [{}, {"Memo": ["a", "b", "c"]}])
def test_a_correction_holds_though_the_file_has_gained_a_column(pin, report, workspace, more):
    workspace.correct({"may.csv": [LEFT_OUT]})
    pin(COST)
    assert figures(rerun(report, **more)) == [130]


def test_a_correction_made_later_changes_the_figure(pin, report, workspace):
    pin(COST)
    assert figures(rerun(report)) == [5130]
    workspace.correct({"june.csv": [LEFT_OUT]})
    assert figures(report.entries()) == [130]


def test_a_restatement_names_the_new_table(pin, report):
    pin(COST)
    assert "june.csv" in rerun(report)[0].question


def test_a_value_is_followed_into_its_new_spelling_or_missed(pin, report, workspace):
    pin(Aggregate((total("Cost", call("not", call("=", Column("Status"), "Written off"))),)))
    assert figures(rerun(report, Status=["Paid", "Ｗritten-off", "Paid"])) == [130]
    report.use_files(add_csv(workspace, "july.csv", JUNE | {"Status": ["Paid", "Lost", "Paid"]}))
    assert figures(report.entries()) == [None]


def test_a_count_for_a_month_that_is_gone_is_not_0(pin, report):
    in_may = During(Column("Date"), Period(2024, (5,)))
    pin(Aggregate((Figure("count", where=in_may),)))
    pin(Filter(call("not", in_may)), Aggregate((Figure("count"),)))
    entries = rerun(report)
    assert figures(entries) == [None, 3]
    assert "nothing for “May 2024”" in told(entries[0])


@pytest.mark.parametrize("own", [{}, {"Branch": "x", "Teller": "y"}])
def test_two_lists_that_are_paired_move_together_or_not_at_all(report, workspace, own):
    def add(name, refs):
        more = own if name.startswith("bank") else {}
        return add_csv(workspace, name, {"Ref": [*refs], "Cost": [*map(ord, refs)]} | more)

    add("bank may.csv", "ab")
    add("books may.csv", "abc")
    match = Match(Plan("bank may.csv"), (Rule((Key(REF, REF),)),))
    only_in_books = Aggregate((Figure("count", where=call("=", Paired(), 0)),))
    report.pin(workspace.run_plan(Plan("books may.csv", (match, only_in_books))))
    books = add("books june.csv", "defgh")
    report.use_files(books)
    assert "also needs the new bank may.csv" in told(report.entries()[0])
    report.use_files(add("bank june.csv", "dez"), books)
    assert figures(report.entries()) == [3]


@pytest.mark.parametrize(("title", "kept"), [("Our costs", True), ("400 was lost", False)])
def test_an_edited_title_that_holds_a_figure_is_not_said_of_other_data(
    pin, report, workspace, title, kept
):
    pin(Aggregate((total("Cost"),), (Column("Status"),)))
    workspace.retitle(report.pins()[0].answer, title)
    shown = report.entries()[0].answer, workspace.answers()[-1]
    assert [each.chart.edited_title for each in shown] == [title, title]
    assert rerun(report)[0].answer.chart.edited_title == (title if kept else None)


def month(workspace, name, paid):
    """Books and a statement, as two sheets that are named for the month."""
    days = [f"2024-{name}-0{n}" for n in (1, 2, 3)]
    books = {"Date": days, "Ref": [f"{name}{c}" for c in "abc"], "Amount": [10, 25, 47]}
    bank = {"Posted": days, "Reference": books["Ref"], "Paid": paid}
    return add_workbook(workspace, f"{name}.xlsx", **{f"Books {name}": books, f"Bank {name}": bank})


def test_a_job_on_two_tables_is_made_again_for_the_next_month(report, workspace):
    books, bank = sorted(
        (t.name for t in month(workspace, "05", [10, 25, 40]).tables), reverse=True
    )
    asked = Reconcile(
        table=books,
        other_table=bank,
        key=("Ref",),
        other_key=("Reference",),
        amount="Amount",
        other_amount="Paid",
        date="Date",
        other_date="Posted",
        show="different",
        give="count",
    )
    for parameters in (asked, asked.but(period=Period(2024, (5,)))):
        report.pin(workspace.run_plan(RECONCILE.plan(parameters)))
    assert figures(report.entries()) == [1, 1]
    report.use_files(month(workspace, "06", [11, 26, 47]))
    entries = report.entries()
    assert figures(entries) == [2, None]
    assert {source.file for source in entries[0].answer.sources} == {"06.xlsx"}
