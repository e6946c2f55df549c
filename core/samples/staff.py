"""Everyone who has worked at a firm up to the end of 2025. The warehouse loses people fastest."""

from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any

from core.samples.sheets import DAY, MONEY, PEOPLE, Layout, Sheet, in_language, titled_workbook
from schemas.message import Language

LAST_DAY = date(2025, 12, 31)
COLUMNS = {
    "Employee ID|工号": Layout(12),
    "Name|姓名": Layout(20),
    "Department|部门": Layout(14),
    "Gender|性别": Layout(8),
    "Date of birth|出生日期": DAY,
    "Hire date|入职日期": DAY,
    "Leaving date|离职日期": DAY,
    "Monthly salary|月薪": MONEY,
}
# People, their usual pay, and the years that they stay on average.
DEPARTMENTS = {
    "Sales|销售部": (48, 6200, 12),
    "Warehouse|仓储部": (52, 4300, 3),
    "Service|客服部": (36, 4800, 12),
    "Marketing|市场部": (24, 6600, 14),
    "Finance|财务部": (20, 7100, 20),
}
GIVEN = "Alex Robin Sam Jamie Morgan Casey Jordan Taylor Avery Quinn Rowan Sasha Noor Kai"
FAMILY = "Ashby Brook Calder Dunn Ellery Frost Garner Hale Ingram Joyce Keane Lowe Marsh Nash"


def staff_rows() -> list[list[Any]]:
    random = Random(19)
    seats = [name for name, (people, _, _) in DEPARTMENTS.items() for _ in range(people)]
    random.shuffle(seats)
    english = random.sample([*map(" ".join, product(GIVEN.split(), FAMILY.split()))], len(seats))
    names = map("|".join, zip(english, random.sample(PEOPLE, len(seats)), strict=True))
    hires = sorted(LAST_DAY - timedelta(random.randrange(2500)) for _ in seats)
    rows = []
    for number, (name, department, hired) in enumerate(zip(names, seats, hires, strict=True), 101):
        _, pay, stay = DEPARTMENTS[department]
        born = hired - timedelta(random.randint(21 * 365, 48 * 365))
        left = hired + timedelta(60 + int(365 * random.expovariate(1 / stay)))
        person = [f"E{number}", name, department, random.choice(["Female|女", "Male|男"])]
        salary = round(pay * random.uniform(0.8, 1.4), -1)
        rows.append([*person, born, hired, left if left <= LAST_DAY else None, salary])
    return rows


def build_staff(language: Language) -> bytes:
    sheet = Sheet("Staff|花名册", "Staff list|员工花名册", COLUMNS, staff_rows())
    return titled_workbook(*in_language(language, sheet))
