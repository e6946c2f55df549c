from datetime import datetime, timedelta

import pytest

from tests.core.ingest.columns import one_column, values


@pytest.fixture
def column(read):
    """The table that has these cells under that heading, beside a column of names."""

    def make(heading, cells, separator=",", **choices):
        return read(one_column(heading, cells, separator), **choices)

    return make


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.50", "12"], [1234.5, 12]),
        (["1.234,50", "12,5"], [1234.5, 12.5]),
        (["1'234.50", "1 000"], [1234.5, 1000]),
        (["1\u202f234,5 €", "-3 €"], [1234.5, -3]),
        (["12,34,567", "5"], [1234567, 5]),
        (["$5.00", "-$2", "$-3", "($1,200.00)", "$ -"], [5, -2, -3, -1200, None]),
        (["(12)", "7-", "−4", "+2"], [-12, -7, -4, 2]),
        (["6.3%", "-0.5 %", "100%"], [0.063, -0.005, 1]),
        (["1.2万", "3亿元", "500"], [12000, 3e8, 500]),
        (["１２３．５", "￥８"], [123.5, 8]),
        (['="12.5"', "'7", "`3"], [12.5, 7, 3]),
        (["1e3", "2.5E-2"], [1000, 0.025]),
        (["12*", "15[a]", "9²"], [12, 15, 9]),
        (["12 r", "15 (p)", "9"], [12, 15, 9]),
        (["Â£1,200.50", "\ufffd30.00"], [1200.5, 30]),
        (["5", "N/A", "--", "…", "无"], [5, None, None, None, None]),
    ],
)
def test_numbers(column, cells, expected):
    table = column("Figure", cells)
    assert values(table) == expected
    assert table.info.columns[1].misfits == 0


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-15", "2024/3/15", "2024.03.15", "2024年3月15日", "20240315", "15/03/2024"),
        *("3/15/24", "15.3.2024", "15-Mar-24", "15 March 2024", "Mar 15, 2024", "15MAR2024"),
        *("March 15th, 2024", "Friday, 15 March 2024", "2024年3月15日 星期五", "45366"),
        *("2024-03-15T00:00:00Z", "15. März 2024", "２０２４－０３－１５", "24年3月15日"),
        *("2024 03 15", "15 03 2024", "3/15/2024 12:00:00 AM"),
    ],
)
def test_dates(column, written):
    table = column("Date", [written, ""])
    assert values(table) == [datetime(2024, 3, 15), None]
    assert table.info.columns[1].kind == "date"


@pytest.mark.parametrize(
    ("name", "cells"),
    [("Spent To Date", ["15995", "45366"]), ("Paid by date", ["15995.60", "45366.51"])],
)
def test_amounts_under_a_name_with_date_in_it_stay_amounts(column, name, cells):
    assert values(column(name, cells)) == [float(cell) for cell in cells]


@pytest.mark.parametrize("name", ["To Date", "Valid To Date"])
def test_day_counts_under_the_end_of_a_range_are_dates(column, name):
    assert values(column(name, ["45366", "45366.5"]))[0] == datetime(2024, 3, 15)


def test_times_of_day_are_kept(column):
    cells = ["3/15/2024 2:30 PM", "2024年3月15日 下午2:30", "20240315143000", "20240315 143000"]
    assert values(column("Date", cells)) == [datetime(2024, 3, 15, 14, 30)] * 4


def test_mixed_spellings_are_read_and_pointed_out(column):
    table = column("Date", ["2024-01-05", "6 Jan 2024"])
    assert values(table) == [datetime(2024, 1, 5), datetime(2024, 1, 6)]
    assert table.info.notes[0].topic == "mixed_date_formats"


def test_durations(column):
    expected = [timedelta(minutes=90), timedelta(hours=30), timedelta(minutes=125)]
    assert values(column("Hours", ["1:30", "30:00:00", "2小时5分钟"])) == expected


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Branch", ["007", "120"]),
        ("证件", ["110101199003074514", "11010119900307451X"]),
        ("Customer ID", ["1001", "1002"]),
        ("订单号", ["20240105", "20240106"]),
        ("Phone", ["+4420794600", "+4420794601"]),
    ],
)
def test_codes_stay_as_written(column, heading, cells):
    table = column(heading, cells)
    assert (values(table), table.info.columns[1].kind) == (cells, "id")


def test_na_may_be_namibia(column):
    assert values(column("Country", ["NA", "ZA", "None"])) == ["NA", "ZA", "None"]


def test_a_misfit_is_counted_and_keeps_its_text(column):
    table = column("Amount", ["1", "about ten", "3", "N/A", "#REF!", "4", "5"])
    assert values(table) == [1, None, 3, None, None, 4, 5]
    assert table.info.columns[1].misfits == 2
    assert table.misfits["text"].to_pylist() == ["about ten", "#REF!"]
    assert table.untrimmed.to_pylist() == [{"position": 3, "column": "Amount", "text": "N/A"}]


def test_trimmed_text_keeps_its_original(column):
    table = column("部门", ["行政部", " 行政部\u3000", "行 政 部"])
    assert values(table) == ["行政部"] * 3
    assert table.untrimmed["text"].to_pylist() == [" 行政部\u3000", "行 政 部"]


def test_codes_that_excel_rounded_give_no_answer(column):
    [doubt] = column("Card ID", ["6.22202E+18", "6.22203E+18"]).info.doubts
    assert ("rounded by Excel" in str(doubt.question), doubt.readings) == (True, {})


def test_a_chosen_type_holds_even_if_nothing_fits(column):
    table = column("Town", ["Leeds", "York"], kinds={"Town": "number"})
    assert (values(table), table.info.columns[1].misfits) == ([None, None], 2)


def test_a_very_long_column_of_keys_keeps_its_gaps_and_twins(read):
    keys = [f"K{number}" for number in range(210_000)]
    keys[777], keys[100_777], keys[150_777] = "", " K5 ", "K5"
    table = read("Kind,Key\n" + "".join(f"a,{key}\n" for key in keys))
    assert values(table) == [key.strip() or None for key in keys]
