"""Questions about all of a group's rows: its best, what it never did, its part of the whole."""

import pytest


@pytest.mark.parametrize(
    ("question", "values"),
    [
        (
            "top customer in each region by revenue",
            ["East", "Bo Chen", 150, "North", "Ada Lee", 600, "South", "Cy Diaz", 600],
        ),
        ("what percent of revenue comes from the top 2 customers", [1250 / 1500]),
        ("which customers never bought a lamp", ["Bo Chen", "Cy Diaz"]),
        ("which customers did not order in 2023", ["Cy Diaz"]),
        ("which customers ordered in 2024 but not in 2023", ["Cy Diaz"]),
        ("how many customers ordered in both 2023 and 2024", [2]),
        ("what sold best in the south", ["Oak Table", 600]),
    ],
)
def test_in_english(orders, question, values):
    assert orders(question).values == pytest.approx(values)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("每个部门实际支出最高的经办人", ["市场部", "赵敏", 9000, "研发部", "李强", 12500]),
        ("实际支出前两名的经办人占多少", [21500 / 26000]),
        ("哪个部门超支最多", ["市场部", 700]),
        ("研发部预算用了百分之多少", [15800 / 18000]),
        ("实际支出第二高的经办人", ["赵敏", 9000]),
    ],
)
def test_in_chinese(ledger, question, values):
    assert ledger(question).values == pytest.approx(values)
