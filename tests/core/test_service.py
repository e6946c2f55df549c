import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from time import time

import pytest

from core.workspace.housekeeping import DAY
from core.workspace.installation import NoSuchWorkspaceError
from core.workspace.limits import LimitError
from core.workspace.service import Service
from schemas.settings import Settings

SALES = b"Region,Amount\nQuillhaven,10\nZephyrport,32\nQuillhaven,5\n"
KILLED_MID_UPLOAD = """
import os, signal, sys
from core.workspace.service import Service
from schemas.settings import Settings

workspace = Service(Settings(home=sys.argv[1])).resume("ann")
os.fsync = lambda descriptor: os.kill(os.getpid(), signal.SIGKILL)
workspace.add_file("second.csv", b"Item,Stock\\nbolt,1\\nnut,2\\n")
"""


@pytest.fixture
def start(tmp_path):
    return lambda **settings: closing(Service(Settings(home=tmp_path, **settings)))


def filled(service, owner):
    workspace = service.create(owner)
    workspace.add_file("sales.csv", SALES)
    assert workspace.ask("Total amount for Quillhaven?").values == [15]
    return workspace


def test_finished_work_outlives_a_kill_in_mid_write(start, tmp_path):
    with start() as service:
        before = filled(service, "ann").answers()
    root = Path(__file__).parent.parent.parent
    killed = subprocess.run([sys.executable, "-c", KILLED_MID_UPLOAD, tmp_path], cwd=root)
    assert killed.returncode == -signal.SIGKILL
    assert list(tmp_path.rglob("*.part"))
    with start() as service:
        workspace = service.resume("ann")
        assert [file.name for file in workspace.files()] == ["sales.csv"]
        assert workspace.answers() == before
        assert workspace.ask("and Zephyrport?").values == [32]
        service.sweep(time() + DAY)
    assert not list(tmp_path.rglob("*.part"))


def test_deleting_leaves_no_trace_of_the_data_on_disk(start, tmp_path):
    def traces():
        return [f for f in tmp_path.rglob("*") if f.is_file() and b"Quillhaven" in f.read_bytes()]

    with start() as service:
        workspace = filled(service, "ann")
        assert traces()
        service.delete("ann", workspace.id)
        assert not traces()


def test_nobody_reaches_a_workspace_of_someone_else(service, workspace):
    for reach in (service.open, service.delete, lambda *ids: service.rename(*ids, "mine")):
        with pytest.raises(NoSuchWorkspaceError):
            reach("someone else", workspace.id)
    assert service.open(workspace.owner, workspace.id).entry.name == ""


def test_the_app_opens_where_the_person_left_off(service, workspace):
    other = service.create(workspace.owner, "Budget")
    assert service.resume(workspace.owner).id == other.id
    workspace.add_file("sales.csv", SALES)
    assert service.resume(workspace.owner).entry.name == "sales"


def test_workspaces_expire_only_as_the_operator_says(start):
    def owners(service):
        return sorted(entry.owner for entry in service.directory.everything())

    with start(access="demo", demo_hours=2) as service:
        service.create("demo:visitor")
        service.create("ann")
        service.sweep(time() + 3600)
        assert owners(service) == ["ann", "demo:visitor"]
        service.sweep(time() + 1000 * DAY)
        assert owners(service) == ["ann"]
    with start(keep_days=30) as service:
        service.sweep(time() + 29 * DAY)
        assert owners(service) == ["ann"]
        service.sweep(time() + 31 * DAY)
        assert owners(service) == []


def test_limits_are_counted_for_each_person(start):
    with start(access="demo", questions_per_hour=1, storage_mb=1) as service:
        ann = filled(service, "ann")
        with pytest.raises(LimitError, match="an hour"):
            ann.ask("Total amount?")
        with pytest.raises(LimitError, match="1 MB in all"):
            service.create("ann").add_file("big.csv", SALES + b"North,1\n" * 140_000)
        filled(service, "bob")
