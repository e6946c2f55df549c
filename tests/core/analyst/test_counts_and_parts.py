"""Questions in which it is easy to count the wrong thing, or to take the wrong part or figure."""

import pandas as pd
import pytest

from tests.core.analyst import shop

TABLES = {
    "加油记录": pd.DataFrame(
        {
            "日期": ["2025-01-03", "2025-01-09", "2025-02-01", "2025-02-07", "2025-03-02"],
            "车牌号": ["沪A1001", "沪A1002", "沪A1001", "沪A1003", "沪A1002"],
            "加油量（升）": [40, 30, 45, 50, 20],
            "金额（元）": [320, 240, 360, 390, 160],
        }
    ),
    "fuel purchases": pd.DataFrame(
        {
            "Supplier": ["Apex", "Brook", "Apex"],
            "Litres": [40, 30, 45],
            "kWh": [1, 2, 4],
            "Amount": [60, 50, 70],
        }
    ),
    "培训记录": pd.DataFrame(
        {
            "姓名": ["周平", "吴静", "周平", "郑海", "吴静"],
            "课程": ["安全", "安全", "礼仪", "礼仪", "写作"],
            "满意度": [4, 5, 3, 2, 4],
            "培训费": [100, 100, 200, 200, 300],
        }
    ),
    "invoices": pd.DataFrame(
        {
            "Invoice No": ["V1", "V2", "V3", "V4"],
            "Customer": ["Alder", "Birch", "Alder", "Cedar"],
            "Credit Limit": [9000, 8000, 9000, 7000],
            "Invoice Amount": [100, 200, 400, 800],
            "Amount Received": [100, 20, 150, 800],
        }
    ),
    "bookings": pd.DataFrame(
        {
            "Booking Ref": ["B1", "B2", "B3", "B4", "B5", "B6"],
            "Country": ["Peru", "Chile", "Peru", "Peru", "Chile", "Cuba"],
            "Nights": [1, 2, 3, 4, 1, 9],
            "Revenue": [10, 20, 30, 40, 50, 600],
        }
    ),
    "住宿": pd.DataFrame(
        {"订单号": ["D1", "D2", "D3", "D4"], "晚数": [1, 2, 3, 6], "房费": [10, 20, 30, 60]}
    ),
    "合同台账": pd.DataFrame(
        {
            "合同编号": ["H1", "H2", "H3"],
            "客户": ["远山", "近水", "远山"],
            "合同金额": [100, 300, 600],
            "已回款": [100, 50, 100],
        }
    ),
    "商铺": pd.DataFrame(
        {
            "铺号": ["S1", "S2", "S3", "S4"],
            "产权": ["租赁", "自有", "租赁", "自有"],
            "押金金额": [500, 600, 700, 800],
            "欠租": [0, 30, 40, 0],
        }
    ),
    "电表": pd.DataFrame(
        {"电表编号": ["M1", "M2", "M3"], "用电量": [50, 200, 300], "电费": [30, 120, 180]}
    ),
    "leases": pd.DataFrame(
        {"Tenant": ["Alder", "Birch"], "Monthly Rent": [100, 200], "Annual Fee": [7, 8]}
    ),
    "applications": pd.DataFrame(
        {
            "Candidate": ["Ida Moss", "Jon Vale", "Kit Lowe", "Lia Cruz", "Max Orr", "Nia Poe"],
            "Applied": ["2025-01-06"] * 3 + ["2025-02-03"] * 3,
            "Source": ["Referral", "Referral", "Referral", "Referral", "Agency", "Agency"],
            "Status": ["Hired", "Rejected", "Rejected", "Rejected", "Hired", "Rejected"],
        }
    ),
    "expenses": pd.DataFrame(
        {
            "Department": ["Legal", "Legal", "Legal", "Sales"],
            "Category": ["Travel", "Meals", "Meals", "Travel"],
            "Amount": [50, 30, 40, 900],
        }
    ),
}


@pytest.fixture(scope="module")
def ask(service):
    return shop.asker_of_each(service, TABLES)


@pytest.mark.parametrize(
    ("table", "question", "values"),
    [
        ("加油记录", "一共有几辆车", [3]),
        ("加油记录", "金额最高的两辆车", ["沪A1001", 680, "沪A1002", 400]),
        ("fuel purchases", "how many litres did we buy", [115]),
        ("fuel purchases", "total kWh", [7]),
        ("fuel purchases", "total kwh", [7]),
        ("培训记录", "有多少人，重复的只算一个", [3]),
        ("invoices", "total invoiced", [1500]),
        ("invoices", "total invoiced to Alder", [500]),
        ("invoices", "how much have we received", [1070]),
        ("invoices", "total received from Alder", [250]),
        ("bookings", "top 2 countries by no. of bookings", ["Peru", 3, "Chile", 2]),
        ("bookings", "top 2 countries by number of bookings", ["Peru", 3, "Chile", 2]),
        ("bookings", "revenue by country, all bookings", ["Cuba", 600, "Peru", 80, "Chile", 70]),
        ("合同台账", "已回款占合同总金额的比例", [0.25]),
        ("商铺", "欠租总共多少钱", [70]),
        ("bookings", "top 2 countries by bookings", ["Peru", 3, "Chile", 2]),
        ("bookings", "top country by booking count", ["Peru", 3]),
        ("合同台账", "按合同数量排前2的客户", ["远山", 2, "近水", 1]),
        ("invoices", "how many were invoiced", [4]),
        ("电表", "用电量超过100的电表有几块", [2]),
        ("leases", "total annual fee", [15]),
        ("applications", "what % of referrals got hired", [0.25]),
        ("applications", "how many applied", [6]),
        ("applications", "how many applied in January", [3]),
        ("expenses", "what did Legal spend the most on", ["Meals", 70]),
    ],
)
def test_the_right_thing_is_measured(ask, table, question, values):
    assert ask(table, question).values == values


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("培训记录", "哪个讲师满意度最高"),
        ("invoices", "invoices where amount received is under half of the amount"),
        ("商铺", "租的有几个"),
        ("leases", "total annual rent"),
    ],
)
def test_a_guess_is_not_made(ask, table, question):
    assert ask(table, question).status in ("declined", "needs_clarification")
