import pandas as pd
import pytest

from core.ingest.files import Order, read_file
from core.store.table import Table


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Columns, or lines of CSV parted by " / ", as a Table."""
    folder = tmp_path_factory.mktemp("tables")

    def read(data, name="data.csv"):
        is_text = isinstance(data, str)
        text = data.replace(" / ", "\n") if is_text else pd.DataFrame(data).to_csv(index=False)
        (folder / "upload").write_text(text, encoding="utf-8")
        order = Order(name=name, folder=folder, choices={}, templates=[])
        return Table(read_file(folder / "upload", order, lambda done: None).tables[0], folder)

    return read
