"""A data folder that 0.1.0 wrote (see write_home.py) opens whole with today's code."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from core.agent.endpoint import saved_endpoint
from core.agent.privacy import load_privacy
from core.reports import Report
from core.store.database import Database
from core.workspace.service import LOCAL_USER, Service
from pages.widgets.common.session import Preferences
from schemas.answer import Answer
from schemas.expression import Column, Other
from schemas.settings import Settings
from tests.model_server import ModelServer, call
from tests.releases import contents

HOME = Path(__file__).with_name("home-0.1.0.zip")
FILES = {
    "spending": ["may.csv", "june.csv"],
    "staff": ["staff.xlsx"],
    "shop": ["shop.csv"],
    "parcels": ["parcels.csv"],
    "orders": ["managers.csv", "台账.csv", "orders.csv"],
}


@pytest.fixture
def upgraded(service, tmp_path):
    """A copy for each test, on the shared worker processes."""
    shutil.unpack_archive(HOME, tmp_path / "home")
    running = Service(Settings(home=tmp_path / "home"), service.executor)
    running.reader = service.reader
    with closing(running.database):
        yield running
        for entry in running.directory.everything():
            service.executor.release(entry.id)


@pytest.fixture
def opened(upgraded):
    ids = {entry.name: entry.id for entry in upgraded.directory.owned_by(LOCAL_USER)}
    return lambda name: upgraded.open(LOCAL_USER, ids[name])


def chat(workspace):
    return {answer.question: answer for answer in workspace.answers()}


def excel_rows(workspace, answer):
    return workspace.source_rows(answer.sources[0])[0].to_pylist()


def figures(report):
    return [entry.answer.values for entry in report.entries()]


def test_each_person_has_their_workspaces_and_files(upgraded, opened):
    assert {name: [file.name for file in opened(name).files()] for name in FILES} == FILES
    assert upgraded.resume(LOCAL_USER).id == opened("orders").id
    assert [entry.name for entry in upgraded.directory.owned_by("demo:visitor")] == ["june"]


def test_a_chat_keeps_its_figures_and_each_can_be_computed_again(opened):
    orders = opened("orders")
    kept = chat(orders)
    assert list(kept)[-len(contents.QUESTIONS) :] == list(contents.QUESTIONS)
    for question, values in contents.QUESTIONS.items():
        assert kept[question].values == pytest.approx(values), question
        assert not orders.has_changed_since(kept[question]), question
        assert orders.rerun(kept[question], "orders.csv").values == pytest.approx(values), question


def test_an_answer_keeps_its_words_chart_evidence_and_source_rows(opened):
    orders = opened("orders")
    kept = chat(orders)
    west = kept["Total revenue in the West"]
    assert west.text == "Total Revenue for West: 630."
    assert [fact.value for fact in west.facts if fact.key == west.claims[0].fact] == [630]
    assert excel_rows(orders, west) == [3, 6]
    assert orders.source_rows(west.sources[0])["Revenue"].to_pylist() == [150, 480]
    assert kept["Pie chart of units by product"].chart.kind == "pie"
    assert kept["研发部的金额合计是多少"].text == "研发部的金额合计：4.50万元。"
    assert kept["Why is the sky blue?"].status == "declined"


def test_a_question_back_can_still_be_settled(opened):
    orders = opened("orders")
    asked = chat(orders)["1月的金额合计"]
    assert sorted(orders.choose(asked, year).values for year in asked.options) == [
        [1.5],
        [2.25],
        [3.75],
    ]


def test_the_last_question_can_be_followed_up(opened):
    assert opened("orders").ask("and the East?", engine="builtin").values == [570]


def test_downloads_are_still_there(opened):
    orders = opened("orders")
    for question, listed in {
        "Save the East orders for me": ["A01", "A03", "A06"],
        "Export the West orders to CSV": ["A02", "A05"],
    }.items():
        [download] = chat(orders)[question].downloads
        lines = orders.artifacts.path(download.file).read_text("utf-8-sig").splitlines()
        assert [line.split(",")[0].strip('"') for line in lines[1:]] == listed


def test_a_models_answer_is_kept_and_its_code_is_used_again(upgraded, opened, monkeypatch):
    orders, question = opened("orders"), "What did the Lamp orders cost us?"
    kept = chat(orders)[question]
    assert (kept.engine, kept.text, excel_rows(orders, kept)) == ("model", "They cost 96.", [3, 4])
    new = upgraded.create(LOCAL_USER)
    new.add_file("orders.csv", contents.ORDERS.replace(",36", ",40").encode())
    with ModelServer(call("decline", reason="The model was asked.")) as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        again = new.ask(question, engine="model")
    assert (again.engine, again.values, model.requests) == ("cache", [100], [])


def test_a_taught_word_is_understood_in_a_new_file(upgraded):
    new = upgraded.create(LOCAL_USER)
    new.add_file("later.csv", contents.ORDERS.replace("800", "900").encode())
    assert new.ask("Total takings", engine="builtin").values == [1300]


def test_a_stack_is_still_the_table_asked_about(opened):
    spending = opened("spending")
    assert spending.tables()[spending.focus].info.stacked_from == ["may.csv", "june.csv"]
    assert spending.ask("Total spend of Legal", engine="builtin").values == [4250]


def test_a_report_keeps_its_order_and_runs_on_a_new_file(opened):
    spending = opened("spending")
    report = Report(spending)
    assert (report.title, report.table) == ("Monthly spending", "june.csv")
    assert figures(report) == [[4000], [35], ["Legal", 4000, "Audit", 35]]
    july = b"Day,Team,Spend\n2024-07-01,Audit,60\n2024-07-08,Audit,7\n2024-07-15,Legal,9\n"
    report.use_files(spending.add_file("july.csv", july))
    assert figures(report) == [[60], [67], ["Audit", 67, "Legal", 9]]
    report.use_table(None)
    assert figures(report) == [[1000], [1100], ["Audit", 1100, "Legal", 250]]


def test_a_workbook_keeps_what_is_hidden_in_it(opened):
    staff = opened("staff")
    [hours] = staff.answers()
    assert (hours.values, excel_rows(staff, hours)) == ([37], [2, 4])
    assert figures(Report(staff)) == [[37]]
    salaries = staff.tables()["staff.xlsx / Staff"].arrow["Salary"].to_pylist()
    assert salaries == [51000, 62000, 73000, 84000]


def test_a_corrected_reading_holds_when_the_file_is_read_again(opened):
    shop = opened("shop")
    as_corrected = {
        "Day": [datetime(2024, 5, 1), datetime(2024, 5, 2)],
        "Item": ["Tea", "Jam"],
        "Batch": ["12", "13"],
        "Price": [3, 4],
    }
    assert shop.tables()["shop.csv"].frame.to_dict("list") == as_corrected
    shop.templates.remove("Shop")
    shop.reread("shop.csv", shop.choices("shop.csv"))
    assert shop.tables()["shop.csv"].frame.to_dict("list") == as_corrected


def test_a_template_reads_a_new_file(upgraded):
    new = upgraded.create(LOCAL_USER)
    new.add_file("next.csv", b"Day,Item,Batch,Price\n01/06/2024,Tea,14,5\nCarried,Over,1,7\n")
    table = new.tables()["next.csv"]
    assert table.info.template == "Shop"
    assert table.frame.to_numpy().tolist() == [[datetime(2024, 6, 1), "Tea", "14", 5]]


def test_fixes_apply_and_can_be_undone(opened):
    parcels = opened("parcels")
    [kept] = parcels.answers()
    assert (kept.values, parcels.has_changed_since(kept)) == ([59], False)
    assert excel_rows(parcels, kept) == list(range(2, 42, 2))
    fixes = parcels.review("parcels.csv").fixes
    assert (fixes.table.info.rows, fixes.table.frame["Area"][4]) == (40, "Midlands")
    fixes.undo(fixes.steps[0])
    assert parcels.ask("Total weight in Midlands", engine="builtin").values == [54]


def test_rules_decisions_and_remarks_hold(opened):
    findings = opened("parcels").review("parcels.csv").findings()
    assert {(f.kind, f.status, *f.rows, f.note, f.owner) for f in findings} >= {
        ("broken_rule", "open", 32, "Weigh it again", "Stores"),
        ("outlier", "open", 22, "Sent by courier", "Dispatch"),
        ("outlier", "accepted", 12, "Sent by courier", "Dispatch"),
    }


def test_rules_and_decisions_reach_a_new_file(upgraded):
    new = upgraded.create(LOCAL_USER)
    new.add_file("next.csv", contents.parcels().replace("P000", "P100").encode())
    found = {(f.kind, f.status, *f.rows) for f in new.review("next.csv").findings()}
    assert found >= {("broken_rule", "open", 32), ("outlier", "accepted", 12)}


def test_settings_are_kept(upgraded):
    endpoint, personal = saved_endpoint(upgraded.shelf), upgraded.personal_shelf(LOCAL_USER)
    assert (endpoint.model, endpoint.base_url) == ("saved", "http://127.0.0.1:9/v1")
    assert (endpoint.key.get_secret_value(), endpoint.seconds) == ("not-a-key", 45)
    assert load_privacy(personal).hidden == ("Salary",)
    assert personal.drawer("preferences", Preferences).get("").language == "zh"


def stored_answers(database):
    with closing(sqlite3.connect(database)) as connection:
        listing = "SELECT position, body FROM documents WHERE body LIKE '%asked_at%'"
        return {position: json.loads(body) for position, body in connection.execute(listing)}


def test_only_the_plans_of_chats_and_pins_change_and_none_is_lost(tmp_path):
    shutil.unpack_archive(HOME, tmp_path)
    [database] = tmp_path.glob("*.db")
    before = stored_answers(database)
    Database(database).close()
    after = stored_answers(database)
    assert before.keys() == after.keys()
    for position, document in before.items():
        old, new = (each.get("answer", each) for each in (document, after[position]))
        Answer.model_validate(new)
        for was, now in zip(*([a["program"], *a["options"]] for a in (old, new)), strict=True):
            assert was is None or bool(was.pop("plan")) == bool(now.pop("plan"))
        assert document == after[position]


def test_the_plans_about_a_removed_file_do_not_keep_the_home_from_opening(tmp_path):
    shutil.unpack_archive(HOME, tmp_path)
    [database] = tmp_path.glob("*.db")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("DELETE FROM documents WHERE kind IN ('file', 'stacks')")
    Database(database).close()
    answers = (Answer.model_validate(d.get("answer", d)) for d in stored_answers(database).values())
    joined = next(answer for answer in answers if answer.question == "Revenue by manager")
    assert joined.program.plan.steps[1].by == (Other("managers.csv", Column("Manager")),)
