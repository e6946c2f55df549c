"""LibreOffice, as the receiver's own copy of Excel or PowerPoint."""

import io
import math
import os
import re
import shutil
import subprocess
import zipfile
from datetime import date, time, timedelta
from itertools import zip_longest

import pytest
from openpyxl.utils.datetime import to_excel
from python_calamine import CalamineWorkbook


def converted(folder, files, suffix):
    """`files` are contents by name. One call takes them all, since starting takes seconds."""
    program = shutil.which("soffice")
    if program is None and not os.environ.get("CI"):
        pytest.skip("LibreOffice is not installed")
    assert program, "CI needs LibreOffice"
    for name, content in files.items():
        (folder / name).write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", suffix, "--outdir", "out", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return {name: (folder / "out" / name).with_suffix(f".{suffix}").read_bytes() for name in files}


def without_results(content):
    """So that whoever opens the workbook must work out every formula."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"</f><v>[^<]*</v>", b"</f>", old.read(name)))
    return stream.getvalue()


def cells_of(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = map(book.get_sheet_by_name, book.sheet_names)
    return {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}


def differences(expected, found):
    return [
        (name, row, column, ours, theirs)
        for name, rows in expected.items()
        for row, pair in enumerate(zip_longest(rows, found[name], fillvalue=[]), 1)
        for column, (ours, theirs) in enumerate(zip_longest(*pair, fillvalue=""), 1)
        if not _is_same(ours, theirs)
    ]


def _is_same(*cells):
    a, b = (to_excel(c) if isinstance(c, date | time | timedelta) else c for c in cells)
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-8)
    return (a if a is not None else "") == b
