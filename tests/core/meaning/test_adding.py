"""How figures add up. A false "once" or "latest" gives a wrong number as surely as a missed one."""

import numpy as np
import pandas as pd
import pytest

from core.meaning import infer_meaning
from schemas.trees import columns_in

RANDOM = np.random.default_rng(3)
MONTH_ENDS = pd.date_range("2025-01-31", periods=4, freq="ME")
PEOPLE = ["Ana", "Bo", "Cy", "Di", "Ed"]


def numbers(count, low=20, high=900):
    return RANDOM.integers(low, high, count)


def days(count):
    return pd.Timestamp("2025-01-02") + pd.to_timedelta(np.sort(numbers(count, 0, 80)), "D")


def log(count=40, **columns):
    return pd.DataFrame({"Date": days(count)} | columns)


def panel(**columns):
    pairs = pd.MultiIndex.from_product([MONTH_ENDS, PEOPLE], names=["Month", "Employee"])
    return pairs.to_frame(index=False).assign(**columns)


def lines():
    orders = np.repeat(np.arange(12), numbers(12, 1, 4))
    frame = pd.DataFrame({"Order": [f"SO-{n}" for n in orders], "Date": days(12)[orders]})
    frame["Item"] = RANDOM.choice(["Ink", "Tape", "Pens"], len(frame))
    frame["Qty"] = 1
    frame["Amount"] = numbers(len(frame))
    frame["Gross"] = frame.groupby("Order").Amount.transform("sum")
    return frame.assign(Postage=numbers(12, 3, 40)[orders])


def ledger(count=30):
    frame = log(count, Account=RANDOM.choice(["Main", "Savings"], count))
    frame["Amount"] = numbers(count, -500, 500)
    return frame.assign(Balance=frame.groupby("Account").Amount.cumsum() + 9000)


def by(frame, column, name, values):
    return frame.assign(**{name: frame[column].map(dict(zip(PEOPLE, values, strict=True)))})


