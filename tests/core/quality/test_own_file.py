import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from core.quality.report import write_report
from tests.core.quality.reading import take_suggestions, the


def budget(hide=False):
    """A table that starts at C3, with formats, formulas, a comment, a chart and a second sheet."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet, money = (
            book.add_worksheet("Costs"),
            book.add_format({"num_format": "#,##0.00", "bold": 1}),
        )
        sheet.write_row("C3", ["Item", "Team", "Cost", "Double"])
        for n in range(40):
            cost = -230 if n == 9 else 200 + 3 * n
            sheet.write_row(n + 3, 2, [f"P{n:03}", None if n == 20 else ("Audit", "Legal")[n % 2]])
            sheet.write(n + 3, 4, cost, money)
            sheet.write_formula(n + 3, 5, f"=ABS(E{n + 4})+{n % 7}", None, abs(cost) + n % 7)
        sheet.write_comment("E13", "Asked Accounts")
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Costs!$E$4:$E$43"})
        sheet.insert_chart("J3", chart)
        other = book.add_worksheet("Findings")
        other.write("A1", "Kept by the team")
        if hide:
            other.hide()
    return stream.getvalue()


def opened(content, **options):
    return openpyxl.load_workbook(io.BytesIO(content), **options)


def test_the_marks_are_added_to_the_persons_own_file(review_of):
    original = budget()
    marked = write_report(review_of(original, "costs.xlsx"), ".xlsx", "en")
    book = opened(marked)
    sheet = book["Costs"]
    assert book.sheetnames == ["Costs", "Findings", "Findings (2)"]
    assert {c.coordinate for row in sheet for c in row if c.fill.patternType} == {"E13", "D24"}
    assert (sheet["E13"].number_format, sheet["E13"].font.b) == ("#,##0.00", True)
    assert sheet["E13"].comment.text.startswith("Asked Accounts\n\nUnusual number\nSuggested: 230")
    assert sheet["D24"].comment.text.startswith("Missing values")
    assert (sheet["F5"].value, opened(marked, data_only=True)["Costs"]["F5"].value) == (
        "=ABS(E5)+1",
        204,
    )
    assert ("Should check", "Cost", "13") in [line[:3] for line in book["Findings (2)"].values]
    before, after = (zipfile.ZipFile(io.BytesIO(content)) for content in (original, marked))
    for part in ("xl/charts/chart1.xml", "xl/worksheets/sheet2.xml", "xl/sharedStrings.xml"):
        assert after.read(part) == before.read(part)


def test_a_fixed_cell_keeps_its_value_and_says_what_it_became(review_of, again):
    review = review_of(budget(), "costs.xlsx")
    take_suggestions(review, the(review, "outlier"))
    book = opened(write_report(again(review), ".xlsx", "en"))
    assert book["Costs"]["E13"].value == -230
    assert book["Costs"]["E13"].comment.text.endswith("In the cleaned data: 230")
    assert list(book["Change log"].values)[1][3:] == ("13", "Cost", "-230", "230")


@pytest.mark.parametrize("asked", [False, True])
def test_a_hidden_sheet_leaves_only_when_asked_for(review_of, asked):
    book = opened(write_report(review_of(budget(hide=True), "costs.xlsx"), ".xlsx", "en", asked))
    text = str([list(sheet.values) for sheet in book])
    assert ("Kept by the team" in text, "This is a copy" in text) == (asked, not asked)
