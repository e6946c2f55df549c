"""Tabs and processes that share one workspace."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from core.workspace import NoTableError

SALES = b"Region,Amount\nNorth,10\nSouth,32\n"
COSTS = b"Region,Team,Amount\nNorth,A,700\nSouth,B,800\n"
OTHER_PROCESS = """
import sys
from unittest.mock import Mock
from core.workspace.service import Service
from schemas.settings import Settings

service = Service(Settings(home=sys.argv[1]), Mock())
workspace, read = service.resume("ann"), service.reader.read

def slow_read(*arguments, **options):
    print("reading", flush=True)
    sys.stdin.readline()
    return read(*arguments, **options)

service.reader.read = slow_read
workspace.add_file("theirs.csv", b"Item,Stock\\nbolt,1\\nnut,2\\n")
service.close()
"""


def test_a_file_added_in_mid_chat_does_not_take_over(workspace):
    workspace.add_file("sales.csv", SALES)
    workspace.ask("Total amount for North?")
    workspace.add_file("costs.csv", COSTS)
    assert workspace.ask("and South?").values == [32]


def test_a_tab_asks_about_the_table_that_it_shows_or_not_at_all(workspace, service):
    workspace.add_file("sales.csv", SALES)
    workspace.shown, other_tab = "sales.csv", service.open(workspace.owner, workspace.id)
    other_tab.add_file("costs.csv", COSTS)
    assert workspace.ask("Total amount?").values == [42]
    other_tab.remove_file("sales.csv")
    with pytest.raises(NoTableError, match=r"sales\.csv is no longer"):
        workspace.ask("Total amount?")


def test_two_processes_add_files_at_once(start, tmp_path):
    workspace = start().create("ann")
    command, pipe = [sys.executable, "-c", OTHER_PROCESS, tmp_path / "home"], subprocess.PIPE
    with (
        ThreadPoolExecutor() as thread,
        subprocess.Popen(command, cwd=Path(__file__).parents[3], stdin=pipe, stdout=pipe) as other,
    ):
        assert other.stdout.readline() == b"reading\n"
        ours = thread.submit(workspace.add_file, "ours.csv", SALES)
        wait([ours], 1)
        other.communicate(b"go on\n")
        ours.result()
    assert (other.returncode, sorted(workspace.tables())) == (0, ["ours.csv", "theirs.csv"])
