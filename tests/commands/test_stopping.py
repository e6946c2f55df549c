"""A command that is stopped leaves no copy of its files."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from core.store.locks import Lock
from core.workspace.service import Service
from schemas.settings import Settings
from tests.sandbox.bench import eventually

CLI = Path(__file__).parents[2] / "cli.py"


def stop_in_mid_read(folder, how):
    (folder / "sales.csv").write_text("Region,Amount\n" + "North,10\nSouth,32\n" * 50_000)
    environment = os.environ | {"SHEETPROOF_HOME": str(folder / "home")}
    command = [sys.executable, CLI, "profile", "sales.csv"]
    with subprocess.Popen(command, cwd=folder, env=environment) as running:
        while running.poll() is None and not copies(folder):
            time.sleep(0.005)
        running.send_signal(how)
    return running.returncode


def copies(folder):
    return list(folder.glob("home/workspaces/*/files/[!.]*"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_a_request_to_stop_erases_the_copy(tmp_path):
    status = stop_in_mid_read(tmp_path, signal.SIGTERM)
    assert not list(tmp_path.glob("home/*/*"))
    assert status == 128 + signal.SIGTERM


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_after_a_kill_the_next_command_erases_it_but_not_a_running_ones(tmp_path, service):
    def command():
        started = Service(Settings(home=tmp_path / "home"), Mock())
        started.reader = Mock(wraps=service.reader, close=Mock())
        return closing(started)

    stop_in_mid_read(tmp_path, signal.SIGKILL)
    assert copies(tmp_path)
    # A child that was just being started shares the locks for a moment longer.
    assert eventually(lambda: not any(Lock(p).is_held() for p in tmp_path.glob("home/locks/*")))
    with command() as first, first.scratch() as running:
        assert not copies(tmp_path)
        running.add_file("stock.csv", b"Item,Stock\nbolt,1\nnut,2\n")
        with command() as second, second.scratch():
            assert copies(tmp_path)
