import pytest

FIGURES = [
    ("total revenue", [1500]),
    ("what's our turnover in the south?", [750]),
    ("how many orders", [6]),
    ("how many customers do we have", [3]),
    ("how many stools did we sell", [19]),
    ("average quantity for paid orders", [5.25]),
    ("median revenue", [175]),
    ("highest revenue", [600]),
    ("the difference between the highest and lowest cost", [440]),
    ("total revenue and cost in 2024", [1000, 660]),
    ("profit on tables", [250]),
    ("margin in the north", [0.3]),
    ("revenue per unit", [60]),
    ("average days from order to delivery", [3]),
    ("revenue in q2 2024 excluding cancelled orders", [950]),
    ("revenue except north and east", [750]),
    ("how many orders over 150", [3]),
    ("how many orders of at least 150", [4]),
    ("orders with a quantity between 3 and 5, how many", [3]),
    ("how many orders are above average revenue", [2]),
    ("how many orders from 6 May to 2 June 2024", [3]),
    ("how many orders were delivered in 2024", [2]),
    ("how many orders have no delivery date", [2]),
    ("how many products contain oak", [2]),
    ("what percentage of orders are paid", [4 / 6]),
    ("what share of 2024 revenue came from the south", [0.65]),
    ("how much more revenue did south make than north", [150]),
]
TABLES = [
    ("revenue by region", ["South", 750, "North", 600, "East", 150]),
    ("monthly revenue in 2024", ["2024-05", 800, "2024-06", 200]),
    ("share of revenue by region", ["South", 0.5, "North", 0.4, "East", 0.1]),
    ("north vs east revenue", ["North", 600, "East", 150]),
    ("second best region by revenue", ["North", 600]),
    ("bottom 2 products by quantity", ["Lamp", 1, "Oak Stool", 4]),
    ("most common status", ["Paid", 4]),
    ("which region has more revenue, east or north", ["North", 600]),
    ("regions with more than 2 orders", ["South", 3]),
    ("which order has the highest cost", ["A-4", 450]),
    ("what did Cy Diaz buy", ["Oak Table"]),
    ("when was A-5 delivered", ["2024-06-05"]),
    ("list the regions", ["North", "South", "East"]),
]
VERDICTS = [
    ("are there any orders over 500?", True),
    ("is there any order with a quantity above 10", False),
    ("are all orders under 700?", True),
    ("are all orders paid?", False),
    ("is the average quantity above 4?", True),
    ("is north bigger than south?", False),
    ("is south the region with the highest revenue?", True),
    ("any duplicate order numbers?", False),
]


@pytest.mark.parametrize(("question", "values"), FIGURES + TABLES)
def test_an_everyday_question_is_answered(orders, question, values):
    answer = orders(question)
    assert (answer.status, answer.values) == ("answered", pytest.approx(values)), answer.text


@pytest.mark.parametrize(("question", "verdict"), VERDICTS)
def test_a_yes_or_a_no(orders, question, verdict):
    assert orders(question).values == [verdict]


def test_a_tie_names_everyone_in_it(orders):
    answer = orders("which product has the most orders")
    assert answer.values == ["Oak Table", 2, "Pine Stool", 2]


def test_a_named_chart_is_drawn(orders):
    assert orders("pie chart of revenue by region").chart.kind == "pie"


def test_an_export_holds_the_whole_of_the_matching_rows(orders):
    answer = orders("export the paid orders to excel")
    assert [(each.name[-5:], each.rows) for each in answer.downloads] == [(".xlsx", 4)]
    assert "Revenue" in answer.table.columns


def test_the_file_and_the_list_of_files_are_described(orders):
    assert orders("describe this file").values == [6, 10]
    files = orders("export the file list as excel")
    assert (files.values, files.downloads[0].name) == (["orders.csv"], "files.xlsx")
