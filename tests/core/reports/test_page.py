import re

import pandas as pd
from lxml import html

from core.reports.page import report_page
from schemas.expression import Column
from schemas.plan import Aggregate, Plan, Take
from schemas.trees import call, total
from tests.core.reports.months import BY_TEAM, JUNE, MAY, add_csv, answer


def test_the_page_holds_the_sentence_source_rows_and_code(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(answer(workspace))
    text = html.fromstring(report_page(report, "zh")).text_content()
    for expected in ("It cost 1,350.", "证据", "007", 'df["Cost"].sum()'):
        assert expected in text


def test_text_from_a_file_or_a_person_is_never_markup(report, workspace):
    add_csv(workspace, "may.csv", MAY | {"Team": ["</script><img src=x>", '"><img src=y>', "B"]})
    report.pin(answer(workspace, BY_TEAM, "<img src=z>"))
    report.rename("</title><img src=t>")
    page = html.fromstring(report_page(report, "en"))
    assert not page.xpath("//img")
    assert page.xpath("//figure")
    assert "</script><img src=x>" in page.xpath("//td/text()")


def test_a_long_table_is_cut_and_says_so(report, workspace):
    add_csv(workspace, "many.csv", {"Cost": range(1, 2501), "Team": "Audit"})
    report.pin(answer(workspace, "result = df"))
    assert b"Only the first 200 of 2,500 rows are here." in report_page(report, "en")


def cards(report):
    page = html.fromstring(report_page(report, "en"))
    return [" ".join(" ".join(card.itertext()).split()) for card in page.find_class("card")]


def test_a_headline_tells_its_change_since_it_was_pinned(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(workspace.run_plan(Plan("may.csv", (Aggregate((total("Cost"),)),))))
    assert cards(report) == ["1,350 Total Cost"]
    report.use_files(add_csv(workspace, "june.csv", JUNE))
    assert re.fullmatch(r"4,035 Total Cost.* 198.9% against may.csv \(1,350\)", *cards(report))


def test_one_teams_figure_is_not_compared_with_anothers(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    steps = Aggregate((total("Cost"),), (Column("Team"),)), Take(1, total("Cost"))
    report.pin(workspace.run_plan(Plan("may.csv", steps)))
    report.use_files(add_csv(workspace, "june.csv", JUNE))
    [card] = cards(report)
    assert "4,000" in card
    assert "against" not in card


def test_a_series_is_headed_by_its_last_whole_period(report, workspace):
    days = pd.date_range("2024-01-01", "2024-04-09")
    add_csv(workspace, "days.csv", {"Day": days, "Cost": days.month * 10})
    by_month = Aggregate((total("Cost"),), (call("month", Column("Day")),))
    report.pin(workspace.run_plan(Plan("days.csv", (by_month,))))
    [card] = cards(report)
    assert re.fullmatch(r"930 .* Cost · Mar 2024 60.3% against Feb 2024 \(580\)", card)


def test_comments_stay_with_the_file_that_they_were_written_on(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(proven := answer(workspace))
    report.set_comment("<b>A quiet month</b>")
    report.set_comment("Up 12% for the audit", proven.id)

    def comments():
        page = html.fromstring(report_page(report, "en"))
        return [each.text for each in page.find_class("comment")]

    written = ["<b>A quiet month</b>", "Up 12% for the audit"]
    assert comments() == written
    report.use_files(add_csv(workspace, "june.csv", JUNE))
    assert comments() == []
    report.use_table(None)
    assert comments() == written


def test_without_the_appendix_no_source_row_or_code_leaves(report, workspace):
    add_csv(workspace, "may.csv", MAY)
    report.pin(answer(workspace))
    text = html.fromstring(report_page(report, "en", with_evidence=False)).text_content()
    assert [part in text for part in ("It cost 1,350.", "007", "df[")] == [True, False, False]
