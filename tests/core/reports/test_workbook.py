import io
from datetime import datetime

import openpyxl
import pytest

from core.reports.workbook import answer_workbook, report_workbook
from schemas.expression import Column, Figure
from schemas.plan import Aggregate, Derive, Filter, Plan, Take
from schemas.trees import call, total
from tests.core.exports.books import text_of
from tests.core.reports.months import BY_TEAM, JUNE, MAY, add_csv, answer

AUDIT = 'rows = df[df["Team"] == "Audit"]\nresult = total = rows["Cost"].sum()'


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def rows(sheet):
    return [tuple(cell for cell in row if cell is not None) for row in sheet.values]


def test_an_answer_comes_with_its_source_rows_and_evidence(workspace):
    add_csv(workspace, "may.csv", MAY)
    book = opened(answer_workbook(workspace, answer(workspace, AUDIT), "en"))
    assert book.sheetnames == ["Answer", "Evidence", "Source rows"]
    assert rows(book["Answer"])[:2] == [("What did it cost?",), ("It cost 1,100.",)]
    assert rows(book["Answer"])[-1] == (1100,)
    assert rows(book["Source rows"])[-2:] == [(2, "007", "Audit", 100), (4, "009", "Audit", 1000)]
    [(_, said, exact, _)] = [row for row in rows(book["Evidence"]) if row[0] == "Figure"]
    assert (said[:5], exact) == ("1,100", 1100)
    assert ("Code", AUDIT) in rows(book["Evidence"])


def test_nothing_that_a_person_wrote_becomes_a_formula(workspace):
    add_csv(workspace, "may.csv", MAY | {"Team": ["=1+1", "@A1", "+x"]})
    book = opened(answer_workbook(workspace, answer(workspace, BY_TEAM, "=Cost by team"), "zh"))
    assert book.sheetnames == ["回答", "证据", "原始数据行", "图表数据"]
    assert ("=1+1", 100) in rows(book["回答"])
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_dates_are_dates_and_a_percentage_keeps_every_digit(workspace):
    add_csv(workspace, "may.csv", {"Day": ["2024-05-01", "2024-05-02"], "Cost": [1, 2]})
    code = 'result = df.assign(Share=df["Cost"] / df["Cost"].sum())[["Day", "Share"]]'
    book = opened(answer_workbook(workspace, answer(workspace, code, percents=["Share"]), "en"))
    day, share = list(book["Answer"].rows)[-1][:2]
    assert (day.value, round(share.value, 12)) == (datetime(2024, 5, 2), round(2 / 3, 12))
    assert share.number_format.endswith("0.00%")


def test_a_large_result_is_exported_whole(workspace):
    add_csv(workspace, "many.csv", {"Cost": range(1, 2501), "Team": "Audit"})
    book = opened(answer_workbook(workspace, answer(workspace, 'result = df["Cost"] * 2'), "en"))
    assert [row[-1] for row in rows(book["Answer"])[-2500:]] == list(range(2, 5001, 2))


def test_an_answer_whose_file_is_gone_still_exports_and_says_so(workspace):
    add_csv(workspace, "may.csv", MAY)
    proven = answer(workspace)
    workspace.remove_file("may.csv")
    book = opened(answer_workbook(workspace, proven, "en"))
    assert ("The data has changed since this answer.",) in rows(book["Answer"])


def test_a_report_has_a_summary_and_tells_what_was_not_computed(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(answer(workspace))
    report.pin(answer(workspace, BY_TEAM, "Cost by team"))
    report.use_files(add_csv(workspace, "june.csv", {"Id": JUNE["Id"], "Cost": JUNE["Cost"]}))
    book = opened(report_workbook(report, "en"))
    assert book.sheetnames == ["Report", "1 What did it cost", "Evidence", "1 Source rows"]
    *heading, first, second = rows(book["Report"])
    assert ("Computed on june.csv",) in heading
    assert first[:4] == (1, "What did it cost?", "It cost 4,035.", "june.csv")
    assert "The column “Team” is gone." in second[-1]


STAIRS = [part for n in range(70) for part in (call("=", Column("Size"), n), n)]
STAFF = {"Name": ["Ada", "Ben", "Cy"], "Team": ["Audit", "Legal", "Audit"], "Pay": [511, 622, 733]}


def workbook_of(workspace, data, *steps, **more):
    add_csv(workspace, "staff.csv", data)
    return answer_workbook(workspace, workspace.run_plan(Plan("staff.csv", steps, **more)), "en")


def test_only_the_rows_that_a_figure_reads_go_with_it(workspace):
    audit = Filter(call("=", Column("Team"), "Audit"))
    text = text_of(workbook_of(workspace, STAFF, audit, Aggregate((total("Pay"),))))
    assert [part in text for part in ("SUMIFS(", "511", "Ben", "622")] == [True, True, False, False]


def test_rows_that_lost_a_ranking_show_only_what_was_compared(workspace):
    book = opened(workbook_of(workspace, STAFF, Take(1, Column("Pay"))))
    own = [row[:4] for row in book["Source rows"].values][-3:]
    assert own == [(2, None, None, 511), (3, None, None, 622), (4, "Cy", "Audit", 733)]


def test_a_chart_is_drawn_from_cells_that_follow_the_table(workspace):
    book = opened(workbook_of(workspace, STAFF, Aggregate((total("Pay"),), (Column("Name"),))))
    [chart] = book["Answer"]._charts
    assert chart.series[0].val.numRef.f == "'Chart data'!$B$3:$B$5"
    for name, formula in rows(book["Chart data"])[-3:]:
        cell = book["Answer"][formula.removeprefix("=SUM(Answer!").removesuffix(")")]
        assert cell.offset(0, -1).value == name


@pytest.mark.parametrize(
    ("data", "step", "reason"),
    [
        ({"Size": ["4 m tall", "x 7"]}, Derive((call("number", Column("Size")),)), "no formula"),
        ({"Size": [3, 4]}, Derive((call("if", *STAIRS, 0),)), "no formula"),
        ({"Note": ["a" * 300, "b"]}, Aggregate((Figure("count"),), (Column("Note"),)), "too long"),
        (
            {"Born": ["1850-03-01", "1990-01-02"]},
            Aggregate((Figure("min", Column("Born")),)),
            "Born",
        ),
    ],
)
def test_what_excel_cannot_repeat_is_written_as_values_and_says_why(workspace, data, step, reason):
    book = opened(workbook_of(workspace, data | {"Pay": [1, 2]}, step))
    [told] = [row[0] for row in rows(book["Answer"]) if "are values, not formulas" in str(row)]
    assert reason in told
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_a_models_figures_are_values(workspace):
    add_csv(workspace, "may.csv", MAY)
    assert "They come from code" in text_of(answer_workbook(workspace, answer(workspace), "en"))
