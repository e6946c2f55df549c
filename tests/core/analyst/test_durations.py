import pandas as pd
import pytest

from tests.core.analyst import shop

TABLES = {
    "runs": pd.DataFrame(
        {
            "Team": ["Red", "Blue", "Red", "Green", "Blue"],
            "Date": ["2024-01-01", "2024-01-02", "2024-02-01", "2024-02-02", "2024-02-05"],
            "Run time": ["18:00:00", "1:30:00", "30:00:00", None, "-0:10:00"],
            "Cost": [5, 6, 7, 8, 1],
        }
    ),
    "工时": pd.DataFrame({"班组": list("甲乙甲"), "工时": ["8:30:00", "26:00:00", "7:45:00"]}),
    "clock": pd.DataFrame({"Name": ["Ann", "Bo", "Cy"], "Clock In": ["08:52", "09:10", "08:40"]}),
    "tickets": pd.DataFrame(
        {
            "Ticket": ["A", "B"],
            "Opened": ["2025-03-03 01:00", "2025-03-04 01:00"],
            "Closed": ["2025-03-03 03:00", "2025-03-04 04:00"],
            "Amount": ["ask", "see note"],
        }
    ),
}
TABLES["days"] = TABLES["clock"].assign(Date=["2025-11-03", "2025-11-04", "2025-11-05"])


@pytest.fixture(scope="module")
def ask(service):
    return shop.asker_of_each(service, TABLES)


@pytest.mark.parametrize(
    ("table", "question", "values"),
    [
        ("runs", "total run time", ["49:20:00"]),
        ("runs", "total run time for Red", ["48:00:00"]),
        ("runs", "total run time in minutes", [2960]),
        ("runs", "average run time", ["12:20:00"]),
        ("runs", "top 2 teams by total run time", ["Red", "48:00:00", "Blue", "1:20:00"]),
        ("runs", "which team has the lowest average run time", ["Blue", "0:40:00"]),
        ("runs", "shortest run time", ["-0:10:00"]),
        ("runs", "what share of run time is Red", [pytest.approx(36 / 37)]),
        ("工时", "各班组平均工时", ["乙", "26:00:00", "甲", "8:07:30"]),
        ("clock", "who clocked in latest", ["Bo", "9:10:00"]),
        ("tickets", "average hours between opened and closed", [pytest.approx(2.5)]),
        ("tickets", "average minutes between opened and closed", [pytest.approx(150)]),
    ],
)
def test_lengths_of_time_are_totalled_averaged_and_ranked(ask, table, question, values):
    assert ask(table, question).values == values


def test_hours_between_two_moments_are_not_called_days(ask):
    answer = ask("tickets", "average hours between opened and closed")
    assert (answer.values, "day" in answer.text) == ([2.5], False)
