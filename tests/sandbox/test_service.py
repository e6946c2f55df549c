"""The executor service over real HTTP, as a script and as the app's own client use it."""

import base64
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pandas as pd
import psutil
import pytest
import uvicorn

from core.workspace.service import Service
from sandbox.cells import cell_rows
from sandbox.client import RemoteExecutor
from sandbox.service import make_app
from sandbox.stock import MissingTablesError, Stock
from schemas.message import SheetproofError
from schemas.settings import Settings
from tests.browser.driver import free_port
from tests.sandbox.bench import CRASH, LOOP, Bench, eventually, is_gone
from tests.sandbox.replicas import TOKEN

MAX_BYTES = 200_000
TOTAL = "result = df.qty.sum()"


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return tmp_path_factory.mktemp("executor") / "tables"


@pytest.fixture(scope="module")
def url(pool, kept):
    app, port = make_app(TOKEN, pool, Stock(kept, pool), MAX_BYTES), free_port()
    server = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None, ws="none"))
    thread = threading.Thread(target=server.run)
    thread.start()
    assert eventually(lambda: server.started)
    yield f"http://127.0.0.1:{port}"
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="module")
def http(url):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def order(pool, tmp_path):
    bench = Bench(pool, tmp_path)
    content = base64.b64encode(bench.tables["ledger"].read_bytes()).decode()
    return {"workspace": bench.workspace, "tables": {"ledger": "d1"}, "contents": {"d1": content}}


@pytest.fixture
def remote(url, tmp_path):
    with closing(RemoteExecutor(url, TOKEN)) as client:
        yield Bench(client, tmp_path)


def test_a_missing_table_is_named_sent_once_and_kept_for_its_workspace_alone(http, order):
    order["code"] = "rows = df[df.qty > 4]\nresult = rows.groupby('date').qty.sum()"
    bare = order | {"contents": {}}
    lacking = http.post("/execute", json=bare)
    assert (lacking.status_code, lacking.json()["missing"]) == (409, ["ledger"])
    rows = [["2024-01-20", 5], ["2024-03-31", 6]]
    for body in (order, bare):
        reply = http.post("/execute", json=body).json()
        assert reply["result"] == {"columns": ["date", "qty"], "labels": 1, "rows": rows}
        assert (reply["rows_table"], reply["rows"]) == ("ledger", [1, 5])
    assert http.post("/execute", json=bare | {"workspace": "another"}).status_code == 409


def test_one_bad_code_does_not_stop_a_batch(http, order):
    codes = [TOTAL, "open('a')", CRASH, "result = len(df)"]
    results = http.post("/execute_batch", json=order | {"codes": codes}).json()["results"]
    outcomes = [r["result"]["rows"] if r["ok"] else r["failure"]["kind"] for r in results]
    assert outcomes == [[[21]], "refused", "crash", [[6]]]


@pytest.mark.parametrize("authorization", [b"", b"Bearer wrong", b"Bearer \xff", TOKEN.encode()])
def test_only_health_is_open_without_the_token(http, pool, order, authorization):
    headers = {b"Authorization": authorization}
    for path in ("/execute", "/execute_batch"):
        assert http.post(path, json=order | {"code": TOTAL}, headers=headers).status_code == 401
    assert http.delete("/workspaces/any", headers=headers).status_code == 401
    assert http.get("/health", headers=headers).json()["layers"] == pool.layers()


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_past_the_limit_is_refused(http, chunked):
    body = b" " * (MAX_BYTES + 1)
    assert http.post("/execute", content=iter([body]) if chunked else body).status_code == 413


@pytest.mark.parametrize(
    "change",
    [
        {"workspace": "../up"},
        {"workspace": "up\n"},
        {"tables": {"ledger": "../d1"}},
        {"focus": "other"},
        {"contents": {"d1": "bm90IEFycm93"}},
        {"today": "soon"},
        {"code": None},
    ],
)
def test_a_malformed_request_is_refused_briefly(http, order, change):
    reply = http.post("/execute", json=order | {"code": TOTAL} | change)
    assert reply.status_code == 422
    assert len(reply.text) < 300


