import io
import zipfile

import pytest
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Inches

from core.reports.additions import Template
from core.reports.contents import Asked
from core.reports.deck import answer_deck, report_deck
from core.reports.deck.theme import TemplateError, emptied
from schemas.expression import Column
from schemas.plan import Aggregate, Plan
from schemas.trees import total
from tests.core.exports.books import text_of
from tests.core.reports.months import MAY, add_csv, answer
from tests.office import cells_of

BY_TEAM = (Aggregate((total("Cost"),), (Column("Team"),)),)


def slides(content):
    return list(Presentation(io.BytesIO(content)).slides)


def shape(slide, kind):
    [found] = [getattr(each, kind) for each in slide.shapes if getattr(each, f"has_{kind}", False)]
    return found


def company_deck():
    deck, stream = Presentation(), io.BytesIO()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = deck.core_properties.title = "Merger plans"
    slide.notes_slide.notes_text_frame.text = "Merger notes"
    theme = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme._blob = theme.blob.replace(b"4F81BD", b"AB1234").replace(b"Calibri", b"Georgia")
    deck.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("teams", [["007", "1E3", "12"], ["=1+1", "Costs!A1", "<b>&"]])
def test_a_charts_data_is_the_answers_table_and_nothing_else(workspace, teams):
    data = {"Team": teams * 2, "Cost": [5, 700, 30, 1, 2, 3], "Secret": "unused"}
    add_csv(workspace, "may.csv", data)
    proven = workspace.run_plan(Plan("may.csv", BY_TEAM))
    content = answer_deck(workspace, proven, "en")
    [slide] = slides(content)
    chart, rows = shape(slide, "chart"), sorted(proven.table.rows, key=lambda row: -row[1])
    [series] = chart.plots[0].series
    assert [*map(list, zip(chart.plots[0].categories, series.values, strict=True))] == rows
    assert not chart.element.xpath(".//c:cat//c:numCache")
    embedded = cells_of(chart.part.chart_workbook.xlsx_part.blob)
    assert embedded == {"Sheet1": [["", "Cost"], *rows]}
    assert "unused" not in text_of(content)
    notes = slide.notes_slide.notes_text_frame.text
    assert proven.understood_as in notes
    assert "may.csv: 6 of its 6 rows" in notes


def test_a_long_table_stays_on_its_slide_and_says_what_it_lacks(workspace):
    add_csv(workspace, "many.csv", {f"Column {n}": ["Some words"] * 90 for n in range(30)})
    [slide] = slides(answer_deck(workspace, answer(workspace, "result = df"), "en"))
    told = " ".join(each.text for each in slide.shapes if each.has_text_frame)
    table = shape(slide, "table")
    assert f"first {len(table.rows) - 1} of 90 rows" in told
    assert f"{len(table.columns)} of 30 columns" in told
    assert all(each.left + each.width <= Inches(13.333) for each in slide.shapes)
    assert all(each.top + each.height <= Inches(7.5) for each in slide.shapes)


def test_a_company_file_gives_its_fonts_and_colours_and_none_of_its_slides(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(workspace.run_plan(Plan("may.csv", BY_TEAM)))
    report.use_template(Template(name="ours.pptx", content=emptied(company_deck())))
    content = report_deck(report, "en")
    with zipfile.ZipFile(io.BytesIO(content)) as deck:
        parts = {name: deck.read(name) for name in deck.namelist()}
    assert not [name for name, part in parts.items() if b"Merger" in part or "thumbnail" in name]
    assert b"AB1234" in parts["ppt/theme/theme1.xml"]
    assert b"Georgia" in parts["ppt/theme/theme1.xml"]
    _, slide = slides(content)
    assert shape(slide, "chart").element.xpath(".//c:ser/c:spPr//a:schemeClr/@val") == ["accent1"]
    assert not shape(slide, "chart").element.xpath(".//a:latin") + slide.element.xpath(".//a:latin")


def test_a_file_that_is_no_deck_is_refused(workspace):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    for content in (b"", b"Team,Cost", workbook.getvalue(), company_deck()[:5000]):
        with pytest.raises(TemplateError, match="not a PowerPoint file"):
            emptied(content)


def test_a_question_with_no_answer_gets_its_reason_and_no_figure(workspace):
    add_csv(workspace, "may.csv", MAY)
    refused = workspace.run_plan(Plan("may.csv", (Aggregate((total("Team"),)),)))
    _, slide = slides(report_deck(Asked(workspace, "May", [refused]), "en"))
    assert [each.text for each in slide.shapes][1:] == [refused.text]
