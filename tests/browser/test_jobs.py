import openpyxl
import pytest
from playwright.sync_api import expect

from core.samples import job_samples
from tests.browser.driver import ask, settle, upload

ANSWERS = '[class*="st-key-answer_"]'


@pytest.fixture
def add_sample(page, tmp_path):
    def add(name):
        (sample,) = (each for each in job_samples("en") if each.file == name)
        (tmp_path / name).write_bytes(sample.build())
        upload(page, tmp_path / name)

    return add


def work_out(page, form):
    before = page.locator(ANSWERS).evaluate_all("found => found.map(each => each.className)")
    form.get_by_role("button", name="Work it out").click()
    page.wait_for_function(
        "([all, before]) => [...document.querySelectorAll(all)]"
        ".some(each => !before.includes(each.className))",
        arg=[ANSWERS, before],
    )
    settle(page)
    return page.locator(ANSWERS).last


def downloaded(page, answer, button, path):
    with page.expect_download() as started:
        answer.get_by_role("button", name=button).click()
    started.value.save_as(path)
    return {sheet.title: [*sheet.values] for sheet in openpyxl.load_workbook(path, data_only=True)}


def cells(book):
    return {cell for rows in book.values() for row in rows for cell in row}


def test_a_month_end_close(page, add_sample, tmp_path):
    add_sample("month_end.xlsx")
    page.get_by_role("button", name="Reconcile two lists").click()
    answer = work_out(page, page.get_by_role("dialog"))
    for told in ("3 entries only in Cash book", "2 amounts that differ", "1 duplicate"):
        expect(answer).to_contain_text(told)
    book = downloaded(page, answer, "Excel, with evidence", tmp_path / "bank.xlsx")
    assert {"BK-9001", "Amounts differ"} <= cells(book)

    answer = ask(page, "Budget variance by department")
    expect(answer).to_contain_text("above budget")

    answer = ask(page, "Ageing of what is unpaid, by customer")
    expect(answer).to_contain_text("As of 31 December 2025")
    answer.get_by_text("Change the date or other choices").click()
    settle(page)
    day = answer.get_by_test_id("stDateInput").first
    day.get_by_role("spinbutton").first.click()
    page.keyboard.type("20251130")
    page.keyboard.press("Escape")
    answer = work_out(page, answer)
    expect(answer).to_contain_text("As of 30 November 2025")
    assert "Over 90 days" in cells(
        downloaded(page, answer, "Excel, with evidence", tmp_path / "a.xlsx")
    )


def test_a_sales_review(page, add_sample, tmp_path):
    add_sample("store_sales.xlsx")
    expect(ask(page, "Which stores missed their target?")).to_contain_text("Riverside")
    expect(ask(page, "Which customers make up 80% of sales?")).to_contain_text("16 of 40 customers")
    page.get_by_role("button", name="Do a whole job").click()
    page.get_by_role("dialog").get_by_role("combobox").first.fill("New, repeat")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Lapsed after")
    expect(work_out(page, page.get_by_role("dialog"))).to_contain_text("for the first time")

    answer = ask(page, "Export the sales with one sheet for each store")
    book = downloaded(page, answer, "store_sales-result.xlsx", tmp_path / "stores.xlsx")
    assert {*book} == {"Harbour", "Old Town", "Riverside", "Station"}


def test_an_hr_report(page, add_sample, tmp_path):
    add_sample("staff_list.xlsx")
    page.get_by_role("button", name="Headcount, joiners and leavers").click()
    answer = work_out(page, page.get_by_role("dialog"))
    expect(answer).to_contain_text("113")
    assert "Attrition" in cells(
        downloaded(page, answer, "Excel, with evidence", tmp_path / "hr.xlsx")
    )

    answer = ask(page, "Split the name into first name and last name")
    answer.get_by_role("button", name="Ask about this result").click()
    settle(page)
    expect(ask(page, "How many different last names are there?")).to_contain_text("result.xlsx")
