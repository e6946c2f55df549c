from playwright.sync_api import expect

from tests.browser.driver import ask, go_to, settle, upload

ROWS = "Region,Item,Amount\nNorth,Desk,1200\nSouth,Lamp,70\nNorth,Chair,300\nWest,Lamp,45\n"
PASTED = """async () => (await (await navigator.clipboard.read())[0].getType("text/html")).text()"""


def test_a_figure_leads_to_its_own_rows_and_a_corrected_meaning_changes_it(app, visit, tmp_path):
    (file := tmp_path / "orders.csv").write_text(ROWS)
    page = visit(app.url, permissions=["clipboard-read"])
    upload(page, file)
    answer = ask(page, "Total amount by region")
    traced = answer.locator('[class*="st-key-traced_"]').first
    expect(answer.locator(".sp-sentence")).to_contain_text("Total amount came to 1,615.")
    answer.locator(".sp-sentence a", has_text="1,500").click()
    expect(traced).to_contain_text("2 rows of orders.csv")
    expect(traced.locator("td", has_text="North")).to_have_count(2)
    expect(traced.locator("td", has_text="Lamp")).to_have_count(0)

    settle(page)
    grid = answer.get_by_test_id("stDataFrame").first
    cell = {"x": grid.bounding_box()["width"] - 30, "y": 88}
    grid.hover(position=cell)
    grid.click(position=cell, delay=100)

    expect(traced).to_contain_text("South · Amount: 70")
    expect(traced).to_contain_text("1 row of orders.csv")

    answer.get_by_role("button", name="Copy the table").click()
    assert ">1,500</td>" in page.evaluate(PASTED)
    answer.get_by_role("button", name="Edit the title").click()
    page.get_by_role("textbox", name="The chart's title").fill("Where it went")
    page.keyboard.press("Enter")
    expect(answer.locator(".gtitle")).to_have_text(["Where it went"])
    page.keyboard.press("Escape")

    go_to(page, "Data")
    page.get_by_role("button", name="Change what a column means").click()
    page.get_by_text("It holds at a point in time").click()
    settle(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    go_to(page, "Ask")
    expect(ask(page, "Total amount").locator(".sp-sentence")).to_have_text(
        "Closing amount came to 45."
    )
