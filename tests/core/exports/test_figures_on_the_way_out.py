import csv
import io
from datetime import time, timedelta

import openpyxl
import pyarrow as pa
import pytest

from core.present.exports import table_bytes
from core.quality.workbooks import cleaned_workbook
from core.reports import Report
from core.reports.page import report_page
from core.reports.workbook import answer_workbook
from tests.core.exports.books import saved, sheets, text_of, workbook
from tests.core.reports.months import add_csv, answer

CONVERTED = [
    *(
        "MAR1",
        "Sept2",
        "1-Mar",
        "Dec 2024",
        "2024-03",
        "2024/3/5",
        "3月5日",
        "2024年3月",
        "三月五日",
    ),
    *(
        "1.10",
        "1.",
        ".5",
        "1,000",
        "1 1/2",
        "5%",
        "$5",
        "(5)",
        "１２３",
        " 12",
        "1:30",
        "9 am",
        "2E3",
    ),
    *("TRUE", "false", "#N/A", "#DIV/0!", "110101199003074518"),
]
LEFT_ALONE = [
    "A01",
    "E01",
    "5A",
    "March",
    "Team 2",
    "10021",
    "3号楼",
    "一",
    "true love",
    "11010119900307451X",
]
ID = "110101199003074518"


def lines(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def download(space, proven):
    return space.artifacts.path(proven.downloads[0].file).read_bytes()


@pytest.fixture
def ledger(workspace):
    rows = [["单位：万元"], ["部门", "金额"], ["研发", 1.1], ["研发", 2.2], ["销售", 5.5]]
    workspace.add_file("台账.xlsx", saved(workbook(rows)))
    return workspace


def test_a_csv_has_the_unit_and_no_noise(ledger):
    proven = ledger.ask("按部门汇总金额，导出CSV", engine="builtin")
    header, *rows = lines(download(ledger, proven))
    assert header[1].endswith("(万元)")
    assert {row[0]: row[1] for row in rows} == {"研发": "3.3", "销售": "5.5"}


@pytest.mark.parametrize(
    ("code", "heading"),
    [
        ("result = df", "金额 (万元)"),
        ('result = df.groupby("部门")["金额"].sum()', "金额 (万元)"),
        ('result = df.groupby("部门")["金额"].mean().reset_index()', "金额 (万元)"),
        ('result = df.groupby("部门")["金额"].count()', "金额"),
        ('result = df.groupby("部门")["金额"].sum() * 10000', "金额"),
        ('result = df.groupby("部门")["金额"].sum().rank()', "金额"),
        ('result = df.groupby("部门")["金额"].sum().pct_change()', "金额"),
        ('result = df.assign(金额=df["金额"] * 10000)', "金额"),
        ('df["金额"] = df["金额"] / df["金额"].sum()\nresult = df', "金额"),
        ('result = df.set_index("部门") * 10000', "金额"),
    ],
)
def test_a_models_table_has_the_files_unit_only_while_it_holds(ledger, code, heading):
    assert lines(download(ledger, answer(ledger, code, export="a.csv")))[0][-1] == heading


def test_the_cleaned_file_reads_back_with_its_names_and_units(ledger):
    ledger.add_file("again.xlsx", cleaned_workbook(ledger.review("台账.xlsx"), "zh"))
    first, again = ledger.tables()["台账.xlsx"], ledger.files()[-1].tables[0]
    assert again.columns == first.info.columns


def test_a_rate_keeps_its_decimals_everywhere(workspace):
    rates = {"Bank": ["North", "North", "North", "South"], "Rate": [1.0845, 1.0851, 1.0862, 1.0845]}
    add_csv(workspace, "rates.csv", rates)
    assert "1.0845" in workspace.ask("Lowest rate", engine="builtin").text
    proven = workspace.ask("Average rate by bank", engine="builtin")
    assert "1.0853" in proven.text
    report = Report(workspace)
    report.pin(proven)
    page = text_of(report_page(report, "en"))
    assert ">1.0853</td>" in page
    assert '"text": "1.0853"' in page
    sheet = openpyxl.load_workbook(io.BytesIO(answer_workbook(workspace, proven, "en")))["Answer"]
    assert list(sheet.rows)[-1][1].number_format == "#,##0.0000"


def test_text_that_excel_would_convert_is_shielded_and_no_other():
    _, *rows = lines(table_bytes(pa.table({"Text": CONVERTED + LEFT_ALONE}), ".csv"))
    assert [row[0] for row in rows] == [f"\t{text}" for text in CONVERTED] + LEFT_ALONE


def test_text_that_looks_like_figures_is_read_back_as_text(workspace):
    data = {
        "Release": ["1.10", "1.1", "2"],
        "Mark": ["TRUE", "FALSE", "TRUE"],
        "Lot": ["1E5", "2E3", "5%"],
    }
    workspace.add_file("again.csv", table_bytes(pa.table(data), ".csv"))
    assert workspace.tables()["again.csv"].arrow.to_pydict() == data


def test_long_whole_numbers_stay_exact_whatever_their_sign():
    table = pa.table({"N": [-int(ID), -5], "Sum": [1.1 + 2.2, 2.5e10]})
    assert lines(table_bytes(table, ".csv"))[1:] == [[f"\t-{ID}", "3.3"], ["-5", "25000000000"]]


def test_an_id_stays_exact_in_the_reply_the_chart_and_each_export(workspace):
    add_csv(workspace, "cards.csv", {"Card": [ID, ID[:-1] + "9"], "Cost": [5, 7]})
    code = 'rows = df\nresult = df.groupby(df["Card"].astype("int64"))["Cost"].sum()'
    proven = answer(workspace, code, export="a.csv")
    assert ID in proven.model_dump_json(include={"values"})
    assert lines(download(workspace, proven))[1] == [f"\t{ID}", "5"]
    assert [ID, 5] in sheets(answer_workbook(workspace, proven, "en"))["Answer"]
    report = Report(workspace)
    report.pin(proven)
    assert f'"ticktext": ["{ID}"' in text_of(report_page(report, "en"))


def test_durations_and_times_of_day_leave_as_such(workspace):
    rows = [
        ["Machine", "Start", "Run time"],
        ["Press", time(8, 30), "1500:45:00"],
        ["Lathe", time(0, 0), "48:00:00"],
        ["Drill", time(23, 59, 59), "-2:42:00"],
        ["Saw", time(12, 0), "0:01:02.5"],
    ]
    workspace.add_file("hours.xlsx", saved(workbook(rows)))
    proven = answer(workspace, "rows = result = df", export="a.csv")
    assert [row[1:] for row in lines(download(workspace, proven))[1:]] == [
        ["8:30:00", "1500:45:00"],
        ["0:00:00", "48:00:00"],
        ["23:59:59", "\t-2:42:00"],
        ["12:00:00", "0:01:02.5"],
    ]
    book = sheets(answer_workbook(workspace, proven, "en"))
    spans = [timedelta(hours=1500.75), timedelta(days=2), "-2:42:00", timedelta(seconds=62.5)]
    for name in ("Answer", "Source rows"):
        assert [row[-1] for row in book[name][-4:]] == spans


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_our_reader_reads_an_export_back_as_the_same_table(workspace, suffix):
    data = {
        "Gene": ["MAR1", "SEPT2", "DEC1"],
        "Period": ["2024-03", "2024-04", "2024-05"],
        "Card": [ID, "007", "12"],
        "Remark": ["=1+1", 'a "b", c', "3月5日"],
        "Day": ["2024-03-05", "2024-03-06", None],
        "Flex": ["-2:42:00", "444:45:00", "0:00:01"],
        "Cost": ["$1.10", "$25000000000.25", "-$3"],
        "Share": ["12.5%", "7%", "0.01%"],
    }
    add_csv(workspace, "first.csv", data)
    first = workspace.tables()["first.csv"]
    proven = answer(workspace, "result = df", export=f"a{suffix}", percents=["Share"])
    workspace.add_file(f"again{suffix}", download(workspace, proven))
    again = workspace.tables()[f"again{suffix}"]
    assert again.arrow.rename_columns(list(data)) == first.arrow
    assert [(c.unit, c.percent) for c in again.info.columns] == [
        (c.unit, c.percent) for c in first.info.columns
    ]
