"""Jobs by a question, by a follow-up, and pinned."""

import os
from datetime import date

import pytest
from pydantic_core import to_jsonable_python

from core.analyst.readings import Readings
from core.reports import Report
from core.samples import job_samples
from schemas.expression import Period
from tests.core.reports.months import add_csv

CLOSE, SALES, STAFF = "month_end.xlsx", "store_sales.xlsx", "staff_list.xlsx"
WHOLE_YEAR = to_jsonable_python(Period(unit="year", from_latest=True))
QUESTIONS = [
    (CLOSE, "Reconcile the cash book with the bank statement", "reconcile", {"show": "exceptions"}),
    (
        CLOSE,
        "银行有但账上没有的有哪些",
        "reconcile",
        {"show": "only_second", "other_less": "Money out"},
    ),
    (
        CLOSE,
        "What's on the statement that we haven't recorded?",
        "reconcile",
        {"show": "only_second"},
    ),
    (CLOSE, "各部门预算执行率", "budget", {"by": ["Department"], "figure": "attainment"}),
    (CLOSE, "Aged debtors as at 30 November", "ageing", {"as_of": "2025-11-30", "give": "bands"}),
    (CLOSE, "逾期超过90天的应收账款有多少", "ageing", {"over": 90, "give": "amount"}),
    (CLOSE, "全年预算执行率是多少", "budget", {"period": WHOLE_YEAR}),
    (SALES, "Which stores missed their target?", "budget", {"show": "under"}),
    (SALES, "What % of target did each store hit?", "budget", {"show": "all"}),
    (SALES, "Which customers make up 80% of sales?", "concentration", {"percent": 80}),
    (SALES, "2024年买过、2025年没买的客户有哪些", "loyalty", {"kind": "lapsed"}),
    (SALES, "Who bought in 2025 but not in 2024?", "loyalty", {"kind": "new"}),
    (SALES, "Pivot sales with stores down the side and months across", "pivot", {"across": "Date"}),
    (STAFF, "Headcount by department on 30 June 2025", "headcount", {"as_of": "2025-06-30"}),
    (STAFF, "2025年各部门离职率", "headcount", {"figures": ["attrition"], "by": ["Department"]}),
    (STAFF, "Current staff by age: under 30, 30-39, 40 and over", "bands", {"edges": [30, 40]}),
    (STAFF, "在职员工月薪分段：0-5000、5001-8000、8000以上", "bands", {"upper_included": True}),
    (STAFF, "Remove duplicates by name, keeping the last", "remove_duplicates", {"keep": "last"}),
]


@pytest.fixture(scope="module")
def catalogs(service):
    made = {}
    for sample in job_samples("en"):
        made[sample.file] = service.create(owner=os.urandom(8).hex())
        made[sample.file].add_file(sample.file, sample.build())
    yield {file: workspace.catalog() for file, workspace in made.items()}
    for workspace in made.values():
        service.delete(workspace.owner, workspace.id)


def sure_calls(catalog, question):
    readings = Readings(
        question, catalog, lambda _: (), date(2026, 1, 9), not question.isascii(), ()
    )
    return [each.plan.job for each in readings.rivals if each.plan.job]


@pytest.mark.parametrize(("file", "question", "name", "parameters"), QUESTIONS)
def test_a_question_is_read_as_its_job(catalogs, file, question, name, parameters):
    calls = sure_calls(catalogs[file], question)
    assert {call.name for call in calls} == {name}
    assert all(parameters.items() <= call.parameters.items() for call in calls)


@pytest.mark.parametrize(
    ("file", "question"),
    [
        (CLOSE, "How much is overdue and disputed?"),
        (CLOSE, "What is the total budget?"),
        (SALES, "What is the sales target of each store?"),
        (CLOSE, "Budget vs actual for travel"),
        (SALES, "How many customers ordered in both years?"),
        (STAFF, "Headcount on 1 January 2024 and 1 January 2025"),
        (STAFF, "2024年入职的人有多少已经离职"),
        (SALES, "Top 10 customers by sales, with their share of the total"),
        (STAFF, "Average salary of the people who joined in 2024"),
    ],
)
def test_no_job_answers_a_question_that_it_reads_only_in_part(catalogs, file, question):
    assert not sure_calls(catalogs[file], question)


def invoices(*days):
    return {
        "Invoice": [f"I-{n}" for n in range(len(days))],
        "Customer": ["Ash", "Box", "Ash"][: len(days)],
        "Invoice date": [f"2025-{day}" for day in days],
        "Due date": [f"2025-{day[:3]}25" for day in days],
        "Amount": [100, 20, 3][: len(days)],
        "Paid": [10, 0, 0][: len(days)],
    }


def test_a_pinned_date_moves_with_the_file_unless_it_was_given(workspace):
    add_csv(workspace, "may.csv", invoices("04-01", "05-20"))
    report = Report(workspace)
    for question in ("How much is overdue?", "what about 1 May 2025?"):
        report.pin(workspace.ask(question, "builtin"))
    assert workspace.ask("by customer?", "builtin").values == ["Ash", 90]
    assert workspace.ask("which ones?", "builtin").values == ["Ash"]
    report.use_files(add_csv(workspace, "june.csv", invoices("04-01", "05-20", "06-15")))
    moved, kept = (entry.answer for entry in report.entries())
    assert (moved.values, kept.values) == ([110], [90])
    assert "As of 15 June 2025" in moved.text
