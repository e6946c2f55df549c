"""A year of monthly attendance, with the slips that such sheets collect."""

from random import Random
from typing import Any

from core.samples.sheets import PEOPLE, Layout, Sheet, titled_workbook

COLUMNS = {
    "月份": Layout(12),
    "工号": Layout(10),
    "姓名": Layout(10),
    "部门": Layout(12),
    "应出勤天数": Layout(12),
    "实际出勤天数": Layout(14),
    "请假天数": Layout(10),
    "迟到次数": Layout(10),
    "加班时长 (小时)": Layout(16, "0.0"),
}
# People, and their usual hours of overtime in a month.
DEPARTMENTS = {
    "研发部": (16, 18),
    "销售部": (12, 9),
    "客服部": (9, 12),
    "行政部": (6, 4),
    "财务部": (5, 8),
}
WORKDAYS = [19, 19, 21, 22, 19, 20, 23, 21, 23, 18, 20, 23]


def attendance_rows() -> list[list[Any]]:
    random = Random(23)
    seats = [name for name, (people, _) in DEPARTMENTS.items() for _ in range(people)]
    staff = list(zip(random.sample(PEOPLE, len(seats)), seats, strict=True))
    lateness = {name: random.betavariate(1, 14) for name, _ in staff}
    rows = []
    for month, due in enumerate(WORKDAYS, 1):
        for number, (name, department) in enumerate(staff, 1001):
            (leave,) = random.choices([0, 1, 2, 3], [10, 5, 3, 1])
            late = sum(random.random() < lateness[name] for _ in range(due - leave))
            overtime = round(DEPARTMENTS[department][1] * random.uniform(0.4, 3.6)) / 2
            person = [f"2025年{month}月", f"QH{number}", name, department]
            rows.append([*person, due, due - leave, leave, late, overtime])
    return rows


def build_attendance() -> bytes:
    rows = attendance_rows()
    rows[57][3] = None  # no department
    rows[131][8] = 260.0  # 26.0, with the point missed
    rows[204][7] = -1
    rows[290][3] = rows[290][3].removesuffix("部")
    rows[377][5] = "待核实"
    rows.insert(451, rows[450])  # pasted twice
    return titled_workbook(Sheet("考勤汇总", "青禾科技 2025年员工考勤表", COLUMNS, rows))
