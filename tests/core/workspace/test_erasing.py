"""What is removed leaves the disk: on Windows, and on a full disk, too."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from core.reports import Report
from core.store import files
from schemas.message import SheetproofError

ROOT = Path(__file__).parents[3]
STOCK = b"Item,Stock\nbolt,1\nnut,2\n"
PRIVATE_DISK = ["unshare", "--user", "--map-root-user", "--mount"]
ON_A_FULL_DISK = """
import shutil, subprocess, sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock
from core.workspace.service import Service
from schemas.settings import Settings

home, disk = map(Path, sys.argv[1:])
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk], check=True)

def on_a_full_disk(name):
    shutil.copytree(home, disk / name)
    with suppress(OSError), (disk / name / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    assert not shutil.disk_usage(disk).free
    service = Service(Settings(home=disk / name), Mock())
    workspace = service.resume("ann")
    service.directory.touch(workspace.id)
    return service, workspace

service, workspace = on_a_full_disk("deleting")
service.delete("ann", workspace.id)
assert not service.directory.everything() and not list(service.workspaces_folder.iterdir())
service.close()
shutil.rmtree(disk / "deleting")

service, workspace = on_a_full_disk("removing")
workspace.remove_file("sales.csv")
assert not workspace.files() and not list(service.workspaces_folder.glob("*/*/*"))
"""


def sales(name, rows=1500):
    return ("Customer,Amount\n" + "".join(f"{name}{n},{n + 1}\n" for n in range(rows))).encode()


def test_a_removed_file_leaves_no_rows_in_any_file(workspace, traces):
    names = ("Arden", "Quill", "Brook")
    added = [workspace.add_file(f"{name}.csv", sales(name)) for name in names]
    workspace.focus_on_files(added)
    Report(workspace).pin(workspace.ask("List the rows with amount over 2"))
    assert workspace.ask("Export the rows with amount over 9 to CSV").downloads
    workspace.set_focus("Brook.csv")
    other = workspace.ask("Export the rows with amount over 9 to CSV")
    workspace.remove_file("Quill.csv")
    assert not traces(b"Quill")
    listing, export, kept = workspace.answers()
    assert (kept, export.downloads) == (other, [])
    assert b"Brook9" in workspace.artifacts.path(kept.downloads[0].file).read_bytes()
    assert workspace.source_rows(kept.sources[0]).num_rows == 1491
    assert "of its 4,494 rows" in str(listing.notes[-1])
    assert Report(workspace).entries()[0].answer.table.file is None


def test_a_cleared_chat_leaves_only_the_files_of_its_pins(workspace):
    workspace.add_file("sales.csv", sales("Quill"))
    pinned = workspace.ask("List the rows with amount over 2")
    Report(workspace).pin(pinned)
    workspace.ask("Export the rows with amount over 9 to CSV")
    workspace.clear_chat()
    left = {path.name for path in workspace.artifacts.folder.iterdir()}
    assert left == {pinned.table.file, pinned.sources[0].positions_file}


def test_the_sweep_erases_what_an_earlier_release_left(start, tmp_path):
    shutil.unpack_archive(ROOT / "tests/releases/home-0.1.0.zip", tmp_path / "home")
    used = set(tmp_path.glob("home/workspaces/*/artifacts/*"))
    left = next(iter(used)).with_name("0" * 32)
    left.write_bytes(b"the rows of a removed file")
    start().sweep()
    assert set(tmp_path.glob("home/workspaces/*/artifacts/*")) == used


def mapped_files():
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(OSError):
            lines = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
            yield from (Path(line.split()[-1]) for line in lines if "/workspaces/" in line)


@pytest.fixture
def windows(monkeypatch):
    """As there, a file cannot be deleted or replaced while a process has it mapped, or `held`."""
    held = set()

    def refusing(call, argument):
        def checked(*paths, **options):
            if Path(paths[argument]).name in held or Path(paths[argument]) in mapped_files():
                raise PermissionError(13, "The file is in use", str(paths[argument]))
            return call(*paths, **options)

        return checked

    if sys.platform != "linux":
        pytest.skip("needs the list of a process's mappings")
    monkeypatch.setattr(files, "MAY_MAP", False, raising=False)
    monkeypatch.setattr(os, "unlink", refusing(os.unlink, 0))
    monkeypatch.setattr(os, "replace", refusing(os.replace, 1))
    return held


def test_on_windows_tables_in_use_are_let_go_of_first(start, windows):
    service = start()
    workspace = service.create("ann")
    workspace.add_file("stock.csv", STOCK)
    for question in ("Describe this file", "Describe this file", "Total stock?"):
        assert workspace.ask(question).status == "answered"
    workspace.remove_file("stock.csv")
    assert not list(service.workspaces_folder.glob("*/*/*"))


def test_a_delete_that_fails_is_reported_and_tried_again(start, windows):
    service = start()
    workspace = service.create("ann")
    windows.add(workspace.add_file("stock.csv", STOCK).digest)
    with pytest.raises(SheetproofError, match="1 stored file could not be erased"):
        service.delete("ann", workspace.id)
    windows.clear()
    service.sweep()
    assert not list(service.workspaces_folder.iterdir())


def test_deleting_works_on_a_full_disk(start, tmp_path):
    if sys.platform != "linux" or subprocess.run([*PRIVATE_DISK, "true"]).returncode:
        pytest.skip("needs a small disk of its own")
    workspace = start().create("ann")
    workspace.add_file("sales.csv", sales("Quill"))
    workspace.ask("List the rows with amount over 2")
    (tmp_path / "disk").mkdir()
    command = [sys.executable, "-c", ON_A_FULL_DISK, tmp_path / "home", tmp_path / "disk"]
    done = subprocess.run([*PRIVATE_DISK, *command], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
