import pandas as pd
import pytest

from tests.core.quality.reading import faults, the


@pytest.mark.parametrize(
    ("column", "value", "kind", "suggested"),
    [
        ("Region", None, "missing", []),
        ("Region", "SCOTLAND", "variant_spelling", ["Scotland"]),
        ("Region", "Scotland ", "variant_spelling", ["Scotland"]),
        ("Region", "Ｓcotland", "variant_spelling", ["Scotland"]),
        ("Region", "Scotlnad", "variant_spelling", ["Scotland"]),
        ("Postage", "about 12", "wrong_type", ["12"]),
        ("Postage", "N/A", "wrong_type", [None]),
        ("Postage", "10-20", "wrong_type", [None]),
        ("Postage", "T-8", "wrong_type", [None]),
        ("Postage", 2100, "outlier", ["21"]),
        ("Postage", -21, "outlier", ["21"]),
        ("Ordered", "1924-01-21", "implausible_date", ["2024-01-21"]),
        ("Shipped", "2024-01-20", "date_order", []),
        ("Order ID", "00002", "duplicate_key", []),
    ],
)
def test_a_faulty_cell_is_reported_once(orders, review_of, column, value, kind, suggested):
    orders.loc[10, column] = value
    review = review_of(orders)
    assert faults(review) == [(kind, column, [12])]
    assert the(review, kind).suggested == suggested


def test_a_finding_says_what_is_wrong_and_how_much_it_touches(orders, review_of):
    orders.loc[3, ["Qty", "Price", "Amount"]] = [10, 25.5, 2550]
    finding = the(review_of(orders), "broken_formula")
    assert str(finding.message) == (
        "In 1 row, “Amount” is not Qty × Price. Row 5 has 2,550 in place of 255."
    )
    total = orders["Amount"].sum()
    assert str(finding.reach) == (
        f"Fixing this row moves the total of “Amount” by {2295 / total:.1%},"
        f" from {total:,.2f} to {total - 2295:,.2f}."
    )


def test_row_numbers_count_titles_and_blank_lines(orders, review_of):
    orders.loc[0, "Region"] = None
    review = review_of(b"Orders for 2024\n\n" + orders.to_csv(index=False).encode())
    assert faults(review) == [("missing", "Region", [4])]


def test_a_copy_is_not_also_a_reused_id(orders, review_of):
    orders.loc[50] = orders.loc[5]
    assert faults(review_of(orders)) == [("duplicate_row", None, [52])]


@pytest.mark.parametrize(("off_by", "found"), [(0, False), (0.02, False), (40, True), (9e4, True)])
def test_a_total_may_differ_only_by_rounding(orders, review_of, off_by, found):
    total = f"Total,,,,,,{orders['Amount'].sum() + off_by:.2f},\n"
    review = review_of((orders.to_csv(index=False) + total).encode())
    assert faults(review) == [("total_mismatch", "Amount", [122])] * found


def test_a_row_of_words_is_one_finding(orders, review_of):
    orders.loc[60, ["Qty", "Price", "Amount", "Postage"]] = "see invoice"
    assert faults(review_of(orders)) == [("wrong_type", None, [62])]


def test_the_gravest_comes_first(orders, review_of):
    orders.loc[1, "Region"], orders.loc[50], orders["Year"] = None, orders.loc[5], "FY24"
    found = [(f.severity, f.kind) for f in review_of(orders).findings()]
    assert found == [
        ("error", "duplicate_row"),
        ("warning", "missing"),
        ("note", "constant_column"),
    ]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([f"user{n}@example.org" for n in range(120)], "personal_data"),
        ([f"138{n:08}" for n in range(120)], "personal_data"),
        (["Web"] * 120, "constant_column"),
        ([None] * 120, "empty_column"),
        ([f"{'€' if n % 9 else '$'}{n + 20}" for n in range(120)], "mixed_units"),
        (
            [f"2024-03-{n}" if n % 2 else f"{n}/03/2024" for n in range(13, 28)] * 8,
            "mixed_date_formats",
        ),
    ],
)
def test_what_is_worth_knowing_about_a_column(orders, review_of, cells, kind):
    assert the(review_of(orders.assign(Extra=cells)), kind).column == "Extra"


def test_a_value_missing_from_the_table_it_refers_to(orders, review_of):
    codes = [f"S-{n:02}" for n in range(10)]
    review_of({"Code": codes, "Name": [f"Firm {letter}" for letter in "ABCDEFGHIJ"]}, "firms.csv")
    orders["Supplier"] = codes * 12
    orders.loc[7, "Supplier"] = "S-77"
    assert faults(review_of(orders)) == [("unmatched_key", "Supplier", [9])]


def test_a_stack_names_the_file_of_each_row(orders, review_of, workspace):
    orders.loc[70, "Region"] = "london"
    review_of(orders[:60], "May.csv")
    review_of(orders[60:], "June.csv")
    stack = workspace.review(list(workspace.tables())[-1])
    assert "Row 12 (June) has “london”" in str(the(stack, "variant_spelling").message)


@pytest.mark.parametrize("rows", [1, 2, 5])
def test_a_tiny_table_has_nothing_to_fix(orders, review_of, rows):
    assert faults(review_of(pd.DataFrame(orders[:rows]))) == []


def test_a_subtotal_is_checked_against_its_own_rows(review_of):
    lines = ["Item,Amount", "Desk,100", "Lamp,150", "Subtotal,260", "Chair,120", "Shelf,141"]
    review = review_of("\n".join([*lines, "Subtotal,261", "Total,511"]).encode())
    assert faults(review) == [("total_mismatch", "Amount", [4])]
    assert "add up to 250" in str(the(review, "total_mismatch").message)
