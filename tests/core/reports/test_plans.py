"""Pinned Plans on next month's files."""

import pytest

from schemas.expression import Column, During, Figure, Paired, Period
from schemas.meaning import Status
from schemas.plan import Aggregate, Filter, Key, Match, Plan, Rule
from schemas.trees import call, total
from tests.core.reports.months import add_csv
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
