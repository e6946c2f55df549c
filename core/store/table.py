"""A typed table on disk that knows where each of its rows came from."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa

from core.store.checksums import checksum, checksum_of
from core.store.files import mend_arrow, read_arrow, write_arrow, writing
from schemas.table import TableInfo

MISFITS = pa.schema({"position": pa.int64(), "column": pa.string(), "text": pa.large_string()})
PARTS = (".rows", ".misfits", ".untrimmed", ".arrow")
SEAL = ".sums"  # the checksums of the parts


@dataclass(frozen=True, eq=False)
class Table:
    """Its files are named for its digest and never change, so any cache can key on that."""

    info: TableInfo
    folder: Path

    @property
    def name(self) -> str:
        return self.info.name

    @cached_property
    def path(self) -> Path:
        return self.folder / f"{self.info.digest}.arrow"

    def is_intact(self) -> bool:
        return is_intact(self.path)

    @cached_property
    def arrow(self) -> pa.Table:
        return read_arrow(self.path)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Indexed by position, and shared: copy it before changing it."""
        frame: pd.DataFrame = self.arrow.to_pandas(split_blocks=True, date_as_object=False)
        return frame

    @cached_property
    def row_numbers(self) -> npt.NDArray[np.integer[Any]]:
        """Excel's number for the row at each position."""
        return np.asarray(read_arrow(self.path.with_suffix(".rows"))["row"])

    @cached_property
    def hidden_rows(self) -> npt.NDArray[np.bool_]:
        """Whether the row at each position is hidden or filtered out in Excel."""
        rows = read_arrow(self.path.with_suffix(".rows"))
        marked = "hidden" in rows.column_names
        return np.asarray(rows["hidden"]) if marked else np.zeros(len(rows), dtype=bool)

    @cached_property
    def misfits(self) -> pa.Table:
        """The original text of the cells that did not fit their column."""
        return read_arrow(self.path.with_suffix(".misfits"))

    @cached_property
    def untrimmed(self) -> pa.Table:
        """The text of cells with stray spaces or an unusual form, laid out like `misfits`."""
        return read_arrow(self.path.with_suffix(".untrimmed"))


def save_table(
    folder: Path,
    info: TableInfo,
    data: pa.Table,
    row_numbers: npt.ArrayLike,
    misfits: pa.Table | None = None,
    untrimmed: pa.Table | None = None,
    hidden_rows: npt.NDArray[np.bool_] | None = None,
) -> Table:
    table = Table(info, folder)
    rows = pa.table({"row": np.asarray(row_numbers, dtype=np.int32)})
    if hidden_rows is not None and hidden_rows.any():
        rows = rows.append_column("hidden", pa.array(hidden_rows))
    nothing = MISFITS.empty_table()
    parts = (rows, misfits or nothing, untrimmed or nothing, data)
    for suffix, part in zip(PARTS, parts, strict=True):
        path = table.path.with_suffix(suffix)
        if path.exists():
            mend_arrow(path, part)
        else:
            write_arrow(path, part, durable=False)
    seal(table.path)
    return table


def seal(path: Path) -> None:
    sums = _sums(path)
    if checksum(path.with_suffix(SEAL)) != checksum_of(sums):
        with writing(path.with_suffix(SEAL), durable=False) as stream:
            stream.write(sums)


def is_sealed(path: Path) -> bool:
    """Release 0.1.0 kept no checksums."""
    return path.with_suffix(SEAL).exists()


def is_intact(path: Path) -> bool:
    return path.exists() and checksum(_beside(path, SEAL)) == checksum_of(_sums(path))


def is_readable(path: Path) -> bool:
    """Intact or, with no checksums to go by, at least well formed."""
    if is_sealed(path):
        return is_intact(path)
    try:
        for suffix in PARTS:
            read_arrow(path.with_suffix(suffix)).validate()
    except (OSError, pa.ArrowException):
        return False
    return True


def _sums(path: Path) -> bytes:
    return " ".join(str(checksum(_beside(path, suffix))) for suffix in PARTS).encode()


_beside = lru_cache(maxsize=1024)(Path.with_suffix)  # every question checks every table


def open_table(folder: Path, info: TableInfo) -> Table:
    """The same object while it is in recent use, so that its frame is built once."""
    return _opened(folder, info.model_dump_json())


@lru_cache(maxsize=64)
def _opened(folder: Path, described: str) -> Table:
    return Table(TableInfo.model_validate_json(described), folder)
