"""Questions with a plausible wrong reading. Each is answered rightly, or offered."""

import pandas as pd
import pytest

from tests.core.analyst import shop

TABLES = {
    "van fuel log": pd.DataFrame(
        {
            "Date": ["2025-01-03", "2025-01-09", "2025-02-01", "2025-02-07"],
            "Fuel": ["Petrol", "Diesel", "Petrol", "Diesel"],
            "Litres": [40, 30, 45, 50],
            "Cost": [60, 50, 70, 80],
        }
    ),
    "contracts": pd.DataFrame(
        {
            "Vendor": ["Alder", "Birch", "Alder"],
            "Notice Days": [90, 30, 60],
            "Spent To Date": [15995.60, 25450.51, 13267.49],
        }
    ),
    "courses": pd.DataFrame(
        {
            "Booking Ref": ["B-1", "B-2", "B-3", "B-4"],
            "Client": ["Alder", "Birch", "Alder", "Cedar"],
            "Seats": [1, 10, 2, 3],
            "Price Per Seat": [100, 50, 100, 20],
        }
    ),
    "tasks": pd.DataFrame(
        {
            "Task ID": [f"T-{n}" for n in range(6)],
            "Assignee": ["Ada", "Bo", "Ada", "Cy", "Bo", "Ada"],
            "Status": ["Blocked", "Open", "Open", "Done", "Done", "Open"],
        }
    ),
    "shop takings": pd.DataFrame(
        [
            ("Quay", "Coast", 2, 10, 20, 30),
            ("Mill", "Inland", 10, 40, 50, 60),
            ("Pier", "Coast", 4, 1, 2, 3),
        ],
        columns=["Shop", "Area", "Staff", "Jan", "Feb", "Mar"],
    ),
    "training": pd.DataFrame(
        {"Booking": ["BK-1", "BK-2", "BK-3"], "Course ID": ["C1", "C1", "C2"], "Fee": [5, 5, 7]}
    ),
    "months": pd.DataFrame({"Month": ["Jan", "Feb", "Mar", "Apr"], "Revenue": [1, 20, 300, 4000]}),
    "keg counts": pd.DataFrame(
        [
            (day, beer, kegs + 10 * week)
            for week, day in enumerate(["2025-01-06", "2025-01-13", "2025-01-20"])
            for beer, kegs in (("Pale", 1), ("Stout", 2))
        ],
        columns=["Count Date", "Beer", "Kegs in Cellar"],
    ),
    "报销": pd.DataFrame(
        {
            "单号": ["BX1", "BX2", "BX3", "BX4"],
            "报销日期": ["2025-01-03", "2025-01-09", "2025-02-01", "2025-02-07"],
            "报销金额": [100, 20, 3, 4000],
            "状态": ["已付款", "已驳回", "已付款", "待付款"],
        }
    ),
    "工资表": pd.DataFrame(
        {
            "姓名": ["王芳", "李强", "赵敏", "周平"],
            "部门": ["研发部", "研发部", "研发部", "市场部"],
            "年龄": [30, 40, 50, 25],
            "绩效奖金": [900, 100, 200, 300],
            "实发工资": [5000, 9000, 6000, 7000],
        }
    ),
    "门诊": pd.DataFrame(
        {"科室": ["内科", "外科"], "挂号费": [10, 10], "药费": [30, 50], "总费用": [40, 60]}
    ),
    "资产清单": pd.DataFrame(
        {
            "资产编号": ["ZC-1", "ZC-2", "ZC-3", "ZC-4"],
            "资产名称": ["空调", "空调", "投影仪", "空调"],
            "使用状态": ["闲置", "闲置", "闲置", "在用"],
        }
    ),
    "应聘": pd.DataFrame(
        {
            "姓名": ["王芳", "李强", "赵敏"],
            "招聘渠道": ["校园招聘", "内部推荐", "校园招聘"],
            "学历": ["本科", "本科", "硕士"],
            "工作年限": [6, 2, 8],
        }
    ),
    "合同": pd.DataFrame(
        {"合同类型": ["运维", "开发", "运维"], "合同金额": [100, 500, 300], "已回款": [50, 400, 50]}
    ),
    "发货": pd.DataFrame(
        {"承运商": ["北雁", "南风", "北雁"], "重量(kg)": [10, 20, 40], "运费(元)": [50, 70, 50]}
    ),
}


@pytest.fixture(scope="module")
def ask(service):
    return shop.asker_of_each(service, TABLES)


@pytest.mark.parametrize(
    ("table", "question", "values"),
    [
        ("van fuel log", "fuel cost in february", [150]),
        ("contracts", "total spent to date", [54713.6]),
        ("courses", "top 2 clients by booking value, names pls", ["Birch", 500, "Alder", 300]),
        ("tasks", "which assignee has the most blocked or open tasks", ["Ada"]),
        ("shop takings", "february takings for the coast shops", [22]),
        ("shop takings", "which shop took the most per member of staff", ["Quay"]),
        ("报销", "已经付款的报销一共多少钱", [103]),
        ("报销", "还有几笔等着付款", [1]),
        ("工资表", "绩效拿得最高的是谁", ["王芳"]),
        ("工资表", "人数超过2的部门有哪些", ["研发部"]),
        ("门诊", "总费用里药费占了百分之多少", [0.8]),
        ("资产清单", "闲置的资产有多少条", [3]),
        ("应聘", "校招的有几人", [2]),
        ("应聘", "工作年限5年及以上的本科生有多少", [1]),
        ("合同", "运维的回款率是多少", [0.25]),
        ("发货", "北雁每公斤运费多少钱", [2]),
    ],
)
def test_it_is_answered_rightly(ask, table, question, values):
    assert ask(table, question).values[: len(values)] == pytest.approx(values)


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("contracts", "what hour of the day is busiest"),
        ("keg counts", "how many kegs do we have now"),
        ("courses", "who stays longer, Alder or Birch"),
        ("courses", "what share of our clients have made at least two bookings"),
    ],
)
def test_it_is_not_answered_alone(ask, table, question):
    answer = ask(table, question)
    assert answer.status != "answered", answer.understood_as


def test_a_rows_number_is_its_own_and_no_other_id(ask):
    assert ask("training", "is any booking number in there twice?").values == [False]


def test_months_that_are_text_run_in_the_order_of_the_calendar(ask):
    table = ask("months", "running total of revenue by month").table
    assert [row[-1] for row in table.rows] == [1, 21, 321, 4321]


def test_a_follow_up_keeps_its_ranking_and_its_rows(orders):
    answer = orders("revenue in the south", "which customer had the most revenue there")
    assert answer.values[0] == "Cy Diaz"
    assert "Bo Chen" not in answer.values


def test_a_bare_follow_up_stays_on_the_last_questions_table(service):
    ask = shop.asker(service, customers=shop.CUSTOMERS, orders=shop.ORDERS)
    assert ask("which country has the most orders", "how many is that").values == [4]


def test_files_of_one_shape_are_added_up_only_if_they_hold_the_same_thing(service):
    def total(*names):
        ask = shop.asker(service)
        files = [
            ask.workspace.add_file(name, f"Region,Amount\nNorth {n},{n}\nSouth {n},10\n".encode())
            for n, name in enumerate(names)
        ]
        ask.workspace.focus_on_files(files)
        return ask("total amount").values

    assert total("sales.csv", "more.csv") == [21]
    assert total("quotes.csv", "orders.csv") == []
