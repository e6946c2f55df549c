"""Turns of phrase whose words are plain, and whose meaning lies in how they are put together."""

import pandas as pd
import pytest

from tests.core.analyst import shop

SHIFTS = pd.DataFrame(
    [
        ("E-1", "2024-03-04", "Ada Lee", "Junior", 1.0, 100, 0),
        ("E-2", "2024-04-08", "Ada Lee", "Junior", 8.0, 800, 50),
        ("E-3", "2024-04-09", "Bo Chen", "Junior", 3.0, 240, 0),
        ("E-4", "2025-03-03", "Bo Chen", "Junior", 3.0, 360, 0),
        ("E-5", "2025-03-10", "Cy Diaz", "Senior", 6.0, 1500, 100),
        ("E-6", "2025-05-05", "Cy Diaz", "Senior", 4.0, 1000, 0),
    ],
    columns=["Entry ID", "Date", "Employee", "Grade", "Hours", "Revenue", "Refund"],
)
SITES = pd.DataFrame(
    {"Site": ["Ash", "Elm", "Oak"], "Jan": [5, 1, 2], "Feb": [1, 7, 4], "Mar": [2, 2, 3]}
)


@pytest.fixture(scope="module")
def shifts(service):
    return shop.asker(service, shifts=SHIFTS)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("which junior logged the fewest hours", ["Bo Chen", 6]),
        ("the junior with the most hours", ["Ada Lee", 9]),
        ("which juniors logged more than 7 hours", ["Ada Lee", 9]),
        ("how many junior entries are there", [4]),
        ("how many entries of 6 hours or longer", [2]),
        ("how many entries between 3 and 4 hours inclusive", [3]),
        ("does any entry id show up twice", [False]),
        ("by what percent did revenue grow from 2024 to 2025", [1720 / 1140]),
        ("by what percent was 2025 revenue higher than 2024", [1720 / 1140]),
        ("revenue by month over 2024", ["2024-03", 100, "2024-04", 1040]),
        ("how did revenue change month by month in 2024", ["2024-03", 100, "2024-04", 1040]),
        ("total revenue over both years", [4000]),
        ("total hours for the three employees", [25]),
        ("rate for seniors (total revenue over total hours)", [250]),
        ("junior or senior, who has higher average revenue", ["Senior", 1250]),
        ("what share of entries had a refund", [2 / 6]),
        ("how many 3 hour entries", [2]),
    ],
)
def test_in_english(shifts, question, values):
    assert shifts(question).values == pytest.approx(values)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("研发部跟市场部比，谁的平均实际支出更高", ["市场部", 5100]),
        ("实际支出2500以上（含）的有几笔", [3]),
        ("实际支出2500以上（不含2500）的有几笔", [2]),
        ("研发部的比值是多少，用实际支出除以预算金额", [15800 / 18000]),
        ("一共有几个不同的部门", [2]),
        ("每月实际支出的变化", ["2025-04", 800, "2025-05", 24000, "2025-06", 1200]),
    ],
)
def test_in_chinese(ledger, question, values):
    assert ledger(question).values == pytest.approx(values)


@pytest.mark.parametrize(
    ("turns", "values"),
    [
        (["which employee had the most hours in 2024", "and the next one?"], ["Bo Chen", 3]),
        (["top employee by hours", "how many entries does that employee have"], [2]),
        (["junior revenue in 2024", "how much in 2025"], [360]),
        (["revenue in March 2024", "and the following month"], [1040]),
        (["revenue in 2025", "and 2024", "what's the change in percent"], [1720 / 1140]),
        (["junior hours", "and senior?", "what's the difference"], [5]),
    ],
)
def test_an_english_follow_up(shifts, turns, values):
    assert shifts(*turns).values == pytest.approx(values)


@pytest.mark.parametrize(
    ("turns", "values"),
    [
        (["研发部5月花了多少", "不算差旅费是多少"], [12500]),
        (["研发部2025年5月花了多少", "上一个月呢"], [800]),
        (["研发部2025年4月花了多少", "下一个月呢"], [15000]),
        (["哪个经办人实际支出最多", "其次呢"], ["赵敏", 9000]),
        (["哪个经办人实际支出最多", "这位经办人有几笔"], [2]),
    ],
)
def test_a_chinese_follow_up(ledger, turns, values):
    assert ledger(*turns).values == values


def test_one_month_of_a_sheet_of_months(service):
    assert shop.asker(service, visits=SITES)("visits in March across all sites").values == [7]


def test_a_figure_net_of_another(orders):
    assert orders("total revenue after cost").values == [500]


TIMESHEET = pd.DataFrame(
    [
        ("2025-01-06", "Ada Lee", "Advisory", 2, 100),
        ("2025-01-07", "Bo Chen", "Advisory", 1, 200),
        ("2025-02-03", "Ada Lee", "Payroll", 6, 50),
    ],
    columns=["Date", "Consultant", "Service", "Hours", "Hourly Rate"],
)
METERS = pd.DataFrame(
    [("甲公司", 10, 30, 50), ("乙公司", 40, 20, 55), ("丙公司", 5, 10, 12)],
    columns=["租户", "1月", "2月", "年度用电定额"],
)
COURSES = pd.DataFrame(
    [("线上", 2, 100), ("线下", 4, 500), ("线下", 4, 400), ("线下", 2, 200)],
    columns=["授课方式", "学时", "培训费"],
)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("total fees for Ada Lee", [500]),
        ("average rate for advisory", [150]),
        ("busiest month by hours", ["2025-02", 6]),
    ],
)
def test_a_timesheet(service, question, values):
    assert shop.asker(service, time=TIMESHEET)(question).values == values


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("1月用了多少电", [55]),
        ("用电超出定额的有多少家", [2]),
        ("用电最多的2家租户的定额", [55, "乙公司", 50, "甲公司"]),
    ],
)
def test_a_quota_beside_the_months_is_not_what_they_hold(service, question, values):
    assert shop.asker(service, 租户用电量=METERS)(question).values == values


def test_a_ratio_is_a_percentage_only_of_like_things(service, ledger):
    assert "%" not in shop.asker(service, 培训记录=COURSES)("培训费除以学时").text
    assert "87.78%" in ledger("研发部的实际支出除以预算金额").text


def test_one_row_is_not_asked_how_many_it_has(service):
    clients = pd.DataFrame({"Client": ["Ash Ltd", "Elm Ltd"], "Account Manager": ["Ada", "Ada"]})
    ask = shop.asker(service, clients=clients)
    assert ask("how many employees does Ash Ltd have").status != "answered"
    assert ask("how many account managers are there").values == [1]


def test_those_does_not_reach_past_a_question_that_got_no_answer(ledger):
    assert ledger("研发部花了多少", "再看下火星部", "这些一共是几笔").status != "answered"
    assert ledger("研发部花了多少", "再看下市场部", "这些一共是几笔").values == [2]
