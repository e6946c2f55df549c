import pytest

from core.ingest.files import Order, read_file
from core.store.table import Table
from schemas.table import ReadingChoices


@pytest.fixture(scope="session")
def read_all(tmp_path_factory):
    """Every table of a file, read in this process."""
    folder = tmp_path_factory.mktemp("tables")

    def read(content, name="data.csv", templates=(), part="", **choices):
        path = folder / "upload"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        chosen = {part: ReadingChoices(**choices)} if choices else {}
        order = Order(name=name, folder=folder, choices=chosen, templates=list(templates))
        return [Table(info, folder) for info in read_file(path, order, lambda done: None).tables]

    return read


@pytest.fixture(scope="session")
def read(read_all):
    """The main table."""
    return lambda *arguments, **options: read_all(*arguments, **options)[0]
