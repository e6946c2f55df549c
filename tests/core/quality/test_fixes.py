import pandas as pd
import pytest

from core.quality import forget_other_fixes
from schemas.message import SheetproofError
from schemas.program import Program
from schemas.table import ReadingChoices
from tests.core.quality.reading import faults, take_suggestions, the
from tests.proofs import proof_for


def test_a_fix_changes_the_table_but_never_the_original(orders, review_of, again, workspace):
    orders.loc[[4, 7], "Region"] = "Scotlnad"
    review = review_of(orders)
    before = review.original.path.read_bytes()
    take_suggestions(review, the(review, "variant_spelling"))
    cleaned = workspace.tables()["data.csv"]
    assert set(cleaned.frame["Region"]) == {"Midlands", "Scotland", "London"}
    assert (cleaned.info.fixes, review.original.path.read_bytes()) == (1, before)
    assert the(again(review), "variant_spelling", "fixed").rows == [6, 9]


def test_a_preview_shows_the_effect_and_changes_nothing(orders, review_of, again):
    total = orders["Amount"].sum()
    review = review_of(pd.concat([orders, orders[:1]]))
    preview = review.fixes.preview(review.fixes.removing(the(review, "duplicate_row").positions))
    assert [str(effect) for effect in preview.effects[:2]] == [
        "The table goes from 121 rows to 120.",
        f"The total of “Amount” goes from {total + orders['Amount'][0]:,.2f} to {total:,.2f}.",
    ]
    assert again(review).table.info.rows == 121


def test_any_step_can_be_undone_alone(orders, review_of, again):
    orders.loc[30], orders.loc[80, "Postage"] = orders.loc[5], -21
    review = review_of(orders)
    review.fixes.apply(removal := review.fixes.removing([30]))
    review = again(review)
    correction = take_suggestions(review, the(review, "outlier"))
    review.fixes.undo(removal)
    assert faults(again(review)) == [("duplicate_row", None, [32])]
    assert again(review).table.frame["Postage"][80] == 21
    review.fixes.undo(correction)
    assert again(review).table.info == review.original.info


def test_a_correction_that_is_still_wrong_stays_open(orders, review_of, again):
    orders.loc[3, "Amount"] = 1
    review = review_of(orders)
    review.fixes.apply(review.fixes.setting("Amount", {3: "2"}))
    assert [(f.kind, f.status) for f in again(review).findings()] == [("broken_formula", "open")]


def test_correcting_an_input_mends_the_formula(orders, review_of, again):
    right, orders.loc[3, "Qty"] = orders.loc[3, "Qty"], orders.loc[3, "Qty"] + 1
    review = review_of(orders)
    review.fixes.apply(review.fixes.setting("Qty", {3: str(right)}))
    assert [(f.kind, f.status) for f in again(review).findings()] == [("broken_formula", "fixed")]


@pytest.mark.parametrize("counts_the_copy", [True, False])
def test_a_fix_may_mend_the_files_total_but_cannot_break_it(
    orders, review_of, again, counts_the_copy
):
    saved = pd.concat([orders, orders[:1]])
    total = (saved if counts_the_copy else orders)["Amount"].sum()
    review = review_of(f"{saved.to_csv(index=False)}Total,,,,,,{total:.2f},\n".encode())
    review.fixes.apply(review.fixes.removing([120]))
    totals = [f.status for f in again(review).findings() if f.kind == "total_mismatch"]
    assert totals == ([] if counts_the_copy else ["fixed"])


@pytest.mark.parametrize(
    ("column", "typed", "value"),
    [
        ("Qty", "１,２５０", 1250),
        ("Qty", "2.5", 2.5),
        ("Order ID", "007", "007"),
        ("Ordered", "2024年3月5日", pd.Timestamp("2024-03-05")),
        ("Ordered", "2024-03-05 14:30", pd.Timestamp("2024-03-05 14:30")),
    ],
)
def test_what_is_typed_is_kept_exactly(orders, review_of, again, column, typed, value):
    review = review_of(orders)
    review.fixes.apply(review.fixes.setting(column, {0: typed}))
    assert again(review).table.frame[column][0] == value


@pytest.mark.parametrize(
    ("column", "typed"), [("Qty", "lots"), ("Qty", "1e999"), ("Ordered", "2024-02-30")]
)
def test_a_value_that_does_not_fit_is_refused(orders, review_of, column, typed):
    with pytest.raises(SheetproofError, match="does not fit the column"):
        review_of(orders).fixes.setting(column, {0: typed})


def test_a_text_column_becomes_numbers_and_keeps_its_words_aside(
    orders, review_of, again, workspace
):
    orders.loc[[3, 9], "Postage"] = "free"
    review = review_of(orders)
    workspace.reread("data.csv", ReadingChoices(kinds={"Postage": "text"}))
    review = again(review)
    assert the(review, "wrong_type").remedy == "convert"
    review.fixes.apply(review.fixes.converting("Postage"))
    assert again(review).table.frame["Postage"].sum() == orders["Postage"].drop([3, 9]).sum()
    assert faults(again(review)) == [("wrong_type", "Postage", [5, 11])]


def test_a_fix_stays_on_its_row_when_the_sheet_is_read_again(orders, review_of, again, workspace):
    review = review_of(orders)
    review.fixes.apply(review.fixes.setting("Region", {10: "Wales"}))
    workspace.reread("data.csv", ReadingChoices(set_aside_rows=[3, 4]))
    assert list(again(review).table.frame.query("Region == 'Wales'")["Order ID"]) == ["00011"]


def test_a_fix_holds_in_a_sheet_and_in_its_stack(orders, review_of, workspace):
    may, _ = review_of(orders[:60], "May.csv"), review_of(orders[60:], "June.csv")
    may.fixes.apply(may.fixes.removing([0]))
    stack = workspace.review(list(workspace.tables())[-1])
    stack.fixes.apply(stack.fixes.setting("Region", {59: "Wales"}))
    tables = workspace.tables()
    assert [table.info.rows for table in tables.values()] == [59, 60, 119]
    assert list(tables["June.csv"].frame["Region"][:2]) == ["Wales", "Scotland"]
    assert "Wales" not in set(tables["May.csv"].frame["Region"])


def test_fixes_do_not_reach_another_file_of_the_same_name(orders, review_of, workspace):
    review = review_of(orders)
    review.fixes.apply(review.fixes.removing([0]))
    workspace.remove_file("data.csv")
    assert review_of(orders[:100]).table.info.rows == 100


def test_fixes_are_forgotten_with_their_file(orders, review_of, again, workspace):
    gone, kept = review_of(orders), review_of(orders[["Order ID", "Qty"]], "other.csv")
    for review in (gone, kept):
        review.fixes.apply(review.fixes.removing([0]))
    forget_other_fixes(workspace.shelf, [kept.original])
    assert [len(again(review).fixes.steps) for review in (gone, kept)] == [0, 1]


def test_answers_follow_the_fixes_and_say_so(orders, review_of, workspace):
    review = review_of(pd.concat([orders, orders[:1]]))
    counted = proof_for(workspace, "How many rows?").prove(
        Program(code="result = len(df)", table="data.csv"),
        "builtin",
    )
    earlier = workspace.rerun(counted, "data.csv")
    assert "exact copy" in " ".join(map(str, earlier.notes))
    review.fixes.apply(review.fixes.removing([120]))
    later = workspace.rerun(counted, "data.csv")
    assert (earlier.values[0], later.values[0], later.sources[0].fixes) == (121, 120, 1)
    assert [workspace.has_changed_since(answer) for answer in (earlier, later)] == [True, False]
