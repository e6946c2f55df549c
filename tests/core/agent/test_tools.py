import io
import json

import pandas as pd
import pytest

from core.samples.ledger import build_ledger
from schemas.template import Template, TemplateColumn
from tests.core.agent.programs import BY_REGION_CODE, TOTAL, TOTAL_QUESTION
from tests.model_server import call, query

DECLINE = call("decline", reason="That is all.")


def first_json(said):
    return json.loads(said.splitlines()[1])


def downloaded(workspace, download):
    path = workspace.artifacts.path(download.file)
    return pd.read_csv(path) if ".csv" in download.name else pd.read_excel(path, engine="openpyxl")


@pytest.fixture
def two_files(workspace, upload):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"Team": ["A", "B"], "Heads": [13, 17]}).to_excel(writer, index=False)
        stock = pd.DataFrame({"Part": ["Bolt", "Nut", "Pin"], "Stock": [210, 340, 450]})
        stock.to_excel(writer, sheet_name="Parts", index=False)
    workspace.add_file("book.xlsx", book.getvalue())
    upload(workspace)
    return workspace


def test_every_tool_is_offered(ask, model):
    ask(TOTAL_QUESTION, TOTAL)
    assert {tool["function"]["name"] for tool in model.requests[0]["tools"]} == {
        *("list_files", "lookup_schema", "inspect_file", "profile_dataset", "read_csv"),
        *(
            "read_excel",
            "execute_data_query",
            "write_csv",
            "create_excel",
            "decline",
            "ask_back",
            "run_job",
        ),
    }


def test_the_list_of_files_gives_facts(ask, model, two_files):
    answer = ask("How many files?", call("list_files"), "You have 2 files.", on=two_files)
    assert answer.text == "You have 2 files."
    assert answer.claims[0].fact == "workspace:file_count=2"
    assert "book.xlsx" in model.last_said()


def test_a_schema_is_a_hit_once_its_template_is_saved(ask, model, orders):
    ask("Look it up", call("lookup_schema", search="amount"), DECLINE)
    assert first_json(model.last_said())["hit"] is False
    assert "Amount ($)" in model.last_said()
    assert "Buyer" not in model.last_said()

    columns = [TemplateColumn(name=c.name) for c in orders.tables()["orders.csv"].info.columns]
    orders.templates.save(Template(name="Order book", columns=columns))
    ask("Look it up", call("lookup_schema"), DECLINE)
    assert first_json(model.last_said())["template"] == "Order book"


def test_inspecting_shows_ten_raw_rows_from_the_title_down(ask, model, workspace):
    workspace.add_file("台账.xlsx", build_ledger())
    ask("看看原始内容", call("inspect_file", path="台账.xlsx"), DECLINE, on=workspace)
    rows = model.last_said().splitlines()[1:-1]
    assert len(rows) == 10
    assert "部门费用台账" in rows[0]


def test_a_profile_takes_its_sample_where_it_is_told(ask, model):
    profiling = call("profile_dataset", sample_size=2, sample_offset=3)
    answer = ask("Describe the file", profiling, "It has 6 rows and 5 columns.")
    profile = first_json(model.last_said())
    assert [row["Buyer"] for row in profile["sample"]] == ["Tanaka", "Moreau"]
    assert profile.keys() >= {"path", "format", "bytes", "sheets", "sheet", "dtypes", "nullCounts"}
    assert answer.text == "It has 6 rows and 5 columns."
    assert answer.claims[0].fact == "dataset:orders.csv:rows=6"


def test_a_profile_s_sizes_come_from_the_settings(ask, model, service, monkeypatch):
    monkeypatch.setattr(service.settings, "sample_size", 1)
    monkeypatch.setattr(service.settings, "scan_rows", 4)
    ask("Describe the file", call("profile_dataset"), DECLINE)
    profile = first_json(model.last_said())
    assert (len(profile["sample"]), profile["scannedRows"], profile["rows"]) == (1, 4, 6)


def test_a_quick_profile_s_counts_are_not_facts_about_the_whole_file(ask, model, workspace, upload):
    upload(
        workspace, {"Item": range(100), "Note": ["ok", None] * 17 + ["ok"] * 56 + [None, "ok"] * 5}
    )
    said = "Note has 17 empty cells."
    answer = ask("Any gaps?", call("profile_dataset", scan_rows=40), said, on=workspace)
    profile = first_json(model.last_said(1))
    assert (profile["rows"], profile["scannedRows"], profile["nullCounts"]["Note"]) == (100, 40, 17)
    assert "17" not in answer.text


@pytest.mark.parametrize(
    ("look", "rows"),
    [
        (call("profile_dataset", path="book.xlsx", sheet="Parts"), 6),
        (call("read_excel", path="book.xlsx", sheet="Parts"), 3),
        (call("read_excel", path="book.xlsx"), 2),
        (call("read_csv", path="orders.csv"), 6),
    ],
)
def test_reading_puts_a_table_in_focus_and_profiling_does_not(ask, two_files, look, rows):
    counting = query("result = len(df)", "There are {result} rows.")
    assert ask("How many rows?", look, counting, on=two_files).values == [rows]


@pytest.mark.parametrize(("tool", "name"), [("write_csv", "by.csv"), ("create_excel", "by.xlsx")])
def test_a_result_is_offered_as_a_download(ask, orders, tool, name):
    said = f"I saved it as {name}."
    answer = ask("Export the amount by region", query(BY_REGION_CODE), call(tool, path="by"), said)
    assert (answer.text, [download.name for download in answer.downloads]) == (said, [name])
    assert downloaded(orders, answer.downloads[0]).iloc[0].tolist() == ["East", 8365.5]


def test_the_file_list_is_offered_as_a_download(ask, two_files):
    writing = call("create_excel", filename="files.xlsx", source="files")
    answer = ask("导出文件列表", writing, "已导出 2 个文件的清单。", on=two_files)
    assert answer.text == "已导出 2 个文件的清单。"
    assert set(downloaded(two_files, answer.downloads[0])["name"]) == {"book.xlsx", "orders.csv"}


def test_a_filter_and_its_export_cost_one_call(ask, orders):
    code = "result = rows = df[df['Region'] == 'East']\ncount = len(rows)"
    reply = query(code, "The {count} orders are in east.csv.", export="../../east.csv")
    answer = ask("Export the East orders to CSV", reply)
    assert (answer.model_calls, answer.downloads[0].name) == (1, "east.csv")
    assert downloaded(orders, answer.downloads[0])["Units"].tolist() == [14, 31, 66]


@pytest.mark.parametrize("tool", ["read_csv", "inspect_file", "profile_dataset", "lookup_schema"])
def test_tools_see_only_this_workspace(ask, model, workspace, upload, tmp_path, tool):
    upload(workspace, {"Name": ["Quillfeather"], "Pay": [7100]}, "pay.csv")
    (tmp_path / "disk.csv").write_text("Name\nQuillfeather\n")
    for path in ("pay.csv", str(tmp_path / "disk.csv"), str(workspace.tables()["pay.csv"].path)):
        ask("What is in it?", call(tool, path=path), DECLINE)
        assert "There is no table" in model.last_said()
        assert "Quillfeather" not in model.wire


@pytest.mark.parametrize(
    ("subject", "column"), [("files", "name"), ("profile", "column"), ("findings", "kind")]
)
def test_a_recipe_s_overview_is_a_table_like_any_other(ask, subject, column):
    reply = query("result = df\ncount = len(df)", "There are {count}.", subject=subject)
    answer = ask("Give me an overview", reply)
    assert (answer.status, answer.model_calls) == ("answered", 1)
    assert column in answer.table.columns
