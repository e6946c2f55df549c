"""Every kind of column that the reader makes, through profile, questions, review and exports."""

import csv
import io
import json
import random
from datetime import datetime, timedelta
from typing import get_args

import openpyxl
import pyarrow.parquet as pq
import pytest

from core.agent.description import column_line
from core.agent.privacy import Privacy
from core.analyst import suggest_questions
from core.present.exports import table_bytes
from core.quality.report import write_report
from core.quality.workbooks import cleaned_workbook
from core.reports import Report
from core.reports.page import report_page
from core.reports.workbook import answer_workbook, report_workbook
from schemas.expression import Column, Figure
from schemas.meaning import Measure
from schemas.plan import Aggregate, Plan, Show
from schemas.table import ColumnKind, ReadingChoices
from schemas.trees import call, total


def clock(seconds):
    return f"{'-' * (seconds < 0)}{abs(seconds) // 3600}:{abs(seconds) // 60 % 60:02}:00"


def day(number):
    return datetime(2024, 1, 1) + timedelta(days=number)


# A heading, its kind, and its cell for a number from -100 to 100; then its most extreme cell.
COLUMNS = {
    "Remark": ("text", lambda n: f"word {n % 5}", "长" * 5000),
    "Order ID": ("id", lambda n: f"{abs(n):06}", "9" * 30),
    "Quantity": ("integer", str, "999999999999999"),
    "Price": ("number", lambda n: f"{n}.25", "1.5e300"),
    "Rate": ("number", lambda n: f"{n}.5%", "99999999.5%"),
    "Date": ("date", lambda n: f"{day(n * 4):%Y-%m-%d}", "9999-12-31"),
    "Stamp": ("datetime", lambda n: f"{day(n + 0.3):%Y-%m-%d %H:%M:%S}", "9999-12-31 23:59:59"),
    "Run time": ("duration", lambda n: clock(n * 2700), "99999:59:59"),
    "Clock In": ("duration", lambda n: f"{n % 24:02}:{n % 60:02}", "23:59"),
    "Approved": ("boolean", lambda n: str(n % 2 == 0).upper(), "TRUE"),
}
KINDS = {name: kind for name, (kind, _, _) in COLUMNS.items()}
ADDED_UP = ("Price", "Quantity", "Run time")
HUGE, ROWS = "huge", 20
CASES = {
    "some empty": lambda draw: [draw.choice([None, n, n * 5]) for n in range(ROWS)],
    "all empty": lambda draw: [None] * ROWS,
    "negative": lambda draw: [draw.randint(-100, -1) for _ in range(ROWS)],
    "huge": lambda draw: [draw.choice([HUGE, draw.randint(-100, 100)]) for _ in range(ROWS)],
    "single row": lambda draw: [draw.randint(1, 100)],
}


@pytest.fixture(params=CASES)
def table(request, workspace):
    draw = random.Random(request.param)
    columns = [
        [None if n is None else huge if n == HUGE else write(n) for n in CASES[request.param](draw)]
        for _, write, huge in COLUMNS.values()
    ]
    text = io.StringIO()
    rows = [
        (f"P{n}", draw.choice(["Red", "Blue"]), *row)
        for n, row in enumerate(zip(*columns, strict=True))
    ]
    csv.writer(text).writerows([("Name", "Team", *COLUMNS), *rows])
    workspace.add_file("data.csv", text.getvalue().encode())
    workspace.reread("data.csv", ReadingChoices(header_rows=[1], kinds=KINDS))
    read = workspace.tables()["data.csv"]
    assert read.info.rows == len(rows)
    if request.param != "all empty":
        assert {column.kind for column in read.info.columns} == set(get_args(ColumnKind))
    return read


def first_look():
    from pages.widgets.common.session import workspace
    from pages.widgets.data.profile import show_profile

    show_profile(workspace().tables()["data.csv"])


def check_profile(workspace, table, show):
    profile = json.loads(workspace.profile("data.csv").model_dump_json())
    for column in profile["details"]:
        cells = table.frame[column["name"]]
        assert (column["empty"], column["distinct"]) == (cells.isna().sum(), cells.nunique())
        if column["least"] is not None:
            assert sum(bar["count"] for bar in column["distribution"]) == cells.count()
    assert not show(first_look).exception
    assert all(column_line(table, column, Privacy()) for column in table.info.columns)


def answers_about(workspace, table):
    """Questions may be declined, but nothing breaks."""
    asked = suggest_questions(workspace.catalog(table.name), "en")[::2]
    asked += [f"highest {name}" for name in COLUMNS]
    answers = [workspace.ask(question, "builtin") for question in asked]
    plans = [
        (),
        (Aggregate(tuple(map(total, ADDED_UP)), (call("month", Column("Date")),)),),
        (
            Aggregate((Figure("count"),), (Column("Clock In"), Column("Approved"))),
            Show(Column("Approved")),
        ),
    ]
    workspace.correct({"data.csv": [Measure(column=name) for name in ADDED_UP]})
    plans = plans if table.frame["Price"].count() else plans[::2]
    for plan in plans:
        answers.append(workspace.run_plan(Plan("data.csv", plan)))
        assert answers[-1].status == "answered", (plan, answers[-1].text)
    assert [(a.question, a.text) for a in answers if a.status == "failed"] == []
    return answers[-len(plans) :]


def sheet_names(content):
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True).sheetnames


def check_exports(workspace, table, answers):
    rows = table.info.rows
    assert pq.read_table(io.BytesIO(table_bytes(table.arrow, ".parquet"))).equals(table.arrow)
    lines = csv.reader(io.StringIO(table_bytes(table.arrow, ".csv").decode("utf-8-sig")))
    assert len(list(lines)) == rows + 1
    book = openpyxl.load_workbook(io.BytesIO(table_bytes(table.arrow, ".xlsx")))
    assert book.active.max_row == rows + 1
    assert "Evidence" in sheet_names(answer_workbook(workspace, answers[0], "en"))
    report = Report(workspace)
    for answer in answers:
        report.pin(answer)
    assert report_page(report, "zh").count(b"<section>") == len(answers)
    assert len(sheet_names(report_workbook(report, "en"))) > len(answers)


def check_review(workspace):
    review = workspace.review("data.csv")
    assert all(str(finding.message) for finding in review.findings())
    assert b"</html>" in write_report(review, ".html", "en")
    assert sheet_names(write_report(review, ".xlsx", "zh"))
    assert sheet_names(cleaned_workbook(review, "en"))


def test_a_table_of_every_kind_goes_all_the_way_through(workspace, table, show):
    check_profile(workspace, table, show)
    check_review(workspace)
    check_exports(workspace, table, answers_about(workspace, table))
