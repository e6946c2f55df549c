"""Tables about the data: the file list, a profile, the quality findings.

A Program whose `subject` is one of these sees it as `df`, so "describe this file" takes the same
path through the sandbox and the gate as any other question.
"""

import hashlib
from collections.abc import Mapping, Sequence

import pyarrow as pa

from core.present.kinds import KIND_NAMES
from core.present.translations import translate
from core.profile import profile_dataset
from core.quality import Review
from core.store.table import Table, save_table
from schemas.message import Language
from schemas.table import Column, FileInfo

TEXT, COUNT = pa.large_string(), pa.int64()
FILES = {"name": TEXT, "format": TEXT, "bytes": COUNT, "sheets": COUNT, "rows": COUNT}
PROFILE = {"column": TEXT, "kind": TEXT, "rows": COUNT, "empty": COUNT, "distinct": COUNT}
PROFILE |= {"least": TEXT, "most": TEXT}
FINDINGS = {"kind": TEXT, "column": TEXT, "severity": TEXT, "count": COUNT, "first_row": COUNT}
FINDINGS |= {"message": TEXT}


def files_overview(files: Sequence[FileInfo], focus: Table) -> Table:
    rows = [
        (f.name, f.format, f.bytes, len(f.sheets) or 1, sum(table.rows for table in f.tables))
        for f in files
    ]
    return _overview("files", FILES, rows, focus)


def profile_overview(table: Table, file: FileInfo, language: Language) -> Table:
    kinds = {kind: translate(name, language) for kind, name in KIND_NAMES.items()}
    rows = [
        (c.name, kinds[c.kind], table.info.rows, c.empty, c.distinct, _text(c.least), _text(c.most))
        for c in profile_dataset(table, file, sample_size=0).details
    ]
    return _overview("profile", PROFILE, rows, table)


def findings_overview(review: Review, language: Language) -> Table:
    rows = [
        (
            f.kind,
            f.column,
            f.severity,
            len(f.rows),
            min(f.rows, default=None),
            translate(f.message, language),
        )
        for f in review.findings()
        if f.status == "open"
    ]
    return _overview("findings", FINDINGS, rows, review.table)


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _overview(
    subject: str, types: Mapping[str, pa.DataType], rows: Sequence[Sequence[object]], about: Table
) -> Table:
    records = [dict(zip(types, row, strict=True)) for row in rows]
    columns = [Column(name=n, kind="integer" if t == COUNT else "text") for n, t in types.items()]
    info = about.info.model_copy(
        update={
            "name": f"{about.name} ({subject})",
            "digest": hashlib.sha256(repr((subject, records)).encode()).hexdigest()[:32],
            "rows": len(rows),
            "columns": columns,
            "unit": None,
            "notes": [],
            "set_aside": [],
        }
    )
    data = pa.Table.from_pylist(records, pa.schema(types))
    return save_table(about.folder, info, data, range(1, len(rows) + 1))
