import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ask, go_to, settle, upload


@pytest.fixture
def orders(tmp_path):
    rows = range(60)
    frame = pd.DataFrame(
        {
            "Order ID": [f"{n + 1:05}" for n in rows],
            "Region": [("Midlands", "Scotland", "**London**")[n % 3] for n in rows],
            "Amount": [200 + 7 * n for n in rows],
        }
    )
    frame.loc[4, "Region"], frame.loc[9, "Region"] = "Scotlnad", None
    frame.loc[20, "Amount"], frame.loc[60] = 34000, frame.loc[0]
    frame.to_csv(tmp_path / "orders.csv", index=False)
    return tmp_path / "orders.csv"


def press(page, name, role="button"):
    page.get_by_role(role, name=name).locator("visible=true").first.click()
    settle(page)


def open_finding(page, words):
    page.locator("summary", has_text=words).click()
    settle(page)


def type_in_first_row(page, text):
    """In the last column of the open finding's grid, which is drawn on a canvas."""
    grid = page.get_by_test_id("stDataFrame").locator("visible=true")
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    page.mouse.click(box["x"] + box["width"] - 40, box["y"] + box["height"] * 0.75)
    settle(page)
    page.keyboard.press("Enter")
    page.locator("#portal textarea, textarea.gdg-input").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def expect_tally(page, *counts):
    """Must fix, should check, worth knowing, fixed, accepted."""
    figures = page.locator(".st-key-review_tally").get_by_test_id("stMetricValue")
    expect(figures).to_have_text([str(count) for count in counts])


def download(page, name, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_whole_review(page, orders, tmp_path):
    upload(page, orders)
    go_to(page, "Review")
    expect_tally(page, 1, 3, 0, 0, 0)

    open_finding(page, "extra zero")
    page.get_by_label("Owner").fill("Sales [EU]")
    page.get_by_label("Owner").press("Enter")
    expect(page.locator("summary", has_text="extra zero")).to_contain_text("Sales [EU]")
    page.get_by_label("Note").fill("A yearly contract")
    page.get_by_label("Note").press("Enter")
    settle(page)
    press(page, "This is fine")
    expect_tally(page, 1, 2, 0, 0, 1)

    open_finding(page, "exact copy")
    press(page, "Remove the copies")
    expect(page.get_by_role("dialog")).to_contain_text("from 61 rows to 60")
    press(page, "Apply the fix")
    open_finding(page, "misspelling")
    press(page, "Merge the spellings")
    press(page, "Apply the fix")
    open_finding(page, "is empty")
    page.get_by_label("One new value").fill("Wales")
    type_in_first_row(page, "Midlands")  # a row's own value comes before the common one
    press(page, "Fill in the cells")
    press(page, "Apply the fix")
    expect_tally(page, 0, 0, 0, 3, 1)

    press(page, "Fixes made", "tab")
    press(page, "Undo")
    expect_tally(page, 1, 0, 0, 2, 1)

    page.reload()
    expect_tally(page, 1, 0, 0, 2, 1)
    press(page, "Hand back", "tab")
    marked = openpyxl.load_workbook(download(page, "Marked workbook", tmp_path))
    assert "Same as row 2." in marked["Marked cells"]["B62"].comment.text
    assert "A yearly contract" in [line[-1] for line in marked["Findings"].values]
    cleaned = openpyxl.load_workbook(download(page, "Cleaned data", tmp_path))
    assert [line[3:] for line in cleaned["Change log"].values][1:] == [
        ("6", "Region", "Scotlnad", "Scotland"),
        ("11", "Region", "(empty)", "Midlands"),
    ]
    report = download(page, "Review as a web page", tmp_path)
    page.context.set_offline(True)
    page.goto(report.as_uri())
    expect(page.get_by_role("cell", name="00001")).to_be_visible()


def test_a_dirty_customer_list(page, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Order", "Account", "Customer", "Town", "Amount"])
    firms = [
        "Alder Foods",
        "Birch Motors",
        "Cedar Print",
        "Damson Dental",
        "Elm Timber",
        "Fir Freight",
    ]
    for n in range(60):
        town = ("Leeds", "York", "Derby")[n % 3]
        sheet.append([f"A{n + 100}", f"C-{n % 6 + 101}", firms[n % 6], town, 200 + 7 * n % 90])
    sheet["D8"], sheet["C15"], sheet["C22"], sheet["E30"] = "York", firms[4], "Cedar Pritn", 2160
    sheet["A1"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("Terms")["A1"] = "=1+1"
    book.save(path := tmp_path / "customers.xlsx")
    upload(page, path)
    ask(page, "Total amount")
    press(page, "Open the review")
    expect_tally(page, 0, 4, 0, 0, 0)
    expect(page.locator("summary", has_text="Should check").first).to_contain_text(
        "Moves a total by"
    )

    for attempt in ("undone", "kept"):
        press(page, "Take all 2 proposed fixes")
        expect(page.get_by_role("dialog")).to_contain_text("Change 2 cells in 2 columns")
        press(page, "Apply the fix")
        expect_tally(page, 0, 2, 0, 2, 0)
        if attempt == "undone":
            press(page, "Fixes made", "tab")
            press(page, "Undo")
            expect_tally(page, 0, 4, 0, 0, 0)
            press(page, "Findings", "tab")

    press(page, "Hand back", "tab")
    cleaned = openpyxl.load_workbook(download(page, "Cleaned data", tmp_path))["Cleaned data"]
    assert (cleaned["D8"].value, cleaned["C15"].value) == ("Leeds", "Birch Motors")
    marked = openpyxl.load_workbook(download(page, "Marked workbook", tmp_path))
    assert (marked["Sheet"]["A1"].font.b, marked["Terms"]["A1"].value) == (True, "=1+1")
    assert "Suggested: Cedar Print" in marked["Sheet"]["C22"].comment.text


def test_a_rule_and_next_months_file_in_chinese(app, visit, orders):
    page = visit(app.url, locale="zh-CN")
    upload(page, orders)
    go_to(page, "质量检查")
    press(page, "我的规则", "tab")
    press(page, "添加规则")
    expect(page.get_by_text("“Order ID”必须填写")).to_be_visible()

    later = orders.with_name("later.csv")
    later.write_text(orders.read_text().replace("Scotlnad", "Scotland") + ",Scotland,300\n")
    upload(page, later)
    press(page, "版本对比", "tab")
    counts = page.locator(".st-key-version_counts").get_by_test_id("stMetricValue")
    expect(counts).to_have_text(["1", "0", "1", "1", "1"])
    expect(page.get_by_text("不符合你的规则")).to_be_visible()
