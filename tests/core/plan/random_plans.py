"""Seeded tables of order lines, and Plans over them that use every kind of step."""

from datetime import date

import pandas as pd

from schemas.expression import Band, Column, During, Figure, Listed, Other, Overall, Period, Window
from schemas.meaning import Measure
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    Key,
    LookUp,
    Match,
    Plan,
    Rule,
    Select,
    Show,
    Sort,
    Split,
    Take,
    Unpivot,
)
from schemas.trees import call, total

ORDER, CUSTOMER, REGION, PRODUCT, DAY = map(
    Column, ("Order", "Customer", "Region", "Product", "Day")
)
QUANTITY, PRICE, AMOUNT, COST, TOTAL = map(Column, ("Quantity", "Price", "Amount", "Cost", "Total"))
CATEGORY, STOCK = (Other("goods", Column(name)) for name in ("Category", "Stock"))
GOODS = LookUp(Plan("goods"), (Key(PRODUCT, PRODUCT),))
CUSTOMERS = ["Acme", "acme ", "Bolt*", "BOLT*", "Bolts", ">Cove", "华 东", "华东", "007", None]
MEASURES = {
    "t": [
        *(Measure(column=name) for name in ("Quantity", "Amount", "Cost")),
        Measure(column="Price", adds="never", basis="shown"),
        Measure(column="Total", adds="once", per=("Order",), basis="shown"),
    ],
    "goods": [Measure(column="Stock")],
    "budget": [Measure(column="Budget")],
}


def random_frames(random):
    lines = []
    for order in range(random.randint(8, 25)):
        day = pd.Timestamp("2024-11-01") + pd.Timedelta(days=random.randint(0, 160))
        head = {"Order": f"O{order}", "Customer": random.choice(CUSTOMERS), "Day": day}
        head |= {
            "Region": random.choice(["North", "South", "West"]),
            "Total": random.randint(1, 9000) / 100,
        }
        for _ in range(random.randint(1, 3)):
            amount = random.choice(
                [None, 3.3, *(random.randint(-500, 9000) / 100 for _ in range(6))]
            )
            lines.append(
                head
                | {
                    "Product": random.choice(["p", "q", "Q", "r", "s"]),
                    "Quantity": random.randint(0, 5),
                    "Price": random.choice([1.1, 3.3, 0.25]),
                    "Amount": amount,
                    "Cost": random.randint(0, 3000) / 100,
                    "Tags": ";".join(random.sample(["red", "big", "new"], random.randint(1, 3))),
                }
            )
    return {
        "t": pd.DataFrame(lines).astype({"Amount": float}),
        "goods": pd.DataFrame(
            {"Product": [*"Pqrz"], "Category": [*"xxyy"], "Stock": [5, 70, 300, 9]}
        ),
        "budget": pd.DataFrame(
            {"Region": ["north", "South", "South", "East"], "Budget": [90.5, 20, 7, 1]}
        ),
    }


def add_tables(bench, frames):
    for name, frame in frames.items():
        bench.add(frame, name, measures=MEASURES[name])


def random_test(random, depth=0):
    simple = [
        call("=", CUSTOMER, random.choice(["ACME", "bolt*", "华东", ">Cove", "007"])),
        call("in", REGION, "North", "west"),
        call(random.choice([">", ">=", "<", "<="]), AMOUNT, random.choice([3.3, 20, 50])),
        call(">", call("times", QUANTITY, PRICE), 3.3),
        call("between", QUANTITY, 1, 3),
        call(">", AMOUNT, COST),
        call("contains", CUSTOMER, random.choice(["t*", "C"])),
        call("empty", random.choice([AMOUNT, CUSTOMER])),
        call("<=", DAY, date(2025, 2, 10)),
        During(DAY, random.choice([Period(2025), Period(2025, (1, 2, 3)), Period(months=(12, 2))])),
        Listed(PRODUCT, "goods", "Product"),
    ]
    if depth < 2 and random.random() < 0.3:
        function = random.choice(["and", "or", "not"])
        return call(
            function, *(random_test(random, depth + 1) for _ in range(2 - (function == "not")))
        )
    return random.choice(simple)


