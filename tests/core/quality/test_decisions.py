import pandas as pd
import pytest

from tests.core.quality.reading import faults, the


@pytest.fixture
def spoiled(orders):
    orders.loc[[10, 20], "Postage"] = [2100, 2500]
    return orders


def test_an_accepted_finding_can_be_reopened(spoiled, review_of):
    review = review_of(spoiled)
    review.decisions.accept(the(review, "outlier"))
    assert faults(review) == []
    review.decisions.reopen(the(review, "outlier", "accepted"))
    assert faults(review) == [("outlier", "Postage", [12, 22])]


def test_one_cell_can_be_accepted_alone(spoiled, review_of):
    review = review_of(spoiled)
    review.decisions.accept(the(review, "outlier"), [20])
    assert (the(review, "outlier").rows, the(review, "outlier", "accepted").rows) == ([12], [22])


def test_fine_is_remembered_in_the_next_version_wherever_the_row_moves(spoiled, review_of):
    first = review_of(spoiled)
    first.decisions.remark(the(first, "outlier"), " Sent by courier ", "Dispatch")
    first.decisions.accept(the(first, "outlier"))
    spoiled.loc[20, "Postage"] = 2700  # not the figure that was called fine
    second = review_of(spoiled[5:], "next.csv")
    accepted = the(second, "outlier", "accepted")
    assert (accepted.rows, accepted.note, accepted.owner) == ([7], "Sent by courier", "Dispatch")
    assert (the(second, "outlier").rows, the(second, "outlier").note) == ([17], "")


def test_a_spelling_called_fine_is_fine_in_any_row(orders, review_of):
    first = review_of(orders.assign(Region=orders["Region"].mask(orders.index == 4, "Midland")))
    first.decisions.accept(the(first, "variant_spelling"))
    orders.loc[90, "Region"] = "Midland"
    assert the(review_of(orders, "next.csv"), "variant_spelling", "accepted").rows == [92]


def test_fixing_another_cell_of_the_row_reopens_nothing(spoiled, review_of, again):
    review = review_of(spoiled.drop(columns="Order ID"))
    review.decisions.accept(the(review, "outlier"))
    review.fixes.apply(review.fixes.setting("Region", {10: "London"}))
    assert faults(again(review)) == []


def test_decisions_are_one_persons_own(spoiled, review_of, service):
    review = review_of(spoiled)
    review.decisions.accept(the(review, "outlier"))
    theirs = service.create("someone else")
    theirs.add_file("data.csv", pd.DataFrame(spoiled).to_csv(index=False).encode())
    assert faults(theirs.review("data.csv")) == [("outlier", "Postage", [12, 22])]


def test_only_open_faults_in_the_columns_used_qualify_an_answer(spoiled, review_of):
    spoiled.loc[4, "Region"] = "Scotland "  # read without its space, so no answer is touched
    review = review_of(spoiled)
    assert review.caveats(["Region", "Amount"]) == []
    assert "2 numbers in “Postage”" in str(*review.caveats(["Postage"]))
    review.decisions.accept(the(review, "outlier"))
    assert review.caveats(["Postage"]) == []


def test_an_answer_is_qualified_only_if_the_fix_would_change_it(spoiled, review_of):
    spoiled.loc[4, "Region"] = "Scotlnad"
    review = review_of(spoiled)

    def said(region):
        used = spoiled.index[spoiled["Region"] == region].to_numpy()
        return " ".join(map(str, review.caveats(["Region", "Postage"], used)))

    assert said("Midlands") == ""
    assert ": 1 number in “Postage”" in said("London")
    assert "“Region”" not in said("London")
    assert all(
        name in said("Scotland") for name in ("“Postage”", "“Region”")
    )  # its own figure, and the row that it lacks


def test_faults_are_ranked_by_how_far_they_move_a_total(orders, review_of):
    orders.loc[30, "Amount"] += 9000
    orders.loc[50] = orders.loc[5]
    first, second = review_of(orders).moving_totals()
    assert (first.kind, first.effect.change) == ("broken_formula", -9000)
    assert (second.kind, second.effect.change) == ("duplicate_row", -orders.loc[5, "Amount"])
    assert f"by {9000 / orders['Amount'].sum():.1%}, from" in str(first.reach)
