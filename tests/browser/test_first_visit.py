import pytest
from playwright.sync_api import expect

from tests.browser.driver import ask, settle, upload

SALES = "Region,Amount\nNorth,10\nSouth,32\nNorth,5\nEast,7\n"


def open_sample(page, number, label="Open sample"):
    page.get_by_role("button", name=label).nth(number).click()
    expect(page.locator(".sp-card").first).to_be_visible()
    settle(page)


def expect_chart_and_evidence(answer):
    expect(answer.locator(".js-plotly-plot .main-svg").first).to_be_visible()
    expect(answer.get_by_test_id("stDataFrame").first).to_be_visible()
    evidence = answer.locator('[class*="st-key-evidence_"]')
    expect(evidence.locator(".sp-facts li").first).to_be_visible()
    expect(evidence).to_contain_text("Excel")
    figure = answer.locator(".sp-sentence a").first
    expect(evidence.locator(figure.get_attribute("href"))).to_be_attached()


def test_a_sample_in_chinese_from_the_welcome_to_the_evidence(app, visit):
    page = visit(app.url, locale="zh-CN")
    asked_elsewhere = []
    page.on("request", lambda r: r.url.startswith((app.url, "blob:")) or asked_elsewhere.append(r))
    page.reload()
    open_sample(page, 0, "打开示例")
    expect(page.locator(".sp-card")).to_have_count(9)
    expect_chart_and_evidence(ask(page, "研发部5月的经费主要用在哪些方面？总花费是多少？"))
    assert not asked_elsewhere
    page.get_by_test_id("stSidebar").get_by_text("English").click()
    expect(page.get_by_text("Understood as")).to_be_visible()


def test_a_suggested_question_is_answered_on_a_phone(app, visit):
    page = visit(app.url, width=390, height=844)
    open_sample(page, 2)
    page.locator(".st-key-suggestions button:visible").first.click()
    expect(page.locator(".sp-sentence a").first).to_be_visible()
    settle(page)
    assert page.get_by_test_id("stAppViewContainer").evaluate("e => e.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("file", "question"),
    [
        ("airedale_nhs_spend.csv", "Top 5 suppliers by amount"),
        ("wechat_bill.csv", "各交易类型有多少笔"),
        ("fixed_assets.xlsx", "各部门有多少条记录？"),
    ],
)
def test_a_real_file_from_upload_to_chart_and_evidence(shared_eval, page, file, question):
    upload(page, shared_eval / "files" / file)
    expect(page.locator(".sp-card").first).to_be_visible()
    expect_chart_and_evidence(ask(page, question))


def test_a_bad_file_gets_one_sentence_and_the_rest_stays(page, tmp_path):
    (tmp_path / "sales.csv").write_text(SALES)
    (tmp_path / "cut.xlsx").write_bytes(b"PK\x03\x04 cut short")
    upload(page, tmp_path / "sales.csv")
    ask(page, "Total amount?")
    page.locator('input[type="file"]').set_input_files(tmp_path / "cut.xlsx")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("cut.xlsx")
    expect(page.get_by_test_id("stException")).to_have_count(0)
    expect(page.locator(".sp-sentence")).to_contain_text("54")


def test_text_from_a_file_is_never_markup(page, tmp_path):
    bait = ["![x](http://127.0.0.1/x.png)", "<img src=x>", "$5 and $6 www.example.com"]
    rows = [f'"{text}",{amount}' for amount, text in enumerate(bait * 2, start=3)]
    (tmp_path / "bait.csv").write_text("\n".join(["Item,Amount", *rows]))
    upload(page, tmp_path / "bait.csv")
    expect(page.locator(".sp-card").first).to_contain_text(bait[1])
    expect(ask(page, "Which item has the highest total amount?")).to_contain_text(bait[2])
    main = page.get_by_test_id("stMainBlockContainer")
    expect(main.locator('img, .katex, a[href^="http"]')).to_have_count(0)
