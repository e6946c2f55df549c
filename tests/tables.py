"""Tables made straight from a frame, for tests that are not about reading files."""

import hashlib

import pandas as pd
import pyarrow as pa

from core.store.table import save_table
from schemas.table import Column, TableInfo

KINDS = {"i": "integer", "f": "number", "M": "date", "m": "duration", "b": "boolean"}


def make_table(folder, data, name="data.csv", **info):
    frame = pd.DataFrame(data)
    digest = hashlib.sha256((name + frame.to_csv()).encode()).hexdigest()[:32]
    columns = [Column(name=c, kind=KINDS.get(frame[c].dtype.kind, "text")) for c in frame]
    described = {"family": name, "file": name, "file_digest": digest, "columns": columns} | info
    return save_table(
        folder,
        TableInfo(name=name, digest=digest, rows=len(frame), **described),
        pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata(),
        range(2, len(frame) + 2),
    )
