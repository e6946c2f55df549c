from io import BytesIO
from zipfile import ZipFile

import pandas as pd
import pytest

from core.samples import SAMPLES, job_samples

LEDGER, ATTENDANCE, SALES = SAMPLES


@pytest.mark.parametrize("sample", [LEDGER, ATTENDANCE], ids=["ledger", "attendance"])
def test_a_workbook_does_not_record_when_it_was_built(sample):
    content = sample.build()
    assert content == sample.build()
    with ZipFile(BytesIO(content)) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
        assert archive.read("docProps/core.xml").count(b"2026-01-05T00:00:00") == 2


def test_the_ledger_has_a_title_a_blank_row_and_a_true_total():
    sheet = pd.read_excel(BytesIO(LEDGER.build()), engine="openpyxl", header=None)
    assert sheet.iloc[:2].count(axis=1).tolist() == [1, 0]
    body = sheet.iloc[3:].set_axis(sheet.iloc[2], axis=1)
    spent = body["实际支出 (元)"]
    assert spent.iloc[-1] == pytest.approx(spent.iloc[:-1].sum())
    may = body[(body["部门"] == "研发部") & (pd.to_datetime(body["日期"]).dt.month == 5)]
    assert may["费用类别"].nunique() >= 4


def test_the_attendance_sheet_has_slips_to_find():
    sheet = pd.read_excel(BytesIO(ATTENDANCE.build()), engine="openpyxl", header=2)
    assert sheet.duplicated().sum() == 1
    assert sheet["部门"].isna().sum() == 1
    assert (sheet["迟到次数"] < 0).sum() == 1
    assert pd.to_numeric(sheet["实际出勤天数"], errors="coerce").isna().sum() == 1


def test_the_sales_file_adds_up():
    sales = pd.read_csv(BytesIO(SALES.build()))
    assert sales["Order ID"].is_unique
    assert (sales["Quantity"] * sales["Unit Price ($)"]).round(2).equals(sales["Revenue ($)"])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_month_end_books_open_as_five_tables_in_one_language(workspace, language):
    sample = job_samples(language)[1]
    tables = workspace.add_file(sample.file, sample.build()).tables
    assert sorted(table.rows for table in tables) == [5, 89, 91, 180, 600]
    assert not any(table.open_doubts for table in tables)
    assert {c.name.isascii() for table in tables for c in table.columns} == {language == "en"}
