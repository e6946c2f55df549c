import io
from datetime import datetime

import openpyxl

from core.reports.workbook import answer_workbook, report_workbook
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
    assert book.sheetnames == ["回答", "证据", "原始数据行"]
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