SALES = log(Rep=np.tile(PEOPLE, 8), Sales=numbers(40))
TYPED_OVER = pd.concat([lines().assign(Order=lambda f, n=n: f.Order + f"-{n}") for n in range(4)])
TYPED_OVER.iloc[TYPED_OVER.Order.duplicated().argmax(), -2] += 7
MONTHLY = pd.DataFrame({"Month": pd.date_range("2024-01-31", periods=12, freq="ME")})
MONTHLY["Sales"] = numbers(12)
PAYS = [3100, 4200, 3900, 5100, 2800]
CASES = {
    "an order's total": (lines(), "Gross", "once", ("Order",), "shown"),
    "postage": (lines().sample(frac=1, random_state=1), "Postage", "once", ("Order",), "shown"),
    "one line typed over": (TYPED_OVER, "Gross", "once", ("Order",), "guessed"),
    "one of everything": (lines(), "Qty", "freely", (), "guessed"),
    "a target on each sale": (
        by(SALES, "Rep", "Target", PAYS),
        "Target",
        "once",
        ("Rep",),
        "shown",
    ),
    "the same target each month": (
        by(panel(Sales=numbers(20, 2500, 5000)), "Employee", "Target", PAYS),
        *("Target", "freely", (), "guessed"),
    ),
    "payslips": (
        by(panel(Overtime=numbers(20)), "Employee", "Salary", PAYS),
        *("Salary", "freely", (), "guessed"),
    ),
    "a salary on a timesheet": (
        by(log(Employee=np.tile(PEOPLE, 8), Hours=numbers(40, 1, 9)), "Employee", "Salary", PAYS),
        *("Salary", "once", ("Employee",), "guessed"),
    ),
    "a fee for each lesson": (by(SALES, "Rep", "Fee", PAYS), "Fee", "freely", (), "guessed"),
    "a course's fee for each student": (
        by(log(Course=np.tile(PEOPLE, 8), Score=numbers(40)), "Course", "Course fee", PAYS),
        *("Course fee", "freely", (), "guessed"),
    ),
    "instalments": (
        by(panel().rename(columns={"Employee": "Contract"}), "Contract", "Rent", PAYS),
        *("Rent", "freely", (), "guessed"),
    ),
    "rows entered twice": (
        lines().drop_duplicates("Order").iloc[[*range(12), 1, 4, 7]],
        *("Amount", "freely", (), "guessed"),
    ),
    "a journal": (
        {"Voucher": np.repeat([f"V{n}" for n in range(9)], 2), "Account": ["Cash", "Sales"] * 9}
        | {"Amount": np.repeat(numbers(9), 2), "Type": ["Debit", "Credit"] * 9},
        *("Amount", "freely", (), "guessed"),
    ),
    "two accounts": (ledger(), "Balance", "latest", ("Account",), "shown"),
    "a second account far down": (
        pd.concat([ledger(1500).sort_values("Account", kind="stable")]),
        *("Balance", "latest", ("Account",), "shown"),
    ),
    "an unnamed balance": (
        ledger().rename(columns={"Balance": "Saldo"}),
        *("Saldo", "latest", ("Account",), "shown"),
    ),
    "a filtered statement": (ledger().iloc[::3], "Balance", "latest", ("Account",), "guessed"),
    "sales beside their change": (
        MONTHLY.assign(Change=MONTHLY.Sales.diff()).rename(columns={"Sales": "Takings in"}),
        *("Takings in", "freely", (), "guessed"),
    ),
    "sales so far": (
        MONTHLY.assign(**{"YTD sales": MONTHLY.Sales.cumsum()}),
        *("YTD sales", "latest", (), "shown"),
    ),
    "leave balances": (
        panel(**{"Leave balance": numbers(20)}),
        *("Leave balance", "latest", ("Employee",), "shown"),
    ),
    "a stock list": (
        log(12, Item=[f"Part {n}" for n in range(12)], Stock=numbers(12)),
        *("Stock", "freely", (), "guessed"),
    ),
    "what is left of each invoice": (
        log(Invoice=[f"I{n}" for n in range(40)], Customer=PEOPLE * 8, Balance=numbers(40)),
        *("Balance", "freely", (), "guessed"),
    ),
    "goods in": (panel(**{"Stock in": numbers(20)}), "Stock in", "freely", (), "guessed"),
    "a price for each product": (
        by(log(Item=PEOPLE * 8, Qty=numbers(40)), "Item", "Price", PAYS),
        *("Price", "never", (), "guessed"),
    ),
    "a monthly target on daily sales": (
        SALES.assign(Target=SALES.Date.dt.month * 1000 + SALES.Rep.map(PEOPLE.index)),
        *("Target", "never", (), "guessed"),
    ),
    "what a customer owes, on each sale": (
        by(SALES.rename(columns={"Rep": "Customer"}), "Customer", "Balance", PAYS),
        *("Balance", "once", ("Customer",), "guessed"),
    ),
    "guests at events": (log(Headcount=numbers(40)), "Headcount", "freely", (), "guessed"),
    "percents off": (log(Discount=[0, 5, 10, 15] * 10), "Discount", "never", (), "guessed"),
    "an order's amount on each delivery": (
        "PO,PO amount,Date,Received / P1,900,2025-01-03,400 / P1,900,2025-01-20,350"
        " / P2,600,2025-01-07,600 / P3,250,2025-01-09,100",
        *("PO amount", "once", ("PO",), "guessed"),
    ),
    "a class's size on each pupil": (
        {
            "班级": ["一班", "二班", "三班"] * 4,
            "班级人数": [42, 38, 45] * 4,
            "成绩": range(60, 96, 3),
        },
        *("班级人数", "once", ("班级",), "guessed"),
    ),
    "meters": (
        ledger().rename(columns={"Account": "Meter", "Balance": "Dial"}),
        *("Dial", "latest", ("Meter",), "shown"),
    ),
    "houses sold": (log(**{"Sale price": numbers(40)}), "Sale price", "freely", (), "guessed"),
}


@pytest.mark.parametrize(("data", "column", "adds", "per", "basis"), CASES.values(), ids=CASES)
def test_the_rows_say_how_a_figure_adds_up(read, data, column, adds, per, basis):
    measure = infer_meaning(read(data)).measure(column)
    assert (measure.adds, measure.per, measure.basis) == (adds, per, basis)


def test_names_say_what_never_adds_up(read):
    never = [
        "Age",
        "Unit cost",
        "Avg basket",
        "Hourly rate",
        "Rating",
        "单价",
        "毛利率",
        "人均消费",
    ]
    freely = [
        "Score",
        "Points",
        "Days",
        "Hours",
        "Total price",
        "Rent per month",
        "价税合计",
        "Shares",
    ]
    meaning = infer_meaning(read({name: numbers(9) for name in never + freely}))
    assert [m.column for m in meaning.measures if m.adds == "never"] == never
    assert [m.column for m in meaning.measures if m.adds == "freely"] == freely


