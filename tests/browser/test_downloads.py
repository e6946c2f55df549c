import struct

from playwright.sync_api import expect

from tests.browser.driver import ask, upload

COSTS = "部门,金额\n研发部,7100\n市场部,8200\n"


def answered(page, folder):
    (folder / "costs.csv").write_text(COSTS, encoding="utf-8")
    upload(page, folder / "costs.csv")
    return ask(page, "各部门的金额合计")


def click_to_download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def test_a_download_is_handed_only_to_the_browser_that_asked(start_app, visit, tmp_path):
    app = start_app(SHEETPROOF_ACCESS="demo")
    ann, bob = visit(app.url), visit(app.url)
    buttons = {page: answered(page, tmp_path).get_by_text("CSV", exact=True) for page in (bob, ann)}
    bobs, anns = (click_to_download(page, button) for page, button in buttons.items())
    assert "研发部" in anns.path().read_text(encoding="utf-8-sig")
    assert anns.path().read_bytes() == bobs.path().read_bytes()
    assert anns.url != bobs.url

    assert bob.request.get(anns.url).status == 404
    assert bob.request.get(anns.url, headers={"Range": "bytes=0-9"}).status == 404
    bob.context.clear_cookies()
    assert bob.request.get(anns.url).status == 404
    own = ann.request.get(anns.url)  # last, to show that the file was still there to be refused
    assert own.body() == anns.path().read_bytes()
    assert (own.headers["content-type"], own.headers["cache-control"]) == ("text/csv", "no-store")


def test_the_chart_saves_as_a_slide_sized_picture_and_the_grid_has_no_export(page, tmp_path):
    answer = answered(page, tmp_path)
    expect(answer.locator(".bars .point")).to_have_count(2)
    answer.get_by_test_id("stDataFrame").hover()
    expect(answer.get_by_label("Search")).to_be_visible()
    expect(answer.get_by_label("Download as CSV")).to_be_hidden()
    picture = click_to_download(page, answer.get_by_label("Save the chart as a PNG picture"))
    assert picture.suggested_filename == "金额最高的是市场部.png"
    assert struct.unpack(">4s12xII", picture.path().read_bytes()[:24]) == (b"\x89PNG", 1920, 1080)
