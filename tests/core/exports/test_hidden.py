import pytest

from core.reports import Report
from core.reports.deck import report_deck
from core.reports.evidence import outgoing
from core.reports.page import report_page
from core.reports.workbook import answer_workbook, report_workbook
from schemas.answer import Download
from schemas.expression import Column
from schemas.message import msg
from schemas.plan import Aggregate, Extra, Filter, Plan
from schemas.trees import call, total
from tests.core.exports.books import (
    SALARIES,
    SECRETS,
    TABLE,
    leaked,
    saved,
    sheets,
    staff_file,
    text_of,
    workbook,
)
from tests.core.reports.months import answer

VISIBLE = ["Ada", "Ben", "Dee", "Eve"]


@pytest.fixture(scope="module")
def staff(service):
    space = service.create(owner="hidden cells")
    space.add_file("staff.xlsx", staff_file())
    yield space
    service.delete(space.owner, space.id)


def every_export(space, proven):
    report = Report(space)
    report.pin(proven)
    try:
        return [
            answer_workbook(space, proven, "en"),
            report_workbook(report, "en"),
            report_page(report, "en"),
            report_deck(report, "en"),
            *(space.artifacts.path(download.file).read_bytes() for download in proven.downloads),
        ]
    finally:
        report.unpin(proven.id)


def test_source_rows_have_the_used_columns_and_say_what_they_lack(staff):
    proven = staff.ask("Total hours of Audit", engine="builtin")
    assert proven.values == [7038]
    rows = sheets(answer_workbook(staff, proven, "en"))["Source rows"]
    assert rows[-3:] == [
        ["Excel #", "Name", "Team", "Hours"],
        [2, "Ada", "Audit", 11],
        [5, "Dee", "Audit", 14],
    ]
    assert ["1 row is left out of this export, as it is hidden in Excel."] in rows


@pytest.mark.parametrize(
    "question",
    [
        "Export the Audit rows to CSV",
        "Export the Audit rows to Excel",
        "List the names in Audit",
        "Hours by name",
        "Who has the most hours?",
        "Describe this file",
    ],
)
def test_nothing_hidden_leaves_with_an_answer(staff, question):
    proven = staff.ask(question, engine="builtin")
    assert proven.status == "answered"
    # A profile's largest figure is one of the whole column.
    secrets = [s for s in SECRETS if s not in ("7013", "Atlantis") or "Describe" not in question]
    assert [s for file in every_export(staff, proven) for s in leaked(file, secrets)] == []


@pytest.mark.parametrize(
    "code",
    [
        "result = df",
        'result = df.sort_values("Hours").reset_index(drop=True)',
        'result = df.set_axis(list("abcdef"), axis=1)',
        'result = df.rename(columns={"Salary": "Pay"})[["Name", "Pay"]]',
        'result = df.set_index("Name")',
        'result = df.assign(Pay=df["Salary"] + 0.5)[["Name", "Pay"]]',
        'result = df.set_index("Name").T',
        'result = df.melt("Name")',
        'result = df.assign(Days=df["Hours"] / 7)[["Name", "Days"]]',
        'result = df.groupby("Name").sum(numeric_only=True)',
        'result = df.merge(tables["staff.xlsx / Extras"], on="Name", how="left")',
    ],
)
def test_however_code_reshapes_a_listing(staff, code):
    proven = answer(staff, code, "Give me the list", TABLE, export="list.csv")
    content = staff.artifacts.path(proven.downloads[0].file).read_bytes()
    assert leaked(content) == []
    assert all(name in text_of(content) for name in VISIBLE)
    assert any("left out of this export" in str(note) for note in proven.notes)


