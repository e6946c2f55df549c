"""Words that could be read as something else in the table, and must not be."""

import pandas as pd
import pytest

from tests.core.analyst import shop

TABLES = {
    "crew": pd.DataFrame(
        {
            "Name": ["Ida Moss", "Jon Vale", "Kit Lowe", "Lia Cruz"],
            "Hire Date": ["2019-03-01", "2020-05-04", "2021-07-01", "2023-01-09"],
            "Exit Date": [None, "2024-02-01", None, None],
            "Age": [52, 41, 35, 28],
            "Salary": [900, 800, 700, 600],
            "Bonus": [0, 50, 0, 20],
            "Remote": ["Yes", "No", "No", "No"],
        }
    ),
    "garage repairs": pd.DataFrame(
        {
            "Repair No": ["R1", "R2", "R3", "R4"],
            "Opened": ["2025-01-06", "2025-01-11", "2025-02-03", "2025-02-09"],
            "Paid Date": ["2025-02-01", None, "2025-02-20", "2025-03-02"],
            "Estimator": ["Max Orr", "Max Orr", "Nia Poe", "Max Orr"],
            "Status": ["Paid", "Rejected", "Paid", "Paid"],
            "Quoted Amount": [100, 900, 300, 500],
            "Amount Paid": [90, None, 250, 500],
        }
    ),
    "发货单": pd.DataFrame(
        {
            "订单号": ["D1", "D2", "D3", "D4"],
            "状态": ["已发货", "未发货", "已发货", "已发货"],
            "是否含税": ["是", "否", "否", "是"],
            "数量": [5, 6, 7, 8],
            "金额": [10, 20, 30, 40],
        }
    ),
    "利润表": pd.DataFrame(
        {"项目": ["一、主营收入", "减：主营成本", "二、净利润"], "金额": [80, 60, 20]}
    ),
    "statement": pd.DataFrame({"Payee": ["Cafe", "Rent", "Wages"], "Amount": [-5, -700, 2000]}),
    "fixtures": pd.DataFrame(
        {"Opponent": ["Aston", "Bury", "Crewe", "Aston"], "Crowd": [1, 2, 3, 4]}
    ),
}


@pytest.fixture(scope="module")
def ask(service):
    return shop.asker_of_each(service, TABLES)


@pytest.mark.parametrize(
    ("table", "question", "values"),
    [
        ("crew", "how many current employees", [3]),
        ("crew", "how many people left in 2024", [1]),
        ("crew", "how many employees are over 40", [2]),
        ("crew", "is anyone under 30", [True]),
        ("crew", "total bonus paid", [70]),
        ("crew", "is Jon Vale remote", [False]),
        ("crew", "what share of staff work remotely", [0.25]),
        ("garage repairs", "how many repairs were paid in February", [2]),
        ("garage repairs", "how many repairs were opened in January and paid in February", [1]),
        ("garage repairs", "total paid", [840]),
        ("garage repairs", "how many repairs including rejected", [4]),
        ("发货单", "没发货的金额是多少", [20]),
        ("发货单", "订单量", [4]),
        ("发货单", "含税的金额是多少", [50]),
    ],
)
def test_the_likely_meaning_is_taken(ask, table, question, values):
    assert ask(table, question).values == values


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("crew", "total salary in March 2019"),
        ("crew", "do more than half of the staff work remotely"),
        ("crew", "total salary including bonus"),
        ("fixtures", "how many opponents"),
    ],
)
def test_a_guess_is_not_made(ask, table, question):
    assert ask(table, question).status in ("declined", "needs_clarification")


def test_a_follow_up_keeps_to_the_same_dates(ask):
    turns = ("how many repairs were paid in February", "and in March?")
    assert ask("garage repairs", *turns).values == [1]


@pytest.mark.parametrize(
    ("turns", "values"),
    [
        (["top customer by revenue", "how many orders did she have"], [3]),
        (["top customer by revenue", "how much was that", "and the lowest?"], ["Bo Chen", 250]),
        (["top 1 customer by revenue", "make it 2"], ["Ada Lee", 650, "Cy Diaz", 600]),
        (["revenue in the north", "add the east"], [750]),
        (["revenue in the north", "and overall?"], [1500]),
        (["revenue in May 2024", "what about 2023?"], [400]),
        (["revenue in May 2024", "and the year before?"], [400]),
        (["revenue in May 2024", "and year on year?"], [1]),
        (["how many open orders", "which customer has the most"], ["Cy Diaz", 1]),
    ],
)
def test_a_follow_up_keeps_what_it_leans_on(orders, turns, values):
    assert orders(*turns).values == values


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("revenue in FY24", []),
        ("revenue for 202405", [800]),
        ("did every region exceed 200", [False]),
        ("highest monthly revenue", ["2024-05", 800]),
        ("products with average revenue under 100", ["Lamp", 50]),
    ],
)
def test_periods_and_thresholds_are_of_the_right_thing(orders, question, values):
    assert orders(question).values == values


@pytest.mark.parametrize(
    ("table", "question", "values"),
    [("garage repairs", "how many repairs on weekends", [2]), ("利润表", "净利润是多少", [20])],
)
def test_a_reading_that_supplies_two_things_is_offered_first(service, table, question, values):
    ask = shop.asker(service, **{table: TABLES[table]})
    reply = ask(question)
    assert reply.status == "needs_clarification"
    assert ask.workspace.choose(reply, reply.options[0]).values == values


def test_a_column_that_both_tables_have_is_of_the_one_in_focus(service):
    sales = pd.DataFrame({"Region": ["North", "South", "North"], "Amount": [10, 20, 5]})
    costs = pd.DataFrame({"Region": ["North", "South"], "Amount": [700, 800]})
    ask = shop.asker(service, sales=sales, costs=costs)
    ask.workspace.set_focus("sales.csv")
    assert ask("Total amount?").values == [35]


def test_better_with_no_figure_named_is_offered_first(orders):
    reply = orders("was 2023 better than 2024")
    assert orders.workspace.choose(reply, reply.options[0], chat="better").values == [False]


def test_none_that_start_on_a_day_is_not_how_many_there_were_that_day(service):
    days = {"Valid from": ["2025-01-05", "2025-09-01"], "Valid to": ["2025-12-31", "2026-08-31"]}
    ask = shop.asker(service, permits=pd.DataFrame({"Permit": ["P1", "P2"], **days}))
    assert ask("How many permits were valid on 15 June 2025?").values != [0]
