"""A year of departmental expenses."""

from datetime import date, timedelta
from random import Random
from typing import Any

from core.samples.sheets import PEOPLE, Layout, Sheet, titled_workbook

COLUMNS = {
    "单据编号": Layout(14),
    "日期": Layout(12, "yyyy-mm-dd"),
    "部门": Layout(12),
    "费用类别": Layout(12),
    "摘要": Layout(20),
    "经办人": Layout(10),
    "预算金额 (元)": Layout(16, "#,##0.00"),
    "实际支出 (元)": Layout(16, "#,##0.00"),
    "审批状态": Layout(10),
}
# A typical amount, and what the money goes on.
CATEGORIES = {
    "设备采购": (9000, ["笔记本电脑", "测试样机", "显示器", "网络交换机"]),
    "软件服务": (5200, ["云主机续约", "设计工具订阅", "数据库授权"]),
    "差旅费": (2400, ["客户现场支持", "行业展会往返", "分公司巡检"]),
    "培训费": (3000, ["新员工集训", "职业资格考试", "管理课程"]),
    "办公用品": (450, ["打印耗材", "文具补充", "工位配件"]),
    "业务招待": (1200, ["客户来访用餐", "合作伙伴座谈"]),
    "广告推广": (8000, ["线上投放", "宣传册印刷", "展位搭建"]),
}
# How busy a department is, and how often it spends on each category, in the order above.
DEPARTMENTS = {
    "研发部": (30, [5, 5, 3, 2, 2, 1, 0]),
    "市场部": (20, [1, 1, 3, 1, 1, 3, 6]),
    "销售部": (22, [1, 1, 7, 1, 1, 6, 1]),
    "行政部": (12, [3, 1, 1, 1, 8, 2, 0]),
    "人力资源部": (9, [0, 2, 2, 7, 2, 1, 1]),
    "财务部": (7, [1, 3, 2, 2, 4, 0, 0]),
}
WORKDAYS = [day for n in range(1, 365) if (day := date(2025, 1, 1) + timedelta(n)).weekday() < 5]


def ledger_rows() -> list[list[Any]]:
    random = Random(11)
    names = iter(random.sample(PEOPLE, 4 * len(DEPARTMENTS)))
    staff = {department: [next(names) for _ in range(4)] for department in DEPARTMENTS}
    days = sorted(random.choices(WORKDAYS, [10 + day.month for day in WORKDAYS], k=1200))
    rows = []
    for number, day in enumerate(days, 1):
        (department,) = random.choices(list(DEPARTMENTS), [n for n, _ in DEPARTMENTS.values()])
        (category,) = random.choices(list(CATEGORIES), DEPARTMENTS[department][1])
        typical, purposes = CATEGORIES[category]
        budget = round(typical * random.uniform(0.4, 1.8), -1)
        spent = round(budget * random.uniform(0.78, 1.12), 2)
        (status,) = random.choices(["已通过", "待审批"], [8 if day.month == 12 else 60, 2])
        purpose, person = random.choice(purposes), random.choice(staff[department])
        rows.append(
            [f"BX25{number:05}", day, department, category, purpose, person, budget, spent, status]
        )
    return rows


def build_ledger() -> bytes:
    rows = ledger_rows()
    budget, spent = (round(sum(row[column] for row in rows), 2) for column in (6, 7))
    total = ["合计", None, None, None, None, None, budget, spent, None]
    return titled_workbook(
        Sheet("费用明细", "青禾科技 2025年部门费用台账", COLUMNS, [*rows, total])
    )