def test_only_the_head_of_a_name_says_that_it_is_held(read):
    held = ["Stock value", "Closing cash", "Balance (GBP)", "Employees", "期末人数", "库存金额"]
    flows = [
        "Opening hours",
        "Staff hours",
        "Cash",
        "Reading",
        "Running hours",
        "期末成绩",
        "评价数",
    ]
    meaning = infer_meaning(read(panel(**{name: numbers(20) for name in held + flows})))
    assert [m.column for m in meaning.measures if m.adds == "latest"] == held
    assert [m.column for m in meaning.measures if m.adds == "freely"] == flows


def test_a_statement_with_the_newest_row_first(read):
    frame = ledger().query("Account == 'Main'")[::-1]
    frame = frame.assign(Way=np.where(frame.Amount < 0, "S", "H"), Amount=frame.Amount.abs())
    meaning = infer_meaning(read(frame))
    balance, sign = meaning.measure("Balance"), meaning.measure("Amount").sign
    assert (balance.running, balance.newest_first, balance.date) == (True, True, "Date")
    assert (sign.column, sign.negative, sign.positive) == ("Way", ("S",), ("H",))


@pytest.mark.parametrize(
    ("name", "rate", "above", "below", "scale"),
    [
        ("Margin", lambda a, b: ((a - b) / a).round(3), ["Sales", "Cost"], ["Sales"], 1),
        ("成本率", lambda a, b: (100 * b / a).round(1), ["Cost"], ["Sales"], 100),
        ("Markup", lambda a, b: ((a - b) / b).round(2), ["Sales", "Cost"], ["Cost"], 1),
    ],
)
def test_a_rate_finds_its_parts(read, name, rate, above, below, scale):
    sales, cost = numbers(9, 500), numbers(9, 50, 450)
    data = {"Units": numbers(9), "Sales": sales, "Cost": cost, name: rate(sales, cost)}
    measure = infer_meaning(read(data)).measure(name)
    ratio = measure.ratio
    assert (columns_in(ratio.numerator), columns_in(ratio.denominator)) == (above, below)
    assert (measure.adds, ratio.scale) == ("never", scale)


def test_what_the_first_rows_suggest_must_hold_for_all(read):
    sales, cost = numbers(900, 500), numbers(900, 50, 450)
    rate = np.where(np.arange(900) < 600, cost / sales, 0.5).round(4)
    meaning = infer_meaning(read({"Sales": sales, "Cost": cost, "Rate": rate}))
    assert meaning.measure("Rate").ratio is None


def test_random_tables_show_nothing(read):
    for rows in [4, 6, 9, 15, 30] * 4:
        data = {"Order": [f"A{n}" for n in numbers(rows, 0, rows)], "Date": days(rows)}
        data |= {name: numbers(rows, 1, high) for name, high in (("Qty", 3), ("X", 5), ("Y", 9))}
        assert {m.adds for m in infer_meaning(read(data)).measures} == {"freely"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ccy,Amount,Amount USD,Qty / EUR,5,6,1 / GBP,7,9,2", {"Amount": "Ccy"}),
        ("Currency,Amount / RMB,5 / cny,7", {}),
        ("Who,Paid / Ana,$5 / Bo,€6", {"Paid": "Currency"}),
        ("Currency,Net,FX rate,Booked / EUR,5,2,10 / GBP,7,3,21 / CHF,2,4,8", {"Net": "Currency"}),
        ("品名,单位,数量,金额 / 米,公斤,5,20 / 油,桶,7,90", {"数量": "单位"}),
        ("姓名,单位,数量 / 甲,财务处,5 / 乙,教务处,7", {}),
    ],
)
def test_units_count_only_where_they_differ(read, text, expected):
    measures = infer_meaning(read(text)).measures
    assert {m.column: m.unit_column for m in measures if m.unit_column} == expected


def test_a_direction_signs_only_unsigned_amounts(read):
    unsigned = "收/支,金额 / 收入,5 / 支出,7 / 支出,2"
    assert infer_meaning(read(unsigned)).measure("金额").sign.negative == ("支出",)
    assert infer_meaning(read(unsigned.replace("支出,", "支出,-"))).measure("金额").sign is None


def test_a_running_level_is_found_whatever_its_header_is_about(read):
    moves = [2385, -242, 578, -1783, 911, -4306, 127, 655]
    left = [25000 + sum(moves[: n + 1]) for n in range(len(moves))]
    assert (
        infer_meaning(read({"Litres": moves, "Left in tank": left})).measure("Left in tank").running
    )


def test_the_day_that_something_happened_is_no_birthday(read):
    meaning = infer_meaning(read({"发生日期": ["2025-01-03", "2025-02-04"], "金额": [5, 6]}))
    assert meaning.calendar.default == "发生日期"
