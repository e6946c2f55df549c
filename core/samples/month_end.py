"""The books at the end of December: cash beside the bank's record, spending, and invoices."""

from datetime import date, timedelta
from random import Random
from typing import Any

from core.samples.branches import CUSTOMERS
from core.samples.sheets import DAY, MONEY, Layout, Sheet, in_language, titled_workbook
from schemas.message import Language

CLOSE = date(2025, 12, 31)
SHORT, LONG = Layout(14), Layout(24)
PAYEES = ["Highland Roasters|高原烘焙厂", "City Freight|城际货运", "Papermill Packaging|纸坊包装"]
BUDGETS = {
    "Sales|销售部": 150_000,
    "Marketing|市场部": 120_000,
    "Warehouse|仓储部": 175_000,
    "Finance|财务部": 160_000,
    "Service|客服部": 140_000,
}
ACCOUNTS = [
    "Travel|差旅费",
    "Freight|运输费",
    "Software|软件费",
    "Repairs|维修费",
    "Training|培训费",
]
Rows = list[list[Any]]


def cash_and_bank() -> tuple[Rows, Rows]:
    """Three entries have not cleared, two are the bank's own, two differ and one is in twice."""
    random = Random(12)
    cash: Rows = []
    for number, day in enumerate(sorted(random.choices(range(1, 30), k=90)), 501):
        is_receipt = random.random() < 0.55
        party = random.choice(CUSTOMERS[:20] if is_receipt else PAYEES)
        amount = round(random.uniform(120, 4800), 2) * (1 if is_receipt else -1)
        cash.append([CLOSE.replace(day=day), f"TX-{number}", party, amount])
    bank = [[day + timedelta(random.randint(0, 2)), *rest] for day, *rest in cash[:-3]]
    bank[17][3] = round(bank[17][3] - 25, 2)
    bank[52][3] = round(bank[52][3] + 90, 2)
    bank.append([CLOSE, "BK-9001", "Bank charges|银行手续费", -42.5])
    bank.append([CLOSE, "BK-9002", "Interest|利息收入", 18.36])
    cash.insert(34, cash[33])
    balance, statement = 52_000.0, []
    for *entry, amount in sorted(bank):
        balance = round(balance + amount, 2)
        sides = [-amount, None] if amount < 0 else [None, amount]
        statement.append([*entry, *sides, balance])
    return cash, statement


def expense_rows() -> Rows:
    random = Random(8)
    days = sorted(CLOSE - timedelta(random.randrange(364)) for _ in range(600))
    return [
        [day, f"EX-{number}", random.choice(list(BUDGETS)), random.choice(ACCOUNTS), amount]
        for number, day in enumerate(days, 1001)
        for amount in [round(random.uniform(100, 2300), 2)]
    ]


def invoice_rows() -> Rows:
    random = Random(4)
    rows = []
    for number, age in enumerate(sorted(random.choices(range(240), k=180), reverse=True), 3001):
        day, amount = CLOSE - timedelta(age), round(random.uniform(300, 6000), 2)
        (part,) = random.choices([1, 0.5, 0], [age / 12, 1, 3])
        customer, paid = random.choice(CUSTOMERS[:14]), round(amount * part, 2)
        rows.append([f"INV-{number}", customer, day, day + timedelta(30), amount, paid])
    return rows


def build_month_end(language: Language) -> bytes:
    cash, bank = cash_and_bank()
    entry = {"Date|日期": DAY, "Reference|流水号": SHORT, "Description|摘要": LONG}
    sides = dict.fromkeys(["Money out|支出", "Money in|收入", "Balance|余额"], MONEY)
    amount = {"Amount|金额": MONEY}
    expense = {"Date|日期": DAY} | dict.fromkeys(
        ["Voucher|凭证号", "Department|部门", "Category|费用类别"], SHORT
    )
    budget = {"Department|部门": SHORT, "2025 Budget|2025年预算": MONEY}
    invoice = {"Invoice|发票号": SHORT, "Customer|客户": LONG, "Invoice date|开票日期": DAY}
    invoice |= {"Due date|到期日": DAY, **amount, "Paid|已收金额": MONEY}
    sheets = [
        Sheet("Cash book|银行日记账", "Cash book, December|12月银行日记账", entry | amount, cash),
        Sheet("Bank statement|银行对账单", "Statement, December|12月对账单", entry | sides, bank),
        Sheet("Expenses|费用明细", "Expenses, 2025|2025年费用", expense | amount, expense_rows()),
        Sheet("Budget|预算", "Budget by department|部门预算", budget, list(BUDGETS.items())),
        Sheet("Invoices|应收账款", "Customer invoices|客户发票", invoice, invoice_rows()),
    ]
    return titled_workbook(*in_language(language, *sheets))
