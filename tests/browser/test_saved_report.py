import re

import openpyxl
from playwright.sync_api import expect
from pptx import Presentation

from tests.browser.driver import ask, go_to, settle, upload

MAY = "Team,Cost,Hours\nAudit,100,1\nLegal,250,2\nAudit,1000,3\n"
JUNE = "Team,Cost,Approver\nLegal,4000,Board\nAudit,35,Office\nSales,620,Office\n"


def save(page, button, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).first.click()
    started.value.save_as(path)
    return path


def test_a_saved_report_runs_on_a_second_months_file(page, tmp_path):
    (tmp_path / "may.csv").write_text(MAY)
    (tmp_path / "june.csv").write_text(JUNE)
    upload(page, tmp_path / "may.csv")
    for question in ("Total cost?", "Total cost by team", "Total hours?", "Average cost by team"):
        answer = ask(page, question)
        answer.get_by_role("button", name="Pin to the report").click()
        expect(answer.get_by_role("button", name="Unpin")).to_be_visible()
    go_to(page, "Report")
    sentences, main = page.locator(".sp-sentence"), page.get_by_test_id("stMain")
    expect(sentences.first).to_contain_text("1,350")

    main.locator('input[type="file"]').set_input_files(tmp_path / "june.csv")
    expect(sentences.first).to_contain_text("4,655")
    page.reload()
    expect(sentences).to_have_count(3)
    expect(sentences.first).to_contain_text("4,655")
    for told in ("“Hours” is gone", "“Approver” is new", "Not computed on june.csv"):
        expect(main).to_contain_text(told)
    settle(page)

    main.get_by_label("Your comment on the whole report").fill("June had the audit.")
    page.keyboard.press("Control+Enter")
    settle(page)

    book = openpyxl.load_workbook(save(page, "Workbook", tmp_path / "report.xlsx"), data_only=True)
    assert ("Legal", 4000) in [row[:2] for row in book.worksheets[2].values]
    deck = Presentation(save(page, "PowerPoint", tmp_path / "report.pptx"))
    assert "June had the audit." in deck.slides[0].placeholders[1].text

    main.get_by_role("button", name="Export options").click()
    page.get_by_text("End the web page with the evidence").click()
    settle(page)
    options = page.get_by_test_id("stPopoverBody")
    options.locator('input[type="file"]').set_input_files(tmp_path / "report.pptx")
    expect(options).to_contain_text("fonts and colours from report.pptx")
    page.keyboard.press("Escape")
    settle(page)
    saved = save(page, "Summary page", tmp_path / "report.html")
    offline, fetched = page.context.new_page(), []
    offline.on("request", lambda request: fetched.append(request.url))
    offline.goto(saved.as_uri())
    expect(offline.locator(".sentence").first).to_contain_text("4,655")
    expect(offline.locator("figure .bars .point")).to_have_count(6)
    assert fetched == [saved.as_uri()]
    assert len(re.findall(rb"/Type /Page\b", offline.pdf(prefer_css_page_size=True))) == 1
