import openpyxl
import pytest
from pptx import Presentation

from tests.core.exports.books import text_of

QUESTIONS = ("-q", "Total amount for Research?", "-q", "Total amount by team")


@pytest.mark.parametrize("suffix", ["html", "xlsx", "pptx"])
def test_all_the_answers_are_written_as_one_document(sheetproof, tmp_path, suffix):
    out = tmp_path / "packs" / f"May.{suffix}"
    run = sheetproof("ask", "spending.csv", *QUESTIONS, "--json", "--report", str(out))
    text = text_of(out.read_bytes())
    assert [
        reply["text"] for reply in run.json if text_of(reply["text"].encode()) not in text
    ] == []
    if suffix == "xlsx":
        assert "SUMIFS(" in text
        assert openpyxl.load_workbook(out).worksheets[2]._charts
    if suffix == "pptx":
        assert len(Presentation(out).slides) == 3


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (("--report", "May.pdf"), "ends in .html, .xlsx or .pptx"),
        (("--report", "May.pptx", "--template", "spending.csv"), "not a PowerPoint file"),
        (("--report", "May.html", "--template", "spending.csv"), "--template goes with"),
    ],
)
def test_a_report_that_cannot_be_written_is_refused_first(sheetproof, flags, told):
    run = sheetproof("ask", "spending.csv", *QUESTIONS, *flags)
    assert (run.out, told in run.err) == ("", True)


def test_a_report_never_takes_the_place_of_its_source(sheetproof, tmp_path):
    sheetproof("convert", "spending.csv", "spending.xlsx")
    before = (tmp_path / "spending.xlsx").read_bytes()
    run = sheetproof("ask", "spending.xlsx", *QUESTIONS, "--report", "./spending.xlsx")
    assert "another name" in run.err
    assert (tmp_path / "spending.xlsx").read_bytes() == before
