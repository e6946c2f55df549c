"""A `Result` as a packet. The sender ran untrusted code, so all of it is checked on arrival."""

import struct
from dataclasses import asdict
from typing import Annotated, Literal

import numpy as np
import pyarrow as pa
from pydantic import AfterValidator, BaseModel

from sandbox.channel import Blob, Packet
from sandbox.errors import RunError
from schemas.kinds import Cell
from schemas.program import Cells, JoinReport, Result

# Half of a surrogate pair is a valid Python string that nothing can store or send.
Text = Annotated[str, AfterValidator(lambda text: text.encode(errors="replace").decode())]
PLAIN_TYPES = (
    pa.types.is_boolean,
    pa.types.is_integer,
    pa.types.is_floating,
    pa.types.is_string,
    pa.types.is_large_string,
    pa.types.is_temporal,
)


class _Shape(BaseModel):
    labels: int
    mixed: dict[str, list[Cell]]


class _Head(BaseModel):
    """The blobs are the rows' positions, then a table for each shape in this order."""

    cells: _Shape
    detail: _Shape | None
    slots: dict[str, _Shape]
    rows_table: str | None
    joins: tuple[JoinReport, ...]
    printed: Text
    seconds: float


class _Failure(BaseModel):
    kind: Literal["refused", "error", "too_large"]
    reason: Text
    exception: str | None = None
    line: int | None = None


def pack(result: Result) -> Packet:
    def shape(cells: Cells) -> dict[str, object]:
        return {"labels": cells.labels, "mixed": cells.mixed}

    head = {
        "cells": shape(result.cells),
        "detail": result.detail and shape(result.detail),
        "slots": {name: shape(cells) for name, cells in result.slots.items()},
        "rows_table": result.rows_table,
        "joins": [asdict(join) for join in result.joins],
        "printed": result.printed,
        "seconds": result.seconds,
    }
    every = (result.cells, result.detail, *result.slots.values())
    rows = b"" if result.rows is None else np.ascontiguousarray(result.rows, "<i4").data
    return Packet(head, [rows, *(_table_bytes(cells.table) for cells in every if cells)])


def unpack(packet: Packet) -> Result:
    try:
        if "failure" in packet.data:
            raise RunError.of(**_Failure.model_validate(packet.data["failure"]).model_dump())
        head = _Head.model_validate(packet.data)
        blobs = iter(packet.blobs)
        rows = np.frombuffer(next(blobs), "<i4")
        return Result(
            cells=_cells(head.cells, next(blobs)),
            detail=_cells(head.detail, next(blobs)) if head.detail else None,
            slots={name: _cells(shape, next(blobs)) for name, shape in head.slots.items()},
            rows_table=head.rows_table,
            rows=None if head.rows_table is None else rows,
            joins=head.joins,
            printed=head.printed,
            seconds=head.seconds,
        )
    except (ValueError, OSError, StopIteration, struct.error, pa.ArrowException) as error:
        raise RunError.of("crash", "The process sent back something unreadable.") from error


def _table_bytes(table: pa.Table) -> memoryview:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return memoryview(sink.getvalue())


def _cells(shape: _Shape, blob: Blob) -> Cells:
    reader = pa.ipc.open_stream(blob)
    kinds = reader.schema.types
    if not kinds or not all(any(plain(kind) for plain in PLAIN_TYPES) for kind in kinds):
        raise ValueError("a column that holds no plain cells")
    _, *batches = pa.ipc.MessageReader.open_stream(blob)
    if any(_is_compressed(batch.metadata) for batch in batches):
        raise ValueError("compressed, so it could swell past the limit on a result's size")
    table = reader.read_all()
    table.validate(full=True)
    if any(len(values) != table.num_rows for values in shape.mixed.values()):
        raise ValueError("a mixed column of the wrong length")
    return Cells(table, shape.labels, shape.mixed)


def _is_compressed(metadata: pa.Buffer) -> bool:
    """pyarrow does not tell, so this reads `Message.header.compression` from the flatbuffer."""

    def number(kind: str, at: int) -> int:
        return int(struct.unpack_from(kind, metadata, at)[0])

    def field(table: int, index: int) -> int:
        """Its offset in the table, or 0 if it is absent."""
        layout, entry = table - number("<i", table), 4 + 2 * index
        return number("<H", layout + entry) if entry < number("<H", layout) else 0

    message = number("<I", 0)
    header = message + field(message, 2)
    return field(header + number("<I", header), 3) != 0
