"""Two years of a café supplier's sales. One store collapses, and machines earn almost nothing."""

from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any

from core.samples.sheets import DAY, MONEY, Layout, Sheet, in_language, titled_workbook
from schemas.message import Language

COLUMNS = {
    "Order ID|订单号": Layout(12),
    "Date|日期": DAY,
    "Store|门店": Layout(12),
    "Customer|客户": Layout(22),
    "Category|品类": Layout(12),
    "Product|产品": Layout(18),
    "Quantity|数量": Layout(10),
    "Unit price|单价": MONEY,
    "Sales|销售额": MONEY,
    "Cost|成本": MONEY,
}
STORES = {"Harbour|海港店": 5, "Old Town|老城店": 4, "Riverside|滨江店": 6, "Station|车站店": 4}
FAILING, FAILS_FROM = "Riverside|滨江店", date(2025, 9, 1)
# The category, the price, the cost and the usual quantity.
PRODUCTS = {
    "House blend|拼配咖啡豆": ("Coffee|咖啡", 24.0, 14.5, 22),
    "Single origin|单品咖啡豆": ("Coffee|咖啡", 38.0, 22.0, 12),
    "Green tea|绿茶": ("Tea|茶叶", 16.5, 9.0, 20),
    "Black tea|红茶": ("Tea|茶叶", 14.0, 8.0, 24),
    "Paper cups|纸杯": ("Supplies|耗材", 9.5, 6.0, 40),
    "Syrup|糖浆": ("Supplies|耗材", 12.0, 7.0, 26),
    "Grinder|磨豆机": ("Machines|设备", 310.0, 304.0, 2),
}
NAMES = {"Alder": "青禾", "Birch": "白桦", "Cedar": "云杉", "Fern": "听雨", "Hazel": "南山"}
NAMES |= {"Juniper": "拾光", "Larch": "半亩", "Maple": "枫桥", "Rowan": "望江", "Willow": "柳岸"}
TRADES = {"Café": "咖啡馆", "Bakery": "烘焙坊", "Hotel": "酒店", "Kitchen": "餐厅"}
CUSTOMERS = [f"{a} {b}|{NAMES[a]}{TRADES[b]}" for b, a in product(TRADES, NAMES)]
DAYS = [day for n in range(731) if (day := date(2024, 1, 1) + timedelta(n)).weekday() < 6]


def branch_rows() -> list[list[Any]]:
    random = Random(5)
    rows: list[list[Any]] = []
    for day in sorted(DAYS * 5):
        (store,) = random.choices(list(STORES), list(STORES.values()))
        if store == FAILING and day >= FAILS_FROM and random.random() < 0.75:
            continue
        # Each year, a few of the smaller customers are gone and a few are new.
        known = CUSTOMERS[:-5] if day.year == 2024 else CUSTOMERS[:-9] + CUSTOMERS[-5:]
        (customer,) = random.choices(known, [1 / (n + 1.5) for n in range(len(known))])
        item, (category, price, cost, usual) = random.choice(list(PRODUCTS.items()))
        price = round(price * (1.04 if day >= FAILS_FROM else 1), 2)
        quantity = max(1, round(usual * random.uniform(0.5, 1.5)))
        quantity = 520 if len(rows) == 2150 else quantity  # a festival's order
        figures = [quantity, price, round(quantity * price, 2), round(quantity * cost, 2)]
        rows.append([f"SO-{10001 + len(rows)}", day, store, customer, category, item, *figures])
    return rows


def build_branches(language: Language) -> bytes:
    sales = Sheet(
        "Sales|销售明细", "Sales, 2024 and 2025|2024至2025年销售明细", COLUMNS, branch_rows()
    )
    targets = Sheet(
        "Targets|目标",
        "Sales targets|销售目标",
        {"Store|门店": Layout(12), "2025 Target|2025年目标": MONEY},
        [[store, size * 36_000] for store, size in STORES.items()],
    )
    return titled_workbook(*in_language(language, sales, targets))