def random_figure(random, has_goods=False):
    amounts = [
        AMOUNT,
        AMOUNT,
        QUANTITY,
        call("times", QUANTITY, PRICE),
        call("minus", AMOUNT, COST),
    ]
    where = random_test(random) if random.random() < 0.25 else None
    return random.choice(
        [
            total(random.choice(amounts), where),
            total(random.choice(amounts), where),
            total(STOCK if has_goods else TOTAL, where),
            Figure("count", random.choice([None, None, AMOUNT]), where),
            Figure("distinct", random.choice([CUSTOMER, ORDER]), where),
            Figure(random.choice(["mean", "min", "max", "median"]), random.choice(amounts), where),
        ]
    )


def random_plan(random):
    steps = [Filter(random_test(random)) for _ in range(random.choice([0, 0, 1, 1, 2]))]
    shape = random.choices([_rows, _figures, _reshaped, _against_budget], [2, 9, 1, 1])[0]
    return Plan("t", (*steps, *shape(random)))


def _rows(random):
    score = random.choice([AMOUNT, COST, call("minus", AMOUNT, COST)])
    narrowing = random.choice(
        [
            Take(
                random.randint(1, 4),
                score,
                random.random() < 0.5,
                within=random.choice([(), (REGION,)]),
            ),
            Filter(
                call(">", score, Overall(Figure("mean", score), random.choice([(), (REGION,)])))
            ),
            Sort(score, descending=True),
        ]
    )
    return narrowing, Select((ORDER, score))


def _figures(random):
    has_goods = random.random() < 0.2
    keys = [
        CUSTOMER,
        REGION,
        PRODUCT,
        call("month", DAY),
        call("year", DAY),
        *[CATEGORY] * has_goods,
    ]
    keys.append(Band(COST, (5, 20), labels=("low", "fair", "high")))
    by = tuple(random.sample(keys, random.choice([0, 1, 1, 1, 2])))
    figures = tuple(
        dict.fromkeys(random_figure(random, has_goods) for _ in range(random.choice([1, 1, 2])))
    )
    first, steps = figures[0], [*[GOODS] * has_goods, Aggregate(figures, by)]
    later = [[], [Derive((call(random.choice(["share", "over"]), first, figures[-1]),))]]
    if by:
        later += [
            [Sort(first, descending=True)],
            [
                Take(
                    random.randint(1, 3),
                    first,
                    random.random() < 0.5,
                    random.random() < 0.3,
                    by[1:],
                )
            ],
            [Sort(first, descending=True), Show(), Take(1, first)],
            [Filter(call(">", first, random.choice([1, 3, 30])))],
            [Filter(call(">=", first, 2)), Show(), Aggregate((Figure("count"),))],
            [Aggregate((Figure("mean", first),), by[1:])],
            [Derive((Window("rank", order=first, by=by[1:], descending=True),))],
            [Show(by[1] if by[1:] else None, totals=True)],
        ]
    if by and first.statistic in ("sum", "count") and first.of not in (TOTAL, STOCK):
        later += [[Derive((call("share", first, Overall(total(first), by[1:])),))]] * 2
        if by[0] == call("month", DAY):
            windows = (Window(f, first, by[0], by[1:]) for f in ("running", "previous"))
            later += [[Derive(tuple(windows))]] * 12
    return *steps, *random.choice(later)


def _reshaped(random):
    if random.random() < 0.5:
        return Split("Tags", (";",), "Tag"), Aggregate(
            (Figure("count"), total(AMOUNT)), (Column("Tag"),)
        )
    unpivot = Unpivot(("Amount", "Cost"), "Line", "Value")
    return unpivot, Aggregate((total("Value"),), (REGION, Column("Line")))


def _against_budget(random):
    actual, planned = total(AMOUNT), Other("budget", total("Budget"))
    budget = Plan("budget", (Aggregate((total("Budget"),), (REGION,)),))
    key = (Key(REGION, REGION),)
    join = random.choice([Match(budget, (Rule(key),)), LookUp(budget, key)])
    return (
        Aggregate((actual,), (REGION,)),
        join,
        Select((REGION, actual, planned, call("minus", actual, planned))),
    )
