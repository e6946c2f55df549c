import io
import re

import openpyxl
import pytest

from core.quality.gaps import gaps
from core.quality.report import write_report
from core.quality.workbooks import cleaned_workbook
from tests.core.quality.reading import take_suggestions, the

ATTACK = "=1+1<script>alert(1)</script>"


@pytest.fixture
def review(orders, review_of):
    orders.loc[4, "Postage"], orders.loc[8, "Postage"] = ATTACK, -21
    orders.loc[50], orders.loc[119, "Region"] = orders.loc[5], None
    return review_of(f"{orders.to_csv(index=False)}Total,,,,,,60000,\n".encode())


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def test_exactly_the_faulty_cells_are_highlighted_and_commented(review):
    cells = [
        cell for row in opened(write_report(review, ".xlsx", "en"))["Marked cells"] for cell in row
    ]
    comments = {cell.coordinate: cell.comment.text for cell in cells if cell.comment}
    assert comments.keys() == {"I6", "I10", "B52", "E121", "H122"}
    assert "Suggested: 21" in comments["I10"]
    assert "Same as row 7." in comments["B52"]
    filled = {cell.coordinate for cell in cells if cell.row > 1 and cell.fill.patternType}
    assert filled == comments.keys() | {f"{letter}52" for letter in "BCDEFGHI"}


def test_numbers_stay_numbers_and_text_stays_text(review):
    sheet = opened(write_report(review, ".xlsx", "en"))["Marked cells"]
    assert (sheet["B2"].value, sheet["I10"].value) == ("00001", -21)
    assert (sheet["I6"].value, sheet["I6"].data_type) == (ATTACK, "s")


def test_the_findings_sheet_has_owners_and_notes_in_the_readers_language(review):
    review.decisions.remark(the(review, "outlier"), "@check", "财务")
    lines = list(opened(write_report(review, ".xlsx", "zh"))["问题清单"].values)
    [line] = [line for line in lines if line[-1] == "@check"]
    assert (*line[:3], line[-2]) == ("建议核对", "Postage", "10", "财务")


def test_the_cleaned_data_comes_with_its_change_log(review, again):
    take_suggestions(review, the(review, "outlier"))
    review.fixes.apply(review.fixes.removing([50]))
    book = opened(cleaned_workbook(again(review), "en"))
    data, log = book["Cleaned data"], [line[3:] for line in book["Change log"].values]
    assert (data.max_row, data["H10"].value, data["H6"].value) == (120, 21, ATTACK)
    assert log[1] == ("10", "Postage", "-21", "21")
    assert (log[2][0], log[2][2][:8], log[2][3]) == ("52", "00006 | ", "(row removed)")


def test_the_page_stands_alone_and_shows_cells_as_text(review):
    page = write_report(review, ".html", "en").decode()
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search(r"<script|<link|\bsrc=|\bhref=|url\(", page)
    assert "4 rows need a look" in page


def test_the_page_lists_a_removed_copy_of_one_of_the_last_rows(orders, review_of, again):
    review = review_of(orders.iloc[[0, 0, 0, *range(1, 120), 119]])
    review.fixes.apply(review.fixes.removing(the(review, "duplicate_row").positions))
    assert "Rows: 3, 4, 124" in write_report(again(review), ".html", "en").decode()


def test_the_map_shows_where_the_empty_cells_are(review):
    [region] = gaps(review.data)
    assert (region.column, [band.share for band in region.bands]) == ("Region", [0] * 59 + [0.5])
    assert str(region.bands[-1].label) == "Rows 120 to 121: 1 empty"
