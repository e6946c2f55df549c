import gc
import os
import sqlite3
import sys
from pathlib import Path
from unittest import mock

import pytest

SHARED_EVAL = Path(__file__).parent.parent.parent / "shared" / "eval"

# A run starts Python dozens of times, and each would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)  # by default, much time goes on searching the libraries for garbage


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # a test often waits for another process


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_outside_settings():
    """A developer's own model or data folder must never be reached from a test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("SHEETPROOF_", "OPENAI_", "AZURE_OPENAI_", "READ_DATA_")):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _shared_nurseries():
    from tests.nurseries import shared_nurseries

    with shared_nurseries():
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """A tenth of the run would go on guarding against power cuts, which no test can cause."""
    connect = sqlite3.connect

    def connect_unsynced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    with mock.patch.object(sqlite3, "connect", connect_unsynced):
        yield


@pytest.fixture(scope="session")
def shared_eval():
    if not SHARED_EVAL.is_dir():
        pytest.skip("the evaluation files are not beside this checkout")
    return SHARED_EVAL


@pytest.fixture(scope="session")
def service(tmp_path_factory, _no_outside_settings):
    from core.workspace.service import Service
    from schemas.settings import Settings

    running = Service(Settings(home=tmp_path_factory.mktemp("home")))
    running.executor.warm = lambda *_: None  # many tests run no code, and need no worker
    yield running
    running.close()


@pytest.fixture
def workspace(service):
    """An empty workspace of a person who has no other."""
    made = service.create(owner=os.urandom(8).hex())
    yield made
    service.delete(made.owner, made.id)
