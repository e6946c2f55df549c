import re

from playwright.sync_api import expect

from tests.browser.driver import ask, settle, upload

ORDERS = "Region,Quantity,Amount\nNorth,2,100\nSouth,5,47\nNorth,4,230\n"


def test_a_click_answers_and_is_remembered_after_a_restart_until_it_is_undone(
    start_app, visit, tmp_path
):
    (tmp_path / "orders.csv").write_text(ORDERS)
    app = start_app()
    page = visit(app.url)
    upload(page, tmp_path / "orders.csv")
    reading = re.compile("^Total Quantity")
    ask(page, "total zorks").get_by_role("button", name=reading).click()
    expect(page.locator(".sp-sentence")).to_contain_text("11")
    expect(page.get_by_text("Remembered: “zorks”. The column Quantity.")).to_be_visible()

    app.kill()
    page = visit(app.start().url)
    expect(ask(page, "zorks in the North").locator(".sp-sentence a").first).to_have_text("6")

    page.get_by_text("Show the table and evidence").first.click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("This choice is no longer remembered")).to_be_visible()
    settle(page)
    expect(ask(page, "average zorks")).to_contain_text("Average Quantity")
    expect(page.locator('[class*="st-key-answer_"]').last.locator(".sp-sentence")).to_have_count(0)
