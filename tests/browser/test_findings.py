from playwright.sync_api import expect

from tests.browser.driver import ask, settle


def test_a_finding_comes_after_the_profile_and_opens_as_an_answer(page):
    page.get_by_role("button", name="Open sample").nth(3).click()
    findings = page.locator(".st-key-findings")
    expect(findings.locator(".sp-finding").first).to_contain_text("Sales for Riverside fell")
    expect(findings.locator("img").first).to_be_visible()
    findings.get_by_role("button", name="Look closer").first.click()
    expect(page.locator(".sp-sentence")).to_contain_text("Sales for Riverside fell")
    settle(page)
    expect(findings).to_have_count(0)
    answer = ask(page, "Why did sales fall in September?")
    expect(answer).to_contain_text("Riverside (down $16,603) accounts for")
    expect(answer.locator(".js-plotly-plot").first).to_contain_text("Riverside")
