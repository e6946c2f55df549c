"""Words that are not the header's own: which column they name, and when they name none."""

import pandas as pd
import pytest

from tests.core.analyst import shop


def frame(header, *rows):
    return pd.DataFrame(rows, columns=header.split(","))


LOADS = frame(
    "过磅日期,车牌号,货主,净重（吨）,过磅费",
    ("2025-03-01", "甲A1", "东港", 10, 5),
    ("2025-03-02", "甲A2", "东港", 30, 5),
    ("2025-03-03", "甲A1", "西岭", 25, 8),
)
PARCELS = frame(
    "Returned On,Model,Age at Return,Inspector,Days Overdue",
    ("2025-01-05", "Lamp", 4, "Ada Lee", 0),
    ("2025-01-09", "Lamp", 8, "Bo Chen", 6),
    ("2025-02-02", "Desk", 30, "Bo Chen", 2),
)
APPLICANTS = frame(
    "Application ID,Recruiter,Stage",
    ("A-1", "Ada Lee", "Hired"),
    ("A-2", "Bo Chen", "Rejected"),
    ("A-3", "Bo Chen", "Rejected"),
)
BOOKS = frame(
    "书名,责任编辑,销量",
    ("山中一年", "甲一", 50),
    ("海边两日", "乙二", 40),
    ("城里三月", "乙二", 30),
)
LOANS = frame(
    "借据号,客户编号,放款日期,放款金额,逾期天数",
    ("J1", "K1", "2025-01-03", 100, 0),
    ("J2", "K1", "2025-01-20", 50, 10),
    ("J3", "K2", "2025-02-04", 70, 20),
)
BORROWERS = frame("客户编号,行业,注册资本", ("K1", "农业", 900), ("K2", "餐饮", 800))
CHECKS = frame("批号,检验日期,批量", ("B1", "2025-05-01", 5), ("B2", "2025-05-02", 7))
ASSETS = frame("部门名称,单位,原值", ("行政", "台", 5), ("行政", "套", 7), ("生产", "台", 1))
SITES = frame("Site,Jan,Feb,Mar,2024 Total", ("Quay", 1, 2, 3, 40), ("Mill", 4, 5, 6, 50))

TABLES = {
    "loads": {"过磅记录": LOADS},
    "returns": {"returns": PARCELS},
    "applicants": {"applicants": APPLICANTS},
    "books": {"图书": BOOKS},
    "loans": {"客户档案": BORROWERS, "台账": LOANS},
    "checks": {"记录": CHECKS},
    "assets": {"清单": ASSETS},
    "sites": {"tonnage 2025": SITES},
}


@pytest.fixture(scope="module")
def ask(service):
    askers = {name: shop.asker(service, **frames) for name, frames in TABLES.items()}
    return lambda table, question: askers[table](question)


@pytest.mark.parametrize(
    ("table", "question", "values"),
    [
        ("loads", "各货主的重量", ["东港", 40, "西岭", 25]),
        ("returns", "count of returns per model", ["Lamp", 2, "Desk", 1]),
        ("returns", "average age at return for lamps", [6]),
        ("applicants", "how many people were rejected", [2]),
        ("loans", "逾期的那些平均逾期天数", [15]),
        ("loans", "1月的放款笔数", [2]),
        ("assets", "各部门有多少条记录", ["行政", 2, "生产", 1]),
        ("sites", "2025 tonnage by site", ["Mill", 15, "Quay", 6]),
    ],
)
def test_the_words_find_their_column(ask, table, question, values):
    answer = ask(table, question)
    assert (answer.status, answer.values) == ("answered", values), answer.text


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("returns", "how many lamps did we sell"),
        ("sites", "2024 tonnage in March"),
    ],
)
def test_words_that_only_resemble_a_column_get_no_figure(ask, table, question):
    assert ask(table, question).status != "answered"


@pytest.mark.parametrize(
    ("question", "downloads"),
    [("分析这个 Excel 的数据质量", 0), ("这个Excel里有多少条记录", 0), ("行政的记录做成Excel", 1)],
)
def test_this_excel_is_the_file_and_no_export(ask, question, downloads):
    answer = ask("assets", question)
    assert (answer.status, len(answer.downloads)) == ("answered", downloads), answer.text
