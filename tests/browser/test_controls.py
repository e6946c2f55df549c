import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ask, go_to, settle, upload

ORDERS = """Region,Channel,Status,Net
North,Shop,Paid,100
North,Web,Paid,230
North,Web,Cancelled,1000
South,Shop,Paid,47
South,Web,Paid,9
"""


@pytest.fixture
def page(page, tmp_path):
    (tmp_path / "orders.csv").write_text(ORDERS)
    upload(page, tmp_path / "orders.csv")
    return page


def select(page, label, option):
    box = page.get_by_role("combobox", name=re.compile(f"{label}$")).last
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def click(page, text):
    page.get_by_text(text, exact=True).last.click()
    settle(page)


def leave_out_cancelled(page):
    click(page, "Add a condition")
    select(page, "Only rows where", "Status")
    select(page, "Condition", "is not")
    select(page, "Any of", "Cancelled")
    page.keyboard.press("Escape")


def test_each_change_of_a_control_computes_again(page):
    sentence = page.locator(".sp-sentence")
    expect(ask(page, "total net")).to_contain_text("1,386")
    click(page, "Change how it was understood")
    leave_out_cancelled(page)
    expect(sentence).not_to_contain_text("1,386")
    expect(sentence).to_contain_text("386")
    select(page, "Work out", "The average")
    expect(sentence).to_contain_text("96.5")
    select(page, "For each", "Region")
    expect(sentence).to_contain_text("165")
    select(page, "Chart", "Pie")
    expect(page.locator(".pielayer .slice")).to_have_count(2)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_declined_question_leads_to_a_pivot_with_totals(page):
    ask(page, "Forecast the weather")
    click(page, "Build a question with controls")
    select(page, "Work out", "The total")
    select(page, "For each", "Region")
    select(page, "And for each", "Channel")
    click(page, "As a pivot table")
    click(page, "With totals")
    click(page, "Work it out")
    rows = page.get_by_test_id("stDataFrame").first.locator("tbody tr")
    expect(rows).to_have_text(["North10012301330", "South47956", "Total14712391386"])


def test_a_taught_word_is_understood(page):
    assert ask(page, "total moolah").locator(".sp-sentence").count() == 0
    go_to(page, "Data")
    click(page, "Your words")
    page.get_by_label("When I say").fill("moolah")
    select(page, "I mean the column", "Net")
    leave_out_cancelled(page)
    click(page, "Save this word")
    expect(page.locator(".st-key-taught_words")).to_contain_text("Status is not Cancelled")
    go_to(page, "Ask")
    expect(ask(page, "total moolah").locator(".sp-sentence a").first).to_have_text("386")
