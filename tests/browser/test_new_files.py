from playwright.sync_api import expect

from tests.browser.driver import ask, go_to, settle, upload

SALES = "Order,Region,Amount\nA1,North,10\nA2,South,3200\nA3,North,5\nA4,West,7\n"
COSTS = "Supplier,Region,Amount\nAcme,North,700\nBolt,South,800\n"


def add(page, path, text):
    path.write_text(text)
    upload(page, path)


def sentence(page, question):
    return ask(page, question).locator(".sp-sentence").inner_text()


def test_a_corrected_copy_replaces_its_original_and_keeps_the_pins(page, tmp_path):
    add(page, tmp_path / "sales.csv", SALES)
    ask(page, "Total amount?").get_by_role("button", name="Pin to the report").click()
    settle(page)
    add(page, tmp_path / "sales.csv", SALES.replace("3200", "32"))
    assert "combined" not in ask(page, "Total amount?").inner_text()
    expect(page.locator(".st-key-offer")).to_contain_text("3 of the old one's 4 rows")
    first = page.locator(".st-key-offer").get_by_role("button").first
    expect(first).to_have_text("Replace sales.csv")
    expect(first).to_be_in_viewport()
    first.click()
    expect(page.get_by_text("sales.csv was replaced.")).to_be_visible()
    settle(page)
    expect(page.get_by_test_id("stSidebar").get_by_text(".csv")).to_have_count(1)
    assert "54" in sentence(page, "Total amount?")
    go_to(page, "Report")
    expect(page.locator(".sp-sentence")).to_contain_text("54")


def test_a_new_file_is_profiled_and_takes_over_only_when_chosen(app, page, visit, tmp_path):
    add(page, tmp_path / "sales.csv", SALES)
    other_tab = visit(app.url)
    add(other_tab, tmp_path / "costs.csv", COSTS)
    assert "3,222" in sentence(page, "Total amount?")
    expect(page.locator(".st-key-news")).to_contain_text("costs.csv")
    expect(page.locator(".sp-card").first).to_contain_text("Supplier")

    assert "3,222" in sentence(page, "Total amount?")
    add(page, tmp_path / "fees.csv", "Payer,Amount\nAmes,40\nBoyd,4\n")
    expect(page.locator(".sp-card", has_text="Payer")).to_be_in_viewport()
    page.get_by_role("button", name="Ask about fees.csv").click()
    settle(page)
    assert "44" in sentence(page, "Total amount?")


def test_the_chat_stays_when_the_last_file_is_removed(page, tmp_path):
    add(page, tmp_path / "sales.csv", SALES)
    ask(page, "Total amount for North?")
    sidebar = page.get_by_test_id("stSidebar")
    sidebar.locator('[class*="st-key-remove_"] button').first.click()
    page.get_by_role("dialog").get_by_role("button", name="Remove for good").click()
    expect(sidebar.get_by_text("sales.csv")).to_have_count(0)
    settle(page)
    assert page.locator(".sp-sentence").all_inner_texts() == ["Total amount for North came to 15."]
    add(page, tmp_path / "costs.csv", COSTS)
    expect(page.locator(".sp-card").first).to_contain_text("Supplier")
    assert "1,500" in sentence(page, "Total amount?")
