"""The questions that the README and the guides show, asked of the samples."""

from pathlib import Path

import pytest

from core.samples import SAMPLES, job_samples

ROOT = Path(__file__).parent.parent
DOCS = "".join(path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
FILES = {each.file: each for each in (*SAMPLES, *job_samples("en"), *job_samples("zh"))}


@pytest.fixture
def opened(workspace):
    def open_sample(name):
        workspace.add_file(name, FILES[name].build())
        return workspace.tables()[workspace.focus].frame

    return open_sample


@pytest.fixture
def ask(workspace):
    def ask(question):
        assert question in DOCS
        answer = workspace.ask(question, "builtin")
        assert answer.status == "answered", answer.text
        return answer

    return ask


def ranked(totals):
    return pytest.approx([c for pair in totals.sort_values(ascending=False).items() for c in pair])


def test_sales_orders(opened, ask):
    orders = opened("sales_orders.csv")

    def by_region(month):
        rows = orders[orders["Order Date"].dt.to_period("M") == month]
        return ranked(rows.groupby("Region")["Revenue ($)"].sum())

    assert ask("Total revenue by region in May 2025").values == by_region("2025-05")
    assert ask("and in June?").values == by_region("2025-06")
    assert ask("Revenue by region in March 2025").values == by_region("2025-03")
    assert ask("and in April?").values == by_region("2025-04")
    kept = orders[orders["Status"] != "Cancelled"].groupby("Customer")["Revenue ($)"].sum()
    assert ask("Top 5 customers, excluding cancelled orders").values == ranked(kept.nlargest(5))
    assert ask("Export the orders over 5k").downloads[0].rows == sum(orders["Revenue ($)"] > 5000)


def test_expense_ledger(opened, ask):
    ledger = opened("部门费用台账.xlsx")
    spent, day = ledger.filter(like="实际支出").iloc[:, 0], ledger.filter(like="日期").iloc[:, 0]
    wanted = spent[(ledger["部门"] == "研发部") & (day.dt.month == 5)]
    assert ask("研发部5月的经费主要用在哪些方面？").values == ranked(
        wanted.groupby(ledger["费用类别"]).sum()
    )
    assert ask("导出超过1万的记录").downloads[0].rows == sum(spent > 10_000)


def test_attendance(opened, ask):
    sheet = opened("员工考勤表.xlsx")
    late = sheet.groupby("姓名")["迟到次数"].sum().nlargest(2)
    assert ask("谁迟到最多？").values + ask("那第二名呢？").values == ranked(late)


def test_the_readme_shows_the_answer_that_is_given(opened, ask):
    opened("store_sales.xlsx")
    readme = " ".join((ROOT / "README.md").read_text("utf-8").replace("\n>", " ").split())
    assert ask("Why did sales fall in September?").text in readme
    assert "Riverside" in ask("What should I know about this file?").text


def test_month_end(opened, ask):
    opened("month_end.xlsx")
    assert "1 duplicate" in ask("Reconcile the cash book with the bank").text