@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ('result = df[df["Name"] == "Ada"].iloc[0]', ["Oslo"]),
        ('result = df.loc[df["Hours"].idxmax()]', []),
        ('result = df[["Team", "Hours"]].sort_values("Hours")', ['"Audit",11', '"Audit",14']),
        ('result = df.groupby("Team").sum(numeric_only=True)', ['"Audit",7038', '"Legal",27']),
        ('result = df.groupby("Team").size()', ['"Audit",3', '"Legal",2']),
        ('result = tables["staff.xlsx / Extras"]', []),
    ],
)
def test_figures_over_several_rows_stay_and_copies_of_hidden_cells_go(staff, code, kept):
    proven = answer(staff, code, "Give me the list", TABLE, export="list.csv")
    content = staff.artifacts.path(proven.downloads[0].file).read_bytes()
    assert leaked(content) == []
    assert [text for text in kept if text not in content.decode()] == []


@pytest.mark.parametrize(
    ("question", "leaves"),
    [("Each person's salary", True), ("列出salary", True), ("The list, without salaries", False)],
)
def test_a_question_that_names_a_column_asks_for_it(staff, question, leaves):
    proven = answer(staff, 'rows = df\nresult = df[["Name", "Salary"]]', question, TABLE)
    book = answer_workbook(staff, proven, "en")
    visible = [*SALARIES[:2], *SALARIES[3:]]
    assert leaked(book, [*SALARIES, "Gold", "Ghost"]) == (visible if leaves else [])


def test_everything_leaves_for_one_who_opts_in(staff):
    proven = staff.ask("Total hours of Audit", engine="builtin")
    rows = sheets(answer_workbook(staff, proven, "en", with_hidden=True))["Source rows"]
    assert [4, "Ghost", "Audit", 7013, 73031, "Gold"] in [row[:6] for row in rows]


@pytest.mark.parametrize("recorded", [True, False])
def test_nothing_leaks_once_the_file_is_gone(workspace, recorded):
    workspace.add_file("staff.xlsx", staff_file())
    proven = answer(workspace, "rows = result = df", "Give me the list", TABLE)
    if not recorded:
        proven.sources[0].hidden = None
    workspace.remove_file("staff.xlsx")
    assert leaked(answer_workbook(workspace, proven, "en")) == []


def test_a_visible_cell_may_have_the_name_of_a_hidden_column(workspace):
    rows = [["Kind", "Paid", "Bonus"], ["Bonus", 5, 901], ["Wage", 7, 902], ["Bonus", 9, 903]]
    workspace.add_file("paid.xlsx", saved(workbook(rows, hidden_columns="C")))
    proven = answer(workspace, "result = df", "Give me the list", export="list.csv")
    content = workspace.artifacts.path(proven.downloads[0].file).read_text("utf-8-sig")
    assert content.split() == ['"Kind","Paid"', '"Bonus",5', '"Wage",7', '"Bonus",9']


def test_a_download_that_was_stored_whole_is_made_again(staff):
    proven = answer(staff, "rows = result = df", "Give me the list", TABLE)
    whole = staff.artifacts.keep_bytes(b"Ghost,73031")
    proven.sources[0].hidden = None
    leaving = outgoing(staff, proven)
    content = leaving.download_file(Download(name="list.csv", file=whole, rows=5))
    assert (leaked(content), len(content.splitlines())) == ([], 5)
    assert not leaving.can_give(Download(name="of another run.csv", file=whole, rows=1))


@pytest.mark.parametrize(
    ("team", "with_hidden", "is_live"),
    [("Audit", False, False), ("Audit", True, True), ("Legal", False, True)],
)
def test_a_figure_is_a_formula_only_if_all_its_cells_may_leave(staff, team, with_hidden, is_live):
    steps = Filter(call("=", Column("Team"), team)), Aggregate((total("Hours"),))
    text = text_of(answer_workbook(staff, staff.run_plan(Plan(TABLE, steps)), "en", with_hidden))
    assert ("SUMIFS(" in text, "rest on cells that are hidden" in text) == (is_live, not is_live)


def test_a_further_table_of_an_answer_is_screened_like_the_first(staff):
    listing = Extra("all", Plan(TABLE), msg("Rows"))
    proven = staff.run_plan(Plan(TABLE, (Aggregate((total("Hours"),)),), (listing,)))
    files = every_export(staff, proven)
    assert all("Ada" in text_of(file) for file in files)
    assert [secret for file in files for secret in leaked(file)] == []
