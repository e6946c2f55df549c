"""Text that went through a wrong encoding: CafÃ© for Café, 鍖椾含 for 北京."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow.compute as pc

from core.quality.hit import Hit, hit_of_values
from core.quality.table_data import TableData
from schemas.message import counted
from schemas.table import Column

LOST = "\ufffd|锟斤拷"
CHINESE = re.compile(r"[ -~\u3000-\u303f一-鿿\uff00-\uffef]*")


def garbled_text(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if not data.is_text(name) or pc.all(pc.string_is_ascii(data.cells(name))).as_py() is not False:
        return
    values = data.groups(name).values
    foreign = np.flatnonzero(~np.asarray(pc.string_is_ascii(values)))
    faulty = dict[int, str | None]()
    for code, text in zip(foreign.tolist(), values.take(foreign).to_pylist(), strict=True):
        if re.search(LOST, text):
            faulty[code] = None
        elif (mended := repaired(text)) != text:
            faulty[code] = None if re.search(LOST, mended) else mended
    message = counted(
        "{count} cell in “{column}” has garbled characters, from a wrong encoding.",
        "{count} cells in “{column}” have garbled characters, from a wrong encoding.",
        0,
        column=name,
    )
    yield hit_of_values(data, Hit("garbled_text", name, "warning", message), faulty)


def repaired(text: str) -> str:
    """
    >>> [repaired(text) for text in ("CafÃ©", "鍖椾含", "±±¾©", "Café", "北京")]
    ['Café', '北京', '北京', 'Café', '北京']
    """
    if re.search("[\x80-\xff]", text):
        import ftfy  # slow to load, and seldom needed

        if (mended := ftfy.fix_encoding(text)) != text:
            return mended
    # ftfy leaves GBK alone. The round trip counts only if it ends in everyday Chinese.
    for read_as, written_in in (("gb18030", "utf-8"), ("latin-1", "gbk")):
        with suppress(UnicodeError):
            mended = text.encode(read_as).decode(written_in)
            if re.search("[一-鿿]{2}", mended) and CHINESE.fullmatch(mended):
                return mended.encode("gb2312").decode("gb2312")
    return text
