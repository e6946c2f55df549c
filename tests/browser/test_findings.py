from playwright.sync_api import expect

from tests.browser.driver import IDLE, ask, settle


def test_a_finding_comes_after_the_profile_and_opens_as_an_answer(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    page.get_by_role("button", name="Open sample").nth(3).click()
    findings = page.locator(".st-key-findings")
    expect(findings.locator(".sp-finding").first).to_contain_text("Sales for Riverside fell")
    expect(findings.locator("img").first).to_be_visible()
    settle(page)
    for _ in range(10):  # on a busy machine the page may ask once or twice more
        asked = len(sent)
        page.wait_for_timeout(4500)
        if asked == len(sent):
            break
    assert 0 < asked == len(sent), "the page goes on asking for findings that it has"
    findings.get_by_role("button", name="Look closer").first.click()
    expect(page.locator(".sp-sentence")).to_contain_text("Sales for Riverside fell")
    settle(page)
    expect(findings).to_have_count(0)
    answer = ask(page, "Why did sales fall in September?")
    expect(answer).to_contain_text("Riverside (down $16,603) accounts for")
    expect(answer.locator(".js-plotly-plot").first).to_contain_text("Riverside")


# The page's two-second timers are held back, so that one can fire just before a click.
HOLD_TIMERS = """() => {
  window.held = [];
  for (const name of ["setTimeout", "setInterval"]) {
    const start = window[name];
    window[name] = (run, delay) => (delay === 2000 ? -held.push(run) : start(run, delay));
  }
}"""
FIRE_AND_CLICK = """() => {
  held.forEach(run => run());
  document.querySelector(".st-key-suggestions button").click();
}"""


def test_a_click_is_not_lost_when_the_page_asks_again_for_the_findings(page):
    page.evaluate(HOLD_TIMERS)
    page.get_by_role("button", name="Open sample").nth(2).click()
    expect(page.locator(".sp-card").first).to_be_visible()
    page.wait_for_selector(IDLE)
    page.evaluate(FIRE_AND_CLICK)
    expect(page.locator(".sp-sentence")).to_have_count(1)