def test_the_client_gives_just_what_the_pool_gives(remote, pool, tmp_path):
    code = """
rows = df[df.date < today]
detail = rows.merge(tables["budgets"])
result, n = ["a", 1], len(rows)
print("hello")
"""
    there, here = (
        vars(bench.run(code, slots=("n",), today="2024-03-01")) | {"seconds": 0}
        for bench in (remote, Bench(pool, tmp_path))
    )
    assert there.pop("rows").tolist() == here.pop("rows").tolist() == [0, 1, 2, 3]
    assert there == here
    assert remote.failure("1 / 0") == Bench(pool, tmp_path).failure("1 / 0")
    assert remote.executor.layers() == pool.layers()


@pytest.mark.parametrize("how", ["stop", "close"])
def test_hanging_up_ends_the_run_on_the_service(remote, pool, how):
    assert remote.value(TOTAL) == 21
    worker, stop = psutil.Process(pool.pids()[remote.workspace]), threading.Event()
    with ThreadPoolExecutor(1) as threads:
        looping = threads.submit(remote.failure, LOOP, cancel=stop)
        assert eventually(lambda: worker.cpu_times().user > 0.2)
        stop.set() if how == "stop" else remote.executor.close()
        assert looping.result().kind == "cancelled"
    assert eventually(lambda: is_gone(worker), seconds=30)  # well before the deadline


def test_warming_sends_the_tables_and_releasing_deletes_them(remote, pool, kept):
    remote.executor.warm(remote.workspace, remote.tables)
    assert eventually(lambda: pool.pids().get(remote.workspace))
    assert len(list((kept / remote.workspace).iterdir())) == 2
    remote.executor.release(remote.workspace)
    assert not (kept / remote.workspace).exists()
    assert remote.value(TOTAL) == 21


def test_unused_tables_and_those_of_a_killed_replica_are_deleted(pool, tmp_path):
    Stock(tmp_path / "kept", pool).paths("old", {"t": "d1"}, {"d1": b"left behind"})
    stock = Stock(tmp_path / "kept", pool, keep_seconds=-1)
    stock.paths("new", {"t": "d1"}, {"d1": b"content"})
    stock.sweep()
    assert not list((tmp_path / "kept").iterdir())
    with pytest.raises(MissingTablesError):
        stock.paths("new", {"t": "d1"}, {})


def test_each_way_of_being_turned_away_has_its_own_message(url, remote, tmp_path, monkeypatch):
    monkeypatch.setattr("sandbox.client.PAUSES", (0, 0))
    large = Bench(remote.executor, tmp_path, large=pd.DataFrame({"n": range(30_000)}))
    assert "larger than" in str(large.failure(TOTAL).message)
    for address, token, words in (
        (url, "wrong", "token"),
        (url, "", "token"),
        (f"http://127.0.0.1:{free_port()}", TOKEN, "cannot be reached"),
    ):
        with closing(RemoteExecutor(address, token)) as client:
            assert words in str(Bench(client, tmp_path).failure(TOTAL).message)


@pytest.mark.parametrize("address", ["127.0.0.1:8001", "http://127.0.0.1:port", "http://"])
def test_a_mistyped_address_is_explained(address):
    with pytest.raises(SheetproofError, match="SHEETPROOF_EXECUTOR_URL"):
        RemoteExecutor(address, TOKEN)


def test_tables_that_vanish_from_a_replica_are_sent_again(remote, kept):
    assert remote.value(TOTAL) == 21
    shutil.rmtree(kept)
    assert remote.value(TOTAL) == 21


def test_the_setting_makes_the_app_use_the_service(url, pool, tmp_path):
    settings = Settings(home=tmp_path, executor_url=url, executor_token=TOKEN)
    with closing(Service(settings)) as service, service.scratch() as workspace:
        workspace.add_file("data.csv", b"Name,Amount\na,3\nb,4\n")
        table = workspace.tables()[workspace.focus]
        result = workspace.runner().run("result = df.Amount.sum()", table, {})
        assert cell_rows(result.cells) == [[7]]
        assert workspace.id in pool.pids()
