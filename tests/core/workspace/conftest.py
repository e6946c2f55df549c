from contextlib import ExitStack, closing

import pytest

from core.workspace.service import Service
from schemas.settings import Settings


@pytest.fixture
def start(service, tmp_path):
    """Each call is another Service on one new data folder, with the shared worker processes."""
    with ExitStack() as stack:

        def started():
            running = Service(Settings(home=tmp_path / "home"), service.executor)
            running.reader = service.reader
            return stack.enter_context(closing(running.database)) and running

        yield started


@pytest.fixture
def traces(workspace, service):
    """The workspace's files that hold these bytes."""
    folder = service.workspaces_folder / workspace.id
    return lambda text: [f for f in folder.rglob("*") if f.is_file() and text in f.read_bytes()]
