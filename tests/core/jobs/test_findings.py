import numpy as np
import pandas as pd
import pytest

from benchmarks.findings import cards_of, is_right
from benchmarks.story_tables import SHAPES, story_table
from core.jobs.findings.first_look import first_look
from core.jobs.findings.job import FINDINGS, Findings
from core.samples.branches import COLUMNS, branch_rows


def store_sales():
    """The sample without its customers and products, which only take time."""
    lines = ([line[n] for n in (1, 2, 4, 6, 8, 9)] for line in [[*COLUMNS], *branch_rows()])
    return "\n".join(",".join(str(cell).split("|")[0] for cell in line) for line in lines).encode()


@pytest.mark.parametrize("seed", [9, 18, 54])
def test_a_planted_story_is_among_the_first_three(workspace, seed):
    table = story_table(seed, is_planted=True)
    assert is_right(table, cards_of(workspace, "t.csv", table.content)), table.about


@pytest.mark.parametrize(
    "shape", ["seasonal", "part month", "currencies", "void rows", "snapshots"]
)
def test_what_only_looks_like_a_story_is_not_told(workspace, shape):
    table = story_table(SHAPES.index(shape), is_planted=False)
    assert cards_of(workspace, "t.csv", table.content) == []


def test_each_finding_opens_as_an_answer_with_the_same_words_and_bound_figures(workspace):
    workspace.add_file("sales.csv", store_sales())
    cards = first_look(workspace.catalog(), "sales.csv", workspace.runner(), "en")
    assert [card.kind for card in cards][:4] == ["falling", "trend", "gap", "outlier"]
    late = [r[8] for r in branch_rows() if "Riverside" in r[2] and str(r[1]) >= "2025-09"]
    assert f"Riverside fell from September 2025 on: {sum(late) / 4:,.0f} a month" in cards[0].text
    for card in cards:
        answer = workspace.planned(card.plan, "en")
        assert answer.text == card.text
        assert len(answer.claims) >= 2
    first = workspace.planned(cards[0].plan, "en")
    behind = workspace.rows_behind(first, first.facts[0].place)["sales.csv"]
    assert behind["Sales"].to_pylist() == late


@pytest.mark.parametrize("is_wide", [True, False], ids=["in headings", "in labels"])
def test_months_need_not_be_dates(workspace, is_wide):
    months = [f"Q{quarter} {year}" for year in (2023, 2024, 2025) for quarter in range(1, 5)]
    sales = np.random.default_rng(0).integers(900, 1100, (3, len(months)))
    sales[1, 9:] //= 4
    frame = pd.DataFrame(sales, columns=months).assign(Store=["Leeds", "York", "Hull"])
    frame = frame if is_wide else frame.melt("Store", var_name="Quarter", value_name="Sales")
    first, *_ = cards_of(workspace, "t.csv", frame.to_csv(index=False).encode())
    assert f"York fell from Q2 2025 on: {sales[1, 9:].mean():.2f} a quarter" in first.text


def test_a_list_with_no_amounts_is_counted_and_may_have_a_yes_no_column(workspace):
    days = pd.date_range("2025-01-01", "2025-12-31")
    days = days.repeat(1 + 2 * (days.month >= 9))
    ids, is_urgent = [f"T{n}" for n in range(len(days))], days.duplicated()
    frame = pd.DataFrame({"Ticket ID": ids, "Date": days, "Urgent": is_urgent})
    cards = cards_of(workspace, "t.csv", frame.to_csv(index=False).encode())
    trend = next(card.text for card in cards if card.kind == "trend")
    assert trend.startswith("The number of tickets rose from September 2025 on")
    assert "Urgent “Yes” accounts for" in trend


def test_with_no_story_and_no_dates_it_says_both(workspace):
    workspace.add_file("t.csv", b"Team,Amount\nA,10\nB,12\nA,11\nB,9\n")
    answer = workspace.planned(FINDINGS.plan(Findings(table="t.csv")), "en")
    assert answer.text.splitlines() == [
        "4 rows, with amount of 42.",
        "Nothing stands out beyond the usual ups and downs.",
    ]
    assert "too few dates" in str(answer.notes[0])


def test_no_figure_is_shown_while_the_dates_can_be_read_two_ways(workspace):
    rows = "".join(f"0{n % 9 + 1}/0{n % 7 + 1}/2025,{n + 10}\n" for n in range(40))
    workspace.add_file("t.csv", f"Date,Amount\n{rows}01/02/2025,90000\n".encode())
    assert workspace.tables()["t.csv"].info.open_doubts
    assert first_look(workspace.catalog(), "t.csv", workspace.runner(), "en") is None
